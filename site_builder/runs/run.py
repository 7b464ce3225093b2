"""One run of the perceptron, from its options to its record."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, repeat, tee

import numpy as np

from site_builder import limits
from site_builder.errors import UserError
from site_builder.learning.features import vectors_of
from site_builder.learning.generators import snap
from site_builder.learning.margin import Geometry, geometry_of
from site_builder.learning.points import Floats, Indices, Points, Scale, dot, scale_of
from site_builder.learning.randomness import START, shuffles, uniform
from site_builder.learning.rule import Vector, learn
from site_builder.options import INSEPARABLE_PASSES, RunOptions
from site_builder.progress import with_progress


@dataclass(frozen=True, eq=False)
class Task:
    """What a learner is given."""

    options: RunOptions
    points: Points
    scale: Scale
    examples: Floats  # Each point's vector times its label.
    start: Floats  # The first w/η.
    geometry: Geometry

    @property
    def separable(self) -> bool:
        return self.geometry.bound is not None

    @property
    def seen(self) -> Floats:
        return self.scale.apply(self.points.values)


@dataclass(frozen=True, eq=False)
class Run(Task):
    mistakes_per_pass: list[int]
    corrected: Indices  # The point behind each correction.

    @property
    def corrections(self) -> int:
        return len(self.corrected)

    @property
    def passes(self) -> int:
        return len(self.mistakes_per_pass)

    @property
    def converged(self) -> bool:
        return self.mistakes_per_pass[-1] == 0

    @cached_property
    def history(self) -> Floats:
        """w/η after 0, 1, 2, … corrections: the running sum of the mistakes."""
        return np.vstack([self.start, self.examples[self.corrected]]).cumsum(axis=0)

    @cached_property
    def pass_of(self) -> Indices:
        """The pass, from 1, in which each correction came."""
        return np.repeat(np.arange(1, self.passes + 1), self.mistakes_per_pass)

    @property
    def accuracy(self) -> float:
        return self.accuracy_on(self.points)

    def accuracy_on(self, points: Points) -> float:
        examples = examples_of(points, self.scale, self.options.features)
        return float((dot(examples, self.history[-1]) > 0).mean())


def examples_of(points: Points, scale: Scale, features: str) -> Floats:
    return vectors_of(scale.apply(points.values), features) * points.labels[:, None]


def task_of(options: RunOptions, points: Points) -> Task:
    if len(points.columns) > 2 and options.features != "plain":
        raise UserError(f'features: "{options.features}" needs exactly two columns. Use "plain".')
    scale = scale_of(points.values, options.standardize)
    examples = examples_of(points, scale, options.features)
    start = np.zeros(examples.shape[1])
    if options.start == "random":
        start = snap(uniform(options.seed, START, len(start))) / options.eta
    return Task(options, points, scale, examples, start, geometry_of(examples, start))


def run_on(options: RunOptions, points: Points) -> Run:
    return train(task_of(options, points))


def train(task: Task) -> Run:
    size = len(task.examples)
    most = task.options.passes or (None if task.separable else INSEPARABLE_PASSES)
    if most and not task.separable and most * size > limits.CHECKS:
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
    given = task.options, task.points, task.scale, task.examples, task.start, task.geometry
    return Run(*given, counts, np.array(corrected, np.intp))


def orders_of(options: RunOptions, size: int) -> Iterator[Indices]:
    return shuffles(options.seed, size) if options.order == "shuffled" else repeat(np.arange(size))


def in_order(task: Task, orders: Iterator[Indices]) -> Iterator[Iterator[Vector]]:
    """Each pass's examples as plain floats, which Python adds far faster than numpy's."""
    columns = np.ascontiguousarray(task.examples.T)
    for order in orders:
        yield zip(*(column.data for column in columns.take(order, axis=1)), strict=True)


def past_limit(task: Task, limit: str, passes: int) -> UserError:
    advice = f"Stop it sooner with --passes {passes}."
    if task.separable and not task.options.standardize:
        advice += " A line exists, and --standardize may find it much sooner."
    return UserError(f"the run goes past the limit of {limit}. {advice}")
