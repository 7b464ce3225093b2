"""The rule's score and sum for two classes, in floats. Only close calls go to the judge."""

from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np

from site_builder.learning.exact import Whole
from site_builder.learning.judge import Judge
from site_builder.learning.points import Floats, Indices
from site_builder.learning.rule import learn
from site_builder.learning.tally import Tally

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
