"""A run's arithmetic as a table, with a row to a pass, a correction or a look."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from site_builder.learning.averaged import Averages
from site_builder.learning.features import FEATURES
from site_builder.learning.states import State
from site_builder.runs.looks import MOMENTS, Look, count_of
from site_builder.runs.run import Run
from site_builder.words.sentences import say

FEW_CELLS = 30_000
Row = list[str]  # A row of one cell stands for the rows left out.
Cell = str | int | float


class Style(NamedTuple):
    spell: Callable[[int | float], str]
    together: Callable[[Sequence[str]], str] | None  # Puts a vector in one cell, if it may be.
    widest: float  # With more inputs than this, they and their weights are left out.
    terse: bool = False  # A point and the weights always have one cell each.


class Columns(NamedTuple):
    """Some columns that belong together, such as a vector's."""

    headings: list[str]
    cells: Callable[[Look], Sequence[Cell]]
    joint_heading: str = ""  # If they had better share a cell.


def digits_for(value: float, fewest: int) -> int:
    """All of a number that is short enough to have been worked out by hand."""
    return 10 if float(f"{value:.10g}") == value else fewest


class Table:
    def __init__(self, run: Run, by: str, style: Style) -> None:
        self.run, self.by, self.style, self.count = run, by, style, count_of(run, by)
        self.inputs = [*run.data.columns, *FEATURES[run.options.features]]
        self.whole = len(self.inputs) <= style.widest
        # Many rows in a row may have the same weights.
        self.state = lru_cache(maxsize=1)(self.state_after)
        self.columns = [*(self.about_pass() if by == "pass" else self.about_point())]
        if self.whole and style.terse and run.data.many and by != "pass":
            self.columns += self.changed_weights()
        elif self.whole:
            self.columns += self.weights("weights", lambda look: self.state(look.corrections))
        if self.whole and run.options.rule in ("pocket", "averaged"):
            self.columns += self.weights(run.options.rule, self.answer)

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

    def state_after(self, corrections: int) -> State:
        """Spelling out a great many long decimals would take longer than the run. A table that
        prints six digits can go by the learner's floats, unless one of them may stand for zero."""
        states = self.run.states
        if self.style.together and not states.paper.short and states.judge.vectors.size > FEW_CELLS:
            vector = states.roughly(corrections)
            if np.abs(vector[..., :-1]).min() > states.judge.rounding(1, corrections):
                return State(vector, states.eta)
        return states[corrections]

    def answer(self, look: Look) -> State:
        answers = self.run.answers
        if isinstance(answers, Averages):
            return answers.state_of(*answers.through(look.corrections, int(look.looks)))
        return answers[look.corrections]

    def changed_weights(self) -> Iterator[Columns]:
        """Of many classes, only the two that a correction changes."""
        run, size = self.run, len(self.inputs) + self.run.options.bias
        what = say("steps.heading.both" if run.options.bias else "steps.heading.w")

        def own(look: Look) -> list[float]:
            return [*self.state(look.corrections).both[int(run.data.labels[look.point]), :size]]

        def rivals(look: Look) -> list[float]:
            if not look.corrected:
                return []
            return [*self.state(look.corrections).both[run.rivals[look.corrections - 1], :size]]

        yield Columns([], own, say("steps.of.label", what=what))
        yield Columns([], rivals, say("steps.of.rival", what=what))

    def weights(self, whose: str, state: Callable[[Look], State]) -> Iterator[Columns]:
        """The walk's, or the pocket's, or the average. Many classes have a set each."""
        data, bias = self.run.data, self.run.options.bias
        names = [say("steps.heading.weight", name=name) for name in self.inputs]
        names += [say("steps.heading.bias")] * bias
        joint = say("steps.heading.both" if bias else "steps.heading.w")
        apart = whose == "weights" and not data.many and not self.style.terse

        def of(row: int) -> Columns:
            def named(what: str) -> str:
                key = f"steps.of.{'class' if data.many else 'all'}.{whose}"
                return say(key, what=what, name=data.classes[row])

            return Columns(
                [*map(named, names)],
                lambda look: (
                    state(look).both.reshape(-1, len(self.inputs) + 1)[row].tolist()[: len(names)]
                ),
                "" if apart else named(joint),
            )

        return map(of, range(len(data.classes) if data.many else 1))
