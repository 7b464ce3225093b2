"""A GIF, streamed: one palette, and in each frame only the pixels that changed."""

import struct
from collections.abc import Generator, Sequence
from functools import cached_property
from itertools import chain
from mmap import ACCESS_COPY, mmap

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from site_builder.export.damage import Pixels
from site_builder.export.frames import FrameEncoder, Projector
from site_builder.export.painter import ramp
from site_builder.export.raster import Bytes, picture, pixels_of
from site_builder.plot.axes import even_steps
from site_builder.plot.figure import Figure
from site_builder.plot.marks import STYLES, Picture
from site_builder.theme import Theme

FRAME_START = b"\x21\xf9\x04"  # A "graphic control extension".
UNCHANGED = 0  # The transparent index.
KEEP_PREVIOUS = 1  # GIF's disposal method.
MOST_SHADES = 160  # Of pictures, which leaves room for the rest.
QUICK_FPS, BURSTS = 10, 3  # A film quicker than this moves its bars this often a second.
SAMPLED_STEPS = 60  # Enough to show which colours a film's trails make.

# Colours that meet in an animation, and how many shades their soft edges get.
EDGES = [
    ("paper", "ink", 3),
    ("paper", "muted", 1),
    ("paper", "trail", 3),
    ("paper", "pink", 2),
    ("paper", "violet", 2),
    ("paper", "ring", 2),
    ("trail", "line", 1),
    ("line", "violet", 1),
]
# Every further shade costs bytes in every frame, so these serve only the two that are held still.
FINE_EDGES = [
    ("paper", name, 6) for name in ("ink", "muted", "line-text", "pink-text", "violet-text")
] + [("paper", name, 5) for name in ("pink", "violet")]


def gif_blocks(figure: Figure, theme: Theme) -> Generator[bytes, None, None]:
    """One to a frame, then the file's end."""
    yield from GifEncoder(figure, theme).encoded()
    yield b";"


class Palette:
    """The coarse palette is the start of the fine one, so they share their indices."""

    def __init__(
        self, theme: Theme, fine: bool, ramps: Sequence[Bytes] = (), sample: Bytes | None = None
    ) -> None:
        rgb = {name: np.array([*bytes.fromhex(value[1:])]) for name, value in theme.items()}
        edges = EDGES + FINE_EDGES * fine
        shades = [np.linspace(rgb[a], rgb[b], count + 2)[1:-1] for a, b, count in edges]
        # A colour that is not in the picture would only catch the soft edges of the others.
        rare = {"panel", *(colour for colour, _ in STYLES[2:])} if sample is None else set()
        exact = [tuple(rgb[name]) for name in rgb if name not in rare]
        exact += [*dict.fromkeys(tuple(shade) for ramp in ramps for shade in ramp)][:MOST_SHADES]
        self.colours = np.vstack([rgb["paper"], *exact, *shades]).round().astype(np.int32)
        if sample is not None:  # A picture whose tints get all the places that are left.
            tints = Image.fromarray(sample).quantize(256 - len(self.colours)).getpalette() or []
            self.colours = np.vstack([self.colours, np.array(tints, np.int32).reshape(-1, 3)])[:256]
        # An index for each of the 2²⁴ colours, filled in as they turn up. Only the pages that are
        # touched cost anything, where numpy would ask for huge ones and clear them all.
        self.table = np.frombuffer(mmap(-1, 2**24, access=ACCESS_COPY), np.uint8)
        self.indices(pixels_of(self.colours.astype(np.uint8).tobytes()))

    def indices(self, pixels: Pixels) -> Bytes:
        # An opaque pixel is its colour less 2²⁴, so it counts from the table's end.
        keys = pixels.view(np.int32)
        found = self.table.take(keys)
        if len(missing := np.flatnonzero(found == UNCHANGED)):
            wanted = keys.take(missing)
            new = np.sort(wanted)
            new = new[np.append(True, new[1:] != new[:-1])]
            self.table[new] = self.nearest(new)
            found.put(missing, self.table.take(wanted))
        return found

    def nearest(self, keys: NDArray[np.int32]) -> Bytes:
        """The square of a distance is |key|² − 2 key·colour + |colour|², and |key|² is shared."""
        rgb, colours = keys.view(np.uint8).reshape(-1, 4)[:, :3], self.colours[1:].astype(float)
        return np.asarray(
            ((colours**2).sum(axis=1) - 2 * (rgb @ colours.T)).argmin(axis=1) + 1, np.uint8
        )


class GifEncoder(FrameEncoder):
    @cached_property
    def projector(self) -> Projector:
        """A frame costs the whole box round its changes, so a quick film's bars grow in bursts."""
        fps = self.timeline.fps
        return Projector(self.figure, self.theme, round(fps / BURSTS) if fps > QUICK_FPS else 1)

    @cached_property
    def palettes(self) -> tuple[Palette, Palette]:
        drawing, theme = self.figure.drawing, self.theme
        shown = drawing.shown(drawing.still)
        ramps = [ramp(theme, m) for m in (*drawing.backdrop, *shown) if isinstance(m, Picture)]
        if drawing.flat:
            return Palette(theme, False, ramps), Palette(theme, True, ramps)
        steps = even_steps(drawing.still.step, SAMPLED_STEPS)
        kept = chain(*map(drawing.kept, steps), drawing.gained(0, steps[-1]))
        marks = chain(drawing.backdrop, kept, drawing.points, shown)
        sample = picture(marks, self.figure.size, self.figure.layout.scale, theme)
        full = Palette(theme, True, ramps, sample.rgb[::3, ::3])
        return full, full

    def palette(self, frame: int) -> Palette:
        return self.palettes[frame in (0, self.frames - 1)]

    def encode(self, frame: int) -> bytes:
        if frame == 0:
            indices = self.palette(0).indices(self.projector.show(0).grid)
            return self.header() + block(indices, (0, 0), self.delay(0))
        return block(*self.patch(frame), self.delay(frame), see_through=True)

    def delay(self, frame: int) -> int:
        """A GIF counts in hundredths of a second, so delays alternate to keep the rate."""
        start, end = (round(100 * each / self.timeline.rate) for each in (frame, frame + 1))
        return round(100 * self.timeline.hold) if frame == self.frames - 1 else end - start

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
        width = self.figure.size[0]
        top, lowest = int(places.min()) // width, int(places.max()) // width
        rows = np.zeros((lowest - top + 1, width), np.uint8)
        rows.ravel()[places - top * width] = indices
        left, right = np.flatnonzero(rows.max(axis=0))[[0, -1]].tolist()
        return rows[:, left : right + 1], (left, top)


def block(indices: Bytes, offset: tuple[int, int], delay: int, see_through: bool = False) -> bytes:
    """One frame. Pillow's own writer would start its codes at 8 bits, which costs 4% more."""
    image, bits = Image.fromarray(indices), max(2, int(indices.max()).bit_length())
    timing = struct.pack("<BHBx", KEEP_PREVIOUS << 2 | see_through, delay, UNCHANGED)
    place = struct.pack("<c4HxB", b",", *offset, *image.size, bits)
    return b"".join([FRAME_START, timing, place, image.tobytes("gif", "L", bits), b"\0"])
