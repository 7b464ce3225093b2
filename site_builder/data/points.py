"""Labelled points, what a learner sees of them, and sums that give the same bits everywhere."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from site_builder.errors import UserError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Points(NamedTuple):
    values: Floats  # A row to a point.
    labels: Floats  # −1 violet, +1 pink. With many classes, each one's place in `classes`.
    columns: tuple[str, ...] = ("x", "y")
    classes: tuple[str, ...] = ("violet", "pink")
    label_column: str = "label"
    ones: int | None = None  # Where a column of ones stood among the columns, if one was left out.
    words: Mapping[str, Sequence[str | float]] = {}  # By column, those that stand for 0 and 1.
    target: tuple[float, ...] | None = None  # The weights and bias of a line that labelled them.

    @property
    def many(self) -> bool:
        return len(self.classes) > 2

    @property
    def form(self) -> str:
        """Sentences about the classes have one for each."""
        return "many" if self.many else "two"

    @property
    def class_of(self) -> Indices:
        """Each point's place in `classes`."""
        return np.maximum(self.labels, 0).astype(np.intp)

    @property
    def scored(self) -> Indices:
        """The classes with a score and a set of weights of their own, in the shape of a point's
        scores. Two classes share pink's, which is a number and not a list."""
        return np.arange(len(self.classes)) if self.many else np.array(1)

    @property
    def sets_changed(self) -> int:
        """By one correction: its point's own class's, and its rival's, where those have one."""
        return min(2, self.scored.size)

    def insist_on_two(self, what: str, advice: str = "Name two.") -> None:
        if self.many:
            raise UserError(f"{what} two classes, but {len(self.classes)} are named. {advice}")

    def targets(self, rows: Indices | slice | int = slice(None)) -> Floats:
        """y for each score: +1 if it is that of the point's own class, and else −1."""
        return np.where(np.equal.outer(self.labels[rows], self.scored), 1.0, -1.0)

    def leads(self, scores: NDArray[Any], rows: Indices | slice = slice(None)) -> NDArray[Any]:
        """y·z. With many classes, by how much each point's own class is ahead of all others."""
        labels = self.labels[rows].astype(np.intp)
        if not self.many:
            return np.asarray(scores * labels)
        own = labels[:, None] == np.arange(scores.shape[-1])
        return np.asarray(scores[..., own] - np.where(own, -np.inf, scores).max(axis=-1))

    def signs(self, points: Indices, rivals: ArrayLike) -> Indices:
        """How corrections add these points: by y, or with a row to each of many classes, to their
        own class and from their rival."""
        labels = self.labels[points].astype(np.intp)
        if not self.many:
            return labels
        classes = self.scored[:, None]
        return np.asarray(1 * (classes == labels) - (classes == np.asarray(rivals)))

    def joined(self, other: "Points") -> "Points":
        values, labels = (np.concatenate(pair) for pair in zip(self[:2], other[:2], strict=True))
        return self._replace(values=values, labels=labels)

    def take(self, rows: Indices) -> "Points":
        return self._replace(values=self.values.take(rows, axis=0), labels=self.labels[rows])


def for_each_class(values: Floats) -> Floats:
    """From a row to each class that is `scored`. Of two classes, violet's is minus pink's."""
    return values if len(values) > 1 else np.concatenate([-values, values])


class Scale(NamedTuple):
    """Turns the data's own units into those that the learner sees."""

    centre: Floats
    spread: Floats

    def apply(self, values: Floats) -> Floats:
        return (values - self.centre) / self.spread


def scale_of(values: Floats, standardize: bool) -> Scale:
    if not standardize:
        return Scale(np.zeros(values.shape[1]), np.ones(values.shape[1]))
    # Rounding would give a constant column a tiny spread, and blow it up into noise.
    constant = (values == values[0]).all(axis=0)
    centre = np.where(constant, values[0], total(values.T) / len(values))
    offsets = values - centre
    spread = np.sqrt(total((offsets * offsets).T) / len(values))
    return Scale(centre, np.where(constant, 1.0, spread))


def even_scale(values: Floats, alike: bool) -> Scale:
    """Like standardizing, but no stray lands far out. Columns that are `alike` share one spread."""
    centre, spread = scale_of(values, standardize=True)
    reach = np.abs(values - centre).max(axis=0)
    spread = np.maximum(spread, reach / 3)
    return Scale(centre, np.full_like(spread, reach.max() / 2 or 1) if alike else spread)


def total(terms: Floats) -> Floats:
    """Adds along the last axis from left to right, which `sum` and `dot` do not promise."""
    return np.asarray(terms.cumsum(axis=-1)[..., -1])


def dot(a: Floats, b: Floats) -> Floats:
    return total(a * b)


# Each added feature, as how much it holds of x², x·y and y².
FEATURES: dict[str, dict[str, tuple[int, int, int]]] = {
    "plain": {},
    "product": {"x·y": (0, 1, 0)},
    "radius": {"x²+y²": (1, 0, 1)},
    "quadratic": {"x²": (1, 0, 0), "x·y": (0, 1, 0), "y²": (0, 0, 1)},
}


def vectors_of(values: Floats, features: str) -> Floats:
    x, y = values[:, 0], values[:, 1]
    added = [a * x * x + b * x * y + c * y * y for a, b, c in FEATURES[features].values()]
    return np.column_stack([values, *added, np.ones(len(values))])
