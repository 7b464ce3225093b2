"""Rule "plain": Rosenblatt's perceptron.

The bias is the last weight, on an input that is always 1. An example is a point's vector
times its label y, so "y·(w·x + b) ≤ 0" reads "w·example ≤ 0" and the update is one addition.
η appears nowhere: the learner keeps w/η.

It works in floats. Only a score too near zero for them to tell goes to `exact_weights.py`.
"""

import math
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from site_builder.data.points import Floats, Indices, Points
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import (
    Arithmetic,
    Corrections,
    ExactHistory,
    ExactWalk,
    MistakeTest,
)
from site_builder.learners.history import Weights
from site_builder.learners.passes import OnlineRun
from site_builder.learners.run import Step, learner_of
from site_builder.learners.task import Task
from site_builder.options import RULES
from site_builder.words.sentences import say

WEIGHTS_AT_ONCE = 30_000
Three = tuple[float, float, float]


class TwoClasses:
    def __init__(self, test: MistakeTest) -> None:
        self.test, self.needed, self.doubt = test, test.needed, test.doubt
        self.corrected, self.rivals = array("q"), array("q")
        self.exact = Corrections(test.arithmetic, self.corrected, self.rivals)
        self.weights: Any = test.arithmetic.first
        self.examples = self.examples_of(test.vectors, test.data.labels)

    def look_at(self, points: Indices) -> None:
        """The rule: look at each point in turn, and change the weights only when it is wrong."""
        weights, score, plus = self.weights, self.score, self.plus
        for point, example in self.looks(points):
            if score(weights, example, point) <= 0:
                weights = plus(weights, example)
                self.corrected.append(point)
        self.weights = weights

    def score(self, weights: Any, example: Any, point: int) -> float:
        lead = float(weights.dot(example)) - self.needed
        return lead if abs(lead) > self.doubt else self.exact_sign(lead, point)

    def plus(self, weights: Any, example: Any) -> Any:
        return weights + example

    def examples_of(self, vectors: Floats, labels: Floats) -> Any:
        return list(vectors * labels[:, None])

    def looks(self, points: Indices) -> Iterable[tuple[int, Any]]:
        return zip(points.data, map(self.examples.__getitem__, points.data), strict=True)

    def wrong_now(self) -> Indices:
        """Most often it is quick to see that no point is in doubt."""
        examples, low, high = self.screen
        leads = examples.dot(self.weights)
        found: Indices = (leads <= high).nonzero()[0]
        return found if len(found) == len((leads < low).nonzero()[0]) else self.surely_wrong()

    @cached_property
    def screen(self) -> tuple[Floats, ...]:
        """The examples, and the leads below and above which there is no doubt."""
        low, high = (np.array(self.needed + side * self.doubt) for side in (-1, 1))
        return self.test.vectors * self.test.data.labels[:, None], low, high

    def surely_wrong(self) -> Indices:
        weights = np.asarray(self.weights)
        return np.flatnonzero(self.test.wrong(weights, len(self.corrected), self.sums))

    def sums(self) -> Whole:
        return self.exact.after(len(self.corrected))

    def exact_sign(self, lead: float, point: int) -> float:
        return self.test.sign(point, lead, len(self.corrected), self.sums)


class TwoColumns(TwoClasses):
    """Spelled out for two columns in plain floats, which is three times as fast."""

    def __init__(self, test: MistakeTest) -> None:
        super().__init__(test)
        self.weights = tuple(self.weights.tolist())
        needed, above, below, exact_sign = self.needed, self.doubt, -self.doubt, self.exact_sign

        def score(weights: Three, example: Three, point: int) -> float:
            (a, b, bias), (x, y, one) = weights, example
            lead = a * x + b * y + bias * one - needed
            return lead if lead > above or lead < below else exact_sign(lead, point)

        self.score = score  # type: ignore[method-assign]

    def examples_of(self, vectors: Floats, labels: Floats) -> Floats:
        return np.ascontiguousarray(vectors.T * labels)

    def looks(self, points: Indices) -> Iterable[tuple[int, Any]]:
        if len(points) == 1:  # As in the orders that seek a mistake.
            return [(point := points.item(), self.examples[:, point].tolist())]
        x, y, one = self.examples.take(points, axis=1)
        return zip(points.data, zip(x.data, y.data, one.data, strict=True), strict=True)

    def plus(self, w: Three, example: Three) -> Three:
        return w[0] + example[0], w[1] + example[1], w[2] + example[2]


