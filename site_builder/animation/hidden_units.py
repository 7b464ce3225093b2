"""A network's hidden units: each as a line among the points, and two as a plane of their own.

A point's place in that plane is what the two units say of it. The output is a line there.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats, vectors_of
from site_builder.geometry.boundary import View
from site_builder.learners.history import State, Weights
from site_builder.plot.axes import Axis
from site_builder.plot.boundaries import tinted
from site_builder.plot.labels import along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Polyline, Text, border
from site_builder.plot.parts import Parts, layers_of
from site_builder.plot.plane import Plane
from site_builder.plot.regions import borders, regions
from site_builder.plot.scatter import by_class
from site_builder.plot.text import heading_over
from site_builder.plot.typeface import text_width
from site_builder.words.numbers import number
from site_builder.words.sentences import say

UNIT_COLOURS = "teal", "blue"  # Two units are told apart. More are all alike.
VIEW = View(0, 0, 1.12, 1.12)  # A unit says from −1 to 1.
HEADING, GUTTER, ONE_LINE = 26, 32, 76
KNOTS = 21  # Along each line of the grid that is carried across.


def unit_lines(plane: Plane, state: State) -> tuple[list[Mark], list[Mark]]:
    """The lines, to go under the boundary, and their names, to go over it."""
    units = layers_of(state).hidden
    lines = [plane.paths(Weights(unit)) for unit in units]
    if len(lines) != len(UNIT_COLOURS):
        return [
            Lines([*chain(*lines)], UNIT_COLOURS[0], 1.6, 0.75, clip=plane.box, name="units")
        ], []
    under, over = list[Mark](), list[Mark]()
    for place, (paths, (a, b, *_)) in enumerate(zip(lines, units.tolist(), strict=True)):
        under += unit_line(place, paths, plane.box)
        over += tag(place, paths[0], (b, a), plane.box) if paths else []
    return under, over


def unit_line(place: int, paths: Sequence[Polyline], box: Box) -> list[Mark]:
    """With a glow, which still shows when the boundary comes to lie on it."""
    line = Lines(paths, UNIT_COLOURS[place], 2.5, clip=box, name=f"unit-{place + 1}")
    return [line._replace(width=16, opacity=0.25), line]


def tag(place: int, path: Polyline, way: tuple[float, float], box: Box) -> list[Mark]:
    """At the end of the line that lies this way, so that it never jumps as the line turns."""
    text = say("film.unit", number=place + 1)
    half = text_width(text, TEXT, bold=True) / 2 + 5
    inner, spots = box.inset(half + 3, 16, half + 3, 16), along(path, 400)
    spots = spots[inner.holds(spots)]
    if not len(spots):
        return []
    x, y = spots[(spots @ way).argmax()].tolist()
    plate = Box(x - half, y - 13, x + half, y + 13)
    return [
        Area([plate.corners], UNIT_COLOURS[place]),
        Text((x, y), text, "paper", align=0.5, bold=True),
    ]


class Panels(NamedTuple):
    """Each plane's heading stands just above its box."""

    own: Box
    hidden: Box
    side: Box


def panels_of(layout: Layout) -> Panels:
    box = layout.box
    if box.width > 2.1 * box.height:
        own, hidden, side = layout.panels(40, 38, 22)
        side = side.inset(left=10, right=12)
    elif layout.wide:
        side = box._replace(top=box.bottom - (150 if layout.roomy else ONE_LINE))
        own, hidden = (each._replace(bottom=side.top - 12) for each in layout.panels(52, 48))
    else:
        side = box._replace(top=box.bottom - ONE_LINE)
        middle = (box.top + side.top) / 2 + 12
        own, hidden = box._replace(bottom=middle), box._replace(top=middle + 8, bottom=side.top - 4)
    return Panels(own.inset(top=HEADING), hidden.inset(top=HEADING), side)


class HiddenPlane:
    def __init__(self, panels: Panels, plane: Plane, parts: Parts) -> None:
        self.panels, self.plane, self.parts = panels, plane, parts
        # It is level with the points' own plane, or under it.
        room, own = panels.hidden.inset(GUTTER, 10, 6, GUTTER), plane.box
        self.box = room._replace(left=own.left, right=own.right)
        if room.left > own.right:
            self.box = own._replace(left=room.left, right=room.right)
        xs, ys = (np.linspace(axis.low, axis.high, KNOTS) for axis in (plane.x, plane.y))
        upright = np.dstack(np.meshgrid(halves(plane.x), ys, indexing="ij"))
        self.grid = np.concatenate([upright, np.dstack(np.meshgrid(xs, halves(plane.y)))])
        self.knots = vectors_of(self.grid.reshape(-1, 2), plane.run.options.features)

    def spots(self, said: Floats) -> Floats:
        half = np.array([self.box.width, -self.box.height]) / 2
        return np.asarray(self.box.at(0.5, 0.5) + said[:, :2] / VIEW[2:] * half)

    def from_view(self, pieces: Sequence[Polyline]) -> list[Polyline]:
        return [self.spots(np.multiply(piece, VIEW[2:])) for piece in pieces]

    def backdrop(self) -> list[Mark]:
        """Each unit's line is an axis here."""
        box, (x, y) = self.box, self.box.at(0.5, 0.5)
        (left, bottom), (right, top) = self.spots(np.array([[-1, -1], [1, 1]])).tolist()
        below, beside = box.bottom + 19, box.left - 10
        first, second = (say("film.unit", number=k) for k in (1, 2))
        own, made = (
            Box(inner.left, outer.top + 10, outer.right - 6, outer.bottom)
            for inner, outer in zip((self.plane.box, box), self.panels, strict=False)
        )
        return [
            heading_over(own, say("film.hidden.own")),
            heading_over(made, say("film.hidden.made")),
            Lines([self.plane.spots(line[[0, -1]]) for line in self.grid], "grid", 1.2),
            border(self.plane.box, box),
            *unit_line(0, [[(x, box.top), (x, box.bottom)]], box),
            *unit_line(1, [[(box.left, y), (box.right, y)]], box),
            Text((x, below), first, UNIT_COLOURS[0], align=0.5, bold=True),
            Text((beside - 9, y), second, UNIT_COLOURS[1], align=0.5, bold=True, upright=True),
            Text((left, below), number(-1), "muted", align=0.5),
            Text((right, below), number(1), "muted", align=0.5),
            Text((beside, bottom), number(-1), "muted", align=1),
            Text((beside, top), number(1), "muted", align=1),
        ]

    def marks(self, state: State) -> list[Mark]:
        layers, plane = layers_of(state), self.plane
        sides = [*map(self.from_view, regions(Weights(layers.output), "plain", VIEW))]
        line = self.from_view(borders(Weights(layers.output), "plain", VIEW))
        grid = self.spots(layers.units(self.knots)).reshape(-1, KNOTS, 2)
        spots = self.spots(layers.units(plane.run.vectors[plane.drawn]))
        return [
            *(tinted(sides, self.box) if "regions" in self.parts else []),
            Lines([*grid], "faint", 1.1, name="grid"),
            Lines(line, "line", 3.5, clip=self.box, name="output"),
            *by_class(spots, plane.classes[plane.drawn], plane.radius, "hidden"),
        ]


def halves(axis: Axis) -> Floats:
    """Its ticks, the places midway, and its ends."""
    (first, _), (second, _), *_ = axis.ticks
    pitch = (second - first) / 2
    steps = np.arange(np.ceil((axis.low - first) / pitch), (axis.high - first) / pitch)
    return np.array([axis.low, *(first + pitch * steps), axis.high])
