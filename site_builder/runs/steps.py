"""A run's arithmetic as a table, with a row to a pass, a correction or a look."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from site_builder.learners.passes import SEEKING
from site_builder.learners.run import Run
from site_builder.words.sentences import say

MOST_COUNTS = 12
Cell = str | int | float
Row = list[str]  # A row of one cell stands for the rows left out.


class Look(NamedTuple):
    pass_number: int
    point: int
    corrected: bool
    corrections: int  # So far, with this one.
    looks: int  # Likewise.

    @property
    def before(self) -> int:
        """The corrections made before it."""
        return self.corrections - self.corrected


def count_of(run: Run, by: str) -> int:
    if by == "look":
        return int(run.looks_before[-1])
    return run.passes if by == "pass" else run.corrections + (not run.passes)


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
    points = np.asarray(run.corrected)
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


MOMENTS: dict[str, Callable[[Run, range], Iterator[Look]]] = {
    "pass": ends_of_passes,
    "correction": corrections,
    "look": looks,
}


class Columns(NamedTuple):
    """Some columns that belong together, such as a vector's."""

    headings: list[str]
    cells: Callable[[Look], Sequence[Cell]]
    joint_heading: str = ""  # If they had better share a cell.


def column(name: str, cell: Callable[[Look], Cell]) -> Columns:
    return Columns([say(f"steps.heading.{name}")], lambda look: [cell(look)])


class Style(NamedTuple):
    spell: Callable[[int | float], str]
    together: Callable[[Sequence[str]], str] | None  # Puts a vector in one cell, if it may be.
    widest: float  # With more inputs than this, they and their weights are left out.
    terse: bool = False  # A point and the weights always have one cell each.


def tabulate(run: Run, by: str, style: Style) -> "Table":
    """A run that has no such moments as `by` names gets a row to those that it has."""
    if not run.passes:
        by = "step"
    elif run.unit == "step" and by != "pass":
        by = "pass" if run.corrected is None else "step"
    return (ManyClassTable if run.data.many else Table)(run, by, style)


