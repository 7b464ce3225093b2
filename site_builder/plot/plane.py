"""The plane of a run: its points and their names, and the boundary and arrow of any state."""

import math
import re
from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Floats, scale_of
from site_builder.geometry.boundary import Conic, Point, View, boundary, foot, gradient
from site_builder.geometry.hulls import hull
from site_builder.learners.history import State, Weights
from site_builder.learners.run import COLOURS, Run
from site_builder.plot.axes import Axis, Chart, gutters, ticks
from site_builder.plot.kinds import Window
from site_builder.plot.labels import Labels, along
from site_builder.plot.marks import (
    STYLES,
    TEXT,
    Arrow,
    Box,
    Lines,
    Mark,
    Polyline,
    Text,
    border,
    callout,
)
from site_builder.plot.regions import ScoreGrid, borders, one_conic, regions
from site_builder.plot.scatter import scatter, thinned
from site_builder.plot.text import LEGEND, fit, legend, legend_rows
from site_builder.plot.view import view_for
from site_builder.theme import text_colour
from site_builder.words.sentences import class_name, say

FEW = 30  # Points, each of which a reader wants to see.
MOST_STRETCH = 2  # Wider than this, a plane on unequal scales only flattens its points.
# The unit at the end of a column's name, as in "mass (kg)" or "bill_depth_mm".
UNIT = re.compile(
    r"(?<=\S)(\s*\([^()]*\)|\s*\[[^][]*\]|[ _.]([kcm]?[gm]|m?[sl]|in|ft|lbs?|usd|eur))$"
)


