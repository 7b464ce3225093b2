"""An animation's frames as pixels, at the cost of only what changes, and on every core."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Indices
from site_builder.export.damage import Patch, Pixels, patch_of, spread
from site_builder.export.raster import Canvas
from site_builder.plot.figure import Figure, default_settings
from site_builder.plot.marks import Mark, Picture, Text
from site_builder.terminal import with_progress
from site_builder.theme import Theme
from site_builder.workers import in_parallel, most_workers


class Changes(NamedTuple):
    places: Indices  # In the frame's pixels, row after row.
    before: Pixels
    after: Pixels


class Projector:
    """Shows a figure's frames in order, and may skip forwards.

    Its chart is brought up to date every `lag` steps, and at the last.
    """

    def __init__(self, figure: Figure, theme: Theme, lag: int = 1) -> None:
        self.drawing, self.lag = figure.drawing, lag
        self.charted = 0
        self.base, self.screen = (Canvas(figure.size, figure.layout.scale, theme) for _ in range(2))
        self.frame = self.step = -1
        self.base.clear()
        self.base.paint([*self.drawing.backdrop, *self.drawing.points])
        # Trails go under the points. Putting the points' pixels back is cheaper than redrawing.
        self.screen.paint(self.drawing.points)
        self.covered = np.flatnonzero(self.screen.rgba[..., 3] > 160)
        self.cover = self.base.pixels[self.covered]
        np.copyto(self.screen.grid, self.base.grid)
        self.showing: dict[Hashable, tuple[Mark, Patch]] = {}
        self.previous = self.screen.grid.copy()  # As it was at the last call of `changes`.
        self.compared = -1

    def show(self, frame: int) -> Canvas:
        self.repaint(frame)
        return self.screen

    def repaint(self, frame: int) -> list[Patch]:
        """A mark that was in the frame before is left alone, if nothing meets it."""
        moment, canvas = self.drawing.timeline[frame], self.screen
        if kept := [*self.kept_until(moment.step)]:
            self.base.paint(kept)
            self.base.pixels[self.covered] = self.cover
        marks, old = self.drawing.shown(moment), self.showing
        keyed = [*zip(map(identity, marks), marks, strict=True)]
        new = {key: old.get(key) or (m, patch_of(m, canvas.scale, canvas.size)) for key, m in keyed}
        touched = [Patch(0, 0, *canvas.size)]  # After a skip, that is quicker than finding out.
        if frame == self.frame + 1:
            touched = [patch_of(mark, canvas.scale, canvas.size) for mark in kept]
        canvas.forget(touched)
        touched += [(new.get(key) or old[key])[1] for key in old.keys() ^ new.keys()]
        staying = {key: new[key][1] for key in old.keys() & new.keys()}
        patches, spared = spread(touched, staying)
        for patch in patches:
            canvas.grid[patch.area] = self.base.grid[patch.area]
        canvas.paint(mark for key, mark in keyed if key not in spared)
        self.frame, self.step, self.showing = frame, moment.step, new
        return patches

    def kept_until(self, last: int) -> Iterator[Mark]:
        for step in range(self.step + 1, last + 1):
            yield from self.drawing.kept(step)
            if step % self.lag == 0 or step == self.drawing.timeline.steps - 1:
                yield from self.drawing.gained(self.charted, step)
                self.charted = step

    def changes(self, frame: int) -> Changes:
        """Where a frame differs from the one before it, with the old pixels and the new."""
        if self.compared != frame - 1 or self.frame != frame - 1:
            np.copyto(self.previous, self.show(frame - 1).grid)
        found = [np.empty(0, np.intp)]
        width, now = self.screen.size[0], self.screen.grid
        for patch in self.repaint(frame):
            found.append(patch.places(now[patch.area] != self.previous[patch.area], width))
        places, previous = np.concatenate(found), self.previous.ravel()
        before, after = previous.take(places), self.screen.pixels.take(places)
        previous[places], self.compared = after, frame
        return Changes(places, before, after)


def identity(mark: Mark) -> Hashable:
    """Words and pictures are cheaper to compare than to paint. Others must be the very object."""
    match mark:
        case Text():
            return (*mark.at, *mark[1:])
        case Picture():
            return (*mark.box, np.shape(mark.values), np.asarray(mark.values).tobytes(), *mark[2:])
    return id(mark)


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

    def stretches(self) -> Iterator[range]:
        """They get shorter towards the end, so that the workers finish together."""
        left = range(self.frames)
        while left:
            size = min(self.stretch, 4 + len(left) // (3 * most_workers()))
            yield left[:size]
            left = left[size:]

    def encoded(self) -> Iterator[bytes]:
        width, height = self.figure.size
        seconds = self.frames * width * height / 1e6 * self.seconds_a_megapixel
        results = in_parallel(self.encode_stretch, [*self.stretches()], seconds)
        yield from with_progress(chain.from_iterable(results), "frames", self.frames)
