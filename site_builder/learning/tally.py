"""The exact sum of a run's first so many corrections."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.learning.exact import Whole
from site_builder.learning.paper import Paper
from site_builder.learning.points import Indices, Points

Record = Sequence[int] | Indices


class Tally:
    """Keeps one sum, and moves it on or back when asked, so a long run costs it no memory.

    The records may still be growing. With `times`, each correction counts that many times.
    """

    def __init__(
        self,
        paper: Paper,
        data: Points,
        corrected: Record,
        rivals: Record,
        times: Indices | None = None,
    ) -> None:
        self.paper, self.data = paper, data
        self.corrected, self.rivals, self.times = corrected, rivals, times
        self.count, self.sums = 0, np.zeros(paper.first.shape, object)

    def signs(self, first: int, end: int) -> tuple[Indices, NDArray[np.int64]]:
        """These corrections' points, and how each is added. Many classes have a row each."""
        points = np.asarray(self.corrected[first:end], np.intp)
        signs: NDArray[Any] = self.data.labels[points].astype(np.int64)
        if self.data.many:
            classes = np.arange(len(self.data.classes))[:, None]
            signs = 1 * (classes == signs) - (classes == np.asarray(self.rivals[first:end]))
        return points, signs if self.times is None else signs * self.times[first:end]

    def after(self, corrections: int) -> Whole:
        if corrections < self.count - corrections:
            self.count, self.sums = 0, self.sums * 0
        low, high = sorted((self.count, corrections))
        for first in range(low, high, self.paper.rows_at_once):
            part = self.paper.sum_of(*self.signs(first, min(high, first + self.paper.rows_at_once)))
            self.sums = self.sums + part if corrections == high else self.sums - part
        self.count = corrections
        return self.sums

    def after_each(self, first: int, end: int) -> Whole:
        """The sums after corrections first + 1 up to `end`."""
        points, signs = self.signs(first, end)
        steps = spread(signs.astype(object), self.paper.rows(points))
        return np.asarray(self.after(first) + steps.cumsum(axis=0))


def spread(signs: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """What each correction adds to the weights."""
    return np.asarray(signs.T[..., None] * (rows[:, None] if signs.ndim > 1 else rows))
