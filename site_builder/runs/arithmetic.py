"""A run's arithmetic as a table, with a row to a pass, a correction or a look."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from site_builder.learning.features import FEATURES
from site_builder.runs.looks import MOMENTS, Look, count_of
from site_builder.runs.run import Run
from site_builder.runs.weight_columns import Cell, Columns, WeightColumns
from site_builder.words.sentences import say

Row = list[str]  # A row of one cell stands for the rows left out.


class Style(NamedTuple):
    spell: Callable[[int | float], str]
    together: Callable[[Sequence[str]], str] | None  # Puts a vector in one cell, if it may be.
    widest: float  # With more inputs than this, they and their weights are left out.
    terse: bool = False  # A point and the weights always have one cell each.


def digits_for(value: float, fewest: int) -> int:
    """All of a number that is short enough to have been worked out by hand."""
    return 10 if float(f"{value:.10g}") == value else fewest


class Table:
    def __init__(self, run: Run, by: str, style: Style) -> None:
        self.run, self.by, self.style, self.count = run, by, style, count_of(run, by)
        self.inputs = [*run.data.columns, *FEATURES[run.options.features]]
        self.whole = len(self.inputs) <= style.widest
        self.columns = [*(self.about_pass() if by == "pass" else self.about_point())]
        if self.whole:
            weights = WeightColumns(run, self.inputs, rounded=style.together is not None)
            if style.terse and run.data.many and by != "pass":
                self.columns += weights.changed()
            else:
                self.columns += weights.of_walk(together=style.terse or run.data.many)
            if run.answers_apart:
                self.columns += weights.of_answer()

    @property
    def heading(self) -> Row:
        each = ([c.joint_heading] if self.joins(c) else c.headings for c in self.columns)
        return [name for names in each for name in names]

    def rows(self, most: int | None = None, ends: int = 0) -> Iterator[Row]:
        """Past the `most`, the middle is left out. `ends` says how many stay at each end."""
        if most is None or self.count <= most:
            yield from map(self.row, MOMENTS[self.by](self.run, range(self.count)))
            return
        first, last = (ends, ends) if ends else (most - 1 - most // 3, most // 3)
        yield from map(self.row, MOMENTS[self.by](self.run, range(first)))
        yield [say(f"steps.more.{self.by}", count=self.count - first - last)]
        yield from map(self.row, MOMENTS[self.by](self.run, range(self.count - last, self.count)))

    def row(self, look: Look) -> Row:
        row = []
        for columns in self.columns:
            cells = [c if isinstance(c, str) else self.style.spell(c) for c in columns.cells(look)]
            together = self.joins(columns) and self.style.together
            row += [together(cells)] if together else cells
        return row

    def joins(self, columns: Columns) -> bool:
        return bool(columns.joint_heading and self.style.together)

    def about_pass(self) -> Iterator[Columns]:
        mistakes = self.run.mistakes_per_pass
        yield Columns(
            [say(f"steps.heading.{name}") for name in ("pass", "mistakes", "corrections")],
            lambda look: (look.pass_number, mistakes[look.pass_number - 1], look.corrections),
        )

    def about_point(self) -> Iterator[Columns]:
        run, many = self.run, self.run.data.many
        yield Columns(
            [say(f"steps.heading.{name}") for name in (self.by, "pass", "point")],
            lambda look: (
                look.looks if self.by == "look" else look.corrections,
                look.pass_number,
                look.point + 1,
            ),
        )
        if self.whole:
            joint = say("steps.heading.inputs") if self.style.terse else ""
            yield Columns(self.inputs, lambda look: run.paper.seen(look.point)[:-1].tolist(), joint)
        yield Columns([say("steps.heading.label")], lambda look: [self.label(look.point)])
        if many:
            names = [say("steps.heading.score_of", name=name) for name in run.data.classes]
            yield Columns(names, self.score, say("steps.heading.scores"))
        else:
            yield Columns([say("steps.heading.score")], lambda look: [self.score(look)])
        yield Columns([say("steps.heading.result")], lambda look: [self.result(look)])
        if many:
            yield Columns([say("steps.heading.rival")], lambda look: [self.rival(look)])

    def label(self, point: int) -> Cell:
        data, label = self.run.data, int(self.run.data.labels[point])
        if data.many:
            return data.classes[label]
        return "+1" if label > 0 and self.style.together else label

    def score(self, look: Look) -> Any:
        return self.run.states.score(look.corrections - look.corrected, look.point)

    def result(self, look: Look) -> str:
        if not look.corrected:
            return say("steps.result.right")
        near = self.run.band and self.run.states.right_about(look.corrections - 1, look.point)
        return say("steps.result.close" if near else "steps.result.wrong")

    def rival(self, look: Look) -> str:
        run = self.run
        return run.data.classes[run.rivals[look.corrections - 1]] if look.corrected else ""