class ManyClasses(TwoClasses):
    """Each class has weights of its own, and the highest score is the guess.

    Unless the true class is strictly highest, the point is added to its weights and taken from the
    highest rival's. That is the two-class rule on longer vectors, by Kesler's construction.
    """

    wrong_now = TwoClasses.surely_wrong

    def examples_of(self, vectors: Floats, labels: Floats) -> list[tuple[int, Floats]]:
        return list(zip(labels.astype(int).tolist(), vectors, strict=True))

    def score(self, weights: Floats, example: tuple[int, Floats], point: int) -> float:
        own, vector = example
        scores = weights.dot(vector).tolist()
        mine, scores[own] = scores[own], -math.inf
        self.others, self.point = scores, point
        lead = float(mine - max(scores)) - self.needed
        return lead if abs(lead) > self.doubt else self.exact_sign(lead, point)

    def plus(self, weights: Floats, example: tuple[int, Floats]) -> Floats:
        own, vector = example
        rival = self.highest_rival()
        self.rivals.append(rival)
        weights = weights.copy()
        weights[own] += vector
        weights[rival] -= vector
        return weights

    def highest_rival(self) -> int:
        """Of the point just scored. The first, on a tie."""
        least = max(self.others) - self.doubt
        close = [rival for rival, score in enumerate(self.others) if score >= least]
        if len(close) == 1 or self.test.only_ties():
            return close[0]
        [scores] = self.test.arithmetic.scores(self.sums(), np.array([self.point]))
        return max(close, key=scores.__getitem__)


class Correction(NamedTuple):
    point: int
    own: int  # Its class.
    changes: list[tuple[int, int]]  # The sets of weights that it changes, with 1 if it adds, or 0.


class Perceptron(OnlineRun):
    is_linear = True
    answer: Weights

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        super().__init__(task, within_limits)
        if task.options.ties != "wrong":
            why = "A point is right only if its own class scores strictly highest."
            task.data.insist_on_two(f'ties: "{task.options.ties}" is for', f'{why} Use "wrong".')

    def learner(self) -> TwoClasses:
        test = MistakeTest(self.arithmetic, self.options.ties, self.band)
        if self.task.data.many:
            return ManyClasses(test)
        return TwoColumns(test) if len(self.task.start) == 3 else TwoClasses(test)

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return Arithmetic(self.task.data, self.task.inputs, self.task.first_weights, self.eta)

    @cached_property
    def states(self) -> ExactWalk:
        return self.walk(self.arithmetic)

    def walk(self, arithmetic: Arithmetic) -> ExactWalk:
        sums = Corrections(arithmetic, self.corrected, self.rivals)
        return ExactWalk(MistakeTest(arithmetic, self.options.ties), sums)

    @cached_property
    def answers(self) -> ExactHistory:
        return self.answers_from(self.walk(self.arithmetic))

    def answers_from(self, states: ExactHistory) -> ExactHistory:
        return states

    def tested_on(self, fresh: Points) -> ExactHistory:
        both = self.task.data.joined(fresh)
        inputs, start = self.task.inputs_of(both.values), self.task.first_weights
        return self.answers_from(self.walk(Arithmetic(both, inputs, start, self.eta)))

    def loss_of(self, leads: Floats) -> Floats:
        """Of each y·z: the ramp that a correction steps down."""
        return np.maximum(0, self.band - leads)

    def vector_of(self, point: int) -> Floats:
        return self.arithmetic.seen(point)

    def correction(self, count: int) -> Correction:
        """The one that led to the state after so many."""
        [point], signs = self.states.sums.signs(count - 1, count)
        sets = signs.ravel().tolist()
        changes = [(sets.index(sign), int(sign > 0)) for sign in (1, -1) if sign in sets]
        return Correction(int(point), int(self.task.data.class_of[point]), changes)

    def steps_in_batches(self) -> Iterator[list[Step]]:
        size = max(1, WEIGHTS_AT_ONCE // self.task.start.size)
        for first in range(0, self.corrections, size):
            part = slice(first, first + size)
            both = self.arithmetic.weights(self.states.sums.after_each(first, first + size))
            columns = self.pass_of[part], self.corrected[part], both[..., :-1], both[..., -1]
            yield [
                {"pass": number, "point": point, "weights": weights, "bias": bias}
                for number, point, weights, bias in zip(*(c.tolist() for c in columns), strict=True)
            ]

    @cached_property
    def wrong(self) -> int:
        """A clean pass has already looked at every point with the last weights."""
        return 0 if self.converged and not self.answers_apart else super().wrong

    @property
    def separable(self) -> bool | None:  # type: ignore[override]
        """Where the geometry could not say, a clean pass still proves it."""
        return (self.converged or None) if self.task.separable is None else self.task.separable

    @property
    def bound(self) -> float | None:
        return self.geometry.bound

    def verdict(self) -> str:
        if self.converged:
            return say("runs.verdict.right")
        if self.separable is None:
            return say("runs.verdict.unknown")
        if self.separable:
            return say(f"runs.verdict.stopped.{self.sought.removesuffix('_origin')}")
        return self.obstacle()

    def obstacle(self) -> str:
        """Why there is no margin."""
        if self.task.separable is None:
            return say("runs.verdict.unmeasured")
        return say(f"runs.verdict.impossible.{self.sought}")


def perceptrons(**traits: object) -> list[str]:
    """The rules that are this one or a variant of it, and whose classes have these values."""
    learners = ((rule, learner_of(rule)) for rule in RULES)
    return [
        rule
        for rule, each in learners
        if issubclass(each, Perceptron) and all(getattr(each, k) == v for k, v in traits.items())
    ]
