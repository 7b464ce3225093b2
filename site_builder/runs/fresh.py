"""Points that a learner has never seen."""

import numpy as np

from site_builder.learning.points import Points
from site_builder.learning.randomness import HOLD_OUT, permutations
from site_builder.options import GENERATORS
from site_builder.runs.loading import generated
from site_builder.runs.task import Task

FRESH_POINTS = 1000


def fresh_split(task: Task) -> tuple[Points, Points]:
    """Points to learn from, and others to be tested on, of which there may be none."""
    options = task.options
    if options.points not in GENERATORS:
        return hold_out(task.data, options.seed)
    more = generated(options._replace(count=options.count + FRESH_POINTS))
    return task.data, more.take(np.arange(task.points, len(more.labels)))


def hold_out(points: Points, seed: int) -> tuple[Points, Points]:
    """A seeded three quarters of each class, and the rest, both in the file's order."""
    order = permutations(seed, HOLD_OUT, len(points.labels))[0]
    held = np.zeros(len(order), bool)
    for label in np.unique(points.labels):
        members = order[points.labels[order] == label]
        held[members[: (len(members) + 1) // 4]] = True
    return points.take(np.flatnonzero(~held)), points.take(np.flatnonzero(held))
