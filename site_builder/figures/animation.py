"""The run, one frame to a correction, between a start and a verdict."""

from functools import lru_cache

import numpy as np

from site_builder import limits
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Dots, Lines, Mark, Polyline
from site_builder.drawing.pace import check_length, default_fps
from site_builder.drawing.picture_film import picture_film
from site_builder.drawing.plane import Plane
from site_builder.drawing.tally import Tally
from site_builder.drawing.text import Column, arrow_swatch, dot_swatch, line_swatch
from site_builder.drawing.timeline import Frame, Timeline
from site_builder.options import Option
from site_builder.runs.report import shape, story
from site_builder.runs.run import Run
from site_builder.words.sentences import say

OPTIONS = {
    "fps": Option(
        "number", "Corrections a second. Unset: 3, rising to 25 for a long run.", 0.1, 50
    ),
    "every": Option("integer", "Keep one correction in N.", 1, limits.CORRECTIONS),
}


@kind(
    say("figures.animation.about"),
    needs=["run", "two columns", "two classes", "or pictures"],
    options=OPTIONS,
    formats=["gif"],
    controls="player",
    file_word="",
)
def animation(layout: Layout, run: Run, fps: float | None = None, every: int = 1) -> Drawing:
    # The corrections made by each step. The last one stands twice, for the verdict.
    counts = [*range(0, run.corrections + 1, every), run.corrections]
    check_length(len(counts), every)
    timeline = Timeline(len(counts), fps or default_fps(len(counts)))
    if run.options.shape:
        return picture_film(layout, run, counts, timeline)
    film = Film(layout, run, counts)
    points = film.plane.dots()
    return Drawing(story(run), film.backdrop, points, timeline, film.kept, film.shown, flat=True)


class Film:
    def __init__(self, layout: Layout, run: Run, counts: list[int]) -> None:
        main, side = layout.plane_and_side()
        self.run, self.plane = run, Plane(main, run)
        self.counts = counts
        self.spots = self.plane.spots(run.seen)
        self.longest = float(np.hypot(*run.states.vectors[:, :2].T).max()) or 1
        self.opacity = max(0.12, min(0.6, 3.4 / len(counts) ** 0.5))
        # A line is drawn in three frames running: as itself, as the one before, and as a trail.
        self.paths = lru_cache(maxsize=4)(self.paths_after)
        key = [
            (dot_swatch("ring", "ring", 11), say("figures.animation.wrong")),
            (line_swatch("line", 2.4, dashed=True), self.about_shape("before")),
            (line_swatch("line"), self.about_shape("after")),
            (arrow_swatch("ink"), self.about_shape("arrow")),
        ]
        self.tally = Tally(layout, side, run, key)
        self.backdrop = self.plane.backdrop() + self.tally.backdrop

    def about_shape(self, key: str) -> str:
        return say(f"figures.animation.{key}.{shape(self.run)}")

    def paths_after(self, corrections: int) -> list[Polyline]:
        return self.plane.paths(self.run.states[corrections])

    def kept(self, step: int) -> list[Mark]:
        if step == 0 or self.counts[step - 1] == self.counts[step]:
            return []
        before, count = self.counts[step - 1 : step + 1]
        trail = Lines(self.paths(before), "trail", 1.3, self.opacity, clip=self.plane.box)
        return [trail, *self.tally.bars(before, count)]

    def shown(self, frame: Frame) -> list[Mark]:
        run, count, clip = self.run, self.counts[frame.step], self.plane.box
        state, last = run.states[count], frame.step == len(self.counts) - 1
        correcting = frame.step > 0 and not last
        marks: list[Mark] = []
        if correcting:
            marks.append(Lines(self.paths(count - 1), "line", 2.4, dashed=True, clip=clip))
        if frame.part:
            state = state.towards(run.states[self.counts[frame.step + 1]], frame.part)
        paths = self.plane.paths(state) if frame.part else self.paths(count)
        marks.append(Lines(paths, "line", 3.5, clip=clip))
        marks += self.plane.arrow(state, float(np.hypot(*state.vector[:2])) / self.longest)
        if correcting:
            ringed = self.spots[run.corrected[count - 1]]
            marks.append(Dots(ringed[None], "ring", self.plane.radius + 7.5, "ring"))
        return marks + self.tally.shown(count, last) + self.announce(frame.step, last)

    def announce(self, step: int, last: bool) -> list[Mark]:
        if last:
            return self.tally.verdict()
        count, column = self.counts[step], Column(self.tally.news)
        if not self.run.states[count].vector.any():
            column.text(self.about_shape("none_now" if step else "none_yet"))
        elif step == 0:
            column.text(say("figures.animation.random_start"))
        elif not self.paths(count):
            column.text(self.about_shape("out_of_sight"))
        return column.marks
