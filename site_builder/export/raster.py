"""Marks as pixels, painted by Agg."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import groupby
from typing import cast

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from numpy.typing import NDArray

from site_builder.data.points import Indices
from site_builder.export.backend import BackendPainter
from site_builder.export.damage import Patch, Pixels, patch_of
from site_builder.export.painter import Pen, ramp
from site_builder.plot.figure import Figure
from site_builder.plot.marks import Mark, Picture, Tint
from site_builder.theme import Theme, mix

Bytes = NDArray[np.uint8]


class Unlettered(RendererBase):
    def __init__(self) -> None:
        """Skips the set-up for matplotlib's own text, which takes 0.04 s to import."""


class Agg(RendererAgg, Unlettered):
    """It is given only paths."""


class Canvas(BackendPainter):
    def __init__(self, size: tuple[int, int], scale: float, theme: Theme) -> None:
        renderer: RendererAgg = Agg(*size, 72)  # type: ignore[no-untyped-call]
        super().__init__(renderer, size, scale, theme)
        self.rgba: Bytes = np.asarray(renderer.buffer_rgba())
        self.pixels: Pixels = self.rgba.view(np.uint32).reshape(-1)
        self.grid, self.rgb = self.pixels.reshape(size[::-1]), self.rgba[..., :3]
        self.underlay: Underlay | None = None
        self.paper = pixels_of(bytes.fromhex(theme["paper"][1:]))

    def clear(self) -> None:
        self.pixels[:], self.underlay = self.paper, None

    def forget(self, patches: Iterable[Patch]) -> None:
        """Says where the ground has changed. Elsewhere, tints lie on what they did before."""
        if self.underlay and self.underlay.patch.first_met(patches):
            self.underlay = None

    def paint(self, marks: Iterable[Mark]) -> None:
        for place, (is_tint, alike) in enumerate(groupby(marks, lambda m: isinstance(m, Tint))):
            if is_tint:
                self.tints(cast(list[Tint], [*alike]), are_first=not place)
            else:
                super().paint(alike)

    def tints(self, tints: list[Tint], are_first: bool) -> None:
        paper, opacity = self.theme["paper"], tints[0].opacity
        patch = reduce(Patch.joined, (patch_of(each, self.scale, self.size) for each in tints))
        under = self.underlay
        if not (are_first and under and (under.patch, under.opacity) == (patch, opacity)):
            under = Underlay(self.grid, patch, self.paper, opacity)
            self.underlay = under if are_first else self.underlay
        self.pixels[under.places] = self.paper[0]
        for each in tints:
            self.draw(Pen(mix(paper, self.theme[each.colour], opacity), clip=each.clip), each.paths)
        solid = self.pixels.take(under.places)
        self.pixels[under.places] = np.where(solid == self.paper, under.inked, solid + under.faded)

    def picture(self, mark: Picture) -> None:
        """Straight into the pixels, with sharp edges."""
        shades = mark.shades
        left, widths = spans(mark.box[0], mark.box[2], shades.shape[1], self.scale, self.size[0])
        top, heights = spans(mark.box[1], mark.box[3], len(shades), self.scale, self.size[1])
        cells = (
            pixels_of(ramp(self.theme, mark).tobytes())[shades].repeat(widths, 1).repeat(heights, 0)
        )
        self.grid[top:, left:][: len(cells), : cells.shape[1]] = cells


class Underlay:
    """What lies under a run of tints.

    Agg is slow to blend. So tints are painted solid, as they would look on bare paper, and then the
    few pixels that were not paper are made to show through.
    """

    def __init__(self, grid: Pixels, patch: Patch, paper: Pixels, opacity: float) -> None:
        self.patch, self.opacity = patch, opacity
        self.places = patch.places(grid[patch.area] != paper, grid.shape[1])
        self.inked = grid.take(self.places)
        # What to add to a whole pixel. Ink stops just short of 0 and 255, so no channel carries.
        bare, ink = paper.view(np.uint8), self.inked.view(np.uint8).reshape(-1, 4)
        ink = ink.clip(np.minimum(bare, 1), np.maximum(bare, 254)).astype(float) - bare
        shifts = np.rint(ink * (1 - opacity)) @ 256.0 ** np.arange(4)
        self.faded = shifts.astype(np.int64).astype(np.uint32)


def poster(figure: Figure, theme: Theme, zoom: float = 1) -> Canvas:
    width, height = (round(side * zoom) for side in figure.size)
    marks = figure.drawing.marks(figure.drawing.still)
    return picture(marks, (width, height), figure.layout.scale * zoom, theme)


def picture(marks: Iterable[Mark], size: tuple[int, int], scale: float, theme: Theme) -> Canvas:
    canvas = Canvas(size, scale, theme)
    canvas.clear()
    canvas.paint(marks)
    return canvas


@lru_cache(maxsize=256)
def spans(low: float, high: float, cells: int, scale: float, side: int) -> tuple[int, Indices]:
    """The first pixel of a row of cells, and how many each of them covers."""
    edges = np.rint(np.linspace(low, high, cells + 1) * scale).clip(0, side).astype(np.intp)
    return int(edges[0]), np.diff(edges).clip(0)


@lru_cache(maxsize=16)
def pixels_of(colours: bytes) -> Pixels:
    rgba = np.insert(np.frombuffer(colours, np.uint8).reshape(-1, 3), 3, 255, axis=1)
    return np.ascontiguousarray(rgba).view(np.uint32).ravel()
