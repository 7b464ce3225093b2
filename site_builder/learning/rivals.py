"""Three classes or more: each has weights of its own, and the highest score is the guess.

Unless the true class is strictly highest, the point is added to its weights and taken from the
highest rival's. That is the two-class rule on longer vectors, as `kesler.py` shows.
"""

import math

import numpy as np

from site_builder.learning.learners import Learner
from site_builder.learning.points import Floats

Example = tuple[int, Floats]  # A point's class, and its vector.


class RivalLearner(Learner):
    def examples_of(self, vectors: Floats, labels: Floats) -> list[Example]:
        return list(zip(labels.astype(int).tolist(), vectors, strict=True))

    def score(self, weights: Floats, example: Example, point: int) -> float:
        own, vector = example
        scores = weights.dot(vector).tolist()
        mine, scores[own] = scores[own], -math.inf
        self.others, self.point = scores, point
        lead = float(mine - max(scores)) - self.needed
        return lead if abs(lead) > self.doubt else self.settled(lead, point)

    def plus(self, weights: Floats, example: Example) -> Floats:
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