class Plane(Chart):
    def __init__(
        self,
        outer: Box,
        run: Run,
        view: View | None = None,
        legend: bool = True,
        as_seen: bool = False,  # Labels the axes in the learner's units, not the data's own.
    ) -> None:
        self.units = scale_of(run.seen, standardize=False) if as_seen else run.scale
        self.run, self.view = run, view or view_for(run)
        self.as_seen = as_seen
        self.grid: ScoreGrid | None = None
        x, y = self.axis(0, outer.width / 110), self.axis(1, outer.height / 100)
        self.names = legend_rows(run.class_names, outer.width - gutters(x, y)[0]) if legend else []
        super().__init__(outer.inset(top=LEGEND * len(self.names)), x, y)
        if self.view.half_width == self.view.half_height:
            side = min(self.box.width, self.box.height)
            left = self.box.left + (self.box.width - side) / 2
            self.box = Box(left, self.box.top, left + side, self.box.top + side)
        self.classes, self.in_view = run.data.class_of, self.holds(run.seen)
        self.places = self.spots(run.seen)
        rows = np.flatnonzero(self.in_view)
        self.drawn = rows[thinned(self.places[rows], self.classes[rows])]
        # The points may have only a part of the picture to themselves.
        size = np.array([self.box.width, self.box.height])
        taken = np.clip(1.4 * np.ptp(self.places, axis=0), 0.4 * size, size)
        crowding = math.sqrt(abs(taken.prod()) / max(1, len(self.drawn)))
        largest = min(11 if run.points < 12 else 7.5, max(5, size.min() / 28))
        self.radius = max(1.5, min(largest, 0.1 * crowding + 1.4))
        # With no bias every line turns about the origin, and so w stands on it.
        self.roots_w = not run.options.bias and bool(self.holds(np.zeros((1, 2)))[0])

    def within(self, box: Box, first: bool, lowest: bool) -> "Plane":
        """As one of a grid of panels, where only the first column and lowest row are labelled."""
        other = copy(self)
        other.x, other.y = (
            axis if named else axis._replace(label="", ticks=[(at, "") for at, _ in axis.ticks])
            for axis, named in ((self.x, lowest), (self.y, first))
        )
        other.outer = other.box = box
        other.names, other.places = [], other.spots(self.run.seen)
        return other

    def holds(self, values: Floats) -> NDArray[np.bool_]:
        outside = np.abs(values - self.view[:2]) > np.multiply(self.view[2:], 1.001)
        return np.asarray(~(outside[:, 0] | outside[:, 1]))

    def axis(self, column: int, most: float) -> Axis:
        """Places are in the units that the learner sees, and labels in the data's own."""
        low, high = (self.view[column] + side * self.view[column + 2] for side in (-1, 1))
        centre, spread = (float(part[column]) for part in self.units)
        labels = ticks(centre + spread * low, centre + spread * high, max(5, most))
        places = [((value - centre) / spread, label) for value, label in labels]
        name = (self.run.options.axes or self.run.column_names)[column]
        if self.as_seen and self.run.options.standardize:
            name = say("figures.plane.standardized", name=UNIT.sub("", name))
        return Axis(low, high, places, name)

    def backdrop(self) -> list[Mark]:
        key = legend(self.names, self.box.left, self.box.top - 24, self.outer.right)
        return [*self.frame(upright_grid=True), border(self.box), *key]

    def omission(self) -> list[Mark]:
        """Says so where some points are not drawn."""
        if len(self.drawn) == self.run.points:
            return []
        text = say("figures.plane.some", drawn=len(self.drawn), points=self.run.points)
        at = self.box.right - 8, self.box.bottom - 16
        return [Text(at, fit(text, TEXT, self.box.width - 16), align=1, halo=True)]

    def spots(self, values: Floats) -> Floats:
        return self.place(values[:, 0], values[:, 1])

    def dots(self) -> list[Mark]:
        dots = scatter(self.places[self.drawn], self.classes[self.drawn], self.radius)
        return dots + self.omission()

    def from_view(self, pieces: Sequence[Polyline]) -> list[Polyline]:
        across, down = self.box.width / 2, self.box.height / 2
        x0, y0 = self.box.left + across, self.box.top + down
        # Arrays are quicker for a traced boundary's many spots, and lists for a line's two.
        return [
            piece * (across, -down) + (x0, y0)
            if isinstance(piece, np.ndarray)
            else [(x0 + x * across, y0 - y * down) for x, y in piece]
            for piece in pieces
        ]

    def paths(self, state: State) -> list[Polyline]:
        """Between the classes."""
        if isinstance(state, Weights):
            return self.from_view(borders(state, self.run.options.features, self.view))
        return self.from_view(self.grid_of(state).boundary)

    def conic(self, state: State) -> Conic | None:
        return one_conic(state, self.run.options.features, self.view)

    def regions(self, state: State) -> list[list[Polyline]]:
        """The outlines of where each class is the guess."""
        if isinstance(state, Weights):
            return [*map(self.from_view, regions(state, self.run.options.features, self.view))]
        return [*map(self.from_view, self.grid_of(state).regions)]

    def grid_of(self, state: State) -> ScoreGrid:
        """The last one is kept, since a state's boundary and its regions are asked for by turns."""
        if not self.grid or self.grid.state is not state:
            shown = (self.run.seen[self.drawn] - self.view[:2]) / self.view[2:]
            self.grid = ScoreGrid(state, self.run.options.features, self.view, shown)
        return self.grid

    def line(self, state: State, colour: str = "line", width: float = 4, **style: Any) -> Lines:
        return Lines(self.paths(state), colour, width, clip=self.box, **style)

    def arrow(self, state: State, strength: float = 1) -> list[Mark]:
        """Square to the boundary as drawn, towards pink. On equal scales that is w's direction."""
        if not (conic := self.conic(state)):
            return []
        x, y, across, up = self.view
        pieces = boundary(conic)
        if (spot := (-x / across, -y / up) if self.roots_w else foot(pieces)) is None:
            return []
        slope = gradient(conic, *spot)
        dx, dy = slope[0] / self.box.width, -slope[1] / self.box.height
        if not (length := math.hypot(dx, dy)):
            return []
        dx, dy = dx / length, dy / length
        x, y = self.from_view([[spot]])[0][0]
        reach = min(self.box.width, self.box.height) * (0.07 + 0.11 * strength)
        if len(self.drawn) <= FEW and len(pieces[:1] and pieces[0]) == 2 and not self.roots_w:
            x, y = self.clear_foot(
                [(x, y), *along(self.from_view(pieces)[0], 9)[1:-1]], dx, dy, reach
            )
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
        marks: list[Mark] = [Arrow((x, y), (x + reach * dx, y + reach * dy), "ink", name="arrow")]
        if reach + 26 < room:
            at = x + (reach + 14) * dx, y + (reach + 14) * dy
            # With added features w has more parts than the plane can show.
            name = "w" if self.run.options.features == "plain" else "+"
            marks.append(callout(at, name, size=22, name="arrow"))
        return marks

    def clear_foot(self, feet: list[Any], dx: float, dy: float, reach: float) -> Point:
        """The nearest to the first from which an arrow and its name cover no point, if any."""
        feet = sorted(feet, key=lambda each: math.dist(each, feet[0]))
        shafts = np.array(feet)[:, None] + np.outer(np.linspace(0, reach + 14, 6), (dx, dy))
        apart = np.hypot(*(shafts[:, :, None] - self.places[self.drawn]).T)
        clear = apart.min(axis=(0, 1), initial=self.radius + 22)
        x, y = feet[clear.argmax()]
        return float(x), float(y)


