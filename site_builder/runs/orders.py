"""The orders in which a learner meets the points."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from site_builder.data.points import Indices
from site_builder.data.randomness import SHUFFLES, shuffles, uniform
from site_builder.learners.perceptron import Learner
from site_builder.options import RunOptions

# These go straight to a point that is wrong. Their pass is a correction to a point, at most.
SEEKING = ("restart", "mistakes")


def orders_of(options: RunOptions, size: int) -> Iterator[Indices]:
    return shuffles(options.seed, size) if options.order == "shuffled" else repeat(np.arange(size))


def seek(learner: Learner, options: RunOptions, size: int, number: int) -> Iterator[Indices]:
    """The point for each correction of a pass, chosen once the one before is made."""
    shares = np.zeros(size)
    if options.order == "mistakes":
        shares = (uniform(options.seed, SHUFFLES + number, size) + 1) / 2
    for share in shares.tolist():
        wrong = learner.wrong_now()
        if not len(wrong):
            return
        yield wrong[[int(share * len(wrong))]]


def visits(
    options: RunOptions, size: int, mistakes_per_pass: list[int], corrected: Indices
) -> Iterator[tuple[int, Indices, Indices]]:
    """A finished run's looks, in stretches: the pass, the points, and where the mistakes came."""
    done, orders = 0, orders_of(options, size)
    for number, (count, order) in enumerate(zip(mistakes_per_pass, orders, strict=False), 1):
        points, done = corrected[done : done + count], done + count
        if not count or options.order not in SEEKING:
            wrong = np.zeros(size, bool)
            wrong[points] = True
            yield number, order, np.flatnonzero(wrong[order])
        elif options.order == "mistakes":
            yield number, points, np.arange(count)
        else:
            yield from ((number, order[: point + 1], np.array([point])) for point in points)