class Table:
    def __init__(self, run: Run, by: str, style: Style) -> None:
        self.run, self.by, self.style, self.count = run, by, style, count_of(run, by)
        self.inputs = [*run.data.columns, *run.added]
        self.whole = len(self.inputs) <= style.widest
        self.walked = lru_cache(1)(run.states.rounded if style.together else run.states.__getitem__)
        self.weight_names = [say("steps.heading.weight", name=name) for name in self.inputs]
        self.weight_names += [say("steps.heading.bias")] * run.options.bias
        self.joint_name = say("steps.heading.both" if run.options.bias else "steps.heading.w")
        self.columns = [*self.about_moment()]
        if run.keeps_counts:
            self.columns += [self.about_counts(), *self.about_bias()]
        if self.whole and run.is_linear:
            self.columns += self.about_walk()
            if run.answers_apart:
                answer = lru_cache(1)(lambda look: run.answer_at(look.corrections, int(look.looks)))
                self.columns += self.about_weights(run.options.rule, answer)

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

    def about_moment(self) -> Iterator[Columns]:
        run, losses = self.run, self.run.loss_per_pass
        if not run.passes:
            yield column("step", lambda look: look.corrections)
            yield Columns(
                [say("figures.course.wrong")], lambda look: [run.wrong_after(look.corrections)]
            )
        elif self.by == "pass":
            yield column("pass", lambda look: look.pass_number)
            yield column("mistakes", lambda look: run.mistakes_per_pass[look.pass_number - 1])
            yield column(f"{run.unit}s", lambda look: look.corrections)
            yield from [column("loss", lambda look: losses[look.pass_number - 1])] if losses else []
        else:
            yield column(
                self.by, lambda look: look.looks if self.by == "look" else look.corrections
            )
            yield column("pass", lambda look: look.pass_number)
            yield column("point", lambda look: look.point + 1)
            if self.whole:
                joint = say("steps.heading.inputs") if self.style.terse else ""
                yield Columns(
                    self.inputs, lambda look: run.vector_of(look.point)[:-1].tolist(), joint
                )
            yield from self.about_score()
            yield from [column("loss", self.loss)] if losses else self.about_result()

    def about_score(self) -> list[Columns]:
        labels, pink = self.run.data.labels, "+1" if self.style.together else 1
        label = column("label", lambda look: pink if labels[look.point] > 0 else -1)
        return [label, column("score", self.score)]

    def score(self, look: Look) -> Any:
        return self.run.states.score(look.before, look.point)

    def loss(self, look: Look) -> float:
        return float(
            self.run.loss_of(self.run.task.data.targets(look.point) * self.score(look)).sum()
        )

    def about_result(self) -> list[Columns]:
        def result(look: Look) -> str:
            if not look.corrected:
                return say("steps.result.right")
            near = self.run.band and self.run.states.right_about(look.before, look.point)
            return say("steps.result.close" if near else "steps.result.wrong")

        return [column("result", result)]

    def about_counts(self) -> Columns:
        """Every point's, if they are few enough to read across, and else the one looked at."""
        points, counts = self.run.points, self.run.counts_after
        if points <= min(MOST_COUNTS, self.style.widest):
            return Columns(
                [say("steps.heading.count_of", point=point + 1) for point in range(points)],
                lambda look: counts(look.corrections).tolist(),
                say("steps.heading.counts") if self.style.terse else "",
            )
        if self.by == "pass":
            return column("counted", lambda look: int(np.count_nonzero(counts(look.corrections))))
        return column("count", lambda look: int(counts(look.corrections)[look.point]))

    def about_bias(self) -> list[Columns]:
        """That the counts add up to."""
        run = self.run
        biases = (run.eta * np.cumsum([0, *run.data.labels[run.corrected]])).tolist()
        return [column("bias", lambda look: biases[look.corrections])] * run.options.bias

    def about_walk(self) -> list[Columns]:
        [weights] = self.about_weights("weights", lambda look: self.walked(look.corrections))
        return [weights if self.style.terse else weights._replace(joint_heading="")]

    def about_weights(self, whose: str, state: Callable[[Look], Any]) -> list[Columns]:
        return [self.about_set(f"steps.of.all.{whose}", state, 0)]

    def about_set(self, key: str, state: Callable[[Look], Any], row: int) -> Columns:
        name = self.run.data.classes[row]
        return Columns(
            [say(key, what=what, name=name) for what in self.weight_names],
            lambda look: self.weights(state(look), row),
            say(key, what=self.joint_name, name=name),
        )

    def weights(self, state: Any, row: int) -> list[float]:
        return list(state.sets[row, : len(self.weight_names)].tolist())


class ManyClassTable(Table):
    """Each class has a score and a set of weights, and a correction has a rival."""

    def about_score(self) -> list[Columns]:
        data = self.run.data
        names = [say("steps.heading.score_of", name=name) for name in data.classes]
        label = column("label", lambda look: data.classes[int(data.labels[look.point])])
        return [label, Columns(names, self.score, say("steps.heading.scores"))]

    def about_result(self) -> list[Columns]:
        names, rivals = self.run.data.classes, self.run.rivals
        rival = column("rival", lambda look: names[rivals[look.before]] if look.corrected else "")
        return [*super().about_result(), rival]

    def about_bias(self) -> list[Columns]:
        return []

    def about_walk(self) -> list[Columns]:
        """Where room is short, only the two sets that a correction changes."""
        if not self.style.terse or self.by in ("pass", "step"):
            return self.about_weights("weights", lambda look: self.walked(look.corrections))

        def own(look: Look) -> list[float]:
            return self.weights(self.walked(look.corrections), self.run.data.class_of[look.point])

        def rivals(look: Look) -> list[float]:
            state = self.walked(look.corrections)
            return self.weights(state, self.run.rivals[look.before]) if look.corrected else []

        return [
            Columns([], own, say("steps.of.label", what=self.joint_name)),
            Columns([], rivals, say("steps.of.rival", what=self.joint_name)),
        ]

    def about_weights(self, whose: str, state: Callable[[Look], Any]) -> list[Columns]:
        return [
            self.about_set(f"steps.of.class.{whose}", state, row) for row in self.run.data.scored
        ]
