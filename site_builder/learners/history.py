"""What a learner believes at one moment, and all the moments of a run."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Floats, dot
from site_builder.geometry.exact import Whole
from site_builder.learners.exact_weights import CELLS_AT_ONCE, Judge, Tally, spread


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
        vector = weights if self.eta == 1 else self.paper.weights(sums, looks, over_eta=True)
        return State(vector, self.eta, weights)

    def __iter__(self) -> Iterator[State]:
        return (self[corrections] for corrections in range(len(self)))

    @cached_property
    def vectors(self) -> Floats:
        """Every state's vector at once."""
        return np.array([state.vector for state in self])

    def right(self, corrections: int) -> NDArray[np.bool_]:
        """Whether that state gets each point right."""
        sums, looks = self.exactly(corrections := range(len(self))[corrections])
        return ~self.judge.wrong(
            self.state_of(sums, looks).vector, corrections, lambda: sums, looks
        )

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

    reached: tuple[int, Floats] | None = None

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        return self.tally.after(corrections), 1

    @cached_property
    def vectors(self) -> Floats:
        return self.in_floats(self.paper.first, 0, len(self) - 1)

    def in_floats(self, vector: Floats, first: int, last: int) -> Floats:
        """The vectors from one state to another, added up just as the learner did."""
        points, signs = self.tally.signs(first, last)
        steps = spread(signs, self.judge.vectors[points])
        return np.asarray(np.concatenate([[vector], steps]).cumsum(axis=0))

    def roughly(self, corrections: int) -> Floats:
        """One such vector. Long decimals need not be spelled out for it."""
        onwards = self.reached and self.reached[0] <= corrections
        done, vector = self.reached if self.reached and onwards else (0, self.paper.first)
        batch = max(1, CELLS_AT_ONCE // vector.size)
        for first in range(done, corrections, batch):
            vector = self.in_floats(vector, first, min(corrections, first + batch))[-1]
        self.reached = corrections, vector
        return vector

    def right(self, corrections: int) -> NDArray[np.bool_]:
        if self.paper.short:
            return super().right(corrections)
        corrections = range(len(self))[corrections]
        return ~self.judge.wrong(
            self.roughly(corrections), corrections, partial(self.tally.after, corrections)
        )
