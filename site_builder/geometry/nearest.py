"""The point of the examples' hull that is nearest the origin, with no rounding.

It is the origin itself just when no line exists. Otherwise it points along the best separator,
and its length is the margin γ. Wolfe's method finds it: keep a few examples, take in the one that
scores lowest, and let go of any that the nearest point no longer needs.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.geometry.exact import Examples, Whole


class Nearest(NamedTuple):
    direction: Floats | None  # Of unit length. The origin has none.
    distance: float
    shares: dict[int, float]  # The examples that it is a mean of.


def nearest(exact: Examples, guess: Iterable[int]) -> Nearest:
    """A good guess at the examples that it is made of only saves time."""
    kept = Corral(exact)
    for index in guess:
        kept.take(index)
    kept.settle(np.ones(len(kept.members), object))
    while True:
        shares = kept.shares()
        point, total = shares @ kept.rows, shares.sum()
        weighted = point * kept.weights
        squared = point @ weighted
        mix = dict(zip(kept.members, shares / total, strict=True))
        if not squared:
            return Nearest(None, 0, mix)
        direction = np.sqrt((point * weighted / squared).astype(float)) * np.where(point < 0, -1, 1)
        # Floats only rule out the examples that cannot be the lowest.
        scores = exact.scores(direction)
        low = np.flatnonzero(scores <= scores.min() + 2 * exact.doubt(direction))
        scores = exact.rows(low) @ weighted
        if scores.min() * total >= squared:
            # Scaled up, as the square of a tiny distance is too small for a float.
            distance = math.sqrt((squared << 600) / (kept.common * total * total)) / 2**300
            return Nearest(direction, distance, mix)
        kept.take(int(low[scores.argmin()]))
        kept.settle(np.append(shares, 0))


class Corral:
    """A few examples, and the inverse of the matrix of their inner products plus 1.

    The inverse is `adjugate / determinant`. Both stay whole, so every division here is exact.
    """

    def __init__(self, exact: Examples) -> None:
        self.exact = exact
        self.common = math.lcm(*exact.divisors)
        self.weights = self.common // exact.divisors
        self.members: list[int] = []
        self.rows = np.zeros((0, len(exact.divisors)), object)
        self.adjugate = np.zeros((0, 0), object)
        self.determinant = math.prod(exact.divisors)

    def shares(self) -> Whole:
        """Their parts in the nearest point of the flat that passes through them all."""
        return np.asarray(self.adjugate.sum(axis=1))

    def take(self, index: int) -> None:
        rows = np.vstack([self.rows, self.exact.rows(np.array([index]))])
        inner = rows @ (rows[-1] * self.weights) + self.common
        parts = np.append(self.adjugate @ inner[:-1] // self.common, 0)
        parts[-1] = -self.determinant
        if determinant := -(parts @ inner) // self.common:  # Or else it is in their flat already.
            wider = np.zeros((len(rows), len(rows)), object)
            wider[:-1, :-1] = self.adjugate
            self.adjugate = (determinant * wider + np.outer(parts, parts)) // self.determinant
            self.members, self.rows, self.determinant = [*self.members, index], rows, determinant

    def drop(self, place: int) -> None:
        others = np.arange(len(self.members)) != place
        parts, determinant = self.adjugate[place, others], self.adjugate[place, place]
        narrower = self.adjugate[others][:, others]
        self.adjugate = (determinant * narrower - np.outer(parts, parts)) // self.determinant
        self.rows, self.determinant = self.rows[others], determinant
        del self.members[place]

    def settle(self, shares: Whole) -> None:
        """Moves from these shares to the flat's nearest point, dropping any left with none."""
        while ((goal := self.shares()) <= 0).any():
            first = min(map(Fraction, goal[goal <= 0], shares[goal <= 0]))
            shares = goal * first.denominator - shares * first.numerator
            for place in np.flatnonzero(shares == 0)[::-1]:
                self.drop(place)
            shares = shares[shares != 0]
