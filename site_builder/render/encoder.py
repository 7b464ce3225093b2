"""Turns an animation's frames into bytes, a stretch at a time, on every core."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise

from site_builder.drawing.defaults import default_settings
from site_builder.drawing.figure import Figure
from site_builder.progress import with_progress
from site_builder.render.projector import Projector
from site_builder.theme import Theme
from site_builder.workers import in_parallel, most_workers


class FrameEncoder:
    """Each worker gets a copy, and sets up its own projector."""

    seconds_a_megapixel = 0.003
    stretch = 32  # Frames to a job, at most. A few jobs' results wait in memory.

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
        workers = most_workers()
        count = workers * math.ceil(self.frames / self.stretch / workers)  # As many to each.
        edges = sorted({self.frames * part // count for part in range(count + 1)})
        stretches = [range(*ends) for ends in pairwise(edges)]
        width, height = self.figure.size
        seconds = self.frames * width * height / 1e6 * self.seconds_a_megapixel
        results = in_parallel(self.encode_stretch, stretches, seconds)
        yield from with_progress(chain.from_iterable(results), "frames", self.frames)
