"""A GIF, streamed: one palette, and in each frame only the pixels that changed."""

from functools import cached_property
from itertools import chain
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from site_builder.drawing.axes import even_steps
from site_builder.drawing.figure import Figure
from site_builder.drawing.marks import Picture
from site_builder.render.encoder import FrameEncoder
from site_builder.render.palette import UNCHANGED, Palette
from site_builder.render.raster import Bytes, picture
from site_builder.render.shades import ramp
from site_builder.theme import Theme

KEEP_PREVIOUS = 1  # GIF's disposal method.
SAMPLED_STEPS = 60  # Enough to show which colours a film's trails make.


def write_gif(file: BinaryIO, figure: Figure, theme: Theme) -> None:
    file.writelines(GifEncoder(figure, theme).encoded())
    file.write(b";")


class GifEncoder(FrameEncoder):
    @cached_property
    def palettes(self) -> tuple[Palette, Palette]:
        drawing, theme = self.figure.drawing, self.theme
        shown = drawing.shown(drawing.still)
        ramps = [ramp(theme, m) for m in (*drawing.backdrop, *shown) if isinstance(m, Picture)]
        if drawing.flat:
            return Palette(theme, False, ramps), Palette(theme, True, ramps)
        steps = even_steps(drawing.still.step, SAMPLED_STEPS)
        marks = chain(drawing.backdrop, *map(drawing.kept, steps), drawing.points, shown)
        sample = picture(marks, self.figure.size, self.figure.layout.scale, theme)
        full = Palette(theme, True, ramps, sample.rgb[::3, ::3])
        return full, full

    def palette(self, frame: int) -> Palette:
        return self.palettes[frame in (0, self.frames - 1)]

    def encode(self, frame: int) -> bytes:
        timing = {"duration": self.delay(frame), "disposal": KEEP_PREVIOUS}
        if frame == 0:
            width, height = self.figure.size
            indices = self.palette(0).indices(self.projector.show(0).pixels).reshape(height, width)
            return self.header() + block(indices, (0, 0), **timing)
        indices, offset = self.patch(frame)
        return block(indices, offset, transparency=UNCHANGED, **timing)

    def delay(self, frame: int) -> int:
        """In milliseconds. A GIF counts in hundredths, so delays alternate to keep the rate."""
        start, end = (round(100 * each / self.timeline.rate) for each in (frame, frame + 1))
        return 10 * (round(100 * self.timeline.hold) if frame == self.frames - 1 else end - start)

    def header(self) -> bytes:
        blank = Image.new("P", self.figure.size)
        blank.putpalette(self.palette(0).colours.astype(np.uint8).tobytes())
        return b"".join(GifImagePlugin.getheader(blank, info={"loop": 0, "background": 1})[0])

    def patch(self, frame: int) -> tuple[Bytes, tuple[int, int]]:
        """The smallest box that holds every changed pixel, and where it goes."""
        places, before, after = self.projector.changes(frame)
        indices = self.palette(frame).indices(after)
        # Many changes are too slight for the palette, but the first frame's finer shades must go.
        if frame > 1:
            indices *= indices != self.palette(frame).indices(before)  # UNCHANGED is zero.
        if not indices.any():
            return np.full((1, 1), UNCHANGED, np.uint8), (0, 0)
        rows = places // (width := self.figure.size[0])
        columns = places - rows * width
        top, left = int(rows.min()), int(columns.min())
        patch = np.zeros((rows.max() - top + 1, span := columns.max() - left + 1), np.uint8)
        patch.ravel()[rows * span + columns - (top * span + left)] = indices
        return patch, (left, top)


def block(indices: Bytes, offset: tuple[int, int], **options: int) -> bytes:
    pieces = GifImagePlugin.getdata(Image.fromarray(indices), offset, **options)
    joined = b"".join(pieces)
    pieces.clear()  # Pillow's list lives on until the garbage collector gets to it.
    return joined
