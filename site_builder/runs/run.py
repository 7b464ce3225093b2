"""One run of the perceptron: its states, its answer, and its numbers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TypedDict

import numpy as np

from site_builder.errors import UserError
from site_builder.learning.points import Indices, Points, dot
from site_builder.learning.states import State, States
from site_builder.runs.fresh import fresh_split
from site_builder.runs.task import Task
from site_builder.runs.walk import walk

Step = TypedDict("Step", {"pass": int, "point": int, "weights": list[float], "bias": float})


class Run(Task):
    def __init__(self, task: Task) -> None:
        self.mistakes_per_pass, self.corrected = walk(task)
        # Whatever the task has worked out so far, the run need not work out again.
        self.__dict__ = vars(task) | vars(self)

    @cached_property
    def states(self) -> States:
        steps = np.vstack([self.start, self.examples[self.corrected]])
        return States(steps.cumsum(axis=0), self.eta)

    @property
    def answer(self) -> State:
        """What the rule hands over at the end."""
        return self.states[-1]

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
    def weights(self) -> list[float]:
        return self.answer.weights

    @property
    def bias(self) -> float:
        return self.answer.bias

    @cached_property
    def steps(self) -> list[Step]:
        return [*self.each_step()]

    def each_step(self, first: int = 0, end: int | None = None) -> Iterator[Step]:
        part = slice(first, end)
        columns = self.pass_of[part], self.corrected[part], self.states.vectors[1:][part] * self.eta
        for number, point, weights in zip(*(each.tolist() for each in columns), strict=True):
            yield {"pass": number, "point": point, "weights": weights[:-1], "bias": weights[-1]}

    @property
    def accuracy(self) -> float:
        return self.accuracy_on(self.data)

    def accuracy_on(self, data: Points) -> float:
        return float((self.answer.scores(self.examples_of(data)) > 0).mean())

    @cached_property
    def accuracies(self) -> tuple[float, float | None]:
        """On the training points, and on fresh ones where there can be any."""
        training, fresh = fresh_split(self)
        run = self if training is self.data else Run(Task(self.options, training))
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
        vector = self.answer.vector
        length = float(np.sqrt(dot(vector[:-1], vector[:-1])))
        return float(np.abs(dot(self.examples, vector)).min()) / length if length else None
