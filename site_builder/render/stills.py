"""Single pictures: a figure's poster as SVG, PNG or PDF, and an animation's frames as PNG."""

import io

from site_builder.drawing.marks import Drawing
from site_builder.figures.describe import Figure
from site_builder.render.encoder import FrameEncoder
from site_builder.render.raster import Bytes, picture
from site_builder.render.vector import as_svg, write_pdf
from site_builder.theme import Theme


def svg(figure: Figure, drawing: Drawing, theme: Theme) -> bytes:
    return as_svg(drawing.marks(drawing.poster), figure.layout, theme, drawing.alt)


def png(figure: Figure, drawing: Drawing, theme: Theme, zoom: float = 1) -> bytes:
    width, height = (round(side * zoom) for side in figure.size)
    marks = drawing.marks(drawing.poster)
    return as_png(picture(marks, (width, height), figure.layout.scale * zoom, theme))


def pdf(figure: Figure, drawing: Drawing, theme: Theme) -> bytes:
    file = io.BytesIO()
    write_pdf(file, drawing, [drawing.poster], figure.layout, theme)
    return file.getvalue()


def as_png(rgb: Bytes) -> bytes:
    import imageio.v3 as imageio

    return imageio.imwrite("<bytes>", rgb, extension=".png", compress_level=3)


class PngEncoder(FrameEncoder):
    seconds_a_megapixel = 0.03
    stretch = 4

    def encode(self, frame: int) -> bytes:
        return as_png(self.projector.show(frame).rgba[..., :3])
