"""Single pictures: a figure's poster as SVG or PNG, and an animation's frames as PNG."""

from site_builder.drawing.figure import Figure
from site_builder.drawing.typeface import default_settings
from site_builder.render.encoder import FrameEncoder
from site_builder.render.raster import Bytes, poster
from site_builder.render.vector import as_svg
from site_builder.theme import Theme


@default_settings()
def svg(figure: Figure, theme: Theme) -> bytes:
    drawing = figure.drawing
    return as_svg(drawing.marks(drawing.still), figure.layout, theme, drawing.alt)


@default_settings()
def png(figure: Figure, theme: Theme, zoom: float = 1) -> bytes:
    return as_png(poster(figure, theme, zoom))


def as_png(rgb: Bytes) -> bytes:
    import imageio.v3 as imageio

    return imageio.imwrite("<bytes>", rgb, extension=".png", compress_level=3)


class PngEncoder(FrameEncoder):
    seconds_a_megapixel = 0.03
    stretch = 4

    def encode(self, frame: int) -> bytes:
        return as_png(self.projector.show(frame).rgba[..., :3])
