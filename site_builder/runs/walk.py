"""Takes the rule through a task, pass by pass, within the limits."""

from array import array
from collections.abc import Iterator
from itertools import islice, repeat, tee
from typing import NamedTuple

import numpy as np

from site_builder import limits
from site_builder.errors import UserError
from site_builder.learning.points import Indices
from site_builder.learning.randomness import shuffles
from site_builder.learning.rule import Vector, learn
from site_builder.options import INSEPARABLE_PASSES, RunOptions
from site_builder.progress import with_progress
from site_builder.runs.task import Task


class Walk(NamedTuple):
    mistakes_per_pass: list[int]
    corrected: Indices  # The point behind each correction.


def walk(task: Task) -> Walk:
    size, most = task.points, task.options.passes
    if most and most * size > limits.CHECKS and not task.separable:
        raise past_limit(task, f"{limits.CHECKS:,} looks at a point", limits.CHECKS // size)
    orders, again = tee(islice(orders_of(task.options, size), most))
    passes = learn(task.start.tolist(), in_order(task, again))
    counts: list[int] = []
    corrected = array("q")
    for mistakes, order in zip(with_progress(passes, "passes", most), orders, strict=False):
        corrected.frombytes(order[mistakes].tobytes())
        if len(corrected) > limits.CORRECTIONS:
            raise past_limit(task, f"{limits.CORRECTIONS:,} corrections", len(counts))
        if (len(counts) + 1) * size > limits.CHECKS:
            raise past_limit(task, f"{limits.CHECKS:,} looks at a point", len(counts))
        counts.append(len(mistakes))
        # Only a run that has not ended by now needs to know whether it ever will.
        if not most and mistakes and len(counts) == INSEPARABLE_PASSES and not task.separable:
            break
    return Walk(counts, np.array(corrected, np.intp))


def orders_of(options: RunOptions, size: int) -> Iterator[Indices]:
    return shuffles(options.seed, size) if options.order == "shuffled" else repeat(np.arange(size))


def in_order(task: Task, orders: Iterator[Indices]) -> Iterator[Iterator[Vector]]:
    """Each pass's examples as plain floats, which Python adds far faster than numpy's."""
    columns = np.ascontiguousarray(task.examples.T)
    for order in orders:
        yield zip(*(column.data for column in columns.take(order, axis=1)), strict=True)


def past_limit(task: Task, limit: str, passes: int) -> UserError:
    advice = f"Stop it sooner with --passes {passes}."
    if not task.options.standardize and task.separable:
        advice += " A line exists, and --standardize may find it much sooner."
    return UserError(f"the run goes past the limit of {limit}. {advice}")
