"""A run with no bias, turned until the best line's arrow u points up, and a camera for it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from site_builder.drawing.labels import Labels
from site_builder.drawing.marks import Arrow, Box, Mark
from site_builder.learning.points import Floats
from site_builder.runs.run import Run
from site_builder.runs.studies import sample

MOST_POINTS = 120
ORIGIN = np.zeros(2)


class Upright(NamedTuple):
    radius: float
    margin: float
    steps: Floats  # Each point times its label: first the farthest, then the lowest.
    labels: Floats
    walk: Floats  # w/η after each correction.
    signs: Floats  # The label of each correction's point.

    @property
    def corrections(self) -> int:
        return len(self.signs)

    @property
    def bound(self) -> float:
        return (self.radius / self.margin) ** 2


def upright(run: Run) -> Upright | None:
    best = run.geometry.solution.separator
    if best is None or run.margin is None:
        return None
    x, y = best[:2] / np.hypot(*best[:2])
    turn = np.array([(y, x), (-x, y)])
    steps, labels = run.examples[:, :2] @ turn, run.data.labels
    rows = [np.hypot(*steps.T).argmax(), steps[:, 1].argmin()]
    rows += sample(run.data, MOST_POINTS, run.options.seed)
    walk = run.states.vectors[:, :2] @ turn
    return Upright(run.radius, run.margin, steps[rows], labels[rows], walk, labels[run.corrected])


class Shot:
    """Gathers one frame's marks and their names. It shows the heights from `low` to `high`."""

    def __init__(self, box: Box, low: float, high: float, half_width: float) -> None:
        self.box = box
        self.zoom = min(box.height / (high - low), box.width / (2 * half_width))
        self.origin = np.add(box.at(0.5, 0.5), (0, self.zoom * (low + high) / 2))
        self.marks: list[Mark] = []
        self.names: list[tuple[ArrayLike, str, str, str]] = []

    def place(self, places: ArrayLike) -> Floats:
        return np.asarray(self.origin + np.asarray(places) * (self.zoom, -self.zoom))

    def level(self, height: float) -> Floats:
        down = self.place((0, height))[1]
        return np.array([(self.box.left, down), (self.box.right, down)])

    def arc(self, radius: float, spread: float = math.pi) -> Floats:
        """Around the origin, as far as `spread` to each side of straight up."""
        turn = np.linspace(-spread, spread, 7 + int(16 * spread))
        return self.place(radius * np.column_stack([np.sin(turn), np.cos(turn)]))

    def draw(self, *marks: Mark) -> None:
        self.marks += marks

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: str, width: float, name: str) -> None:
        self.draw(Arrow(tuple(self.place(start)), tuple(self.place(end)), colour, width, name=name))

    def label(self, spots: ArrayLike, text: str, colour: str, name: str) -> None:
        self.names.append((spots, text, colour, name))

    def labels(self) -> list[Mark]:
        labels = Labels(self.box, self.marks)
        for name in reversed(self.names):  # What is drawn last matters most.
            labels.add(*name)
        return labels.marks
