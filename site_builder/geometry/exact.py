"""Vectors with no rounding in them: each number is the decimal that was typed.

A float stands for its shortest decimal. A generated point is on a grid whose decimals have at
most 15 digits, so for it that is the float's own value.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import FEATURES, Floats, Indices, dot, vectors_of

Whole = NDArray[np.object_]  # Of Python's integers, which have no limit.
BLUR = 2.0**-49  # No float of an `Exact` is further than this share from its true value.
SHORT = 1e15  # Floats tell all decimals of up to 15 digits apart.


@dataclass(frozen=True, eq=False)
class Exact:
    """Coordinate k of a vector is a whole number over √divisors[k].

    So inner products are fractions even when a standard deviation is not.
    """

    floats: Floats  # A row to a vector.
    rows: Callable[[Indices], Whole]  # The whole numbers of some rows, worked out when asked for.
    divisors: Whole

    @cached_property
    def sizes(self) -> Floats:
        """How large each coordinate gets."""
        return np.asarray(np.maximum(self.floats.max(axis=0), -self.floats.min(axis=0)))

    @property
    def longest_squared(self) -> float:
        roughly = np.einsum("ij,ij->i", self.floats, self.floats)
        longest = self.floats[roughly >= 0.999 * roughly.max()]
        return float(dot(longest, longest).max())

    def __len__(self) -> int:
        return len(self.floats)

    def rounded(self, indices: Indices) -> Floats:
        return self.floats[indices]

    def scores(self, weights: Floats) -> Floats:
        """Quick, but its last bits vary between machines."""
        return self.floats @ weights

    def doubt(self, weights: Floats) -> float:
        """The most by which rounding can move a score that is worked out in floats."""
        return float((2 * BLUR + len(weights) * 2.0**-52) * (self.sizes @ np.abs(weights)))

    def times(self, factors: Floats) -> "Exact":
        """Multiplied by signs or other powers of two: a column of them, or a row."""
        everywhere = np.broadcast_to(factors, self.floats.shape)
        return Exact(self.floats * factors, partial(products, self.rows, everywhere), self.divisors)


class Kesler:
    """Many classes as two, so that one geometry serves both. They are too many to write out.

    The weights are those of every class, end to end. Each point gives an example for each rival:
    its vector in its own class's place, and minus its vector in the rival's.
    """

    def __init__(self, vectors: Exact, class_of: Indices, classes: int) -> None:
        self.vectors, self.classes = vectors, classes
        self.point, self.rival = np.nonzero(class_of[:, None] != np.arange(classes))
        self.own = class_of[self.point]
        self.divisors = np.tile(vectors.divisors, classes)
        self.sizes = np.tile(vectors.sizes, classes)
        self.longest_squared = 2 * vectors.longest_squared

    def __len__(self) -> int:
        return len(self.point)

    def rows(self, indices: Indices) -> Whole:
        return self.placed(self.vectors.rows(self.point[indices]), indices)

    def rounded(self, indices: Indices) -> Floats:
        return self.placed(self.vectors.rounded(self.point[indices]), indices)

    def placed(self, vectors: NDArray[Any], indices: Indices) -> NDArray[Any]:
        long = np.zeros((len(vectors), self.classes, vectors.shape[1]), vectors.dtype)
        each = np.arange(len(vectors))
        long[each, self.own[indices]], long[each, self.rival[indices]] = vectors, -vectors
        return long.reshape(len(vectors), -1)

    def scores(self, weights: Floats) -> Floats:
        scores = self.vectors.scores(weights.reshape(self.classes, -1).T)
        return np.asarray(scores[self.point, self.own] - scores[self.point, self.rival])

    def doubt(self, weights: Floats) -> float:
        return 2 * max(map(self.vectors.doubt, weights.reshape(self.classes, -1)))


Examples = Exact | Kesler


def exact_vectors(
    values: Floats,
    features: str = "plain",
    standardize: bool = False,
    fitted: int | None = None,
) -> Exact:
    """What the perceptron sees of each point. Times the labels, these are its examples.

    Standardizing goes by the first `fitted` rows, or else by all.
    """
    unit, short = unit_of(values)
    columns = partial(typed, values, unit, short)
    divisors = np.full(values.shape[1], unit * unit, object)
    if standardize:
        count, cells = len(values[:fitted]), columns(np.arange(len(values)))
        sums = cells[:count].sum(axis=0)
        spreads = count * (cells * cells)[:count].sum(axis=0) - sums * sums
        divisors = np.where(spreads > 0, spreads, count * count * divisors)
        cells = count * cells - sums
        values = cells.astype(float) / np.sqrt(divisors.astype(float))
        columns = partial(cells.take, axis=0)
    dx, dy = divisors[:2]
    # x·y has roots of its own, so no feature mixes it with the squares.
    added = [dx * dy if b else (dx * dy) ** 2 for _, b, _ in FEATURES[features].values()]
    return Exact(
        vectors_of(values, features),
        partial(with_features, columns, features, dx, dy),
        np.array([*divisors, *added, 1], object),
    )


def unit_of(values: Floats) -> tuple[int, bool]:
    """A power of ten that makes every value whole, and whether floats can do that multiplying."""
    largest = float(np.abs(values).max())
    few = values.flat[:8].tolist()  # They rule out most units at little cost.
    for unit in (10**places for places in range(23) if largest * 10.0**places < SHORT):
        scale = float(unit)
        is_likely = all(math.floor(value * scale + 0.5) / scale == value for value in few)
        if is_likely and (np.floor(values * scale + 0.5) / scale == values).all():
            return unit, True
    smallest = float(np.abs(values[values != 0]).min())
    return 10 ** max(0, 16 - Decimal(repr(smallest)).adjusted()), False


def typed(values: Floats, unit: int, short: bool, indices: Indices) -> Whole:
    if short:
        return np.floor(values[indices] * float(unit) + 0.5).astype(np.int64).astype(object)
    return np.asarray(np.frompyfunc(partial(spelled, unit), 1, 1)(values[indices]))


@lru_cache(maxsize=2**18)
def spelled(unit: int, value: float) -> int:
    above, below = Decimal(repr(value)).as_integer_ratio()
    return above * unit // below


def with_features(
    columns: Callable[[Indices], Whole], features: str, dx: int, dy: int, at: Indices
) -> Whole:
    cells = columns(at)
    x, y = cells[:, 0], cells[:, 1]
    added = [
        b * x * y if b else a * dy * x * x + c * dx * y * y
        for a, b, c in FEATURES[features].values()
    ]
    return np.column_stack([cells, *added, np.ones(len(cells), object)])


def products(rows: Callable[[Indices], Whole], factors: Floats, indices: Indices) -> Whole:
    return np.asarray(rows(indices) * np.frompyfunc(int, 1, 1)(factors[indices]))
