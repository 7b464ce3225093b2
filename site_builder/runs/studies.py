"""Experiments on a run: the data behind each claim that a figure makes."""

from functools import lru_cache
from typing import Any

import numpy as np

from site_builder.data.points import Floats, Points, dot
from site_builder.data.randomness import HOLD_OUT, permutations
from site_builder.learners.history import States, Walked
from site_builder.learners.task import Task
from site_builder.runs.run import Run
from site_builder.runs.walk import learner_for
from site_builder.words.sentences import say

MOST_CHECKS = 3_000_000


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


def sample(points: Points, most: int, seed: int) -> list[int]:
    """Every row, or where there are too many a seeded few of each class."""
    if len(points.labels) <= most:
        return list(range(len(points.labels)))
    order = permutations(seed, HOLD_OUT, len(points.labels))[0]
    return sorted(row for y in (-1, 1) for row in order[points.labels[order] == y][: most // 2])
