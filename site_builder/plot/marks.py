"""What a figure is made of. Places are in a layout's units, y downwards; colours are names.

A mark's `name` lets the page's script move it when the reader changes something.
"""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from site_builder.data.points import Floats, Indices
from site_builder.geometry.boundary import Point

TEXT = 20  # The smallest size that a figure uses.
GAMMA = "𝛾"  # The italic of mathematics: a sans-serif gamma looks like a y.
LINE = 1.3 * TEXT  # From one line of it to the next.
SHADES = 16  # Of each colour in a picture: few enough for a GIF to hold them all exactly.
Polyline = Sequence[Point] | Floats


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def at(self, across: float, down: float) -> Point:
        return self.left + across * self.width, self.top + down * self.height

    def holds(self, spots: Floats) -> NDArray[np.bool_]:
        return np.asarray(((spots >= self[:2]) & (spots <= self[2:])).all(axis=1))

    def moved(self, across: float) -> "Box":
        return self.inset(left=across, right=-across)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)


class Lines(NamedTuple):
    paths: Sequence[Polyline]
    colour: str
    width: float = 1
    opacity: float = 1
    dashed: bool = False
    clip: Box | None = None
    name: str = ""


class Area(NamedTuple):
    paths: Sequence[Polyline]
    colour: str
    opacity: float = 1
    clip: Box | None = None
    name: str = ""


class Tint(Area):
    """One of a run of see-through areas, alike in opacity and clip, that never overlap."""


class Dots(NamedTuple):
    at: Polyline
    colour: str
    radius: float
    shape: str = "circle"  # or "ring", or any in SHAPE_OUTLINES
    name: str = ""


class Arrow(NamedTuple):
    start: Point
    end: Point
    colour: str
    width: float = 3
    name: str = ""


class Text(NamedTuple):
    at: Point  # At the middle of the capitals' height.
    text: str
    colour: str = "ink"
    size: float = TEXT
    align: float = 0  # 0 left, 0.5 centre, 1 right
    bold: bool = False
    upright: bool = False  # Reads from the bottom up.
    halo: bool = False  # Stays legible over other marks.
    name: str = ""


class Picture(NamedTuple):
    """A grid of cells. A value of 1 is `colour`, 0 is the panel's, and −1 is `negative`."""

    box: Box
    values: Floats  # Row by row, from the top.
    colour: str = "ink"
    negative: str = "violet-wash"
    name: str = ""

    @property
    def shades(self) -> Indices:
        return np.asarray(np.rint(np.clip(self.values, -1, 1) * SHADES), np.intp)


Mark = Lines | Area | Dots | Arrow | Text | Picture


def paths_of(mark: Mark) -> Sequence[Polyline]:
    """All its places."""
    match mark:
        case Text():
            return [[mark.at]]
        case Dots():
            return [mark.at]
        case Arrow():
            return [[mark.start, mark.end]]
        case Picture(box=(left, top, right, bottom)):
            return [[(left, top), (right, bottom)]]
        case Lines() | Area():
            return mark.paths
    raise ValueError(mark)


def border(*boxes: Box) -> Lines:
    return Lines([[*box.corners, box.corners[0]] for box in boxes], "faint", 1.2)


def callout(
    at: Point,
    text: str,
    colour: str = "ink",
    size: float = TEXT,
    align: float = 0.5,
    name: str = "",
) -> Text:
    """A name that stands over other marks."""
    return Text(at, text, colour, size, align, bold=True, halo=True, name=name)


def right_angle(corner: ArrayLike, first: ArrayLike, second: ArrayLike) -> Floats:
    """The little square in a corner, between the ways to two other places."""
    ways = np.array([first, second]) - corner
    a, b = 15 * ways / np.maximum(np.hypot(*ways.T), 15)[:, None]
    return np.asarray(np.add(corner, [a, a + b, b]))


# Each class's colour and shape.
STYLES = [
    ("violet", "diamond"),
    ("pink", "circle"),
    ("teal", "triangle"),
    ("olive", "square"),
    ("blue", "cross"),
    ("brown", "wedge"),
    ("green", "star"),
    ("slate", "plus"),
    ("plum", "pennant"),
    ("navy", "spark"),
]


def around(*radii: float, corners: int, turn: float = 0) -> list[Point]:
    """Corners round a circle from the top, taking these radii by turns."""
    angles = (2 * cmath.pi * (step / corners + turn - 0.25) for step in range(corners + 1))
    spots = (cmath.rect(radii[step % len(radii)], angle) for step, angle in enumerate(angles))
    return [(round(spot.real, 3) + 0, round(spot.imag, 3) + 0) for spot in spots]


# Outlines for a radius of 1, y downwards, each about as heavy as the circle.
SHAPE_OUTLINES = {
    "diamond": around(1.22, corners=4),
    "triangle": around(1.4, corners=3),
    "square": around(1.25, corners=4, turn=1 / 8),
    "cross": around(1.3, 0.62, 1.3, corners=12, turn=1 / 6),
    "wedge": around(1.4, corners=3, turn=1 / 2),
    "star": around(1.5, 0.7, corners=10),
    "plus": around(1.3, 0.62, 1.3, corners=12, turn=1 / 24),
    "pennant": around(1.4, corners=3, turn=1 / 4),
    "spark": around(1.55, 0.62, corners=8),
}
