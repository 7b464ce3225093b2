"""Whether a line exists, and with how much room: answered by geometry, never by running.

The best separator is the shortest u with u·example ≥ 1 for every example, and the margin γ is
1/‖u‖. Any vectors will do as examples: nothing here knows of labels or of a bias.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats, dot
from site_builder.geometry.exact import Examples
from site_builder.geometry.nearest import nearest
from site_builder.geometry.search import search

# In coordinates. Up to the first, the page takes the very same steps. Past the second, whole
# numbers grow too long: the work rises with the fifth power.
MOST_IN_PAGE = 6
MOST_EXACT = 33
ENDLESS = 1e300  # Stands for any bound beyond it, which a float may not hold.


class Solution(NamedTuple):
    separator: Floats | None
    # Where there is none: examples, and their shares in a sum that is zero. That is the proof.
    witness: dict[int, float]

    @property
    def separable(self) -> bool | None:
        """Unknown, for a table so large and so mixed that the search gave up."""
        return True if self.separator is not None else False if self.witness else None


class Geometry(NamedTuple):
    radius: float
    margin: float | None
    bound: float | None
    solution: Solution


def geometry_of(examples: Examples, start: Floats) -> Geometry:
    """Novikoff's R, γ and bound, for a learner whose first w/η is `start`."""
    solution, margin = separate(examples)
    squared, start = examples.longest_squared, start.ravel()
    if solution.separator is None:
        return Geometry(math.sqrt(squared), None, None, solution)
    bound = (squared / margin + 2 * math.sqrt(dot(start, start))) / margin
    return Geometry(math.sqrt(squared), margin, trim(min(bound, ENDLESS)), solution)


def trim(value: float) -> float:
    """Rounds away the last 13 bits, so that a bound of 51 is not 50.99999999999999."""
    wide = value * 8193
    return wide - (wide - value)


def separate(examples: Examples) -> tuple[Solution, float]:
    """With γ, which is zero if there is no separator."""
    width = len(examples.divisors)
    guess = search(examples) if width > MOST_IN_PAGE else None
    separator, shares = guess or (None, {})
    if width <= MOST_EXACT:
        direction, margin, shares = nearest(examples, list(shares) or [0])
        if direction is not None:
            return Solution(direction / margin, {}), margin
    elif separator is not None and (least := lowest_score(examples, separator)) > 0:
        return Solution(separator / least, {}), least / math.sqrt(separator @ separator)
    return Solution(None, shares), 0


def lowest_score(examples: Examples, separator: Floats) -> float:
    """Right to seven digits, and so in its sign, however much the terms cancel."""
    scores, doubt = examples.scores(separator), examples.doubt(separator)
    if doubt < 1e-7 * scores.min():
        return float(scores.min())
    # Any weights that work are a proof, so these need only be near the separator.
    roots = [Fraction(math.isqrt(divisor << 256), 2**128) for divisor in examples.divisors]
    unit = int(max(roots)) << 512
    weights = [int(Fraction(u) * unit / root) for u, root in zip(separator, roots, strict=True)]
    low = np.flatnonzero(scores <= scores.min() + 2 * doubt)
    return float((examples.rows(low) @ np.array(weights, object)).min() / unit)
