"""A figure as a .pptx file: on one slide, or on a slide to a frame."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from site_builder.advice import setting
from site_builder.errors import UserError
from site_builder.export.gif import FRAME_START, GifEncoder, block
from site_builder.export.powerpoint.layout import Picture, Slide, Span
from site_builder.export.raster import Bytes
from site_builder.plot.figure import Figure
from site_builder.theme import Theme
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import printable

MOST_SLIDES = 300
PALETTE_START = 13


def write_slides(path: Path, figure: Figure, theme: Theme, pictures: Sequence[Picture]) -> None:
    from site_builder.export.powerpoint.writer import as_pptx  # It is slow to import.

    title = [Span(printable(figure.title))] if figure.title else []
    slides = [Slide(title, [picture], notes=picture.alt) for picture in pictures]
    path.write_bytes(as_pptx(slides, theme, figure.words.language, figure.title))


def slide_to_a_frame(path: Path, figure: Figure, theme: Theme) -> None:
    # A slide stays for as long as the lecturer likes, and so is drawn as a slow film's frame is.
    slow, known = {"fps": 1, "smooth": False}, figure.kind.options
    bare = figure.changed(title="", **{name: slow[name] for name in slow if name in known})
    drawing = bare.drawing
    if (steps := drawing.timeline.steps) > MOST_SLIDES:
        every = drawing.every * math.ceil(steps / (MOST_SLIDES - 3))
        advice = f" Keep fewer with {setting(every=every)}." * ("every" in known)
        raise UserError(f"that would be {steps:,} slides, and the limit is {MOST_SLIDES}.{advice}")
    frames = zip(drawing.timeline, SlideEncoder(bare, theme).encoded(), strict=True)
    with speaking(figure.words):
        pictures = [
            Picture(png, drawing.told(frame.step) or drawing.alt)
            for frame, png in frames
            if not frame.part
        ]
    write_slides(path, figure, theme, pictures)


class SlideEncoder(GifEncoder):
    """Whole frames as PNG, in the GIF's finer palette, which makes them several times smaller."""

    seconds_a_megapixel = 0.02

    def encode(self, frame: int) -> bytes:
        palette, file = self.palette(0), io.BytesIO()
        image = Image.fromarray(palette.indices(self.projector.show(frame).grid))
        image.putpalette(palette.colours.astype("uint8").tobytes())
        image.save(file, "png")
        return file.getvalue()


def ending_first(gif: bytes) -> bytes:
    """One of our GIFs, led by an instant of its last frame.

    That uses the film's palette, because some readers keep a first frame's own for all the rest.
    """
    start = gif.index(FRAME_START, PALETTE_START + 3 * 2 ** ((gif[10] & 7) + 1))
    return gif[:start] + block(ending(gif), (0, 0), delay=2) + gif[start:]


def ending(gif: bytes) -> Bytes:
    """As indices into the film's palette. Pillow gives those only under a setting of its own."""
    as_indices = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    usual, GifImagePlugin.LOADING_STRATEGY = GifImagePlugin.LOADING_STRATEGY, as_indices
    try:
        with Image.open(io.BytesIO(gif)) as film:
            film.seek(getattr(film, "n_frames", 1) - 1)
            return np.asarray(film)
    finally:
        GifImagePlugin.LOADING_STRATEGY = usual
