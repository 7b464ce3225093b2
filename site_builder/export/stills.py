"""Single pictures: a figure's poster as SVG or PNG, and an animation's frames as PNG."""

import io

import numpy as np
from PIL import Image

from site_builder.export.frames import FrameEncoder
from site_builder.export.raster import Bytes, poster
from site_builder.export.svg import as_svg
from site_builder.plot.figure import Figure, default_settings
from site_builder.theme import Theme

NEAR = 10  # A colour this close to one of the theme's was meant to be it.


@default_settings()
def svg(figure: Figure, theme: Theme) -> bytes:
    drawing = figure.drawing
    return as_svg(drawing.marks(drawing.still), figure.layout, theme, drawing.alt)


@default_settings()
def png(figure: Figure, theme: Theme, zoom: float = 1) -> bytes:
    return as_png(poster(figure, theme, zoom).rgb)


@default_settings()
def small_png(figure: Figure, theme: Theme, zoom: float) -> bytes:
    """In 256 colours, at a third of the bytes. Only soft edges shift, by too little to see."""
    canvas = poster(figure, theme, zoom)
    # Most of a picture is long runs of one colour, and each colour need be weighed only once.
    starts = np.append(0, np.flatnonzero(canvas.pixels[1:] != canvas.pixels[:-1]) + 1)
    present, which = np.unique(canvas.pixels[starts], return_inverse=True)
    swatches = Image.frombytes("RGBX", (len(present), 1), present.tobytes()).convert("RGB")
    swatches = swatches.quantize(256, Image.Quantize.MAXCOVERAGE)
    indices = np.asarray(swatches)[0, which].repeat(np.diff(starts, append=len(canvas.pixels)))
    picture = Image.fromarray(indices.reshape(canvas.grid.shape))
    colours = np.reshape(swatches.getpalette() or [], (-1, 3))
    for exact in ([*bytes.fromhex(value[1:])] for value in theme.values()):
        distances = np.square(colours - exact).sum(axis=1)
        if distances.min() <= NEAR**2:
            colours[distances.argmin()] = exact
    picture.putpalette(colours.astype(np.uint8).tobytes())
    picture.save(file := io.BytesIO(), "png")
    return file.getvalue()


def as_png(rgb: Bytes) -> bytes:
    import imageio.v3 as imageio

    return imageio.imwrite("<bytes>", rgb, extension=".png", compress_level=3)


class PngEncoder(FrameEncoder):
    seconds_a_megapixel = 0.03
    stretch = 4

    def encode(self, frame: int) -> bytes:
        return as_png(self.projector.show(frame).rgb)
