"""What stands beside a film: its counters, a line of news, the key, and a bar to a pass."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from site_builder.animation import arithmetic
from site_builder.animation.arithmetic import DASHED, SOLID, Row, SumTable
from site_builder.animation.hidden_units import UNIT_COLOURS
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.plot.axes import Chart, linear
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Text, callout
from site_builder.plot.text import Column, Swatch, arrow_swatch, dot_swatch, fit, line_swatch
from site_builder.plot.typeface import text_width
from site_builder.runs.report import outcome, widest_name
from site_builder.words.numbers import number
from site_builder.words.sentences import say

Key = Sequence[tuple[Swatch, str]]
CHART = 250  # Its greatest height: it is only an aside.


def sum_rows(run: Run, parts: Collection[str]) -> int:
    """Of the table, without its heading."""
    return 3 * run.task.data.sets_changed * ("numbers" in parts and run.is_linear)


def side_needed(layout: Layout, run: Run, parts: Collection[str]) -> tuple[float, float]:
    """Its width beside a plane, and its height under one. The counters alone go under it."""
    if not (sum_rows(run, parts) or "bars" in parts or "key" in parts):
        return 0, 78 if layout.wide else 124
    rows, columns = sum_rows(run, parts), run.vectors.shape[1] - (not run.options.bias)
    names = 170 + 40 * (run.data.many or run.eta != 1) + 20 * layout.roomy
    table = names + columns * (92 if layout.roomy else 80) if rows else 0
    return max(400, table), 156 + 28 * max(3, rows)


class Scoreboard:
    def __init__(
        self,
        layout: Layout,
        side: Box,
        run: Run,
        key: Key = (),
        sums: int = 0,  # The rows of a table.
        bars: bool = True,
    ) -> None:
        self.run, self.scale, self.left = run, layout.scale, layout.box.left
        self.roomy, self.has_bars = layout.roomy, bars
        self.before_pass = np.cumsum([0, *run.mistakes_per_pass])
        self.sums: Box | None = None  # The place kept for a correction's arithmetic.
        self.chart: Chart | None = None
        # One bar alone would be no chart.
        self.course = run.course or (run.points_wrong if bars and run.passes == 1 else None)
        self.backdrop = self.lay_out(side, key, sums)

    def lay_out(self, side: Box, key: Key, sums: int) -> list[Mark]:
        """The counters, a place for news, then the sums, the key and the chart, as they fit."""
        counts, roomy = side, self.roomy
        beneath = side.width > 1.8 * side.height and side.left <= self.left
        if beneath := beneath and self.has_bars and not sums:
            counts = side._replace(right=side.at(0.42, 0)[0])
        size, gap = (36, 44) if roomy else (26, 24)
        widest = number(self.run.corrections).replace("1", "0")
        names = [say(f"figures.animation.{self.run.unit}s")]
        # Where a pass is one step, one counter tells both.
        has_passes = self.run.passes and self.run.corrected is not None
        names += [say("figures.animation.pass")] * bool(has_passes)
        second = max(text_width(widest, size, True), text_width(names[0], TEXT)) + gap
        self.counters = [
            Text((side.left + x, side.top + 26 + size * 0.6), "", size=size, bold=True)
            for x in (0, second)[: len(names)]
        ]
        marks: list[Mark] = [
            Text((side.left + x, side.top + 12), name, "muted")
            for x, name in zip((0, second), names, strict=False)
        ]
        airy = side.height > 480  # It can afford space between its parts.
        news = counts.inset(top=34 + size * 1.2 + 8 * airy)
        lines = 3 if news.width < 340 or (airy and (not sums or self.run.data.many)) else 2
        self.news = news._replace(bottom=news.top + lines * (32 if roomy else 27))
        if side.height < 100:  # One line: the news stands beside the counters.
            self.news = side.inset(left=second + 120, top=22)
            return marks
        if beneath:
            return marks + self.lay_out_chart(side._replace(left=counts.right + 20))
        rest = side._replace(top=self.news.bottom + (4 if sums else 18) * airy)
        if sums and rest.height >= sums * 1.2 * TEXT:
            pitch = 29 if not airy else 31 if sums > 3 else 39 if roomy else 34
            self.sums = rest._replace(bottom=rest.top + min(rest.height, (sums + 1) * pitch))
            rest = rest._replace(top=self.sums.bottom + (20 if airy else 10))
        column = Column(rest)
        if key and rest.height > 30 * len(key) + 200 * self.has_bars:
            for swatch, text in key:
                column.key(swatch, text)
            column.top += 16
        return marks + column.marks + self.lay_out_chart(column.rest)

    def lay_out_chart(self, box: Box) -> list[Mark]:
        if box.height < 110 or not self.has_bars:
            return []
        box = box.inset(top=max(0, box.height - CHART * (1 if self.sums else 1.35)))
        tall = box.height > 170
        run, ticks = self.run, 4 if box.height > 220 else 2
        if course := self.course:
            heading = say(f"figures.course.{course.measure}")
            label = say(f"figures.animation.{run.unit}s")
            x = linear(0, 1.04 * max(1, run.corrections), box.width / 90, label * tall, whole=True)
            y = linear(0, course.values.max() or 1, ticks, whole=course.measure == "wrong")
        else:
            heading, label = say("figures.animation.bars"), say("figures.animation.pass")
            x = linear(0.4, run.passes + 0.6, box.width / 70, label * tall, whole=True)
            y = linear(0, max(1, *run.mistakes_per_pass), ticks, whole=True)
        self.chart = Chart(box.inset(top=30), x, y)
        return [Text((box.left, box.top + 12), heading, "muted"), *self.chart.frame()]

    def progress(self, before: int, count: int) -> list[Mark]:
        """What the chart gains between these two counts of corrections."""
        if not self.chart or before == count:
            return []
        if not (course := self.course):
            return self.bars(self.chart, before, count)
        first, end = np.searchsorted(course.counts, [before, count], "right")
        if first == end:
            return []
        part = slice(max(0, first - 2), end)
        spots = self.chart.place(course.counts[part], course.values[part])
        if first > 1:  # It laps a little over the piece before, so that no seam shows.
            spots[0] = spots[1] + (spots[0] - spots[1]) / max(1, math.dist(*spots[:2]))
        return [Lines([spots], "line", 3, name="bars")]

    def bars(self, chart: Chart, before: int, count: int) -> list[Mark]:
        """Every one that grew."""
        box = chart.box
        pitch, rise = box.width / (self.run.passes + 0.2), box.height / chart.y.high
        half = max(0.51 / self.scale, min(0.38 * pitch, 28))
        bars = []
        first, last = self.run.pass_of[[before, count - 1]].tolist()
        counts = np.diff(np.minimum(count, self.before_pass[first - 1 : last + 1])).tolist()
        together = max(1, int(0.5 / pitch / self.scale))  # Passes that share half a pixel.
        for place in range(0, len(counts), together):
            which, height = first + place, max(counts[place : place + together])
            x = box.left + (which - 0.4) * pitch
            # On whole pixels, or a soft edge would darken each time that the bar is redrawn.
            left, top, right, bottom = (
                round(side * self.scale) / self.scale
                for side in (x - half, box.bottom - height * rise, x + half, box.bottom)
            )
            bars.append(Box(left, top, right, bottom).corners)
        return [Area(bars, "line", name="bars")]

    def shown(self, count: int, last: bool) -> list[Mark]:
        run = self.run
        which = run.passes if last else int(run.pass_of[count - 1]) if count and run.passes else 1
        marks: list[Mark] = [
            counter._replace(text=number(value))
            for counter, value in zip(self.counters, (count, which), strict=False)
        ]
        if last and self.chart and not self.course and run.converged:
            x, y = self.chart.at(run.passes, 0)
            marks.append(callout((x, y - 14), "0", "line-text"))
        return marks

    def verdict(self, result: str = "") -> list[Mark]:
        """With the weights under it, if there is room."""
        headline, column = self.run.verdict(), Column(self.news, tight=True)
        sizes = (s for s in (28, 24) if text_width(headline, s, bold=True) <= self.news.width)
        size = next(sizes, TEXT) if self.roomy else TEXT
        column.write(fit(headline, size, 1.8 * self.news.width, True), "line-text", size, bold=True)
        column.write(result, "ink", TEXT)
        return column.marks


class Commentary:
    def __init__(
        self,
        layout: Layout,
        side: Box,
        run: Run,
        counts: list[int],
        parts: Collection[str],
        smooth: bool,
    ) -> None:
        self.run, self.counts, self.parts, self.smooth = run, counts, parts, smooth
        self.form = "many" if run.data.many else run.boundary
        sums = sum_rows(run, parts)
        self.board = Scoreboard(layout, side, run, self.key(), sums, "bars" in parts)
        self.table = self.board.sums and SumTable(self.board.sums, run, sums)

    def key(self) -> Key:
        """Of the marks that nothing else explains."""
        key = []
        if not sum_rows(self.run, self.parts) and self.run.unit == "correction":
            why = "close" if self.run.band else "wrong"
            key.append((dot_swatch("ring", "ring", 11), say(f"film.key.{why}")))
        if key and "before" in self.parts:
            key += [
                (DASHED, say(f"film.key.before.{self.form}")),
                (SOLID, say(f"film.key.after.{self.form}")),
            ]
        if self.run.keeps_counts:
            key.append((dot_swatch("muted", radius=12), say("film.key.grown")))
        if "units" in self.parts and self.run.options.hidden != len(UNIT_COLOURS):
            key.append((line_swatch(UNIT_COLOURS[0], 1.6), say("film.key.units")))
        if "arrow" in self.parts and self.run.has_line and not self.smooth:
            key.append((arrow_swatch("ink"), say(f"film.key.arrow.{self.form}")))
        if "widest" in self.parts:
            key.append((line_swatch("goal", 3, dashed=True), widest_name(self.run)))
        if self.run.band and self.run.has_line:
            key.append((line_swatch("trail", 14), say("film.key.band")))
        return key if "key" in self.parts else []

    def words(self, step: int, worked: bool) -> list[Mark]:
        """All that changes beside the plane."""
        count, last = self.counts[step], step == len(self.counts) - 1
        marks = self.board.shown(count if worked else self.counts[step - 1], last)
        if self.table:
            marks += self.table.marks(self.rows(step), worked)
        if last:
            rows = [] if self.table else self.rows(step)
            result = arithmetic.told(self.run, rows[0]) if len(rows) == 1 else ""
            return marks + self.board.verdict(result if "answer" in self.parts else "")
        news, size = Column(self.board.news), TEXT + 2 * self.board.roomy
        news.write(self.news(step, bool(self.table)), "ink" if step else "muted", size)
        return marks + news.marks

    def news(self, step: int, in_numbers: bool) -> str:
        count = self.counts[step]
        if not isinstance(self.run, Perceptron):
            return self.run.about_state(count)
        if step and in_numbers:
            return arithmetic.mistake(self.run, count)
        if not self.run.states[count].vector.any():
            return say(f"film.none_now.{self.form}" if step else f"film.none_yet.{self.form}")
        start = "random" if self.run.options.start == "random" else "given"
        return "" if step else say(f"film.start.{start}")

    def rows(self, step: int) -> list[Row]:
        run, count = self.run, self.counts[step]
        if step == len(self.counts) - 1:
            swatch = line_swatch("ink" if run.answers_apart else "line")
            return arithmetic.rows_of(run, run.answer, say("film.result"), swatch)
        if step and isinstance(run, Perceptron):
            return arithmetic.sums_of(run, count)
        return arithmetic.rows_of(run, run.states[count], say("film.now" if step else "film.first"))

    def told(self, step: int) -> str:
        """The step in words, for a speaker's notes."""
        run, count = self.run, self.counts[step]
        if step == len(self.counts) - 1:
            opening = [outcome(run), run.about_answer()]
        elif step and run.unit == "step":
            opening = [say("film.step", step=count), f"{self.news(step, True)}."]
        elif step:
            where = {"correction": count, "pass": int(run.pass_of[count - 1])}
            opening = [say("film.correction", **where), self.news(step, True)]
        else:
            opening = [self.news(step, True)]
        rows = [arithmetic.told(run, row) for row in self.rows(step)]
        return "\n".join(filter(None, opening + rows))
