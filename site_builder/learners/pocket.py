"""Gallant's pocket: the plain walk, with the best weights so far kept aside."""

import numpy as np

from site_builder.data.points import Indices
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import Judge, Tally
from site_builder.learners.history import States, Walked

SCORES_AT_ONCE = 2**20


class Pocket(States):
    def __init__(self, judge: Judge, tally: Tally, pocketed: Indices) -> None:
        super().__init__(judge, tally)
        self.pocketed = pocketed

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return self.tally.after(int(self.pocketed[corrections])), 1


def best_so_far(states: Walked) -> Indices:
    """After each correction, the one so far that left most points right: the earliest of equals."""
    kept, best = np.zeros(len(states), np.intp), -1
    batch = max(
        1, SCORES_AT_ONCE // max(states.judge.vectors.shape) // len(states.judge.data.classes)
    )
    for first in range(1, len(states), batch):
        for state, hope in enumerate(most_right(states, first, first + batch), first):
            if hope > best and (right := int(states.right(state).sum())) > best:
                kept[state], best = state, right
    return np.maximum.accumulate(kept)


def most_right(states: Walked, first: int, end: int) -> list[int]:
    """How many points each of some states gets right, if every close call goes its way."""
    judge, vectors = states.judge, states.in_floats(states.roughly(first), first, end - 1)
    scores = vectors.reshape(-1, vectors.shape[-1]) @ judge.vectors.T
    if judge.data.many:
        scores = scores.reshape(len(vectors), -1, len(judge.vectors)).swapaxes(1, 2)
    return list((judge.leads(scores) >= -judge.doubt).sum(axis=-1).tolist())
