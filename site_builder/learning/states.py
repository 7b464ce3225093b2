"""What a learner believes at one moment, and all the moments of a run."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.learning.exact import Whole
from site_builder.learning.judge import Judge
from site_builder.learning.points import Floats, dot
from site_builder.learning.tally import Tally, spread


class State(NamedTuple):
    vector: Floats  # (w, b)/η. With many classes, a row to each.
    eta: float = 1
    by_hand: Floats | None = None  # (w, b) itself, where it is known without a second rounding.

    @property
    def both(self) -> Floats:
        """(w, b)."""
        return self.vector * self.eta if self.by_hand is None else self.by_hand

    @property
    def weights(self) -> Any:
        """A list. With many classes, a list to a class."""
        return self.both[..., :-1].astype(float).tolist()

    @property
    def bias(self) -> Any:
        """A number. With many classes, a list."""
        return self.both[..., -1].astype(float).tolist()

    def scores(self, vectors: Floats) -> Floats:
        """w·x + b for each row of (features, 1). With many classes, a column to each."""
        return dot(vectors, self.both) if self.vector.ndim == 1 else vectors @ self.both.T

    def towards(self, other: "State", part: float) -> "State":
        return State(self.vector + part * (other.vector - self.vector), self.eta)


class States:
    """A state for each of 0, 1, 2, … corrections. They are quickest to ask for in order."""

    def __init__(self, judge: Judge, tally: Tally) -> None:
        self.judge, self.tally, self.paper, self.eta = judge, tally, judge.paper, judge.paper.eta

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        """The sums and the looks that `Paper` takes."""
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.tally.corrected) + 1

    def __getitem__(self, corrections: int) -> State:
        return self.state_of(*self.exactly(range(len(self))[corrections]))

    def state_of(self, sums: Whole, looks: int) -> State:
        weights = self.paper.weights(sums, looks)
        return State(weights / self.eta, self.eta, weights)

    def __iter__(self) -> Iterator[State]:
        return (self[corrections] for corrections in range(len(self)))

    @cached_property
    def vectors(self) -> Floats:
        """Every state's vector at once."""
        return np.array([state.vector for state in self])

    def right(self, corrections: int) -> NDArray[np.bool_]:
        """Whether that state gets each point right."""
        sums, looks = self.exactly(range(len(self))[corrections])
        return ~self.judge.wrong(self.state_of(sums, looks).vector, lambda: sums, looks)

    def right_about(self, corrections: int, point: int) -> bool:
        sums, looks = self.exactly(range(len(self))[corrections])
        leads = self.judge.exact_leads(np.array([point]), sums, looks)
        return not self.judge.is_mistake(leads, np.array([point]))[0]

    def score(self, corrections: int, point: int) -> Any:
        """That state's w·x + b for a point. With many classes, a list."""
        sums, looks = self.exactly(range(len(self))[corrections])
        scores = self.paper.scores(sums, np.array([point]), looks) / (self.paper.one * looks)
        return scores[0].tolist() if self.judge.data.many else scores[0]


class Walked(States):
    """The states that the rule went through."""

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return self.tally.after(corrections), 1

    @cached_property
    def vectors(self) -> Floats:
        return self.roughly(0, len(self))

    def roughly(self, first: int, end: int) -> Floats:
        """The vectors of some states, added up in floats."""
        points, signs = self.tally.signs(first, end - 1)
        steps = spread(signs, self.judge.vectors[points])
        return np.asarray(np.concatenate([[self[first].vector], steps]).cumsum(axis=0))
