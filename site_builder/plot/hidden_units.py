"""A network's hidden units in the plane: each is a line, along which its sum is zero."""

from collections.abc import Sequence
from itertools import chain
from typing import cast

from site_builder.learners.history import State, Weights
from site_builder.learners.network import Layers
from site_builder.plot.labels import along
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Polyline, Text
from site_builder.plot.plane import Plane
from site_builder.plot.typeface import text_width
from site_builder.words.sentences import say

COLOURS = "teal", "blue"  # Two units are told apart. More are all alike.


def unit_lines(plane: Plane, state: State) -> tuple[list[Mark], list[Mark]]:
    """The lines, to go under the boundary, and their names, to go over it."""
    units = cast(Layers, state).hidden
    lines = [plane.paths(Weights(unit)) for unit in units]
    if len(lines) != len(COLOURS):
        return [Lines([*chain(*lines)], COLOURS[0], 1.6, 0.75, clip=plane.box, name="units")], []
    under, over = list[Mark](), list[Mark]()
    for place, (paths, (a, b, *_)) in enumerate(zip(lines, units.tolist(), strict=True)):
        under += unit_line(place, paths, plane.box)
        over += tag(place, paths[0], (b, a), plane.box) if paths else []
    return under, over


def unit_line(place: int, paths: Sequence[Polyline], box: Box) -> list[Mark]:
    """With a glow, which still shows when the boundary comes to lie on it."""
    line = Lines(paths, COLOURS[place], 2.5, clip=box, name=f"unit-{place + 1}")
    return [line._replace(width=16, opacity=0.25), line]


def tag(place: int, path: Polyline, way: tuple[float, float], box: Box) -> list[Mark]:
    """At the end of the line that lies this way, so that it never jumps as the line turns."""
    text = say("film.unit", number=place + 1)
    half = text_width(text, TEXT, bold=True) / 2 + 5
    inner, spots = box.inset(half + 3, 16, half + 3, 16), along(path, 400)
    spots = spots[((spots >= inner[:2]) & (spots <= inner[2:])).all(axis=1)]
    if not len(spots):
        return []
    x, y = spots[(spots @ way).argmax()].tolist()
    plate = Box(x - half, y - 13, x + half, y + 13)
    return [
        Area([plate.corners], COLOURS[place]),
        Text((x, y), text, "paper", align=0.5, bold=True),
    ]
