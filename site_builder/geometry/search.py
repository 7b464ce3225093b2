"""The best separator in floating point, for tables too wide to search in whole numbers.

It is the shortest u with u·example ≥ 1 throughout, which Goldfarb and Idnani's method finds. It
works with square axes and not with inner products, so columns may differ greatly in scale.
"""

import math
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.geometry.exact import Examples

ROUNDING = 2.0**-46
CLOSE_ENOUGH = 1e-9
BATCH = 128  # Scoring every example is the slow part, so the lowest few are dealt with together.
MOST_WORK = 2 * 10**10  # Numbers visited: about half a minute.
OVERHEAD = 200_000  # What any step costs besides, in the same units.


class Guess(NamedTuple):
    separator: Floats | None
    # The examples that it rests on, and their shares in a sum that is the separator, or else zero.
    shares: dict[int, float]


def search(examples: Examples) -> Guess | None:
    """Gives up after `MOST_WORK`."""
    tight, sizes = Tight(examples), examples.sizes
    while tight.work < MOST_WORK:
        tight.polish(examples.scores(tight.separator))
        scores = examples.scores(tight.separator)
        scores[tight.members] = np.inf
        enough = 1 - CLOSE_ENOUGH - ROUNDING / 16 * (sizes @ np.abs(tight.separator))
        if scores.min() >= enough:
            shares = dict(zip(tight.members, tight.shares.tolist(), strict=True))
            return Guess(tight.separator, shares)
        lowest = np.argsort(scores, kind="stable")[:BATCH]
        batch, scores = examples.rounded(lowest), scores[lowest]
        # Mending those that are nearly right can wait until the others have been looked at again.
        enough -= (enough - scores[0]) / 4
        while scores.min() < enough and tight.work < MOST_WORK:
            place = int(scores.argmin())
            if witness := tight.reach(int(lowest[place]), batch[place]):
                return Guess(None, witness)
            scores = np.where(scores == np.inf, np.inf, batch @ tight.separator)
            scores[place] = np.inf
    return None


class Tight:
    """The shortest u that gives a few examples a score of exactly 1."""

    def __init__(self, examples: Examples) -> None:
        self.examples, width = examples, len(examples.sizes)
        most = min(len(examples), width, math.isqrt(2 * MOST_WORK // width) + 2)
        self.work = 0
        self.members: list[int] = []
        self.shares = np.zeros(0)
        self.separator = np.zeros(width)
        self.axes = np.zeros((most, width))  # Square to each other, and spanning the members.
        self.recipes = np.zeros((most, most))  # Each axis, as a sum of members.

    def reach(self, index: int, example: Floats) -> dict[int, float]:
        """Raises one more example's score to 1, or returns the examples that rule it out."""
        share = 0.0
        while True:
            rest, parts = self.split(example)
            noise = ROUNDING * self.examples.sizes * (1 + np.abs(parts).max(initial=0))
            free = len(parts) < len(self.axes) and (np.abs(rest) > noise).any()
            full = (1 - self.separator @ example) / (rest @ rest) if free else np.inf
            blocks = np.full(len(parts), np.inf)
            np.divide(self.shares, parts, out=blocks, where=parts > 0)
            step = blocks.min(initial=float(full))
            if step == np.inf:
                return {index: 1.0} | dict(zip(self.members, (-parts).tolist(), strict=True))
            self.separator = self.separator + free * step * rest
            self.shares, share = self.shares - step * parts, share + step
            if step == full:
                self.take(index, share, rest, parts)
                return {}
            self.drop(int(blocks.argmin()))

    def split(self, example: Floats) -> tuple[Floats, Floats]:
        """Writes it as a rest, square to the members, plus parts of each of them."""
        count = len(self.members)
        self.work += count * len(example) + OVERHEAD
        axes, along, rest = self.axes[:count], np.zeros(count), example
        for _ in range(4):  # Each sweep removes what rounding left from the one before.
            more, before = axes @ rest, rest @ rest
            along, rest = along + more, rest - more @ axes
            if rest @ rest > before / 100:
                break
        parts = along @ self.recipes[:count, :count]
        return rest, np.where(np.abs(parts) > ROUNDING, parts, 0.0)

    def take(self, index: int, share: float, rest: Floats, parts: Floats) -> None:
        count, length = len(parts), np.sqrt(rest @ rest)
        self.axes[count] = rest / length
        self.recipes[:count, count] = 0
        self.recipes[count, : count + 1] = np.append(-parts, 1) / length
        self.members.append(index)
        self.shares = np.append(self.shares, share)

    def drop(self, place: int) -> None:
        """Reflects the axes so that only the last needs this member, and lets both go."""
        count = len(self.members)
        axes, recipes = self.axes[:count], self.recipes[:count, :count]
        mirror = recipes[:, place] / np.linalg.norm(recipes[:, place])
        mirror[-1] += np.copysign(1, mirror[-1])
        for rows in (axes, recipes):
            rows -= np.outer(mirror / abs(mirror[-1]), mirror @ rows)
        recipes[:, place], self.shares[place] = recipes[:, -1], self.shares[-1]
        self.members[place] = self.members[-1]
        self.members, self.shares = self.members[:-1], self.shares[:-1]

    def polish(self, scores: Floats) -> None:
        """Undoes the drift of the members' scores."""
        count, missing = len(self.members), 1 - scores[self.members]
        self.separator = self.separator + self.recipes[:count, :count] @ missing @ self.axes[:count]
