"""Many classes as two, by Kesler's construction, so that one geometry serves both.

The weights are those of every class, end to end. Each point gives an example for each rival: its
vector in its own class's place, and minus its vector in the rival's.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.learning.exact import Exact, Whole
from site_builder.learning.margin import Geometry, UndecidedError, longest_squared, measured
from site_builder.learning.points import Floats, Indices


def geometry_of_many(
    vectors: Exact, class_of: Indices, classes: int, start: Floats
) -> Geometry | None:
    """`start` has a row to a class. Gives nothing if the search runs out of time."""
    examples = Kesler(vectors, class_of, classes)
    with suppress(UndecidedError):
        return measured(examples, 2 * longest_squared(vectors.floats), start.ravel())
    return None


class Kesler:
    def __init__(self, vectors: Exact, class_of: Indices, classes: int) -> None:
        self.vectors, self.classes = vectors, classes
        self.point, self.rival = np.nonzero(class_of[:, None] != np.arange(classes))
        self.own = class_of[self.point]
        self.divisors = np.tile(vectors.divisors, classes)
        self.sizes = np.tile(vectors.sizes, classes)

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
