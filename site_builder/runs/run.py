"""One run of the perceptron: its states, its answer, and its numbers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, TypedDict

import numpy as np

from site_builder.data.points import Indices, Points, dot
from site_builder.errors import UserError
from site_builder.learners.averaged import Averages
from site_builder.learners.exact_weights import Judge, Paper, Tally
from site_builder.learners.history import State, States, Walked
from site_builder.learners.pocket import Pocket, best_so_far
from site_builder.learners.task import Task
from site_builder.runs.loading import fresh_split
from site_builder.runs.orders import visits
from site_builder.runs.walk import walk

Step = TypedDict("Step", {"pass": int, "point": int, "weights": Any, "bias": Any})
WEIGHTS_AT_ONCE = 30_000


class Run(Task):
    def __init__(self, task: Task, within_limits: bool = False) -> None:
        self.mistakes_per_pass, self.corrected, self.rivals = walk(task, within_limits)
        # Whatever the task has worked out so far, the run need not work out again.
        self.__dict__ = vars(task) | vars(self)

    @cached_property
    def states(self) -> Walked:
        """The walk: the state after 0, 1, 2, … corrections."""
        return Walked(*self.judged(self.paper, self.data))

    @cached_property
    def answers(self) -> States:
        """What the rule would hand over after 0, 1, 2, … corrections."""
        return self.answers_on(self.paper, self.data)

    @cached_property
    def answer(self) -> State:
        return self.answers[-1]

    @property
    def answers_apart(self) -> bool:
        """Whether its rule answers with other weights than those at which its walk stands."""
        return self.options.rule in ("pocket", "averaged")

    def judged(self, paper: Paper, data: Points) -> tuple[Judge, Tally]:
        tally = Tally(paper, data, self.corrected, self.rivals)
        return Judge(paper, data, self.options.ties), tally

    def answers_on(self, paper: Paper, data: Points) -> States:
        if self.options.rule == "pocket":
            return Pocket(*self.judged(paper, data), self.pocketed)
        if self.options.rule == "averaged":
            return Averages(*self.judged(paper, data), self.looks_before)
        return Walked(*self.judged(paper, data))

    def tested_on(self, fresh: Points) -> States:
        """The answers, as they judge the run's own points and then these."""
        both = self.data._replace(
            values=np.vstack([self.data.values, fresh.values]),
            labels=np.concatenate([self.data.labels, fresh.labels]),
        )
        return self.answers_on(
            Paper(self.inputs_of(both.values), self.first_weights, self.eta), both
        )

    @cached_property
    def pocketed(self) -> Indices:
        """Which state a pocket holds after 0, 1, 2, … corrections."""
        return best_so_far(self.states)

    def visits(self) -> Iterator[tuple[int, Indices, Indices]]:
        """Every look, in stretches: the pass, the points, and where the mistakes came."""
        return visits(self.options, self.points, self.mistakes_per_pass, self.corrected)

    @cached_property
    def looks_before(self) -> Indices:
        """How many looks came before each correction, and then before the end."""
        before, looks = [], 0
        for _, points, mistakes in self.visits():
            before += (looks + mistakes).tolist()
            looks += len(points)
        return np.array([*before, looks])

    @cached_property
    def pass_of(self) -> Indices:
        """The pass, from 1, in which each correction came."""
        return np.repeat(np.arange(1, self.passes + 1), self.mistakes_per_pass)

    @property
    def corrections(self) -> int:
        return len(self.corrected)

    @property
    def passes(self) -> int:
        return len(self.mistakes_per_pass)

    @property
    def converged(self) -> bool:
        return self.mistakes_per_pass[-1] == 0

    @property
    def separable(self) -> bool | None:
        """Where the geometry could not say, a clean pass still proves it."""
        return super().separable if self.measured else self.converged or None

    @property
    def cut_short(self) -> bool:
        """Whether it was stopped although more passes might have ended it."""
        return not self.converged and self.separable is not False

    @property
    def weights(self) -> Any:
        return self.answer.weights

    @property
    def bias(self) -> Any:
        return self.answer.bias

    @cached_property
    def steps(self) -> list[Step]:
        return [step for batch in self.steps_in_batches() for step in batch]

    def steps_in_batches(self) -> Iterator[list[Step]]:
        size = max(1, WEIGHTS_AT_ONCE // self.start.size)
        for first in range(0, self.corrections, size):
            part = slice(first, first + size)
            both = self.paper.weights(self.states.tally.after_each(first, first + size))
            columns = self.pass_of[part], self.corrected[part], both[..., :-1], both[..., -1]
            yield [
                {"pass": number, "point": point, "weights": weights, "bias": bias}
                for number, point, weights, bias in zip(*(c.tolist() for c in columns), strict=True)
            ]

    @cached_property
    def wrong(self) -> int:
        """How many of its own points the answer gets wrong."""
        return self.points - int(self.answers.right(-1).sum())

    @property
    def accuracy(self) -> float:
        return (self.points - self.wrong) / self.points

    def accuracy_on(self, fresh: Points) -> float:
        return float(self.tested_on(fresh).right(-1)[self.points :].mean())

    @cached_property
    def accuracies(self) -> tuple[float, float | None]:
        """On the training points, and on fresh ones where there can be any."""
        training, fresh = fresh_split(self)
        run = self if training is self.data else Run(Task(self.options, training), True)
        return run.accuracy, run.accuracy_on(fresh) if len(fresh.labels) else None

    @property
    def fresh_accuracy(self) -> float | None:
        with suppress(UserError):  # The second run, on a part of a table, may pass a limit.
            return self.accuracies[1]
        return None

    @property
    def ever_wrong(self) -> int:
        return len(np.unique(self.corrected))

    @property
    def never_wrong(self) -> int:
        return self.points - self.ever_wrong

    @property
    def fewest_mistakes(self) -> int:
        return min(self.mistakes_per_pass)

    @property
    def most_mistakes(self) -> int:
        return max(self.mistakes_per_pass)

    @property
    def closest(self) -> float | None:
        """From the last line to its nearest point, among the features that the learner sees."""
        weights = self.answer.both[..., :-1]
        if self.data.many or not weights.any():
            return None
        nearest = int(np.abs(self.answer.scores(self.vectors)).argmin())
        return float(abs(self.answers.score(-1, nearest)) / np.sqrt(dot(weights, weights)))
