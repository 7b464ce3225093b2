"""Experiments on a run: the data behind each claim that a figure makes."""

from functools import lru_cache
from typing import Any

import numpy as np

from site_builder.data.points import Floats, Points, dot
from site_builder.data.randomness import HOLD_OUT, permutations
from site_builder.learners.exact_weights import ExactWalk
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.words.sentences import say

MOST_CHECKS = 3_000_000


@lru_cache(maxsize=4)
def variant(run: Perceptron, **changes: Any) -> Perceptron:
    """The same points, learned with other options, and stopped if that meets a limit."""
    if run.options._replace(**changes) != run.options:
        return type(run)(run.task.changed(**changes), within_limits=True)
    return run if "states" in vars(run) else type(run)(run.task, within_limits=True)


def title_of(run: Run) -> str:
    """For a chart that would otherwise pass a run that was cut short for a finished one."""
    return say("figures.stopped", title=run.title) if run.cut_short else run.title


def plain_points(run: Run) -> Run:
    """The same points, for asking what any straight line can do with them."""
    plain: dict[str, Any] = {"features": "plain", "start": "zero", "bias": True}
    if run.options._replace(**plain) == run.options:
        return run
    return Run(run.task.changed(**plain))


def reshuffled(run: Perceptron, count: int) -> list[Perceptron]:
    seeds = ((run.options.seed + step) % 2**32 for step in range(count))
    return [type(run)(run.task.relearned(order="shuffled", seed=seed), True) for seed in seeds]


@lru_cache(maxsize=1)
def last_lines(run: Perceptron) -> list[Perceptron]:
    return reshuffled(run, max(3, min(40, MOST_CHECKS // (run.passes * run.points))))


def replay_of_mistakes(run: Perceptron) -> ExactWalk:
    """The states when the same visits skip every point never wrong."""
    learner, kept = run.learner(), np.isin(np.arange(run.points), run.corrected)
    for _, points, _ in run.visits():
        learner.look_at(points[kept[points]])
    return ExactWalk(run.states.test, learner.exact)


def squeeze(run: Perceptron) -> tuple[Floats | None, Floats]:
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
