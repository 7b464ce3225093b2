"""Turns an animation's frames into bytes, a stretch at a time, on every core."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from site_builder.drawing.figure import Figure
from site_builder.drawing.typeface import default_settings
from site_builder.progress import with_progress
from site_builder.render.projector import Projector
from site_builder.theme import Theme
from site_builder.workers import in_parallel


class FrameEncoder:
    """Each worker gets a copy, and sets up its own projector."""

    seconds_a_megapixel = 0.003
    stretch = 16  # Frames to a job. A few jobs' results wait in memory.

    def __init__(self, figure: Figure, theme: Theme) -> None:
        self.figure, self.theme = figure, theme
        self.timeline = figure.drawing.timeline
        self.frames = len(self.timeline)

    @cached_property
    def projector(self) -> Projector:
        return Projector(self.figure, self.theme)

    def encode(self, frame: int) -> bytes:
        raise NotImplementedError

    def encode_stretch(self, frames: range) -> list[bytes]:
        with default_settings():
            return [self.encode(frame) for frame in frames]

    def encoded(self) -> Iterator[bytes]:
        frames = range(self.frames)
        stretches = [frames[first : first + self.stretch] for first in frames[:: self.stretch]]
        width, height = self.figure.size
        seconds = self.frames * width * height / 1e6 * self.seconds_a_megapixel
        results = in_parallel(self.encode_stretch, stretches, seconds)
        yield from with_progress(chain.from_iterable(results), "frames", self.frames)
