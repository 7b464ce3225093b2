"""What a learner believes at one moment, and all the moments of a run. Figures draw these."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Floats, Points, dot


class State(Protocol):
    """Anything that scores points. It may have more to show, as `Weights` have."""

    def scores(self, vectors: Floats) -> Floats:
        """For each row of (features, 1). Positive is pink; many classes have a column each."""


class Weights(NamedTuple):
    """A state whose boundary is a line or, with added features, a conic."""

    vector: Floats  # (w, b)/η. With many classes, a row to each.
    eta: float = 1
    by_hand: Floats | None = None  # (w, b) itself, where it is known without a second rounding.

    @property
    def both(self) -> Floats:
        """(w, b)."""
        return self.vector * self.eta if self.by_hand is None else self.by_hand

    @property
    def sets(self) -> Floats:
        """(w, b), with a row to each of the classes that are `scored`."""
        return np.atleast_2d(self.both)

    @property
    def weights(self) -> Any:
        """A list. With many classes, a list to a class."""
        return self.both[..., :-1].astype(float).tolist()

    @property
    def bias(self) -> Any:
        """A number. With many classes, a list."""
        return self.both[..., -1].astype(float).tolist()

    def scores(self, vectors: Floats) -> Floats:
        return dot(vectors, self.both) if self.vector.ndim == 1 else vectors @ self.both.T

    def towards(self, other: "Weights", part: float) -> "Weights":
        return Weights(self.vector + part * (other.vector - self.vector), self.eta)


class Layers(NamedTuple):
    """A state with a hidden layer of tanh units."""

    hidden: Floats  # A row to a unit: its weights, then its bias.
    output: Floats  # A weight to each unit, then the bias. With many classes, a row to each.

    def units(self, vectors: Floats) -> Floats:
        """What each unit says of each point, and then the point's own 1."""
        return np.concatenate([np.tanh(vectors @ self.hidden.T), vectors[:, -1:]], axis=1)

    def scores(self, vectors: Floats) -> Floats:
        return self.units(vectors) @ self.output.T

    def towards(self, other: "Layers", part: float) -> "Layers":
        return Layers(*(a + part * (b - a) for a, b in zip(self, other, strict=True)))


class Blend(NamedTuple):
    first: State
    second: State
    part: float

    def scores(self, vectors: Floats) -> Floats:
        first = self.first.scores(vectors)
        return first + self.part * (self.second.scores(vectors) - first)


def between(first: State, second: State, part: float) -> State:
    """This share of the way from one state to the next: by weights if it has any, or by scores."""
    towards = getattr(first, "towards", None)
    return towards(second, part) if towards else Blend(first, second, part)


class LazyStates(Sequence[State]):
    """Each is worked out when it is asked for."""

    def __init__(self, corrections: int, state_after: Callable[[int], State]) -> None:
        self.counts, self.state_after = range(corrections + 1), state_after

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, index: Any) -> Any:
        return self.state_after(self.counts[index])


class History:
    """A state for each of 0, 1, 2, … corrections, and how each does on some points."""

    def __init__(self, states: Sequence[State], data: Points, inputs: Floats) -> None:
        """`inputs` is what the states see of the points."""
        self.kept, self.data, self.inputs = states, data, inputs

    def __len__(self) -> int:
        return len(self.kept)

    def __getitem__(self, corrections: int) -> State:
        return self.kept[corrections]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def vectors(self) -> Floats:
        """Where the states are `Weights`: every one's vector at once."""
        return np.array([state.vector for state in self])

    def rounded(self, corrections: int) -> State:
        """Where only a few of its digits are wanted, which may be quicker."""
        return self[corrections]

    def right(self, corrections: int) -> NDArray[np.bool_]:
        """Whether that state gets each point right."""
        return np.asarray(self.data.leads(self[corrections].scores(self.inputs)) > 0)

    def wrong(self, corrections: int) -> int:
        return int(np.count_nonzero(~self.right(corrections)))

    def right_about(self, corrections: int, point: int) -> bool:
        return bool(self.right(corrections)[point])

    def score(self, corrections: int, point: int) -> Any:
        """That state's score for a point. With many classes, a list."""
        return self[corrections].scores(self.inputs[[point]])[0].tolist()
