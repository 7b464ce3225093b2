"""Takes the rule through a task, pass by pass, within the limits."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from site_builder import limits
from site_builder.data.points import Indices
from site_builder.errors import UserError
from site_builder.learners.exact_weights import Judge
from site_builder.learners.perceptron import Learner, PlaneLearner, RivalLearner
from site_builder.learners.task import Task
from site_builder.options import INSEPARABLE_PASSES
from site_builder.runs.orders import SEEKING, orders_of, seek
from site_builder.terminal import with_progress

# Some runs score every point for each correction. That is done at once, and is this much quicker.
AT_ONCE = 10


class Walk(NamedTuple):
    mistakes_per_pass: list[int]
    corrected: Indices  # The point behind each correction.
    rivals: Indices  # With many classes, the one that each correction took the point from.


def learner_for(task: Task) -> Learner:
    judge = Judge(task.paper, task.data, task.options.ties, task.band)
    if task.data.many:
        return RivalLearner(judge)
    return PlaneLearner(judge) if len(task.start) == 3 else Learner(judge)


def walk(task: Task, within_limits: bool = False) -> Walk:
    """Past a limit it raises an error, or `within_limits` ends with the last pass that fits."""
    options, size, most = task.options, task.points, task.options.passes
    if most and not within_limits and most * size > limits.CHECKS and not task.separable:
        raise past_limit(task, f"{limits.CHECKS:,} looks at a point", limits.CHECKS // size)
    learner, seeking, done = learner_for(task), options.order in SEEKING, 0
    allowed, limit = most_corrections(task)
    counts: list[int] = []
    for order in with_progress(islice(orders_of(options, size), most), "passes", most):
        stretches: Iterable[Indices] = [order]
        if seeking:
            stretches = islice(seek(learner, options, size, len(counts) + 1), allowed + 1 - done)
        for points in stretches:
            learner.look_at(points)
        mistakes = len(learner.corrected) - done
        if done + mistakes > allowed or (len(counts) + 1) * size > limits.CHECKS:
            if within_limits and counts:
                break
            limit = limit if done + mistakes > allowed else f"{limits.CHECKS:,} looks at a point"
            raise past_limit(task, limit, len(counts))
        counts.append(mistakes)
        done += mistakes
        # Only a run that has not ended by now needs to know whether it ever will.
        if not mistakes or (not most and len(counts) == INSEPARABLE_PASSES and not task.separable):
            break
    records = (np.array(record[:done], np.intp) for record in (learner.corrected, learner.rivals))
    return Walk(counts, *records)


def most_corrections(task: Task) -> tuple[int, str]:
    """With that limit in words."""
    most = AT_ONCE * limits.CHECKS // task.points
    if most < limits.CORRECTIONS and (why := scores_every_point(task)):
        return most, f"{most:,} corrections, since {why} scores all {task.points:,} points for each"
    return limits.CORRECTIONS, f"{limits.CORRECTIONS:,} corrections"


def scores_every_point(task: Task) -> str:
    if task.options.order in SEEKING:
        return f"--order {task.options.order}"
    return "--rule pocket" if task.options.rule == "pocket" else ""


def past_limit(task: Task, limit: str, passes: int) -> UserError:
    advice = f"Stop it sooner with --passes {passes}."
    if not passes:
        advice = f"Not one pass fits. Use fewer points, or leave out {scores_every_point(task)}."
    if not task.options.standardize and task.options.bias and task.separable:
        advice += " A line exists, and --standardize may find it much sooner."
    return UserError(f"the run goes past the limit of {limit}. {advice}")
