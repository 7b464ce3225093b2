"""Whether a line exists, and with how much room: answered by geometry, never by running.

The best separator is the shortest u with u·example ≥ 1 for every example, and the margin γ is
1/‖u‖. Goldfarb and Idnani's active-set method finds it. It works on u, and not on the nearest
point of the examples' hull, which keeps it accurate when columns differ greatly in scale.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from site_builder.learning.points import Floats, dot, total

# A gap this small beside the numbers themselves is only the rounding of their decimals.
ROUNDING = 2.0**-46


class Solution(NamedTuple):
    separator: Floats | None
    # Where there is none: examples, and their shares in a sum that is zero. That is the proof.
    witness: dict[int, float]


class Geometry(NamedTuple):
    radius: float
    margin: float | None
    bound: float | None
    solution: Solution


def geometry_of(examples: Floats, start: Floats) -> Geometry:
    """Novikoff's R, γ and bound, for a learner whose first w/η is `start`."""
    radius_squared = float(dot(examples, examples).max())
    solution = separate(examples)
    if solution.separator is None:
        return Geometry(math.sqrt(radius_squared), None, None, solution)
    length_squared = float(dot(solution.separator, solution.separator))
    length = math.sqrt(length_squared)
    bound = radius_squared * length_squared + 2 * math.sqrt(dot(start, start)) * length
    return Geometry(math.sqrt(radius_squared), 1 / length, trim(bound), solution)


def trim(value: float) -> float:
    """Rounds away the last 13 bits, so that a bound of 51 is not 50.99999999999999."""
    wide = value * 8193
    return wide - (wide - value)


def separate(examples: Floats) -> Solution:
    # Whether a line exists does not depend on units, so ask with every column between −1 and 1.
    labels = examples[:, -1:]
    low, high = (examples * labels).min(axis=0), (examples * labels).max(axis=0)
    centre, spread = (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)
    centre[-1] = 0
    blur = 1 + np.where(high > low, np.abs(centre) / spread / 64, 0)  # The input's own rounding.
    level = solve((examples - labels * centre) / spread, blur)
    if level.separator is None:
        return level
    some = level.separator / spread
    some[-1] -= dot(some, centre)
    # Should rounding spoil the search for the best line, `some` line still gives a true bound.
    found = [solve(examples, np.maximum(-low, high)).separator, some]
    lowest = [(u, float(dot(examples, u).min())) for u in found if u is not None]
    fitted = [u / least for u, least in lowest if least > 0]
    return Solution(min(fitted, key=lambda u: float(dot(u, u)), default=some), {})


def solve(examples: Floats, sizes: Floats) -> Solution:
    def worst(separator: Floats) -> tuple[int, Floats]:
        index = int(dot(examples, separator).argmin())
        return index, examples[index]

    return shortest(worst, sizes)


def shortest(worst: Callable[[Floats], tuple[int, Floats]], sizes: Floats) -> Solution:
    """The shortest u with u·example ≥ 1 throughout, given a way to find the lowest example.

    `sizes` says how large each column's numbers are, and so how much of them is noise.
    """
    separator = np.zeros(len(sizes))
    active: dict[int, Floats] = {}
    shares: dict[int, float] = {}
    tried: set[tuple[int, ...]] = set()
    while True:
        index, example = worst(separator)
        slack = ROUNDING * dot(np.abs(separator), np.abs(example))
        attempt = (index, *active)
        # Meeting the same state again can only be rounding's doing.
        if 1 - dot(separator, example) <= slack or index in active or attempt in tried:
            return Solution(separator, {})
        tried.add(attempt)
        share = 0.0
        while True:
            rest, parts = decompose(example, list(active.values()))
            noise = ROUNDING * sizes * (1 + np.abs(parts).max(initial=0))
            full = math.inf
            if len(active) < len(sizes) and (np.abs(rest) > noise).any():
                full = float((1 - dot(separator, example)) / dot(rest, rest))
            blocks = {key: shares[key] / p for key, p in zip(active, parts, strict=True) if p > 0}
            step = min([full, *blocks.values()])
            if step == math.inf:
                return Solution(None, {index: 1.0} | dict(zip(active, -parts, strict=True)))
            if full < math.inf:
                separator = separator + step * rest
            shares = {key: shares[key] - step * p for key, p in zip(active, parts, strict=True)}
            share += step
            if step == full:
                active[index], shares[index] = example, share
                break
            blocker = min(blocks, key=blocks.__getitem__)
            del active[blocker], shares[blocker]


def decompose(vector: Floats, others: list[Floats]) -> tuple[Floats, Floats]:
    """Writes `vector` as a rest, square to `others`, plus parts of each of them."""
    count = len(others)
    # Gram–Schmidt, with columns on the right that record what each row is made of.
    rows = np.hstack([np.array([*others, vector]), np.eye(count + 1)])
    size = len(vector)
    for done in range(1, count + 1):
        basis = rows[:done, :size]
        for _ in range(3):  # Each sweep removes what rounding left from the one before.
            along = dot(basis, rows[done, :size]) / dot(basis, basis)
            rows[done] = rows[done] - total(rows[:done].T * along)
    parts = -rows[count, size:-1]
    return rows[count, :size], np.where(np.abs(parts) > ROUNDING, parts, 0.0)
