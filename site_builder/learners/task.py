"""What a learner is given, and all that can be known of it without learning."""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from site_builder.data.generators import generated, snap
from site_builder.data.points import FEATURES, Floats, Indices, Points, Scale, scale_of
from site_builder.data.randomness import HOLD_OUT, START, permutations, shuffles, uniform
from site_builder.errors import UserError
from site_builder.geometry.exact import Exact, Kesler, exact_vectors
from site_builder.geometry.hulls import Widest, widest_line
from site_builder.geometry.margin import Geometry, geometry_of
from site_builder.options import GENERATORS, RunOptions
from site_builder.words.numbers import counted

FRESH_POINTS = 1000


def weights_wanted(options: RunOptions, data: Points) -> tuple[int, str]:
    """For a message: how many numbers make a state, and what they are."""
    width, sets = len(data.columns) + len(FEATURES[options.features]), data.scored.size
    parts = counted(width, "weight") + ", then the bias" * options.bias
    each = f"for each of the {sets} classes in turn, " if data.many else ""
    return sets * (width + options.bias), each + parts


def start_of(options: RunOptions, data: Points) -> Floats:
    """The first weights, with the bias last. With many classes, a row to each."""
    width = data.values.shape[1] + len(FEATURES[options.features])
    rows = data.scored.size
    start = np.zeros((rows, width + 1))
    if options.start == "random":
        start = snap(uniform(options.seed, START, start.size)).reshape(start.shape)
        start[:, -1] = start[:, -1] if options.bias else 0
    elif not isinstance(options.start, str):
        given = np.array(options.start, float)
        if given.size != start.size and (options.bias or given.size != rows * width):
            count, parts = weights_wanted(options, data)
            raise UserError(f"start: give {count:,} numbers, not {given.size:,}: {parts}.")
        start[:, : given.size // rows] = given.reshape(rows, -1)
        if not options.bias and start[:, -1].any():
            raise UserError(
                "start: it gives a bias, but this run has none. Give the weights alone."
            )
    return start.reshape(*data.scored.shape, -1)


class Task:
    def __init__(
        self,
        options: RunOptions,
        data: Points,
        title: str = "",
        left_out: int = 0,
        notes: tuple[str, ...] = (),
    ):
        if len(data.columns) > 2 and options.features != "plain":
            raise UserError(
                f'features: "{options.features}" needs exactly two columns. Use "plain".'
            )
        self.options, self.data, self.title = options, data, title
        self.left_out = left_out  # Rows with a missing value.
        self.notes = notes  # How its table was read, where that was not certain.
        self.first_weights = start_of(options, data)
        self.made_by = options  # Of generated points: the seed may change, and they stay.
        self.test: Points | None = None  # The rows of the table that `test` names.

    @cached_property
    def scale(self) -> Scale:
        return scale_of(self.data.values, self.options.standardize)

    @cached_property
    def inputs(self) -> Exact:
        return self.inputs_of(self.data.values)

    def inputs_of(self, values: Floats) -> Exact:
        """What this learner sees of some points, of which its own come first."""
        options = self.options
        inputs = exact_vectors(values, options.features, options.standardize, fitted=self.points)
        if options.bias:
            return inputs
        return inputs.times(np.append(np.ones(len(inputs.divisors) - 1), 0))

    @property
    def vectors(self) -> Floats:
        """(features, 1) for each point. With no bias the 1 is a 0, so the bias stays 0."""
        return self.inputs.floats

    @cached_property
    def exact(self) -> Exact:
        """The examples of two classes: each point's vector times its label."""
        return self.inputs.times(self.data.labels[:, None])

    @property
    def start(self) -> Floats:
        """The first w/η."""
        return self.first_weights / self.eta

    def changed(self, **changes: Any) -> "Task":
        """The same points, with other options."""
        other = Task(self.options._replace(**changes), self.data, self.title, self.left_out)
        other.made_by, other.test = self.made_by, self.test
        return other

    def relearned(self, **changes: Any) -> "Task":
        """From the same start, by another rule or order. It shares geometry."""
        other = self.changed(**changes)
        other.first_weights, other.inputs = self.first_weights, self.inputs
        other.geometry = self.geometry
        return other

    def reseeded(self, seed: int) -> "Task":
        """As if that seed had been given. Generated points are drawn anew."""
        if self.options.points not in GENERATORS:
            other = self.changed(seed=seed)
            other.inputs = self.inputs
            if self.options.start != "random":  # The bound depends on the start.
                other.geometry = self.geometry
            return other
        options = self.options._replace(seed=seed)
        other = Task(options, generated(options), self.title)
        other.test = self.test
        return other

    @cached_property
    def split(self) -> tuple["Task", Points]:
        """A task to learn from, and fresh points to be tested on, of which there may be none."""
        if self.test:
            return self, self.test
        if self.options.points not in GENERATORS:
            training, fresh = hold_out(self.data, self.options.seed)
            return Task(self.options, training), fresh
        more = generated(self.made_by._replace(count=self.made_by.count + FRESH_POINTS))
        return self, more.take(np.arange(self.points, len(more.labels)))

    def orders(self) -> Iterator[Indices]:
        """Of each pass in turn."""
        if self.options.order == "shuffled":
            return shuffles(self.options.seed, self.points)
        if self.options.order == "cycle":
            return repeat(next(shuffles(self.options.seed, self.points)))
        return repeat(np.arange(self.points))

    @cached_property
    def geometry(self) -> Geometry:
        data = self.data
        if data.many:
            return geometry_of(Kesler(self.inputs, data.class_of, len(data.classes)), self.start)
        return geometry_of(self.exact, self.start)

    @cached_property
    def widest_line(self) -> Widest | None:
        separator, margin = self.geometry.solution.separator, self.geometry.margin
        if separator is None or self.data.many or margin is None:
            return None
        if not self.options.bias:
            return Widest(separator * margin, margin)
        return widest_line(self.exact) if all(self.counts) else None

    @property
    def points(self) -> int:
        return len(self.data.labels)

    @property
    def counts(self) -> list[int]:
        """The points in each class."""
        return list(np.bincount(self.data.class_of, minlength=len(self.data.classes)).tolist())

    @property
    def eta(self) -> float:
        return self.options.eta or 1.0

    @property
    def separable(self) -> bool | None:
        return self.geometry.solution.separable


def hold_out(points: Points, seed: int) -> tuple[Points, Points]:
    """A seeded three quarters of each class, and the rest, both in the file's order."""
    order = permutations(seed, HOLD_OUT, len(points.labels))[0]
    held = np.zeros(len(order), bool)
    for label in np.unique(points.labels):
        members = order[points.labels[order] == label]
        held[members[: (len(members) + 1) // 4]] = True
    return points.take(np.flatnonzero(~held)), points.take(np.flatnonzero(held))
