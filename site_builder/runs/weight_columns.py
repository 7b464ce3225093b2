"""The columns of a run's table that hold weights: the walk's, the pocket's or the average."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from site_builder.learning.averaged import Averages
from site_builder.learning.states import State
from site_builder.runs.looks import Look
from site_builder.runs.run import Run
from site_builder.words.sentences import say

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
