"""The perceptron's weights and scores as they come out on paper, where 0.1 + 0.2 − 0.3 is zero.

The weights are the start plus η times a sum of points, so whole numbers can hold them: see
`geometry/exact.py`. Everything here takes that sum, as `sums`. A mean of weights comes with the
number of `looks` to divide it by. Floats propose, and whole numbers decide any close call.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder import limits
from site_builder.data.points import Floats, Indices, Points
from site_builder.geometry.exact import Exact, Whole
from site_builder.learners.history import History, Weights

Integers = Sequence[int] | Indices
CELLS_AT_ONCE = 2**19
FEW_CELLS = 30_000
FEW_CORRECTIONS = 2000  # So few are quicker to add up again in floats than to spell out.
WHOLE_FLOATS = 2**53  # Below this, floats add and multiply whole numbers exactly.
HALF = 2**26  # So they sum each half of one, up to this many times.
FINE = 128  # Bits to spare wherever a square root is not whole.


class Arithmetic:
    """Turns sums into weights and scores."""

    def __init__(self, data: Points, inputs: Exact, start: Floats, eta: float) -> None:
        """`inputs` is what the learner sees of the points."""
        self.data, self.inputs, self.eta = data, inputs, eta
        self.first = start / eta
        typed = {value: Fraction(repr(value)) for value in {eta, *start.ravel().tolist()}}
        # η and the start, as whole numbers of one unit.
        self.unit = math.lcm(*(value.denominator for value in typed.values()))
        self.step = int(typed[eta] * self.unit)
        whole = {value: int(fraction * self.unit) for value, fraction in typed.items()}
        self.start: Whole = np.asarray(np.frompyfunc(whole.get, 1, 1)(start))
        self.known = np.zeros(len(inputs.floats), bool)
        self.rows_at_once = max(1, CELLS_AT_ONCE // len(inputs.divisors))

    @cached_property
    def short(self) -> bool:
        """Whether floats can hold the points' whole numbers. If not, they are slow to work with."""
        roots = [math.isqrt(divisor) + 1 for divisor in self.inputs.divisors]
        return all(s < WHOLE_FLOATS / 2 / r for s, r in zip(self.inputs.sizes, roots, strict=True))

    @cached_property
    def table(self) -> NDArray[Any]:
        return np.empty(self.inputs.floats.shape, float if self.short else object)

    def looked_up(self, points: Indices) -> NDArray[Any]:
        """Some points' whole numbers, each worked out once. Floats hold them if they can."""
        if len(new := points[~self.known[points]]):
            new = np.unique(new)
            self.table[new], self.known[new] = self.inputs.rows(new), True
        return np.asarray(self.table[points])

    def rows(self, points: Indices) -> Whole:
        return whole_numbers(self.looked_up(points))

    def sum_of(self, points: Indices, times: NDArray[np.int64]) -> Whole:
        """Each point so many times. `times` may have a row to a class."""
        rows = self.looked_up(points)
        if len(points) == 1 or not self.short or np.abs(times).sum() >= HALF:
            return np.asarray(times.astype(object) @ whole_numbers(rows))
        high, factors = np.floor(rows / HALF), times.astype(float)
        return np.asarray(
            whole_numbers(factors @ high) * HALF + whole_numbers(factors @ (rows - high * HALF))
        )

    @cached_property
    def roots(self) -> tuple[Whole, int]:
        """Each divisor's square root, and how many of those units make 1."""
        divisors = self.inputs.divisors
        fine = 1 if all(math.isqrt(divisor) ** 2 == divisor for divisor in divisors) else 2**FINE
        return np.array([math.isqrt(divisor * fine**2) for divisor in divisors], object), fine

    def weights(self, sums: Whole, looks: int = 1, over_eta: bool = False) -> Floats:
        """The nearest floats, with the bias last."""
        roots, fine = self.roots
        above = self.start * (roots * looks) + sums * (self.step * fine)
        return np.asarray(above / (roots * ((self.step if over_eta else self.unit) * looks)), float)

    def seen(self, point: int) -> Floats:
        """The nearest floats to a point's vector."""
        roots, fine = self.roots
        return np.asarray(self.rows(np.array([point]))[0] * fine / roots, float)

    @cached_property
    def fine(self) -> int:
        """Only a start on standardized points can give a score that is no fraction."""
        return max(self.inputs.divisors) << FINE if self.start.any() and self.roots[1] > 1 else 1

    @cached_property
    def one(self) -> int:
        """What `scores` gives for a score of 1."""
        return math.lcm(*self.inputs.divisors) * self.unit * self.fine

    @cached_property
    def shares(self) -> tuple[Whole, Whole]:
        """What a whole number of a point scores: with one of the sums, and with the start."""
        divisors, whole = self.inputs.divisors, self.one // self.unit
        sizes = np.frompyfunc(math.isqrt, 1, 1)((self.start * whole * self.fine) ** 2 // divisors)
        return whole // divisors * self.step, np.sign(self.start) * sizes

    def scores(self, sums: Whole, points: Indices, looks: int = 1) -> Whole:
        """w·x + b, times `one` and the looks. With many classes, a column to each."""
        rows, (of_sums, of_start) = self.rows(points), self.shares
        scores = rows @ (sums * of_sums).T
        if self.first.any():
            scores += (rows @ of_start.T * looks + self.fine // 2) // self.fine
        return np.asarray(scores)


def whole_numbers(values: NDArray[Any]) -> Whole:
    return values if values.dtype == object else values.astype(np.int64).astype(object)


class Corrections:
    """The exact sum of a run's first so many corrections.

    It keeps one sum, and moves it on or back when asked, so a long run costs it no memory.
    The records may still be growing. With `times`, each correction counts that many times.
    """

    def __init__(
        self,
        arithmetic: Arithmetic,
        corrected: Integers,
        rivals: Integers,
        times: Indices | None = None,
    ) -> None:
        self.arithmetic, self.times = arithmetic, times
        self.corrected, self.rivals = corrected, rivals
        self.count, self.sums = 0, np.zeros(arithmetic.first.shape, object)

    def signs(self, first: int, end: int) -> tuple[Indices, NDArray[np.int64]]:
        """These corrections' points, and how each is added. Many classes have a row each."""
        points = np.asarray(self.corrected[first:end], np.intp)
        signs = self.arithmetic.data.signs(points, self.rivals[first:end])
        return points, signs if self.times is None else signs * self.times[first:end]

    def after(self, corrections: int) -> Whole:
        if corrections < self.count - corrections:
            self.count, self.sums = 0, self.sums * 0
        low, high = sorted((self.count, corrections))
        for first in range(low, high, self.arithmetic.rows_at_once):
            part = self.arithmetic.sum_of(
                *self.signs(first, min(high, first + self.arithmetic.rows_at_once))
            )
            self.sums = self.sums + part if corrections == high else self.sums - part
        self.count = corrections
        return self.sums

    def after_each(self, first: int, end: int) -> Whole:
        """The sums after corrections first + 1 up to `end`."""
        points, signs = self.signs(first, end)
        steps = spread(signs.astype(object), self.arithmetic.rows(points))
        return np.asarray(self.after(first) + steps.cumsum(axis=0))


def spread(signs: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """What each correction adds to the weights."""
    return np.asarray(np.moveaxis(signs[..., None] * rows, -2, 0))


# The label that a score of zero guesses.
GUESSES = {"wrong": None, "violet": -1, "pink": 1}


class MistakeTest:
    """A point is a mistake unless it leads by more than the `band`: 1 for the margin rule."""

    def __init__(self, arithmetic: Arithmetic, ties: str = "wrong", band: int = 0) -> None:
        data = self.data = arithmetic.data
        self.arithmetic, self.guess, self.band = arithmetic, GUESSES[ties], band
        self.vectors, self.needed = arithmetic.inputs.floats, band / arithmetic.eta
        longer = math.sqrt(data.sets_changed)  # An example holds its point once for each.
        self.radius = float(lengths_of(self.vectors).max()) * longer
        self.head_start = float(np.linalg.norm(arithmetic.first))
        # Two classes' bias only counts corrections, which floats do exactly. Leaving it out keeps
        # the doubt in proportion to points that are far smaller than 1.
        counts = not data.many and not arithmetic.first[-1]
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

    def wrong(
        self, vector: Floats, corrections: int, sums: Callable[[], Whole], looks: int = 1
    ) -> NDArray[np.bool_]:
        """For every point. `vector` is the weights in floats, and `sums` gives them exactly."""
        leads = self.data.leads(self.vectors @ vector.T) - self.needed
        wrong: NDArray[np.bool_] = leads <= 0
        close = np.flatnonzero(np.abs(leads) <= self.rounding(self.lengths, corrections))
        for first in range(0, len(close), self.arithmetic.rows_at_once):
            points = close[first : first + self.arithmetic.rows_at_once]
            wrong[points] = self.is_mistake(self.close_leads(points, sums, looks), points)
        return wrong

    def sign(self, point: int, lead: float, corrections: int, sums: Callable[[], Whole]) -> float:
        """Of one point's true lead over the band, which floats put within the doubt."""
        if self.only_ties():
            lead = 0
        elif abs(lead) <= self.rounding(self.lengths[point], corrections):
            [lead] = self.close_leads(np.array([point]), sums)
        # A tie is a lead if it is a guess of the point's own class.
        return int(lead > 0) - int(lead < 0) or int(self.data.labels[point] == self.guess)

    def only_ties(self, looks: int = 1) -> bool:
        """Whether scores come in steps so coarse that any within the doubt is a tie."""
        return not self.doubt or self.arithmetic.one * looks < 0.5 / (
            self.doubt * self.arithmetic.eta
        )

    def close_leads(
        self, points: Indices, sums: Callable[[], Whole], looks: int = 1
    ) -> NDArray[Any]:
        """The true leads of some close calls, or numbers of the same sign."""
        if self.only_ties(looks) or not (self.band or self.head_start or sums().any()):
            return np.zeros(len(points))
        return self.exact_leads(points, sums(), looks)

    def exact_leads(self, points: Indices, sums: Whole, looks: int) -> Whole:
        """Over the band."""
        leads = self.data.leads(self.arithmetic.scores(sums, points, looks), points)
        return np.asarray(leads - self.band * self.arithmetic.one * looks)

    def is_mistake(self, leads: NDArray[Any], points: Indices) -> NDArray[np.bool_]:
        return np.asarray((leads < 0) | (leads == 0) & (self.data.labels[points] != self.guess))


def lengths_of(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


class ExactHistory(History):
    """States that are made of a run's sums. They are quickest to ask for in order."""

    def __init__(self, test: MistakeTest, sums: Corrections) -> None:
        super().__init__((), test.data, test.vectors)
        self.test, self.sums, self.arithmetic = test, sums, test.arithmetic
        self.eta, self.counts = test.arithmetic.eta, range(len(sums.corrected) + 1)

    def exactly(self, corrections: int) -> tuple[Whole, int]:
        """The sums and the looks that make up a state."""
        return self.sums.after(corrections), 1

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, corrections: int) -> Weights:
        return self.state_of(*self.exactly(self.counts[corrections]))

    def state_of(self, sums: Whole, looks: int) -> Weights:
        weights = self.arithmetic.weights(sums, looks)
        vector = weights if self.eta == 1 else self.arithmetic.weights(sums, looks, over_eta=True)
        return Weights(vector, self.eta, weights)

    def right(self, corrections: int) -> NDArray[np.bool_]:
        sums, looks = self.exactly(corrections := self.counts[corrections])
        return ~self.test.wrong(self.state_of(sums, looks).vector, corrections, lambda: sums, looks)

    def right_about(self, corrections: int, point: int) -> bool:
        sums, looks = self.exactly(self.counts[corrections])
        leads = self.test.exact_leads(np.array([point]), sums, looks)
        return not self.test.is_mistake(leads, np.array([point]))[0]

    def score(self, corrections: int, point: int) -> Any:
        sums, looks = self.exactly(self.counts[corrections])
        scores = self.arithmetic.scores(sums, np.array([point]), looks)
        return (scores / (self.arithmetic.one * looks)).tolist()[0]


class ExactWalk(ExactHistory):
    """The states that the rule went through, which floats can add up again just as it did."""

    reached: tuple[int, Floats] | None = None

    @cached_property
    def vectors(self) -> Floats:
        return self.in_floats(self.arithmetic.first, 0, len(self) - 1)

    def in_floats(self, vector: Floats, first: int, last: int) -> Floats:
        """The vectors from one state to another."""
        points, signs = self.sums.signs(first, last)
        steps = spread(signs, self.inputs[points])
        return np.asarray(np.concatenate([[vector], steps]).cumsum(axis=0))

    def roughly(self, corrections: int) -> Floats:
        """One such vector. Long decimals need not be spelled out for it."""
        onwards = self.reached and self.reached[0] <= corrections
        done, vector = self.reached if self.reached and onwards else (0, self.arithmetic.first)
        batch = max(1, CELLS_AT_ONCE // vector.size)
        for first in range(done, corrections, batch):
            vector = self.in_floats(vector, first, min(corrections, first + batch))[-1]
        self.reached = corrections, vector
        return vector

    def rounded(self, corrections: int) -> Weights:
        """Spelling out a great many long decimals would take longer than the run. A few digits
        can come from the learner's floats, unless one of them may stand for zero."""
        if not self.arithmetic.short and self.inputs.size > FEW_CELLS:
            vector = self.roughly(corrections)
            if np.abs(vector[..., :-1]).min() > self.test.rounding(1, corrections):
                return Weights(vector, self.eta)
        return self[corrections]

    def right(self, corrections: int) -> NDArray[np.bool_]:
        corrections = self.counts[corrections]
        is_far = corrections > FEW_CORRECTIONS and self.arithmetic.short
        vector = self[corrections].vector if is_far else self.roughly(corrections)
        return ~self.test.wrong(vector, corrections, partial(self.sums.after, corrections))
