"""Rosenblatt's rule.

The bias is the last weight, on an input that is always 1. An example is a point's vector
times its label y, so "y·(w·x + b) ≤ 0" reads "w·example ≤ 0" and the update is one addition.
η appears nowhere: the learner keeps w/η.

`learners.py` supplies the score and the sum. The variants are beside this file: `pocket.py`,
`averaged.py`, `rivals.py` for many classes, and the margin rule's band in `judge.py`.
"""

from collections.abc import Callable, Iterable, MutableSequence
from typing import TypeVar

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
