"""The run, one frame to a correction, between a start and a verdict."""

from functools import lru_cache

import numpy as np

from site_builder.drawing.axes import Chart, linear
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Area, Box, Dots, Drawing, Lines, Mark, Polyline, Text
from site_builder.drawing.plane import Plane
from site_builder.drawing.text import Column, arrow_swatch, dot_swatch, fit, line_swatch
from site_builder.drawing.typeface import text_width
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run


def animation(layout: Layout, run: Run, every: int = 1) -> Drawing:
    film = Film(layout, run, every)
    last = len(film.steps) - 1
    return Drawing(
        story(run), film.backdrop, film.plane.dots(), last + 1, film.kept, film.shown, poster=last
    )


class Film:
    def __init__(self, layout: Layout, run: Run, every: int) -> None:
        main, side = layout.plane_and_side()
        self.run, self.plane, self.scale = run, Plane(main, run), layout.scale
        self.steps = [*range(0, run.corrections + 1, every), run.corrections]
        self.spots = self.plane.spots(run.seen)
        self.before_pass = np.cumsum([0, *run.mistakes_per_pass])
        self.longest = float(np.hypot(run.history[:, 0], run.history[:, 1]).max()) or 1
        self.opacity = max(0.12, min(0.6, 3.4 / len(self.steps) ** 0.5))
        # A line is drawn in three frames running: as itself, as the one before, and as a trail.
        self.paths = lru_cache(maxsize=4)(self.paths_after)
        self.backdrop = self.plane.backdrop() + self.lay_out(side, layout.roomy)

    def lay_out(self, side: Box, roomy: bool) -> list[Mark]:
        """The counters, a place for news, the key if it fits, and the chart in what is left."""
        counts = side
        if beneath := side.width > 1.8 * side.height and side.left < self.plane.box.left:
            counts = side._replace(right=side.at(0.42, 0)[0])
        size, gap = (36, 44) if roomy else (26, 24)
        widest = f"{self.run.corrections:,}".replace("1", "0")
        second = max(text_width(widest, size, True), text_width("corrections", TEXT)) + gap
        self.counters = [
            Text((side.left + x, side.top + 26 + size * 0.6), "", size=size, bold=True)
            for x in (0, second)
        ]
        marks: list[Mark] = [
            Text((side.left + x, side.top + 12), name, "muted")
            for x, name in ((0, "corrections"), (second, "pass"))
        ]
        news = counts.inset(top=34 + size * 1.2)
        self.news = news._replace(bottom=news.top + (84 if news.width < 340 else 44))
        if beneath:
            return marks + self.lay_out_chart(side._replace(left=counts.right + 20))
        column = Column(side._replace(top=self.news.bottom + (20 if roomy else 0)))
        if column.rest.height > 380:
            column.key(dot_swatch("ring", "ring", 11), "the point it got wrong")
            column.key(line_swatch("line", 2.4, dashed=True), f"the {shape(self.run)} before")
            column.key(line_swatch("line"), f"the {shape(self.run)} after")
            arrow = "w, pointing" if shape(self.run) == "line" else "the way"
            column.key(arrow_swatch("ink"), f"{arrow} to the pink side")
            column.space()
        return marks + column.marks + self.lay_out_chart(column.rest)

    def lay_out_chart(self, box: Box) -> list[Mark]:
        self.chart = None
        if box.height < 110:
            return []
        tall = box.height > 170
        x = linear(0.4, self.run.passes + 0.6, box.width / 70, "pass" if tall else "", whole=True)
        y = linear(0, max(1, *self.run.mistakes_per_pass), 4 if tall else 2, whole=True)
        self.chart = Chart(box.inset(top=30), x, y)
        return [Text((box.left, box.top + 12), "mistakes per pass", "muted"), *self.chart.frame()]

    def paths_after(self, step: int) -> list[Polyline]:
        return self.plane.paths(self.run.history[step])

    def kept(self, frame: int) -> list[Mark]:
        if frame == 0 or self.steps[frame - 1] == self.steps[frame]:
            return []
        before, step = self.steps[frame - 1 : frame + 1]
        trail = Lines(self.paths(before), "trail", 1.3, self.opacity, clip=self.plane.box)
        return [trail, *self.bars(before, step)]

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
            number, count = first + place, max(counts[place : place + together])
            x = box.left + (number - 0.4) * pitch
            # On whole pixels, or a soft edge would darken each time that the bar is redrawn.
            left, top, right, bottom = (
                round(side * self.scale) / self.scale
                for side in (x - half, box.bottom - count * rise, x + half, box.bottom)
            )
            bars.append(Box(left, top, right, bottom).corners)
        return [Area(bars, "line")]

    def shown(self, frame: int) -> list[Mark]:
        run, step, clip = self.run, self.steps[frame], self.plane.box
        weights, last = run.history[step], frame == len(self.steps) - 1
        correcting = frame > 0 and not last
        marks: list[Mark] = []
        if correcting:
            marks.append(Lines(self.paths(step - 1), "line", 2.4, dashed=True, clip=clip))
        marks.append(Lines(self.paths(step), "line", 3.5, clip=clip))
        marks += self.plane.arrow(weights, float(np.hypot(*weights[:2])) / self.longest)
        if correcting:
            ringed = self.spots[run.corrected[step - 1]]
            marks.append(Dots(ringed[None], "ring", self.plane.radius + 7.5, "ring"))
        number = run.passes if last else int(run.pass_of[step - 1]) if step else 1
        for counter, count in zip(self.counters, (step, number), strict=True):
            marks.append(counter._replace(text=f"{count:,}"))
        if last and run.converged and self.chart:
            x, y = self.chart.at(run.passes, 0)
            marks.append(Text((x, y - 14), "0", "line-text", align=0.5, bold=True, halo=True))
        return marks + self.announce(frame, last)

    def announce(self, frame: int, last: bool) -> list[Mark]:
        step, column = self.steps[frame], Column(self.news)
        if last:
            headline, tall = verdict(self.run)[0], self.news.height > 40 and self.news.width > 400
            size = 28 if tall else TEXT
            if self.news.height < 60:
                headline = fit(headline, size, self.news.width, bold=True)
            column.write(headline, "line-text", size, bold=True)
        elif not self.run.history[step].any():
            column.text(
                f"No {shape(self.run)} {'yet' if frame == 0 else 'now'}: the weights are zero"
            )
        elif frame == 0:
            column.text("A random start")
        elif not self.paths(step):
            column.text(f"No {shape(self.run)} in the picture")
        return column.marks
