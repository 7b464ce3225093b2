"""Frames as SVG or PDF. Text is outlines, since a slide's viewer lacks the fonts."""

import io
from collections.abc import Iterable
from functools import cache
from typing import Any, BinaryIO

import matplotlib

from site_builder.drawing.drawing import Drawing
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Mark
from site_builder.drawing.timeline import Frame
from site_builder.render.painter import VectorPainter
from site_builder.render.slim_svg import slimmed
from site_builder.theme import Theme


def as_svg(marks: Iterable[Mark], layout: Layout, theme: Theme, alt: str) -> bytes:
    from matplotlib.backends.backend_svg import RendererSVG

    text = io.StringIO()
    metadata = {"Date": None, "Creator": None, "Format": None, "Type": None, "Title": alt}
    with matplotlib.rc_context({"svg.hashsalt": "only-when-wrong"}):
        renderer = RendererSVG(*layout.size, text, metadata=metadata)
        painter = VectorPainter(renderer, layout.size, layout.scale, theme)
        painter.clear()
        painter.paint(marks)
        renderer.finalize()
    width, height = layout.size
    in_points = f'width="{width}pt" height="{height}pt"'
    return slimmed(text.getvalue().replace(in_points, in_points.replace("pt", ""), 1))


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
        painter = VectorPainter(renderer, layout.size, layout.scale, theme)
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
        marks = (mark for step in range(first, count) for mark in drawing.kept(step))
        return [*kept_layers(first), layer(marks)]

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
