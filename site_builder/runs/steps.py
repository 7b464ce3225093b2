"""A run's arithmetic as a table, with a row to a pass, a correction or a look."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, cast

import numpy as np

from site_builder.data.points import Indices
from site_builder.learners.descent import Descent
from site_builder.learners.exact_weights import ExactHistory
from site_builder.learners.history import Weights
from site_builder.learners.passes import SEEKING, OnlineRun
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.words.sentences import say

FEW_CELLS = 30_000
MOST_COUNTS = 12
Cell = str | int | float
Row = list[str]  # A row of one cell stands for the rows left out.


class Look(NamedTuple):
    pass_number: int
    point: int
    corrected: bool
    corrections: int  # So far, with this one.
    looks: int  # Likewise.


def count_of(run: Run, by: str) -> int:
    if by == "look":
        return int(run.looks_before[-1])
    return run.passes if by == "pass" else run.corrections + (not run.passes)


def looks(run: OnlineRun, wanted: range) -> Iterator[Look]:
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
    points = cast(Indices, run.corrected)
    for k in wanted:
        yield Look(int(run.pass_of[k]), int(points[k]), True, k + 1, run.looks_before[k] + 1)


def ends_of_passes(run: Run, wanted: range) -> Iterator[Look]:
    """These are not about any one point."""
    totals = list(accumulate(run.steps_per_pass))
    for index in wanted:
        done = (index + 1) * run.points
        if run.options.order in SEEKING or totals[index] == run.options.updates:
            if run.steps_per_pass[index]:
                done = run.looks_before[totals[index] - 1] + 1
            else:  # Any passes after a clean one are clean too.
                done = run.looks_before[-1] - (run.passes - 1 - index) * run.points
        yield Look(index + 1, -1, False, totals[index], done)


MOMENTS: dict[str, Callable[[Any, range], Iterator[Look]]] = {
    "pass": ends_of_passes,
    "correction": corrections,
    "look": looks,
}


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

    def of_walk(self, together: bool) -> Iterator[Columns]:
        return self.of("weights", lambda look: self.walked(look.corrections), together)

    def of_answer(self, run: Run) -> Iterator[Columns]:
        answer = lru_cache(maxsize=1)(lambda look: run.answer_at(look.corrections, int(look.looks)))
        return self.of(run.options.rule, answer, together=True)

    def of(self, whose: str, state: Callable[[Look], Any], together: bool) -> Iterator[Columns]:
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

    def changed(self, run: Perceptron) -> Iterator[Columns]:
        """Of many classes, only the two that a correction changes."""

        def own(look: Look) -> list[float]:
            return self.cells(self.walked(look.corrections), int(self.run.data.labels[look.point]))

        def rivals(look: Look) -> list[float]:
            if not look.corrected:
                return []
            return self.cells(self.walked(look.corrections), run.rivals[look.corrections - 1])

        yield Columns([], own, say("steps.of.label", what=self.all_in_one))
        yield Columns([], rivals, say("steps.of.rival", what=self.all_in_one))

    def cells(self, state: Weights, row: int) -> list[float]:
        return list(np.atleast_2d(state.both)[row, : len(self.names)].tolist())

    def state_after(self, corrections: int) -> Weights:
        """Spelling out a great many long decimals would take longer than the run. A few digits
        can come from the learner's floats, unless one of them may stand for zero."""
        states = self.run.states
        if not isinstance(states, ExactHistory):
            return cast(Weights, states[corrections])
        if self.rounded and not states.arithmetic.short and states.inputs.size > FEW_CELLS:
            vector = states.roughly(corrections)
            if np.abs(vector[..., :-1]).min() > states.test.rounding(1, corrections):
                return Weights(vector, states.eta)
        return states[corrections]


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
        """A history that knows of no passes has a row to each state, whatever `by` says."""
        if isinstance(run, Descent):
            by = "step" if by != "pass" and run.one_by_one else "pass"
        by = by if run.passes else "step"
        self.run, self.by, self.style, self.count = run, by, style, count_of(run, by)
        self.inputs = [*run.data.columns, *run.added]
        self.whole = len(self.inputs) <= style.widest
        if not run.passes:
            self.columns = [self.about_state()]
        else:
            self.columns = [*(self.about_pass() if by == "pass" else self.about_point())]
        if isinstance(run, OnlineRun) and run.keeps_counts:
            self.columns += self.about_counts(run)
        if self.whole and run.is_linear:
            weights = WeightColumns(run, self.inputs, rounded=style.together is not None)
            if style.terse and run.data.many and by != "pass" and isinstance(run, Perceptron):
                self.columns += weights.changed(run)
            else:
                self.columns += weights.of_walk(together=style.terse or run.data.many)
            if run.answers_apart:
                self.columns += weights.of_answer(run)

    @property
    def heading(self) -> Row:
        each = ([c.joint_heading] if self.joins(c) else c.headings for c in self.columns)
        return [name for names in each for name in names]

    def rows(self, most: int | None = None, ends: int = 0) -> Iterator[Row]:
        """Past the `most`, the middle is left out. `ends` says how many stay at each end."""
        if most is None or self.count <= most:
            yield from map(self.row, self.moments(range(self.count)))
            return
        first, last = (ends, ends) if ends else (most - 1 - most // 3, most // 3)
        yield from map(self.row, self.moments(range(first)))
        yield [say(f"steps.more.{self.by}", count=self.count - first - last)]
        yield from map(self.row, self.moments(range(self.count - last, self.count)))

    def moments(self, wanted: range) -> Iterator[Look]:
        if not self.run.passes:
            return (Look(0, -1, False, count, count) for count in wanted)
        return MOMENTS.get(self.by, corrections)(self.run, wanted)

    def row(self, look: Look) -> Row:
        row = []
        for columns in self.columns:
            cells = [c if isinstance(c, str) else self.style.spell(c) for c in columns.cells(look)]
            together = self.joins(columns) and self.style.together
            row += [together(cells)] if together else cells
        return row

    def joins(self, columns: Columns) -> bool:
        return bool(columns.joint_heading and self.style.together)

    def about_state(self) -> Columns:
        return Columns(
            [say("steps.heading.step"), say("figures.course.wrong")],
            lambda look: (look.corrections, self.run.wrong_after(look.corrections)),
        )

    def about_pass(self) -> Iterator[Columns]:
        run, mistakes = self.run, self.run.mistakes_per_pass
        yield Columns(
            [say(f"steps.heading.{name}") for name in ("pass", "mistakes", f"{run.unit}s")],
            lambda look: (look.pass_number, mistakes[look.pass_number - 1], look.corrections),
        )
        if isinstance(run, Descent):
            losses = run.loss_per_pass
            yield Columns([say("steps.heading.loss")], lambda look: [losses[look.pass_number - 1]])

    def about_counts(self, run: OnlineRun) -> Iterator[Columns]:
        """Every point's, if they are few enough to read across, and else the one looked at."""
        if run.points <= min(MOST_COUNTS, self.style.widest):
            yield Columns(
                [say("steps.heading.count_of", point=point + 1) for point in range(run.points)],
                lambda look: run.counts_after(look.corrections).tolist(),
                say("steps.heading.counts") if self.style.terse else "",
            )
        elif self.by == "pass":
            yield Columns(
                [say("steps.heading.counted")],
                lambda look: [int(np.count_nonzero(run.counts_after(look.corrections)))],
            )
        else:
            yield Columns(
                [say("steps.heading.count")],
                lambda look: [int(run.counts_after(look.corrections)[look.point])],
            )
        if run.options.bias and not run.data.many:
            biases = run.eta * np.cumsum([0, *run.data.labels[run.corrected]])
            yield Columns(
                [say("steps.heading.bias")], lambda look: [biases[look.corrections].item()]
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
            yield Columns(self.inputs, lambda look: run.vector_of(look.point)[:-1].tolist(), joint)
        yield Columns([say("steps.heading.label")], lambda look: [self.label(look.point)])
        if many:
            names = [say("steps.heading.score_of", name=name) for name in run.data.classes]
            yield Columns(names, self.score, say("steps.heading.scores"))
        else:
            yield Columns([say("steps.heading.score")], lambda look: [self.score(look)])
        if isinstance(run, Descent):
            yield Columns([say("steps.heading.loss")], lambda look: [self.loss(run, look)])
            return
        yield Columns([say("steps.heading.result")], lambda look: [self.result(look)])
        if many and isinstance(run, OnlineRun):
            yield Columns([say("steps.heading.rival")], lambda look: [rival(run, look)])

    def label(self, point: int) -> Cell:
        data, label = self.run.data, int(self.run.data.labels[point])
        if data.many:
            return data.classes[label]
        return "+1" if label > 0 and self.style.together else label

    def score(self, look: Look) -> Any:
        return self.run.states.score(look.corrections - look.corrected, look.point)

    def loss(self, run: Descent, look: Look) -> float:
        return float(run.loss_of(run.targets[look.point] * np.array(self.score(look))).sum())

    def result(self, look: Look) -> str:
        if not look.corrected:
            return say("steps.result.right")
        near = self.run.band and self.run.states.right_about(look.corrections - 1, look.point)
        return say("steps.result.close" if near else "steps.result.wrong")


def rival(run: OnlineRun, look: Look) -> str:
    return run.data.classes[run.rivals[look.corrections - 1]] if look.corrected else ""
