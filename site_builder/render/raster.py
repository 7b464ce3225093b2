"""Frames as pixels: one in full, or a run of them at the cost of only what changes."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from numpy.typing import NDArray

from site_builder.drawing.figure import Figure
from site_builder.drawing.marks import Mark, Picture
from site_builder.learning.points import Indices
from site_builder.render.painter import Painter
from site_builder.render.shades import ramp
from site_builder.theme import Theme

Pixels = NDArray[np.uint32]  # A flat array with one RGBA word to a pixel.
Bytes = NDArray[np.uint8]


class Canvas(Painter):
    def __init__(self, size: tuple[int, int], scale: float, theme: Theme) -> None:
        renderer = RendererAgg(*size, 72)
        super().__init__(renderer, size, scale, theme)
        self.rgba: Bytes = np.asarray(renderer.buffer_rgba())
        self.pixels: Pixels = self.rgba.view(np.uint32).reshape(-1)

    def clear(self) -> None:
        paper = [round(255 * part) for part in (*self.colours["paper"], 1)]
        self.pixels[:] = np.array(paper, np.uint8).view(np.uint32)

    def picture(self, mark: Picture) -> None:
        """Straight into the pixels, with sharp edges."""
        shades = mark.shades
        left, widths = spans(mark.box[0], mark.box[2], shades.shape[1], self.scale, self.size[0])
        top, heights = spans(mark.box[1], mark.box[3], len(shades), self.scale, self.size[1])
        cells = (
            words_of(ramp(self.theme, mark).tobytes())[shades].repeat(widths, 1).repeat(heights, 0)
        )
        self.pixels.reshape(self.size[::-1])[top:, left:][: len(cells), : cells.shape[1]] = cells


@lru_cache(maxsize=256)
def spans(low: float, high: float, cells: int, scale: float, side: int) -> tuple[int, Indices]:
    """The first pixel of a row of cells, and how many each of them covers."""
    edges = np.rint(np.linspace(low, high, cells + 1) * scale).clip(0, side).astype(np.intp)
    return int(edges[0]), np.diff(edges).clip(0)


@lru_cache(maxsize=16)
def words_of(colours: bytes) -> Pixels:
    rgba = np.insert(np.frombuffer(colours, np.uint8).reshape(-1, 3), 3, 255, axis=1)
    return np.ascontiguousarray(rgba).view(np.uint32).ravel()


def picture(marks: Iterable[Mark], size: tuple[int, int], scale: float, theme: Theme) -> Bytes:
    canvas = Canvas(size, scale, theme)
    canvas.clear()
    canvas.paint(marks)
    return canvas.rgba[..., :3]


def poster(figure: Figure, theme: Theme, zoom: float = 1) -> Bytes:
    width, height = (round(side * zoom) for side in figure.size)
    marks = figure.drawing.marks(figure.drawing.still)
    return picture(marks, (width, height), figure.layout.scale * zoom, theme)


class Projector:
    """Shows a figure's frames in order, and may skip forwards."""

    def __init__(self, figure: Figure, theme: Theme) -> None:
        self.drawing = figure.drawing
        self.base, self.screen, self.previous = (
            Canvas(figure.size, figure.layout.scale, theme) for _ in range(3)
        )
        self.frame = self.step = -1
        self.base.clear()
        self.base.paint([*self.drawing.backdrop, *self.drawing.points])
        # Trails go under the points. Putting the points' pixels back is cheaper than redrawing.
        self.screen.paint(self.drawing.points)
        self.covered = np.flatnonzero(self.screen.rgba[..., 3] > 160)
        self.cover = self.base.pixels[self.covered]

    def show(self, frame: int) -> Canvas:
        moment = self.drawing.timeline[frame]
        for passed in range(self.step + 1, moment.step + 1):
            self.base.paint(self.drawing.kept(passed))
        self.base.pixels[self.covered] = self.cover
        self.frame, self.step = frame, moment.step
        self.screen, self.previous = self.previous, self.screen
        np.copyto(self.screen.pixels, self.base.pixels)
        self.screen.paint(self.drawing.shown(moment))
        return self.screen

    def changes(self, frame: int) -> tuple[NDArray[np.intp], Pixels, Pixels]:
        """Where a frame differs from the one before it, with the old pixels and the new."""
        if self.frame != frame - 1:
            self.show(frame - 1)
        now, before = self.show(frame).pixels, self.previous.pixels
        places = np.flatnonzero(now != before)
        return places, before.take(places), now.take(places)
