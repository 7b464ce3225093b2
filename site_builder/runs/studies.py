"""Experiments on a run: the data behind each claim that a figure makes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from site_builder.learning.exact import exact_vectors
from site_builder.learning.generators import generate
from site_builder.learning.hulls import widest_line
from site_builder.learning.points import Floats, Points, dot
from site_builder.learning.randomness import FIRST, HOLD_OUT, LAYOUT, SECOND, permutations, uniform
from site_builder.learning.states import States, Walked
from site_builder.options import GENERATORS, RunOptions
from site_builder.runs.loading import generated
from site_builder.runs.run import Run
from site_builder.runs.task import Task
from site_builder.runs.walk import learner_for
from site_builder.words.sentences import say

ROOMS = [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]
CROWD_ROOM = 1 / 8
CROWDS = [1, 2, 4, 8, 16]
TRIALS, DRAWS = 36, 9
MOST_POINTS = 160
MOST_CHECKS = 3_000_000


class Effort(NamedTuple):
    """Over many seeds: the highest bound, and the 10th, 50th and 90th percentile of the work."""

    bound: float
    few: float
    typical: float
    many: float


@lru_cache(maxsize=4)
def variant(task: Task, **changes: Any) -> Run:
    """The same points, learned with other options, and stopped if that meets a limit."""
    options = task.options._replace(**changes)
    if options != task.options:
        task = Task(options, task.data)
    return task if isinstance(task, Run) else Run(task, within_limits=True)


def title_of(run: Run) -> str:
    """For a chart that would otherwise pass a run that was cut short for a finished one."""
    return say("figures.stopped", title=run.title) if run.cut_short else run.title


def plain_task(task: Task) -> Task:
    """The same points, for asking what any straight line can do with them."""
    plain = task.options._replace(features="plain", start="zero", bias=True)
    return task if plain == task.options else Task(plain, task.data)


def reshuffled(task: Task, count: int) -> list[Run]:
    seeds = ((task.options.seed + step) % 2**32 for step in range(count))
    return [Run(task.reshuffled(seed), within_limits=True) for seed in seeds]


@lru_cache(maxsize=1)
def last_lines(run: Run) -> list[Run]:
    return reshuffled(run, max(3, min(40, MOST_CHECKS // (run.passes * run.points))))


def replay_of_mistakes(run: Run) -> States:
    """The states when the same visits skip every point never wrong."""
    learner, kept = learner_for(run), np.isin(np.arange(run.points), run.corrected)
    for _, points, _ in run.visits():
        learner.look_at(points[kept[points]])
    return Walked(run.states.judge, learner.tally)


def squeeze(run: Run) -> tuple[Floats | None, Floats]:
    """v·u, where there is a u, and ‖v‖, after each correction."""
    lengths = np.sqrt(dot(run.states.vectors, run.states.vectors))
    separator = run.geometry.solution.separator
    if separator is None:
        return None, lengths
    return dot(run.states.vectors, separator) / np.sqrt(dot(separator, separator)), lengths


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


def sample(points: Points, most: int, seed: int) -> list[int]:
    """Every row, or where there are too many a seeded few of each class."""
    if len(points.labels) <= most:
        return list(range(len(points.labels)))
    order = permutations(seed, HOLD_OUT, len(points.labels))[0]
    return sorted(row for y in (-1, 1) for row in order[points.labels[order] == y][: most // 2])
