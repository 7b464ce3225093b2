"""The best separator in floating point, for tables too wide to search in whole numbers.

It is the shortest u with u·example ≥ 1 throughout, which Goldfarb and Idnani's method finds. It
works with square axes and not with inner products, so columns may differ greatly in scale.
"""

from typing import NamedTuple

import numpy as np

from site_builder.learning.exact import Exact
from site_builder.learning.points import Floats

ROUNDING = 2.0**-46
CLOSE_ENOUGH = 1e-9
BATCH = 128  # Scoring every example is the slow part, so the lowest few are dealt with together.
STEPS_TO_A_COLUMN = 50  # Ten times what has been seen. Only rounding could make it go round.


class Guess(NamedTuple):
    separator: Floats | None
    # The examples that it rests on, and their shares in a sum that is the separator, or else zero.
    shares: dict[int, float]


def search(exact: Exact) -> Guess:
    examples, sizes = exact.floats, exact.sizes
    tight = Tight(examples, sizes)
    steps = STEPS_TO_A_COLUMN * len(sizes)
    while steps > 0:
        tight.polish()
        scores = examples @ tight.separator
        scores[tight.members] = np.inf
        enough = 1 - CLOSE_ENOUGH - ROUNDING / 16 * (sizes @ np.abs(tight.separator))
        if scores.min() >= enough:
            break
        lowest = np.argsort(scores, kind="stable")[:BATCH]
        batch, scores = examples[lowest], scores[lowest]
        # Mending those that are nearly right can wait until the others have been looked at again.
        enough -= (enough - scores[0]) / 4
        while scores.min() < enough and steps:
            place, steps = int(scores.argmin()), steps - 1
            if witness := tight.reach(int(lowest[place])):
                return Guess(None, witness)
            scores = np.where(scores == np.inf, np.inf, batch @ tight.separator)
            scores[place] = np.inf
    return Guess(tight.separator, dict(zip(tight.members, tight.shares.tolist(), strict=True)))


class Tight:
    """The shortest u that gives a few examples a score of exactly 1."""

    def __init__(self, examples: Floats, sizes: Floats) -> None:
        self.examples, self.sizes = examples, sizes
        most = min(examples.shape)
        self.members: list[int] = []
        self.shares = np.zeros(0)
        self.separator = np.zeros(len(sizes))
        self.axes = np.zeros((most, len(sizes)))  # Square to each other, and spanning the members.
        self.recipes = np.zeros((most, most))  # Each axis, as a sum of members.

    def reach(self, index: int) -> dict[int, float]:
        """Raises one more example's score to 1, or returns the examples that rule it out."""
        example, share = self.examples[index], 0.0
        while True:
            rest, parts = self.split(example)
            noise = ROUNDING * self.sizes * (1 + np.abs(parts).max(initial=0))
            free = len(parts) < len(self.axes) and (np.abs(rest) > noise).any()
            full = (1 - self.separator @ example) / (rest @ rest) if free else np.inf
            blocks = np.full(len(parts), np.inf)
            np.divide(self.shares, parts, out=blocks, where=parts > 0)
            step = blocks.min(initial=full)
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

    def polish(self) -> None:
        count = len(self.members)
        missing = 1 - self.examples[self.members] @ self.separator
        self.separator = self.separator + self.recipes[:count, :count] @ missing @ self.axes[:count]
