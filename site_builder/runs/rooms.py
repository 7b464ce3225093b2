"""How the work grows as the classes are slid together, and as points are added."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from site_builder.learning.exact import exact_vectors
from site_builder.learning.generators import generate
from site_builder.learning.hulls import widest_line
from site_builder.learning.points import Floats, Points, dot
from site_builder.learning.randomness import FIRST, LAYOUT, SECOND, permutations, uniform
from site_builder.options import GENERATORS, RunOptions
from site_builder.runs.loading import generated
from site_builder.runs.run import Run
from site_builder.runs.studies import reshuffled, sample
from site_builder.runs.task import Task

ROOMS = [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]
CROWD_ROOM = 1 / 8
CROWDS = [1, 2, 4, 8, 16]
TRIALS, DRAWS = 36, 9
MOST_POINTS = 160


class Effort(NamedTuple):
    """Over many seeds: the highest bound, and the 10th, 50th and 90th percentile of the work."""

    bound: float
    few: float
    typical: float
    many: float


@lru_cache(maxsize=1)
def room_study(task: Task) -> list[Effort]:
    sets = point_sets(task)
    return [effort([slide(room) for slide in sets], task.options.seed) for room in ROOMS]


@lru_cache(maxsize=1)
def crowd_study(task: Task) -> dict[int, Effort]:
    sets, seed = [slide(CROWD_ROOM) for slide in point_sets(task)], task.options.seed
    crowds = [[crowded(points, times, seed) for points in sets] for times in CROWDS]
    return {len(crowd[0].labels): effort(crowd, seed) for crowd in crowds}


def worst_case() -> list[int]:
    options = RunOptions("four", order="file")
    return [Run(Task(options, generate("four", 4, room, 0))).corrections for room in ROOMS]


def effort(sets: list[Points], seed: int) -> Effort:
    tasks = [Task(RunOptions("", seed=seed), points) for points in sets]
    counts = [run.corrections for task in tasks for run in reshuffled(task, TRIALS // len(tasks))]
    bound = max(task.bound or 0 for task in tasks)
    return Effort(bound, *np.percentile(counts, [10, 50, 90]).tolist())


def point_sets(task: Task) -> list[Callable[[float], Points]]:
    """Where the points are random, several draws of them."""
    options, generator = task.options, GENERATORS.get(task.options.points)
    if not (generator and generator.takes_count):
        return [slider(task)]
    few = options._replace(count=min(options.count, MOST_POINTS))
    draws = [few._replace(seed=(options.seed + step) % 2**32) for step in range(DRAWS)]
    return [slider(Task(each, generated(each))) for each in draws]


def slider(task: Task) -> Callable[[float], Points]:
    """Gives what the learner sees, on a plane from −2 to 2, with its classes any room apart."""
    rows = sample(task.data, MOST_POINTS, task.options.seed)
    labels = task.data.labels[rows]
    values = task.examples[rows, :-1] * labels[:, None]
    if (reach := np.abs(values).max()) > 2 or reach < 1:
        values = values - values.mean(axis=0)
        values = values * 2 / (np.abs(values).max() or 1)
    widest = widest_line(exact_vectors(values).times(labels[:, None]))
    if widest is None:  # Part the classes first. Only along the widest line's normal is a gap true.
        values[:, 0] += labels * (overlap(values[:, 0], labels) + CROWD_ROOM) / 2
        widest = widest_line(exact_vectors(values).times(labels[:, None]))
    assert widest
    normal = widest.weights[:-1]
    gap = -overlap(dot(values, normal), labels)
    return lambda room: Points(values + np.outer(labels, normal) * (room - gap) / 2, labels)


def overlap(heights: Floats, labels: Floats) -> float:
    return float(heights[labels < 0].max() - heights[labels > 0].min())


def crowded(points: Points, times: int, seed: int) -> Points:
    """Adds points between others of their class, which moves neither R nor γ."""
    parts = [points.values]
    for copy in range(times - 1):
        partner = np.arange(len(points.labels))
        for label, stream in ((-1, FIRST), (1, SECOND)):
            members = np.flatnonzero(points.labels == label)
            partner[members] = members[permutations(seed ^ copy, stream, len(members))[0]]
        share = np.abs(uniform(seed ^ copy, LAYOUT, len(partner)))[:, None]
        parts.append(points.values * share + points.values[partner] * (1 - share))
    return Points(np.vstack(parts), np.tile(points.labels, times))
