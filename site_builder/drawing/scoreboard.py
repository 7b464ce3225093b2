"""What stands beside any film of a run: its counters, a line of news, and a bar to a pass."""

from collections.abc import Sequence

import numpy as np

from site_builder.drawing.axes import Chart, linear
from site_builder.drawing.column import Column, Swatch
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Area, Box, Mark, Text
from site_builder.drawing.text import fit
from site_builder.drawing.typeface import text_width
from site_builder.runs.report import verdict
from site_builder.runs.run import Run
from site_builder.words.numbers import number
from site_builder.words.sentences import say

Key = Sequence[tuple[Swatch, str]]


class Scoreboard:
    def __init__(
        self,
        layout: Layout,
        side: Box,
        run: Run,
        key: Key = (),
        sums: bool = False,
        bars: bool = True,
    ) -> None:
        self.run, self.scale, self.left = run, layout.scale, layout.box.left
        self.roomy, self.has_bars = layout.roomy, bars
        self.before_pass = np.cumsum([0, *run.mistakes_per_pass])
        self.sums: Box | None = None  # The place kept for a correction's arithmetic.
        self.chart: Chart | None = None
        self.backdrop = self.lay_out(side, key, sums)

    def lay_out(self, side: Box, key: Key, sums: bool) -> list[Mark]:
        """The counters, a place for news, then the sums, the key and the chart, as they fit."""
        counts, roomy = side, self.roomy
        beneath = side.width > 1.8 * side.height and side.left <= self.left
        if beneath := beneath and self.has_bars and not sums:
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
        self.news = news._replace(
            bottom=news.top + (84 if news.width < 340 else 66 if roomy else 54)
        )
        if side.height < 100:  # One line: the news stands beside the counters.
            self.news = side.inset(left=second + 120, top=22)
            return marks
        if beneath:
            return marks + self.lay_out_chart(side._replace(left=counts.right + 20))
        rest = side._replace(top=self.news.bottom + (0 if sums else 18) * roomy)
        if sums and rest.height >= 3 * 1.2 * TEXT:
            self.sums = rest._replace(bottom=rest.top + min(rest.height, 156 if roomy else 116))
            rest = rest._replace(top=self.sums.bottom + (20 if roomy else 10))
        column = Column(rest)
        if key and rest.height > 30 * len(key) + 200 * self.has_bars:
            for swatch, text in key:
                column.key(swatch, text)
            column.top += 16
        return marks + column.marks + self.lay_out_chart(column.rest)

    def lay_out_chart(self, box: Box) -> list[Mark]:
        if box.height < 110 or not self.has_bars:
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

    def shown(self, count: int, last: bool) -> list[Mark]:
        run = self.run
        which = run.passes if last else int(run.pass_of[count - 1]) if count else 1
        marks: list[Mark] = [
            counter._replace(text=number(value))
            for counter, value in zip(self.counters, (count, which), strict=True)
        ]
        if last and run.converged and self.chart:
            x, y = self.chart.at(run.passes, 0)
            marks.append(Text((x, y - 14), "0", "line-text", align=0.5, bold=True, halo=True))
        return marks

    def verdict(self, result: str = "") -> list[Mark]:
        """With the weights under it, if there is room."""
        headline, column = verdict(self.run), Column(self.news)
        column.tight = True
        sizes = (s for s in (28, 24) if text_width(headline, s, bold=True) <= self.news.width)
        size = next(sizes, TEXT) if self.roomy else TEXT
        column.write(fit(headline, size, 1.8 * self.news.width, True), "line-text", size, bold=True)
        column.write(result, "ink", TEXT)
        return column.marks
