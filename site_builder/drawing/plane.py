"""The plane of a run: its points, and the boundary and arrow of any state."""

import math
import re
from collections.abc import Sequence

import numpy as np

from site_builder.drawing.axes import Axis, Chart, ticks
from site_builder.drawing.marks import TEXT, Area, Arrow, Box, Dots, Lines, Mark, Polyline, Text
from site_builder.drawing.scatter import scatter, thinned
from site_builder.drawing.text import fit
from site_builder.drawing.typeface import text_width
from site_builder.learning.boundary import View, boundary, conic_of, foot, gradient, view_of
from site_builder.learning.hulls import hull
from site_builder.learning.points import Floats, scale_of
from site_builder.learning.states import State
from site_builder.options import GENERATORS
from site_builder.runs.task import Task
from site_builder.words.sentences import say

CLASSES = ((-1, "violet", "diamond"), (1, "pink", "circle"))
LEGEND = 30
# The unit at the end of a column's name, as in "mass (kg)" or "bill_depth_mm".
UNIT = re.compile(
    r"(?<=\S)(\s*\([^()]*\)|\s*\[[^][]*\]|[ _.]([kcm]?[gm]|m?[sl]|in|ft|lbs?|usd|eur))$"
)
GENERATED_VIEW = View(0, 0, 2.15, 2.15)


def view_for(task: Task, with_origin: bool = True) -> View:
    generator = GENERATORS.get(task.options.points)
    if generator and generator.takes_count and not task.options.standardize:
        return GENERATED_VIEW
    (left, low), (right, high) = task.seen.min(axis=0).tolist(), task.seen.max(axis=0).tolist()
    return view_of((left, low), (right, high), generator is not None, with_origin)


class Plane(Chart):
    def __init__(
        self,
        outer: Box,
        task: Task,
        view: View | None = None,
        legend: bool = True,
        as_seen: bool = False,  # Labels the axes in the learner's units, not the data's own.
    ) -> None:
        self.units = scale_of(task.seen, standardize=False) if as_seen else task.scale
        self.task, self.view = task, view or view_for(task)
        self.has_legend, self.as_seen = legend, as_seen
        x, y = self.axis(0, outer.width / 110), self.axis(1, outer.height / 100)
        super().__init__(outer.inset(top=LEGEND * legend), x, y)
        if self.view.half_width == self.view.half_height:
            side = min(self.box.width, self.box.height)
            left = self.box.left + (self.box.width - side) / 2
            self.box = Box(left, self.box.top, left + side, self.box.top + side)
        self.classes = (task.data.labels > 0).astype(np.intp)
        self.places = self.spots(task.seen)
        self.drawn = thinned(self.places, self.classes)
        crowding = math.sqrt(self.box.width * self.box.height / len(self.drawn))
        self.radius = max(1.5, min(11 if task.points < 12 else 7.5, 0.1 * crowding + 1.4))

    def axis(self, column: int, most: float) -> Axis:
        """Places are in the units that the learner sees, and labels in the data's own."""
        low, high = (self.view[column] + side * self.view[column + 2] for side in (-1, 1))
        centre, spread = (float(part[column]) for part in self.units)
        labels = ticks(centre + spread * low, centre + spread * high, max(5, most))
        places = [((value - centre) / spread, label) for value, label in labels]
        name = self.task.data.columns[column]
        if self.as_seen and self.task.options.standardize:
            name = say("figures.plane.standardized", name=UNIT.sub("", name))
        return Axis(low, high, places, name)

    def backdrop(self) -> list[Mark]:
        border = Lines([[*self.box.corners, self.box.corners[0]]], "faint", 1.2)
        return [*self.frame(upright_grid=True), border, *(self.legend() if self.has_legend else [])]

    def omission(self) -> list[Mark]:
        """Says so where some points are not drawn."""
        if len(self.drawn) == self.task.points:
            return []
        text = say("figures.plane.some", drawn=len(self.drawn), points=self.task.points)
        at = self.box.right - 8, self.box.bottom - 16
        return [Text(at, fit(text, TEXT, self.box.width - 16), align=1, halo=True)]

    def legend(self) -> list[Mark]:
        marks: list[Mark] = []
        left, middle = self.box.left, self.box.top - 24
        for (_, colour, shape), name in zip(CLASSES, self.task.data.classes, strict=True):
            text = fit(name, TEXT, (self.outer.right - self.box.left) / 2 - 40, bold=True)
            marks.append(Dots([(left + 9, middle)], colour, 8, shape))
            marks.append(Text((left + 25, middle), text, f"{colour}-text", bold=True))
            left += text_width(text, TEXT, bold=True) + 48
        return marks

    def spots(self, values: Floats) -> Floats:
        return self.place(values[:, 0], values[:, 1])

    def dots(self, colour: str = "") -> list[Mark]:
        styles = [(colour or own, shape) for _, own, shape in CLASSES]
        dots = scatter(self.places[self.drawn], self.classes[self.drawn], styles, self.radius)
        return dots + self.omission()

    def from_view(self, pieces: Sequence[Sequence[tuple[float, float]]]) -> list[Polyline]:
        across, down = self.box.width / 2, self.box.height / 2
        x0, y0 = self.box.left + across, self.box.top + down
        return [[(x0 + x * across, y0 - y * down) for x, y in piece] for piece in pieces]

    def paths(self, state: State) -> list[Polyline]:
        conic = conic_of(state.vector.tolist(), self.task.options.features, self.view)
        return self.from_view(boundary(conic))

    def line(self, state: State, colour: str = "line", width: float = 4) -> Lines:
        return Lines(self.paths(state), colour, width, clip=self.box)

    def arrow(self, state: State, strength: float = 1) -> list[Mark]:
        """Square to the boundary as drawn, towards pink. On equal scales that is w's direction."""
        conic = conic_of(state.vector.tolist(), self.task.options.features, self.view)
        if (spot := foot(boundary(conic))) is None:
            return []
        slope = gradient(conic, *spot)
        dx, dy = slope[0] / self.box.width, -slope[1] / self.box.height
        if not (length := math.hypot(dx, dy)):
            return []
        dx, dy = dx / length, dy / length
        x, y = self.from_view([[spot]])[0][0]
        reach = min(self.box.width, self.box.height) * (0.07 + 0.11 * strength)
        room = min(
            ((high if step > 0 else low) - start) / step
            for start, step, low, high in (
                (x, dx, self.box.left, self.box.right),
                (y, dy, self.box.top, self.box.bottom),
            )
            if step
        )
        if (reach := min(reach, room - 4)) < 14:
            return []
        marks: list[Mark] = [Arrow((x, y), (x + reach * dx, y + reach * dy), "ink")]
        if reach + 26 < room:
            at = x + (reach + 14) * dx, y + (reach + 14) * dy
            # With added features w has more parts than the plane can show.
            name = "w" if self.task.options.features == "plain" else "+"
            marks.append(Text(at, name, size=22, align=0.5, bold=True))
        return marks

    def band(self, state: State, colour: str, opacity: float, name: str = "") -> Area:
        """The side of a straight line on which its sum is above zero."""
        conic = conic_of([*state.vector[:2], state.vector[-1]], "plain", self.view)
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        spots = [(x, y) for x, y in corners if conic.x * x + conic.y * y + conic.one > 0]
        outline = hull(np.array([*spots, *(spot for piece in boundary(conic) for spot in piece)]))
        return Area(self.from_view([outline]), colour, opacity, name=name)
