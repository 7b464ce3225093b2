"""Weight space: with two columns and no bias, every w is a spot on a plane of its own."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from site_builder.data.points import Floats, Indices
from site_builder.geometry.boundary import Conic, Point, View
from site_builder.learners.history import Weights
from site_builder.learners.run import Run
from site_builder.plot.axes import even_steps
from site_builder.plot.marks import STYLES, Arrow, Box, Dots, Lines, Mark, Text, border
from site_builder.plot.regions import where_positive
from site_builder.plot.timeline import Timeline

MOST_ARROWS = 60
# The runs that two dimensions can show truly: x and y alone, no bias, from zero.
THROUGH_ORIGIN: dict[str, list[object]] = {
    "features": ["plain"],
    "bias": [False],
    "start": ["zero"],
}


def cut(outline: Floats, normal: Floats, least: float = 0) -> Floats:
    """The part of a convex outline where normal·w is above `least`."""
    closed = [(x, y) for x, y in [*outline, *outline[:1]]]
    kept = where_positive(closed, Conic(0, 0, 0, normal[0], normal[1], -least))
    return np.reshape(kept[:-1], (-1, 2))


def allowed(outline: Floats, examples: Floats, least: float = 0) -> Floats:
    """The part of an outline where every example scores `least` or more. It may be empty."""
    lengths = np.hypot(*examples.T)
    if not lengths.all():
        return outline[:0]
    # The worst offender cuts the most, so a few cuts do for any number of points.
    for _ in examples:
        depths = ((examples @ outline.T - least) / lengths[:, None]).min(axis=1, initial=0)
        if depths.min() >= -1e-12 * np.abs(outline).max(initial=0):
            break
        outline = cut(outline, examples[depths.argmin()], least)
    return outline if len(outline) > 2 and area(outline) else outline[:0]


def area(outline: Floats) -> float:
    x, y = (outline - outline[0]).T
    return abs(float(x[:-1] @ y[1:] - x[1:] @ y[:-1])) / 2


def handle(tip: Point) -> list[Mark]:
    """w, as something to take hold of."""
    letter = Text((tip[0], tip[1] - 2), "w", "paper", align=0.5, bold=True, name="letter")
    return [Dots([tip], "ink", 16, name="handle"), letter]


def tip_to_tail(spots: Floats, classes: Indices, width: float = 2, name: str = "") -> list[Mark]:
    """An arrow for each correction, in its point's colour."""
    links = zip(pairwise(spots.tolist()), classes, strict=True)
    return [Arrow(tuple(a), tuple(b), STYLES[each][0], width, name) for (a, b), each in links]


class Square:
    """Equal scales around the origin, with no numbers: only directions and sides matter."""

    def __init__(self, outer: Box, reach: float) -> None:
        self.reach = reach = float(reach) or 1.0
        self.view, half = View(0, 0, reach, reach), min(outer.width, outer.height) / 2
        x, y = self.origin = outer.at(0.5, 0.5)
        self.box, self.zoom = Box(x - half, y - half, x + half, y + half), half / reach
        self.outline = np.array(Box(-reach, -reach, reach, reach).corners)

    def spots(self, values: ArrayLike) -> Floats:
        return np.asarray(self.origin + np.reshape(values, (-1, 2)) * (self.zoom, -self.zoom))

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.zoom, self.origin[1] - y * self.zoom

    def square_to(self, arrow: Floats) -> Floats:
        """The line through the origin that stands square to an arrow. Zero has none."""
        if not arrow.any():
            return self.outline[:0]
        end = np.array([-arrow[1], arrow[0]]) * self.reach / np.abs(arrow).max()
        return self.spots([end, -end])

    def backdrop(self) -> list[Mark]:
        return [border(self.box), Dots([self.origin], "ink", 4.5)]


class WeightSpace(Square):
    """Holds the whole of a run, and plays it."""

    def __init__(self, outer: Box, run: Run) -> None:
        first = run.states[0]
        assert isinstance(first, Weights)
        self.run, self.walk = run, run.states.vectors[:, :2] * first.eta
        # At least two steps each way, so that runs on like points share a scale.
        steps = 2 * run.eta * np.abs(run.seen).max()
        super().__init__(outer, max(steps, 1.2 * np.abs(self.walk).max()))
        self.counts = even_steps(run.corrections, MOST_ARROWS + 1)
        self.timeline = Timeline(len(self.counts), fps=max(1.5, len(self.counts) / 8))

    def live(self, examples: Floats) -> dict[str, Any]:
        """For js/controls/arrow.js."""
        return {
            "examples": examples,
            "walk": self.walk[self.counts],
            "space": [self.box, self.view],
        }

    def kept(self, step: int) -> list[Mark]:
        return self.steps(*self.counts[step - 1 : step + 1]) if step else []

    def steps(self, first: int, last: int) -> list[Mark]:
        """The corrections between two counts."""
        spots = self.spots(self.walk[first : last + 1])
        if self.run.corrections > MOST_ARROWS or self.run.corrected is None:
            path = [*spots[: -1 : 1 + len(spots) // 50], spots[-1]]
            return [Lines([path], "ink", 2, 0.7, name="steps")]
        return tip_to_tail(
            spots, self.run.data.class_of[self.run.corrected[first:last]], name="steps"
        )
