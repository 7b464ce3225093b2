"""Three classes or more: each has weights of its own, and the highest score is the guess.

Unless the true class is strictly highest, the point is added to its weights and taken from the
highest rival's. That is the two-class rule on longer vectors, as `kesler.py` shows.
"""

import math
from array import array
from collections.abc import Callable, Iterable, MutableSequence
from typing import Any, TypeVar

import numpy as np

from site_builder.data.points import Floats, Indices
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import Judge, Tally

# Rosenblatt's rule.
#
# The bias is the last weight, on an input that is always 1. An example is a point's vector
# times its label y, so "y·(w·x + b) ≤ 0" reads "w·example ≤ 0" and the update is one addition.
# η appears nowhere: the learner keeps w/η.
#
# `learners.py` supplies the score and the sum. The variants are beside this file: `pocket.py`,
# `averaged.py`, `rivals.py` for many classes, and the margin rule's band in `judge.py`.


Weights = TypeVar("Weights")
Example = TypeVar("Example")


def learn(
    weights: Weights,
    looks: Iterable[tuple[int, Example]],
    score: Callable[[Weights, Example, int], float],
    plus: Callable[[Weights, Example], Weights],
    mistakes: MutableSequence[int],
) -> Weights:
    """Looks at each point in turn, and changes the weights only when it is wrong."""
    for point, example in looks:
        if score(weights, example, point) <= 0:
            weights = plus(weights, example)
            mistakes.append(point)
    return weights


Three = tuple[float, float, float]


class Learner:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.needed, self.doubt = judge, judge.needed, judge.doubt
        self.corrected, self.rivals = array("q"), array("q")
        self.tally = Tally(judge.paper, judge.data, self.corrected, self.rivals)
        self.weights: Any = judge.paper.first
        self.examples = self.examples_of(judge.vectors, judge.data.labels)

    def look_at(self, points: Indices) -> None:
        self.weights = learn(
            self.weights, self.looks(points), self.score, self.plus, self.corrected
        )

    def wrong_now(self) -> Indices:
        return np.flatnonzero(
            self.judge.wrong(np.asarray(self.weights), len(self.corrected), self.sums)
        )

    def sums(self) -> Whole:
        return self.tally.after(len(self.corrected))

    def settled(self, lead: float, point: int) -> float:
        return -1 if self.judge.is_wrong(point, lead, len(self.corrected), self.sums) else 1

    def examples_of(self, vectors: Floats, labels: Floats) -> Any:
        return list(vectors * labels[:, None])

    def looks(self, points: Indices) -> Iterable[tuple[int, Any]]:
        return zip(points.data, map(self.examples.__getitem__, points.data), strict=True)

    def score(self, weights: Any, example: Any, point: int) -> float:
        lead = float(weights.dot(example)) - self.needed
        return lead if abs(lead) > self.doubt else self.settled(lead, point)

    def plus(self, weights: Any, example: Any) -> Any:
        return weights + example


class PlaneLearner(Learner):
    """Spelled out for two columns in plain floats, which is three times as fast."""

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge)
        self.weights = tuple(self.weights.tolist())
        needed, above, below, settled = self.needed, self.doubt, -self.doubt, self.settled

        def score(weights: Three, example: Three, point: int) -> float:
            (a, b, bias), (x, y, one) = weights, example
            lead = a * x + b * y + bias * one - needed
            return lead if lead > above or lead < below else settled(lead, point)

        self.score = score  # type: ignore[method-assign]

    def examples_of(self, vectors: Floats, labels: Floats) -> Floats:
        return np.ascontiguousarray(vectors.T * labels)

    def looks(self, points: Indices) -> Iterable[tuple[int, Any]]:
        x, y, one = self.examples.take(points, axis=1)
        return zip(points.data, zip(x.data, y.data, one.data, strict=True), strict=True)

    def plus(self, w: Three, example: Three) -> Three:
        return w[0] + example[0], w[1] + example[1], w[2] + example[2]


Classed = tuple[int, Floats]  # A point's class, and its vector.


class RivalLearner(Learner):
    def examples_of(self, vectors: Floats, labels: Floats) -> list[Classed]:
        return list(zip(labels.astype(int).tolist(), vectors, strict=True))

    def score(self, weights: Floats, example: Classed, point: int) -> float:
        own, vector = example
        scores = weights.dot(vector).tolist()
        mine, scores[own] = scores[own], -math.inf
        self.others, self.point = scores, point
        lead = float(mine - max(scores)) - self.needed
        return lead if abs(lead) > self.doubt else self.settled(lead, point)

    def plus(self, weights: Floats, example: Classed) -> Floats:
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
        if len(close) == 1 or self.judge.only_ties():
            return close[0]
        [scores] = self.judge.paper.scores(self.sums(), np.array([self.point]))
        return max(close, key=scores.__getitem__)
