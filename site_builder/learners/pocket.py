"""Rule "pocket": it answers with the best weights that it met.

This is Gallant's pocket: the plain walk, with the best weights so far kept aside.
"""

from functools import cached_property

import numpy as np

from site_builder.data.points import Indices
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import ExactHistory, ExactWalk
from site_builder.learners.perceptron import Perceptron
from site_builder.words.sentences import say

SCORES_AT_ONCE = 2**20


class PocketPerceptron(Perceptron):
    answers_apart = scores_all = True
    pen = "line", 3

    @cached_property
    def pocketed(self) -> Indices:
        """After each correction, the state so far with most points right: the first of equals.

        A start counts among them, unless it is zero, which is no line."""
        states = self.states
        kept = np.zeros(len(states), np.intp)
        best = int(states.right(0).sum()) if self.task.first_weights.any() else -1
        batch = max(1, SCORES_AT_ONCE // max(states.inputs.shape) // len(self.data.classes))
        for first in range(1, len(states), batch):
            for state, hope in enumerate(most_right(states, first, first + batch), first):
                if hope > best and (right := int(states.right(state).sum())) > best:
                    kept[state], best = state, right
        return np.maximum.accumulate(kept)

    def answers_from(self, states: ExactHistory) -> ExactHistory:
        return Pocket(states, self.pocketed)

    def about_answer(self) -> str:
        counts = {"right": self.points - self.wrong, "last": int(self.states.right(-1).sum())}
        correction = int(self.pocketed[-1])
        key = "runs.answer.pocket" if correction else "runs.answer.pocket_start"
        return say(key, correction=correction, points=self.points, **counts)


class Pocket(ExactHistory):
    def __init__(self, states: ExactHistory, pocketed: Indices) -> None:
        super().__init__(states.test, states.sums)
        self.pocketed = pocketed

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return super().exactly(int(self.pocketed[corrections]))


def most_right(states: ExactWalk, first: int, end: int) -> list[int]:
    """How many points each of some states gets right, if every close call goes its way."""
    vectors = states.in_floats(states.roughly(first), first, end - 1)
    scores = vectors.reshape(-1, vectors.shape[-1]) @ states.inputs.T
    scores = np.moveaxis(scores.reshape(*vectors.shape[:-1], len(states.inputs)), -1, 1)
    return list((states.data.leads(scores) >= -states.test.doubt).sum(axis=-1).tolist())
