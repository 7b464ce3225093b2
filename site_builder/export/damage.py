"""Which pixels a mark can touch, and so which parts of a frame must be painted again."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Indices
from site_builder.export.painter import HALO, placing
from site_builder.geometry.boundary import Point
from site_builder.plot.marks import Arrow, Box, Dots, Lines, Mark, Picture, Polyline, Text
from site_builder.plot.typeface import ink_of

Pixels = NDArray[np.uint32]  # One RGBA word to a pixel.


class Patch(NamedTuple):
    """In whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def places(self, chosen: NDArray[np.bool_], width: int) -> Indices:
        """Where some of its pixels lie among those of a frame this wide, row after row."""
        found = np.flatnonzero(chosen)
        return found + found // self.width * (width - self.width) + (self.top * width + self.left)

    def first_met(self, others: Iterable["Patch"]) -> "Patch | None":
        left, top, right, bottom = self
        for other in others:
            if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                return other
        return None

    def joined(self, other: "Patch") -> "Patch":
        return Patch(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def patch_of(mark: Mark, scale: float, size: tuple[int, int]) -> Patch:
    left, top, right, bottom = (int(side * scale) for side in reach_of(mark))
    left, top = max(0, left - 2), max(0, top - 2)
    return Patch(left, top, max(left, min(size[0], right + 3)), max(top, min(size[1], bottom + 3)))


def reach_of(mark: Mark) -> Box:
    """Errs on the large side, to allow for rims and the heads of arrows."""
    match mark:
        case Picture():
            return mark.box
        case Text():
            left, low, right, high = ink_of(mark.text, mark.bold)
            a, b, c, d, x, y = placing(mark)
            corners = [
                (a * u + c * v + x, b * u + d * v + y) for u, v in ((left, low), (right, high))
            ]
            return around([corners], HALO / 2 * mark.halo)
        case Arrow():
            return around([[mark.start, mark.end]], 4 + 2 * mark.width)
        case Dots():
            return around([mark.at], 1.6 * mark.radius + 3)
        case _:
            box = around(mark.paths, mark.width if isinstance(mark, Lines) else 0)
            clip = mark.clip or box
            return Box(*map(max, box[:2], clip[:2]), *map(min, box[2:], clip[2:]))


def around(paths: Sequence[Polyline], rim: float) -> Box:
    if not (spots := [spot for path in paths for spot in extremes(path)]):
        return Box(0, 0, 0, 0)
    xs, ys = zip(*spots, strict=True)
    return Box(min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim)


def extremes(path: Polyline) -> Sequence[Point]:
    """Places with the same box round them. numpy is the quicker only for a long curve."""
    if len(path) > 40:
        xs, ys = np.transpose(path)
        return [(xs.min(), ys.min()), (xs.max(), ys.max())]
    return path.tolist() if isinstance(path, np.ndarray) else path


def spread(
    touched: list[Patch], staying: Mapping[Hashable, Patch]
) -> tuple[list[Patch], set[Hashable]]:
    """Patches that do not overlap, grown to hold each staying mark that they meet; and the rest."""
    patches: list[Patch] = []
    spared = dict(staying)
    while touched:
        for patch in sorted(touched, key=lambda each: each.left - each.right):
            add(patch, patches)
        met = [key for key, patch in spared.items() if patch.first_met(patches)]
        touched = [spared.pop(key) for key in met]
    return patches, set(spared)


def add(patch: Patch, patches: list[Patch]) -> None:
    while other := patch.first_met(patches):
        patches.remove(other)
        patch = patch.joined(other)
    patches.append(patch)
