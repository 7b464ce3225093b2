"""What a film in the plane says of each step: beside the picture, and in a speaker's notes."""

from collections.abc import Collection

from site_builder.drawing import arithmetic
from site_builder.drawing.arithmetic import Row, SumTable
from site_builder.drawing.column import Column, arrow_swatch, dot_swatch, line_swatch
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Box, Mark
from site_builder.drawing.scoreboard import Key, Scoreboard
from site_builder.runs.report import answer, outcome, shape
from site_builder.runs.run import Run
from site_builder.words.sentences import say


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
        self.board = Scoreboard(layout, side, run, self.key(), "numbers" in parts, "bars" in parts)
        self.table = self.board.sums and SumTable(self.board.sums, run)

    def key(self) -> Key:
        """Of the marks that nothing else explains."""
        key = []
        if "numbers" not in self.parts:
            key += [
                (dot_swatch("ring", "ring", 11), say("film.key.wrong")),
                (line_swatch("line", 2.4, dashed=True), self.about_shape("film.key.before.")),
                (line_swatch("line"), self.about_shape("film.key.after.")),
            ]
        if "arrow" in self.parts and not self.run.data.many and not self.smooth:
            key.append((arrow_swatch("ink"), self.about_shape("film.key.arrow.")))
        if "widest" in self.parts:
            key.append((line_swatch("goal", 3, dashed=True), self.about_shape("film.key.widest.")))
        if self.run.band and not self.run.data.many:
            key.append((line_swatch("trail", 14), say("film.key.band")))
        return key if "key" in self.parts else []

    def about_shape(self, start: str) -> str:
        return say(f"{start}{'many' if self.run.data.many else shape(self.run)}")

    def words(self, step: int, worked: bool) -> list[Mark]:
        """All that changes beside the plane."""
        count, last = self.counts[step], step == len(self.counts) - 1
        marks = self.board.shown(count if worked else self.counts[step - 1], last)
        if self.table:
            marks += self.table.marks(self.rows(step), worked)
        if last:
            result = "" if self.table or self.run.data.many else self.told(step).split("\n")[-1]
            return marks + self.board.verdict(result if "answer" in self.parts else "")
        news = Column(self.board.news)
        news.write(
            self.news(step, bool(self.table)),
            "ink" if step else "muted",
            TEXT + 2 * self.board.roomy,
        )
        return marks + news.marks

    def news(self, step: int, in_numbers: bool) -> str:
        count = self.counts[step]
        if step and in_numbers:
            return arithmetic.mistake(self.run, count)
        if not self.run.states[count].vector.any():
            return self.about_shape("film.none_now." if step else "film.none_yet.")
        return (
            ""
            if step
            else say(f"film.start.{'random' if self.run.options.start == 'random' else 'given'}")
        )

    def rows(self, step: int) -> list[Row]:
        run = self.run
        if step == len(self.counts) - 1:
            colour = "ink" if run.answers_apart else "line"
            return arithmetic.rows_at_rest(run, run.answer, say("film.result"), colour)
        if step == 0:
            return arithmetic.rows_at_rest(run, run.states[0], say("film.first"))
        return arithmetic.rows_of(run, self.counts[step])

    def told(self, step: int) -> str:
        """The step in words, for a speaker's notes."""
        run, count = self.run, self.counts[step]
        if step == len(self.counts) - 1:
            opening = [outcome(run), answer(run)]
        elif step:
            where = {"correction": count, "pass": int(run.pass_of[count - 1])}
            opening = [say("film.correction", **where), self.news(step, True)]
        else:
            opening = [self.news(step, True)]
        rows = [arithmetic.told(run, row) for row in self.rows(step)]
        return "\n".join(filter(None, opening + rows))
