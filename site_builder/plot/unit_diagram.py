"""Hand-wired threshold units: a diagram of them, their four inputs as a plane, a truth table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from site_builder.data.generators import generate
from site_builder.geometry.boundary import Point, View
from site_builder.learners.history import Weights
from site_builder.learners.run import Run
from site_builder.learners.task import Task
from site_builder.options import RunOptions
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Arrow, Box, Dots, Lines, Mark, Text, callout
from site_builder.plot.plane import Plane
from site_builder.words.numbers import number
from site_builder.words.sentences import say

INPUTS = [(0, 0), (0, 1), (1, 0), (1, 1)]
TRUTH = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "XOR": [0, 1, 1, 0]}


class Unit(NamedTuple):
    first: float
    second: float
    threshold: float

    def fires(self, a: int, b: int) -> int:
        return int(self.first * a + self.second * b > self.threshold)

    @property
    def state(self) -> Weights:
        return Weights(np.array([self.first, self.second, -self.threshold], float))


AND, OR = Unit(1, 1, 1.5), Unit(1, 1, 0.5)
LAST = Unit(1, -1, 0.5)  # Of their outputs: OR, but not AND.


def label(name: str) -> str:
    """What a reader calls an input, a gate or the output."""
    return say(f"common.letter.{name}" if name in ("x", "y") else f"live.gate.{name}")


def three_boxes(layout: Layout) -> tuple[Box, Box, Box]:
    """For the diagram, the table and the plane."""
    if layout.width > 2.4 * layout.height:
        diagram, plane, rows = layout.panels(35, 30, 35)
        return diagram.inset(top=20, bottom=50), rows.inset(left=14, top=8, bottom=24), plane
    both, plane = layout.panels(52, 48) if layout.wide else layout.panels(62, 38)
    split = both.at(0, 0.48)[1]
    if layout.wide:
        plane = plane.inset(top=max(0, (plane.height - plane.width) / 2))
    return both._replace(bottom=split - 8), both._replace(top=split + 8), plane


def square(box: Box) -> Plane:
    points = Run(Task(RunOptions("and"), generate("and", 4, 0, 0)))
    plane = Plane(box, points, View(0.5, 0.5, 0.85, 0.85), legend=False)
    plane.x, plane.y = (axis._replace(ticks=[(0, "0"), (1, "1")]) for axis in (plane.x, plane.y))
    return plane


def corners(plane: Plane, outputs: Sequence[int]) -> list[Mark]:
    spots, fired = plane.spots(np.array(INPUTS, float)), np.array(outputs) > 0
    return [
        Dots(spots[~fired], "violet", 12, "diamond", name="quiet"),
        Dots(spots[fired], "pink", 12, name="firing"),
    ]


class Diagram:
    """The units and their wires, beside a truth table and the plane of the four inputs."""

    def __init__(self, layout: Layout) -> None:
        self.box, self.rows, right = three_boxes(layout)
        self.plane, self.size = square(right), 29 if layout.roomy else TEXT

    def node(
        self, at: Point, text: str, radius: float, lit: bool = False, name: str = ""
    ) -> list[Mark]:
        return [
            Dots([at], "pink" if lit else "faint", radius),
            Dots([at], "panel", radius - (6 if lit else 2.5)),
            Text(at, text, size=self.size, align=0.5, bold=True, name=name),
        ]

    def wire(
        self, start: Point, end: Point, radius: float, weight: float, name: str = ""
    ) -> list[Mark]:
        a, b = np.array(start), np.array(end)
        tip = b - (b - a) * (radius + 3) / np.hypot(*(b - a))
        x, y = a + 0.42 * (b - a) + (12, (self.size + 4) * (1 if a[1] > b[1] else -1))
        times = callout((x, y), f"× {number(weight)}", "line-text", self.size + 2, name=name)
        return [Arrow(start, tuple(tip), "muted", 2.5), times]

    def table(self, outputs: Mapping[str, Sequence[object]]) -> list[Mark]:
        """The inputs, then these columns. Cells are named by their column's key and their row."""
        columns = {"x": [x for x, _ in INPUTS], "y": [y for _, y in INPUTS], **outputs}
        box, rows = self.rows, 1 + max(map(len, columns.values()))
        rules = [[box.at(0, row / rows), box.at(1, row / rows)] for row in (1, 5)]
        marks: list[Mark] = [Lines(rules, "faint", 1.5)]
        for column, (key, cells) in enumerate(columns.items()):
            colour = "line-text" if key == "out" else "ink"
            for row, value in enumerate([label(key), *cells]):
                at = box.at((column + 0.5) / len(columns), (row + 0.5) / rows)
                bold = row == 0 or key == "out"
                marks.append(Text(at, str(value), colour, self.size, 0.5, bold, name=f"{key}{row}"))
        return marks
