"""Paints on one of matplotlib's renderers, with no artists in between."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from site_builder.export.painter import DASHES, Painter, Pen, placing
from site_builder.plot.marks import SHAPE_OUTLINES, Dots, Polyline, Text
from site_builder.plot.typeface import outline_of
from site_builder.theme import Theme

SHAPES = {
    name: Path(np.array(spots) * (1, -1), closed=True) for name, spots in SHAPE_OUTLINES.items()
}
Style = tuple[GraphicsContextBase, tuple[float, float, float] | None]  # With its fill.


class BackendPainter(Painter):
    """The renderer must have 72 dots to the inch, so that a point is a pixel."""

    def __init__(
        self, renderer: RendererBase, size: tuple[int, int], scale: float, theme: Theme
    ) -> None:
        super().__init__(size, scale, theme)
        self.renderer = renderer
        self.to_page = Affine2D().scale(scale, -scale).translate(0, size[1])
        self.style = lru_cache(maxsize=256)(partial(style_of, renderer, self.to_page, scale))

    def draw(self, pen: Pen, paths: Sequence[Polyline]) -> None:
        if pieces := [piece for piece in paths if len(piece)]:
            context, fill = self.style(pen)
            self.renderer.draw_path(context, joined(pieces), self.to_page, fill)

    def stamp(self, pen: Pen, dots: Dots) -> None:
        context, fill = self.style(pen)
        outline = SHAPES.get(dots.shape) or Path.unit_circle()
        size = Affine2D().scale(dots.radius * self.scale)
        self.renderer.draw_markers(context, outline, size, Path(dots.at), self.to_page, fill)

    def write(self, pen: Pen, text: Text) -> None:
        if outline := outline_of(text.text, text.bold):
            context, fill = self.style(pen)
            self.renderer.draw_path(context, outline, self.on_page(text), fill)

    def on_page(self, text: Text) -> Affine2D:
        """A renderer's y is upwards."""
        a, b, c, d, x, y = placing(text, self.scale)
        return Affine2D(np.array([(a, c, x), (-b, -d, self.size[1] - y), (0, 0, 1)]))


def style_of(renderer: RendererBase, to_page: Affine2D, scale: float, pen: Pen) -> Style:
    context = renderer.new_gc()
    context.set_alpha(pen.opacity)
    context.set_foreground(pen.stroke or pen.fill)
    context.set_linewidth(pen.width * scale)
    context.set_joinstyle("round")
    context.set_snap(False)
    if pen.dashed:
        context.set_dashes(0, [length * scale for length in DASHES])
    if pen.clip:
        context.set_clip_rectangle(Bbox(to_page.transform(pen.clip.corners[3::-2])))
    return context, to_rgb(pen.fill) if pen.fill else None


def joined(pieces: Sequence[Polyline]) -> Path:
    if len(pieces) == 1:
        return Path(pieces[0])
    vertices = np.concatenate(pieces)
    codes = np.full(len(vertices), Path.LINETO)
    codes[np.cumsum([0, *map(len, pieces[:-1])])] = Path.MOVETO
    return Path(vertices, codes)
