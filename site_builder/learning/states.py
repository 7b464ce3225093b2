"""What a learner believes at one moment, and all the moments of a run."""

from collections.abc import Iterator
from typing import NamedTuple

from site_builder.learning.points import Floats, dot


class State(NamedTuple):
    vector: (
        Floats  # (w, b)/η: the learner never multiplies by η, so rounding cannot make it matter.
    )
    eta: float = 1

    @property
    def weights(self) -> list[float]:
        return [*map(float, self.vector[:-1] * self.eta)]

    @property
    def bias(self) -> float:
        return float(self.vector[-1] * self.eta)

    def scores(self, vectors: Floats) -> Floats:
        """w·x + b for each row of (features, 1). For examples, that times the label."""
        return dot(vectors, self.vector) * self.eta

    def towards(self, other: "State", part: float) -> "State":
        return self._replace(vector=self.vector + part * (other.vector - self.vector))


class States:
    """The state after 0, 1, 2, … corrections."""

    def __init__(self, vectors: Floats, eta: float) -> None:
        self.vectors, self.eta = vectors, eta

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, corrections: int) -> State:
        return State(self.vectors[corrections], self.eta)

    def __iter__(self) -> Iterator[State]:
        return (State(vector, self.eta) for vector in self.vectors)
