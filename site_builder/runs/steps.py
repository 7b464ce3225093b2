"""A run's arithmetic as a table, with a row to a pass, a correction or a look."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from site_builder.data.points import FEATURES
from site_builder.learners.averaged import Averages
from site_builder.learners.history import State
from site_builder.runs.orders import SEEKING
from site_builder.runs.run import Run
from site_builder.words.sentences import say


class Look(NamedTuple):
    pass_number: int
    point: int
    corrected: bool
    corrections: int  # So far, with this one.
    looks: int  # Likewise.


def count_of(run: Run, by: str) -> int:
    if by == "look":
        return int(run.looks_before[-1])
    return run.passes if by == "pass" else run.corrections


def looks(run: Run, wanted: range) -> Iterator[Look]:
    done, corrections = 0, 0
    for number, points, mistakes in run.visits():
        if done >= wanted.stop:
            return
        for place in range(max(0, wanted.start - done), min(len(points), wanted.stop - done)):
            before, after = np.searchsorted(mistakes, [place, place + 1]).tolist()
            yield Look(
                number, int(points[place]), after > before, corrections + after, done + place + 1
            )
        done, corrections = done + len(points), corrections + len(mistakes)


def corrections(run: Run, wanted: range) -> Iterator[Look]:
    for k in wanted:
        yield Look(int(run.pass_of[k]), int(run.corrected[k]), True, k + 1, run.looks_before[k] + 1)


def ends_of_passes(run: Run, wanted: range) -> Iterator[Look]:
    """These are not about any one point."""
    totals = list(accumulate(run.mistakes_per_pass))
    for index in wanted:
        done = (index + 1) * run.points
        if run.options.order in SEEKING:
            clean = not run.mistakes_per_pass[index]
            done = run.looks_before[-1] if clean else run.looks_before[totals[index] - 1] + 1
        yield Look(index + 1, -1, False, totals[index], done)


MOMENTS = {"pass": ends_of_passes, "correction": corrections, "look": looks}


FEW_CELLS = 30_000
Cell = str | int | float


class Columns(NamedTuple):
    """Some columns that belong together, such as a vector's."""

    headings: list[str]
    cells: Callable[[Look], Sequence[Cell]]
    joint_heading: str = ""  # If they had better share a cell.


class WeightColumns:
    def __init__(self, run: Run, inputs: list[str], rounded: bool) -> None:
        """`rounded` says that the table will not print every digit."""
        self.run, self.rounded = run, rounded
        self.names = [say("steps.heading.weight", name=name) for name in inputs]
        self.names += [say("steps.heading.bias")] * run.options.bias
        self.all_in_one = say("steps.heading.both" if run.options.bias else "steps.heading.w")
        self.walked = lru_cache(maxsize=1)(self.state_after)
        self.answer = lru_cache(maxsize=1)(self.answer_at)

    def of_walk(self, together: bool) -> Iterator[Columns]:
        return self.of("weights", lambda look: self.walked(look.corrections), together)

    def of_answer(self) -> Iterator[Columns]:
        return self.of(self.run.options.rule, self.answer, together=True)

    def of(self, whose: str, state: Callable[[Look], State], together: bool) -> Iterator[Columns]:
        """Many classes have a set each."""
        data = self.run.data
        key = f"steps.of.{'class' if data.many else 'all'}.{whose}"

        def columns(row: int, name: str) -> Columns:
            return Columns(
                [say(key, what=what, name=name) for what in self.names],
                lambda look: self.cells(state(look), row),
                say(key, what=self.all_in_one, name=name) if together else "",
            )

        return (columns(*each) for each in enumerate(data.classes if data.many else [""]))

    def changed(self) -> Iterator[Columns]:
        """Of many classes, only the two that a correction changes."""

        def own(look: Look) -> list[float]:
            return self.cells(self.walked(look.corrections), int(self.run.data.labels[look.point]))

        def rivals(look: Look) -> list[float]:
            if not look.corrected:
                return []
            return self.cells(self.walked(look.corrections), self.run.rivals[look.corrections - 1])

        yield Columns([], own, say("steps.of.label", what=self.all_in_one))
        yield Columns([], rivals, say("steps.of.rival", what=self.all_in_one))

    def cells(self, state: State, row: int) -> list[float]:
        return list(np.atleast_2d(state.both)[row, : len(self.names)].tolist())

    def state_after(self, corrections: int) -> State:
        """Spelling out a great many long decimals would take longer than the run. A few digits
        can come from the learner's floats, unless one of them may stand for zero."""
        states = self.run.states
        if self.rounded and not states.paper.short and states.judge.vectors.size > FEW_CELLS:
            vector = states.roughly(corrections)
            if np.abs(vector[..., :-1]).min() > states.judge.rounding(1, corrections):
                return State(vector, states.eta)
        return states[corrections]

    def answer_at(self, look: Look) -> State:
        answers = self.run.answers
        if isinstance(answers, Averages):
            return answers.state_of(*answers.through(look.corrections, int(look.looks)))
        return answers[look.corrections]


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
