"""Weights and scores as they come out on paper, where 0.1 + 0.2 − 0.3 is zero.

The weights are the start plus η times a sum of points, so whole numbers can hold them: see
`exact.py`. Everything here takes that sum, as `sums`. A mean of weights comes with the number of
`looks` to divide it by.
"""

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.learning.exact import Exact, Whole
from site_builder.learning.points import Floats, Indices

CELLS_AT_ONCE = 2**19
WHOLE_FLOATS = 2**53  # Below this, floats add and multiply whole numbers exactly.
HALF = 2**26  # So they sum each half of one, up to this many times.
FINE = 128  # Bits to spare wherever a square root is not whole.


class Paper:
    def __init__(self, inputs: Exact, start: Floats, eta: float) -> None:
        self.inputs, self.eta = inputs, eta
        self.first = start / eta
        typed = {value: Fraction(repr(value)) for value in (eta, *start.ravel().tolist())}
        # η and the start, as whole numbers of one unit.
        self.unit = math.lcm(*(value.denominator for value in typed.values()))
        self.step = int(typed[eta] * self.unit)
        whole = {value: int(fraction * self.unit) for value, fraction in typed.items()}
        self.start: Whole = np.vectorize(whole.get, [object])(start)
        self.known = np.zeros(len(inputs.floats), bool)
        self.rows_at_once = max(1, CELLS_AT_ONCE // len(inputs.divisors))

    @cached_property
    def short(self) -> bool:
        """Whether floats can hold the points' whole numbers. If not, they are slow to work with."""
        roots = [math.isqrt(divisor) + 1 for divisor in self.inputs.divisors]
        return all(s < WHOLE_FLOATS / 2 / r for s, r in zip(self.inputs.sizes, roots, strict=True))

    @cached_property
    def table(self) -> NDArray[Any]:
        return np.empty(self.inputs.floats.shape, float if self.short else object)

    def looked_up(self, points: Indices) -> NDArray[Any]:
        """Some points' whole numbers, each worked out once. Floats hold them if they can."""
        if len(new := points[~self.known[points]]):
            new = np.unique(new)
            self.table[new], self.known[new] = self.inputs.rows(new), True
        return np.asarray(self.table[points])

    def rows(self, points: Indices) -> Whole:
        return whole_numbers(self.looked_up(points))

    def sum_of(self, points: Indices, times: NDArray[np.int64]) -> Whole:
        """Each point so many times. `times` may have a row to a class."""
        rows = self.looked_up(points)
        if not self.short or np.abs(times).sum() >= HALF:
            return np.asarray(times.astype(object) @ whole_numbers(rows))
        high, factors = np.floor(rows / HALF), times.astype(float)
        return np.asarray(
            whole_numbers(factors @ high) * HALF + whole_numbers(factors @ (rows - high * HALF))
        )

    @cached_property
    def roots(self) -> tuple[Whole, int]:
        """Each divisor's square root, and how many of those units make 1."""
        divisors = self.inputs.divisors
        fine = 1 if all(math.isqrt(divisor) ** 2 == divisor for divisor in divisors) else 2**FINE
        return np.array([math.isqrt(divisor * fine**2) for divisor in divisors], object), fine

    def weights(self, sums: Whole, looks: int = 1, over_eta: bool = False) -> Floats:
        """The nearest floats, with the bias last."""
        roots, fine = self.roots
        above = self.start * (roots * looks) + sums * (self.step * fine)
        return np.asarray(above / (roots * ((self.step if over_eta else self.unit) * looks)), float)

    def seen(self, point: int) -> Floats:
        """The nearest floats to a point's vector."""
        roots, fine = self.roots
        return np.asarray(self.rows(np.array([point]))[0] * fine / roots, float)

    @cached_property
    def fine(self) -> int:
        """Only a start on standardized points can give a score that is no fraction."""
        return max(self.inputs.divisors) << FINE if self.start.any() and self.roots[1] > 1 else 1

    @cached_property
    def one(self) -> int:
        """What `scores` gives for a score of 1."""
        return math.lcm(*self.inputs.divisors) * self.unit * self.fine

    @cached_property
    def shares(self) -> tuple[Whole, Whole]:
        """What a whole number of a point scores: with one of the sums, and with the start."""
        divisors, whole = self.inputs.divisors, self.one // self.unit
        sizes = np.frompyfunc(math.isqrt, 1, 1)((self.start * whole * self.fine) ** 2 // divisors)
        return whole // divisors * self.step, np.sign(self.start) * sizes

    def scores(self, sums: Whole, points: Indices, looks: int = 1) -> Whole:
        """w·x + b, times `one` and the looks. With many classes, a column to each."""
        rows, (of_sums, of_start) = self.rows(points), self.shares
        scores = rows @ (sums * of_sums).T
        if self.first.any():
            scores += (rows @ of_start.T * looks + self.fine // 2) // self.fine
        return np.asarray(scores)


def whole_numbers(values: NDArray[Any]) -> Whole:
    return values if values.dtype == object else values.astype(np.int64).astype(object)
