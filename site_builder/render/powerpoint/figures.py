"""A figure as a .pptx file: on one slide, or on a slide to a frame."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from site_builder.drawing.figure import Figure
from site_builder.errors import UserError
from site_builder.render.gif import GifEncoder
from site_builder.render.powerpoint.outline import Picture, Slide, Span
from site_builder.theme import Theme
from site_builder.words.catalogue import speaking
from site_builder.words.numbers import printable

MOST_SLIDES = 300


class SlideEncoder(GifEncoder):
    """Whole frames as PNG, in the GIF's finer palette, which makes them several times smaller."""

    seconds_a_megapixel = 0.02

    def encode(self, frame: int) -> bytes:
        palette, file = self.palette(0), io.BytesIO()
        indices = palette.indices(self.projector.show(frame).pixels)
        image = Image.fromarray(indices.reshape(self.figure.size[::-1]))
        image.putpalette(palette.colours.astype("uint8").tobytes())
        image.save(file, "png")
        return file.getvalue()


def slide_to_a_frame(path: Path, figure: Figure, theme: Theme) -> None:
    # A slide stays for as long as the lecturer likes, and so is drawn as a slow film's frame is.
    slow, known = {"fps": 1, "smooth": False}, figure.kind.info.options
    bare = figure.changed(title="", **{name: slow[name] for name in slow if name in known})
    drawing = bare.drawing
    if (steps := drawing.timeline.steps) > MOST_SLIDES:
        every = figure.options.get("every", 1) * math.ceil(steps / (MOST_SLIDES - 3))
        advice = f" Keep fewer with --every {every}." * ("every" in known)
        raise UserError(f"that would be {steps:,} slides, and the limit is {MOST_SLIDES}.{advice}")
    frames = zip(drawing.timeline, SlideEncoder(bare, theme).encoded(), strict=True)
    with speaking(figure.words):
        pictures = [
            Picture(png, drawing.told(frame.step) or drawing.alt)
            for frame, png in frames
            if not frame.part
        ]
    write_slides(path, figure, theme, pictures)


def write_slides(path: Path, figure: Figure, theme: Theme, pictures: Sequence[Picture]) -> None:
    from site_builder.render.powerpoint.writer import as_pptx  # It is slow to import.

    title = [Span(printable(figure.title))] if figure.title else []
    slides = [Slide(title, [picture], notes=picture.alt) for picture in pictures]
    path.write_bytes(as_pptx(slides, theme, figure.title))
