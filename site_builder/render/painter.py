"""Paints marks on any of matplotlib's renderers, with no artists in between."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from site_builder.drawing.classes import SHAPE_OUTLINES
from site_builder.drawing.marks import Area, Arrow, Box, Dots, Lines, Mark, Picture, Polyline, Text
from site_builder.drawing.typeface import EM, OUTLINES, shape
from site_builder.render.shades import ramp, strips
from site_builder.theme import Theme

CAP_MIDDLE = 0.36  # Of an em, above the baseline.
SHAPES = {
    name: Path(np.array(spots) * (1, -1), closed=True) for name, spots in SHAPE_OUTLINES.items()
}


class Painter:
    """The renderer must have 72 dots to the inch, so that a point is a pixel."""

    def __init__(
        self, renderer: RendererBase, size: tuple[int, int], scale: float, theme: Theme
    ) -> None:
        self.renderer, self.size, self.scale, self.theme = renderer, size, scale, theme
        self.colours = {name: to_rgb(value) for name, value in theme.items()}
        self.to_page = Affine2D().scale(scale, -scale).translate(0, size[1])
        self.pen = lru_cache(maxsize=256)(self.new_pen)

    def new_pen(
        self,
        colour: str,
        width: float = 0,
        opacity: float = 1,
        dashed: bool = False,
        clip: Box | None = None,
    ) -> GraphicsContextBase:
        pen = self.renderer.new_gc()
        pen.set_alpha(opacity)
        pen.set_foreground(self.colours[colour])
        pen.set_linewidth(width * self.scale)
        pen.set_joinstyle("round")
        pen.set_snap(False)
        if dashed:
            pen.set_dashes(0, [4 * self.scale, 10 * self.scale])
        if clip:
            pen.set_clip_rectangle(Bbox(self.to_page.transform(clip.corners[3::-2])))
        return pen

    def clear(self) -> None:
        width, height = (side / self.scale + 1 for side in self.size)
        self.paint([Area([Box(-1, -1, width, height).corners], "paper")])

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            match mark:
                case Lines(paths, colour, width, opacity, dashed, clip):
                    self.draw(self.pen(colour, width, opacity, dashed, clip), self.path(paths))
                case Area(paths, colour, opacity, clip):
                    self.draw(self.pen(colour, 0, opacity, False, clip), self.path(paths), colour)
                case Dots():
                    self.dots(mark)
                case Arrow():
                    self.draw(self.pen(mark.colour), self.path([arrow_outline(mark)]), mark.colour)
                case Text():
                    self.text(mark)
                case Picture():
                    self.picture(mark)

    def picture(self, mark: Picture) -> None:
        box, colours, overlap = Box(*mark.box), ramp(self.theme, mark) / 255, 0.5 / self.scale
        self.paint([Area([box.corners], "panel")])
        pen = self.new_pen("panel", box.height / len(mark.values) + overlap)
        for shade, strokes in strips(mark, overlap).items():
            pen.set_foreground(tuple(colours[shade]))
            ends = (strokes.reshape(-1, 2) * self.scale).round(1) / self.scale
            self.draw(pen, Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(strokes))))

    def path(self, polylines: Sequence[Polyline]) -> Path | None:
        pieces = [piece for piece in polylines if len(piece)]
        if len(pieces) < 2:
            return Path(pieces[0]) if pieces else None
        vertices = np.concatenate(pieces)
        codes = np.full(len(vertices), Path.LINETO)
        codes[np.cumsum([0, *map(len, pieces[:-1])])] = Path.MOVETO
        return Path(vertices, codes)

    def draw(
        self, pen: GraphicsContextBase, path: Path | None, fill: str = "", place: Any = None
    ) -> None:
        if path is not None:
            self.renderer.draw_path(pen, path, place or self.to_page, self.colours.get(fill))

    def dots(self, mark: Dots) -> None:
        if not len(mark.at):
            return
        outline = SHAPES.get(mark.shape) or Path.unit_circle()
        placed = outline, Affine2D().scale(mark.radius * self.scale), Path(mark.at), self.to_page
        # A rim of paper keeps touching dots apart, and any of them clear of the trails.
        if mark.shape == "ring":
            self.renderer.draw_markers(self.pen("paper", 5), *placed)
            self.renderer.draw_markers(self.pen(mark.colour, 3), *placed)
        else:
            rim = self.pen("paper", min(1.4, mark.radius / 5))
            self.renderer.draw_markers(rim, *placed, self.colours[mark.colour])

    def text(self, mark: Text) -> None:
        place = self.place_of(mark)
        outline = outline_of(mark.text, mark.bold)
        if mark.halo:
            self.draw(self.pen("paper", 6), outline, place=place)
        self.draw(self.pen(mark.colour), outline, mark.colour, place)

    def place_of(self, mark: Text) -> Affine2D:
        """From a line of glyphs to the page."""
        size = mark.size * self.scale / EM
        dx, dy = -mark.align * shape(mark.text, mark.bold)[1] * size, -CAP_MIDDLE * EM * size
        x, y = mark.at[0] * self.scale, self.size[1] - mark.at[1] * self.scale
        if mark.upright:
            return Affine2D.from_values(0, size, -size, 0, x - dy, y + dx)
        return Affine2D.from_values(size, 0, 0, size, x + dx, y + dy)


class VectorPainter(Painter):
    """Keeps files small: each glyph is stored once, and places have one decimal."""

    def path(self, polylines: Sequence[Polyline]) -> Path | None:
        return super().path(
            [(np.asarray(p, float) * self.scale).round(1) / self.scale for p in polylines]
        )

    def text(self, mark: Text) -> None:
        place = self.place_of(mark)
        a, b, c, d, _, _ = place.to_values()
        size = Affine2D.from_values(a, b, c, d, 0, 0)
        spots: dict[str, list[tuple[float, float]]] = {}
        for name, x, y in shape(mark.text, mark.bold)[0]:
            spots.setdefault(name, []).append((x, y))
        coats = [(self.pen("paper", 6), None)] if mark.halo else []
        for pen, fill in [*coats, (self.pen(mark.colour), self.colours[mark.colour])]:
            for name, at in spots.items():
                self.renderer.draw_markers(pen, glyph(name), size, Path(at), place, fill)


@cache
def glyph(name: str) -> Path:
    return Path(*OUTLINES[name])


@lru_cache(maxsize=256)
def outline_of(text: str, bold: bool) -> Path | None:
    glyphs = shape(text, bold)[0]
    if not glyphs:
        return None
    vertices = np.concatenate([np.add(OUTLINES[name][0], (x, y)) for name, x, y in glyphs])
    return Path(vertices, np.concatenate([OUTLINES[each.name][1] for each in glyphs]))


def arrow_outline(arrow: Arrow) -> list[tuple[float, float]]:
    start, end = complex(*arrow.start), complex(*arrow.end)
    length, half = abs(end - start), arrow.width / 2
    if length < 1:
        return []
    head = min(6 + 3 * arrow.width, 0.6 * length)
    side = [complex(0, half), complex(length - head, half), complex(length - head, 0.42 * head)]
    spots = [*side, complex(length), *(spot.conjugate() for spot in side[::-1])]
    return [(z.real, z.imag) for z in (start + spot * (end - start) / length for spot in spots)]
