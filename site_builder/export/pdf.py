"""Frames as PDF. Text is outlines, since a slide's viewer lacks the fonts."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, BinaryIO

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from site_builder.export.backend import BackendPainter
from site_builder.export.painter import Pen
from site_builder.plot.drawing import Drawing
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Mark, Polyline, Text
from site_builder.plot.timeline import Frame
from site_builder.plot.typeface import glyph, shape
from site_builder.theme import Theme


class PdfPainter(BackendPainter):
    """Keeps files small: each glyph is stored once, and places have one decimal."""

    def draw(self, pen: Pen, paths: Sequence[Polyline]) -> None:
        super().draw(pen, [np.multiply(path, self.scale).round(1) / self.scale for path in paths])

    def write(self, pen: Pen, text: Text) -> None:
        place, (context, fill) = self.on_page(text), self.style(pen)
        size = Affine2D.from_values(*place.to_values()[:4], 0, 0)
        spots: dict[str, list[tuple[float, float]]] = {}
        for name, x, y in shape(text.text, text.bold)[0]:
            spots.setdefault(name, []).append((x, y))
        for name, at in spots.items():
            self.renderer.draw_markers(context, glyph(name), size, Path(at), place, fill)


def write_pdf(
    file: BinaryIO, drawing: Drawing, frames: Iterable[Frame], layout: Layout, theme: Theme
) -> None:
    """A page to a frame. Pages share their layers, so trails do not cost the square of the run."""
    from matplotlib.backends.backend_pdf import Name, Op, PdfFile, RendererPdf

    pdf: Any = PdfFile(file, metadata={"CreationDate": None})
    pdf.width, pdf.height = (side / 72 for side in layout.size)

    def layer(marks: Iterable[Mark], on_paper: bool = False) -> object:
        stream = pdf.reserveObject("layer")
        pdf.beginStream(stream.id, None)
        pdf.output(Op.gsave, 1, Op.setlinejoin)  # The renderer takes round joins as given.
        renderer = RendererPdf(pdf, 72, pdf.height, pdf.width)
        painter = PdfPainter(renderer, layout.size, layout.scale, theme)
        if on_paper:
            painter.clear()
        painter.paint(marks)
        renderer.finalize()
        pdf.output(Op.grestore)
        pdf.endStream()
        return stream

    @cache
    def kept_layers(count: int) -> list[object]:
        """What the first `count` steps keep, in one layer for each bit of the count."""
        if count == 0:
            return [layer(drawing.backdrop, on_paper=True)]
        first = count & (count - 1)
        return [*kept_layers(first), layer(drawing.kept_in(range(first, count)))]

    points = layer(drawing.points)
    for frame in frames:
        layers = [*kept_layers(frame.step + 1), points, layer(drawing.shown(frame))]
        page = {"Type": Name("Page"), "Parent": pdf.pagesObject, "Resources": pdf.resourceObject}
        pdf.pageList.append(pdf.reserveObject("page"))
        pdf.writeObject(
            pdf.pageList[-1], page | {"MediaBox": [0, 0, *layout.size], "Contents": layers}
        )
    pdf.finalize()
    pdf.close()