def filling(box: Box, run: Run, view: View, spots: Floats, as_seen: bool = False) -> Plane:
    """A plane as large as the box. Equal scales stay equal, and zoom until `spots` just fit."""
    if view.half_width != view.half_height:
        spare = max(0, box.width - MOST_STRETCH * box.height) / 2
        return Plane(box.inset(left=spare, right=spare), run, view, False, as_seen)
    reach = (1.14 if run.points >= 12 else 1.3) * np.abs(spots - view[:2]).max(axis=0)
    size = np.array([box.width, box.height])
    for _ in range(3):  # The ticks decide how much of the box is left, and the view the ticks.
        half = size * ((reach / size).max() or view.half_height / size[1])
        plane = Plane(box, run, View(*view[:2], *half.tolist()), False, as_seen)
        size = np.array([plane.box.width, plane.box.height])
    return plane


def close_up(box: Box, run: Run, spots: Floats) -> Plane:
    """On equal scales, with space around the spots to drag the point into."""
    middle = (spots.min(axis=0) + spots.max(axis=0)) / 2
    reach = float(np.abs(spots - middle).max()) or 1
    around = middle + reach * np.array([(-1.3, -1.3), (1.3, 1.3)])
    return filling(box, run, View(middle[0], middle[1], reach, reach), around, as_seen=True)


def plane_in(
    box: Box,
    run: Run,
    window: Window | None,
    with_origin: bool = False,
    legend: bool = False,
    spots: Floats | None = None,
) -> Plane:
    """The view that was asked for, or else one in which the points, or `spots`, fill the box."""
    spots = run.seen if spots is None else spots
    view = view_for(run, window, with_origin, spots)
    return Plane(box, run, view, legend) if window else filling(box, run, view, spots)


def labels_on(plane: Plane, marks: Sequence[Mark]) -> Labels:
    """Starts with the classes' names, unless those are only the names of their colours."""
    labels = Labels(plane.box.inset(4, 4, 4, 4), marks)
    if plane.run.task.data.classes != COLOURS:
        places, classes = plane.places[plane.drawn], plane.classes[plane.drawn]
        for index, name in enumerate(plane.run.class_names):
            if not (outline := hull(places[classes == index])):
                continue  # None of them is in view.
            spots = along([*outline, outline[0]], 16)
            # On the side away from the other points, so that it is plain whose name it is.
            others = places[classes != index]
            apart = np.hypot(*(spots[:, None] - others).T).min(axis=0, initial=np.inf)
            colour, gap = text_colour(STYLES[index][0]), 12 + plane.radius
            labels.add(spots[np.argsort(-apart)[:6]], class_name(name), colour, gap=gap)
    return labels
