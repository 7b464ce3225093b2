"""Decides which points are mistakes. Floats say so, unless it is too close for them to tell."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder import limits
from site_builder.learning.exact import Whole
from site_builder.learning.paper import Paper
from site_builder.learning.points import Floats, Indices, Points

# The label that a score of zero guesses.
GUESSES = {"wrong": None, "violet": -1, "pink": 1}


class Judge:
    """A point is a mistake unless it leads by more than the `band`: 1 for the margin rule."""

    def __init__(self, paper: Paper, data: Points, ties: str = "wrong", band: int = 0) -> None:
        self.paper, self.data, self.guess, self.band = paper, data, GUESSES[ties], band
        self.vectors, self.needed = paper.inputs.floats, band / paper.eta
        longer = math.sqrt(2) if data.many else 1  # Kesler's examples hold a point twice.
        self.radius = float(lengths_of(self.vectors).max()) * longer
        self.head_start = float(np.linalg.norm(paper.first))
        # Two classes' bias only counts corrections, which floats do exactly. Leaving it out keeps
        # the doubt in proportion to points that are far smaller than 1.
        counts = not data.many and not paper.first[-1]
        self.lengths = lengths_of(self.vectors[:, :-1] if counts else self.vectors) * longer
        self.reach = float(self.lengths.max())
        # No lead, reckoned with w/η, is out by more than this in any run.
        self.doubt: float = self.rounding(self.reach, limits.CORRECTIONS + limits.POINTS)

    def rounding(self, length: Any, corrections: int) -> Any:
        """The most by which floats can miss the lead of a point of this length, or of several.

        Every addition rounds by a share of the weights' length, which Novikoff's proof bounds.
        The extra roundings stand for those in the points themselves, and in the dot product.
        """
        growth = math.sqrt(corrections * (self.radius**2 + 2 * self.needed))
        weights = self.head_start + min(growth, corrections * self.reach)
        roundings = corrections + 16 * math.sqrt(corrections) + 32 + self.vectors.shape[1]
        return 2.0**-52 * (roundings * weights * length + 32 * self.needed)

    def leads(self, scores: NDArray[Any], points: Indices | slice = slice(None)) -> NDArray[Any]:
        """y·z. With many classes, by how much each point's own class is ahead of all others."""
        labels = self.data.labels[points].astype(np.intp)
        if not self.data.many:
            return np.asarray(scores * labels)
        own = labels[:, None] == np.arange(scores.shape[-1])
        return np.asarray(scores[..., own] - np.where(own, -np.inf, scores).max(axis=-1))

    def wrong(
        self, vector: Floats, corrections: int, sums: Callable[[], Whole], looks: int = 1
    ) -> NDArray[np.bool_]:
        """For every point. `vector` is the weights in floats, and `sums` gives them exactly."""
        leads = self.leads(self.vectors @ vector.T) - self.needed
        wrong: NDArray[np.bool_] = leads <= 0
        close = np.flatnonzero(np.abs(leads) <= self.rounding(self.lengths, corrections))
        for first in range(0, len(close), self.paper.rows_at_once):
            points = close[first : first + self.paper.rows_at_once]
            wrong[points] = self.settle(points, sums, looks)
        return wrong

    def is_wrong(
        self, point: int, lead: float, corrections: int, sums: Callable[[], Whole]
    ) -> bool:
        """For one point, whose lead over the band came to no more than the doubt."""
        if self.only_ties():
            return self.guess is None or self.data.labels[point] != self.guess
        if abs(lead) > self.rounding(self.lengths[point], corrections):
            return lead < 0
        return bool(self.settle(np.array([point]), sums)[0])

    def only_ties(self, looks: int = 1) -> bool:
        """Whether scores come in steps so coarse that any within the doubt is a tie."""
        return not self.doubt or self.paper.one * looks < 0.5 / (self.doubt * self.paper.eta)

    def settle(self, points: Indices, sums: Callable[[], Whole], looks: int = 1) -> NDArray[Any]:
        """Which of some close calls are mistakes."""
        if self.only_ties(looks) or not (self.band or self.head_start or sums().any()):
            return self.is_mistake(np.zeros(len(points)), points)
        return self.is_mistake(self.exact_leads(points, sums(), looks), points)

    def exact_leads(self, points: Indices, sums: Whole, looks: int) -> Whole:
        """Over the band."""
        leads = self.leads(self.paper.scores(sums, points, looks), points)
        return np.asarray(leads - self.band * self.paper.one * looks)

    def is_mistake(self, leads: NDArray[Any], points: Indices) -> NDArray[np.bool_]:
        return np.asarray((leads < 0) | (leads == 0) & (self.data.labels[points] != self.guess))


def lengths_of(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))
