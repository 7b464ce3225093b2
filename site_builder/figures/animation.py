"""The run, one frame to a correction, between a start and a verdict."""

from functools import lru_cache

import numpy as np

from site_builder import limits
from site_builder.drawing.axes import Chart, linear
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Area, Box, Dots, Lines, Mark, Polyline, Text
from site_builder.drawing.pace import check_length, default_fps
from site_builder.drawing.plane import Plane
from site_builder.drawing.text import Column, arrow_swatch, dot_swatch, fit, line_swatch
from site_builder.drawing.timeline import Frame, Timeline
from site_builder.drawing.typeface import text_width
from site_builder.options import Option
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run
from site_builder.words.numbers import number
from site_builder.words.sentences import say

OPTIONS = {
    "fps": Option(
        "number", "Corrections a second. Unset: 3, rising to 25 for a long run.", 0.1, 50
    ),
    "every": Option("integer", "Keep one correction in N.", 1, limits.CORRECTIONS),
}


@kind(
    say("figures.animation.about"),
    needs=["run", "two columns", "two classes"],
    options=OPTIONS,
    formats=["gif"],
    controls="player",
    file_word="",
)
def animation(layout: Layout, run: Run, fps: float | None = None, every: int = 1) -> Drawing:
    # The corrections made by each step. The last one stands twice, for the verdict.
    counts = [*range(0, run.corrections + 1, every), run.corrections]
    check_length(len(counts), every)
    film = Film(layout, run, counts)
    timeline = Timeline(len(counts), fps or default_fps(len(counts)))
    points = film.plane.dots()
    return Drawing(story(run), film.backdrop, points, timeline, film.kept, film.shown, flat=True)


class Film:
    def __init__(self, layout: Layout, run: Run, counts: list[int]) -> None:
        main, side = layout.plane_and_side()
        self.run, self.plane, self.scale = run, Plane(main, run), layout.scale
        self.counts = counts
        self.spots = self.plane.spots(run.seen)
        self.before_pass = np.cumsum([0, *run.mistakes_per_pass])
        self.longest = float(np.hypot(*run.states.vectors[:, :2].T).max()) or 1
        self.opacity = max(0.12, min(0.6, 3.4 / len(counts) ** 0.5))
        # A line is drawn in three frames running: as itself, as the one before, and as a trail.
        self.paths = lru_cache(maxsize=4)(self.paths_after)
        self.backdrop = self.plane.backdrop() + self.lay_out(side, layout.roomy)

    def lay_out(self, side: Box, roomy: bool) -> list[Mark]:
        """The counters, a place for news, the key if it fits, and the chart in what is left."""
        counts = side
        if beneath := side.width > 1.8 * side.height and side.left < self.plane.box.left:
            counts = side._replace(right=side.at(0.42, 0)[0])
        size, gap = (36, 44) if roomy else (26, 24)
        widest = number(self.run.corrections).replace("1", "0")
        names = say("figures.animation.corrections"), say("figures.animation.pass")
        second = max(text_width(widest, size, True), text_width(names[0], TEXT)) + gap
        self.counters = [
            Text((side.left + x, side.top + 26 + size * 0.6), "", size=size, bold=True)
            for x in (0, second)
        ]
        marks: list[Mark] = [
            Text((side.left + x, side.top + 12), name, "muted")
            for x, name in zip((0, second), names, strict=True)
        ]
        news = counts.inset(top=34 + size * 1.2)
        self.news = news._replace(bottom=news.top + (84 if news.width < 340 else 44))
        if beneath:
            return marks + self.lay_out_chart(side._replace(left=counts.right + 20))
        column = Column(side._replace(top=self.news.bottom + (20 if roomy else 0)))
        if column.rest.height > 380:
            column.key(dot_swatch("ring", "ring", 11), say("figures.animation.wrong"))
            column.key(line_swatch("line", 2.4, dashed=True), self.about_shape("before"))
            column.key(line_swatch("line"), self.about_shape("after"))
            column.key(arrow_swatch("ink"), self.about_shape("arrow"))
            column.space()
        return marks + column.marks + self.lay_out_chart(column.rest)

    def lay_out_chart(self, box: Box) -> list[Mark]:
        self.chart = None
        if box.height < 110:
            return []
        tall = box.height > 170
        label = say("figures.animation.pass") if tall else ""
        x = linear(0.4, self.run.passes + 0.6, box.width / 70, label, whole=True)
        y = linear(0, max(1, *self.run.mistakes_per_pass), 4 if tall else 2, whole=True)
        self.chart = Chart(box.inset(top=30), x, y)
        return [
            Text((box.left, box.top + 12), say("figures.animation.bars"), "muted"),
            *self.chart.frame(),
        ]

    def about_shape(self, key: str) -> str:
        return say(f"figures.animation.{key}.{shape(self.run)}")

    def paths_after(self, corrections: int) -> list[Polyline]:
        return self.plane.paths(self.run.states[corrections])

    def kept(self, step: int) -> list[Mark]:
        if step == 0 or self.counts[step - 1] == self.counts[step]:
            return []
        before, count = self.counts[step - 1 : step + 1]
        trail = Lines(self.paths(before), "trail", 1.3, self.opacity, clip=self.plane.box)
        return [trail, *self.bars(before, count)]

    def bars(self, before: int, step: int) -> list[Mark]:
        """Every bar that grew between these two counts of corrections."""
        if not self.chart:
            return []
        box = self.chart.box
        pitch, rise = box.width / (self.run.passes + 0.2), box.height / self.chart.y.high
        half = max(0.51 / self.scale, min(0.38 * pitch, 28))
        bars = []
        first, last = self.run.pass_of[[before, step - 1]].tolist()
        counts = np.diff(np.minimum(step, self.before_pass[first - 1 : last + 1])).tolist()
        together = max(1, int(0.5 / pitch / self.scale))  # Passes that share half a pixel.
        for place in range(0, len(counts), together):
            which, count = first + place, max(counts[place : place + together])
            x = box.left + (which - 0.4) * pitch
            # On whole pixels, or a soft edge would darken each time that the bar is redrawn.
            left, top, right, bottom = (
                round(side * self.scale) / self.scale
                for side in (x - half, box.bottom - count * rise, x + half, box.bottom)
            )
            bars.append(Box(left, top, right, bottom).corners)
        return [Area(bars, "line")]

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
        which = run.passes if last else int(run.pass_of[count - 1]) if count else 1
        for counter, value in zip(self.counters, (count, which), strict=True):
            marks.append(counter._replace(text=number(value)))
        if last and run.converged and self.chart:
            x, y = self.chart.at(run.passes, 0)
            marks.append(Text((x, y - 14), "0", "line-text", align=0.5, bold=True, halo=True))
        return marks + self.announce(frame.step, last)

    def announce(self, step: int, last: bool) -> list[Mark]:
        count, column = self.counts[step], Column(self.news)
        if last:
            headline, tall = verdict(self.run), self.news.height > 40 and self.news.width > 400
            size = 28 if tall else TEXT
            if self.news.height < 60:
                headline = fit(headline, size, self.news.width, bold=True)
            column.write(headline, "line-text", size, bold=True)
        elif not self.run.states[count].vector.any():
            column.text(self.about_shape("none_now" if step else "none_yet"))
        elif step == 0:
            column.text(say("figures.animation.random_start"))
        elif not self.paths(count):
            column.text(self.about_shape("out_of_sight"))
        return column.marks
