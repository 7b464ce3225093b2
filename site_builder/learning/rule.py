"""Rosenblatt's rule.

The bias is the last weight, on an input that is always 1. An example is a point's vector
times its label y, so "y·(w·x + b) ≤ 0" reads "w·example ≤ 0" and the update is one addition.
η appears nowhere: the learner keeps w/η, so that rounding cannot make η matter.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import add, mul

Vector = Sequence[float]


def learn(weights: Vector, passes: Iterable[Iterable[Vector]]) -> Iterator[list[int]]:
    """Yields, for each pass, where in it the mistakes came. Stops after a clean pass."""
    dot, plus = arithmetic(len(weights))
    for examples in passes:
        mistakes = []
        for position, example in enumerate(examples):
            if dot(weights, example) <= 0:
                weights = plus(weights, example)
                mistakes.append(position)
        yield mistakes
        if not mistakes:
            return


def arithmetic(
    size: int,
) -> tuple[Callable[[Vector, Vector], float], Callable[[Vector, Vector], Vector]]:
    """The dot product and the sum. Spelled out for the plane, they run three times as fast."""
    if size == 3:
        return (
            lambda a, b: a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
            lambda a, b: (a[0] + b[0], a[1] + b[1], a[2] + b[2]),
        )
    return lambda a, b: reduce(add, map(mul, a, b)), lambda a, b: tuple(map(add, a, b))
