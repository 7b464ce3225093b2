"""What a learner is given, and all that can be known of it without learning."""

import math
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from site_builder.data.generators import snap
from site_builder.data.points import FEATURES, Floats, Points, Scale, scale_of
from site_builder.data.randomness import START, uniform
from site_builder.errors import UserError
from site_builder.geometry.exact import Exact, exact_vectors
from site_builder.geometry.hulls import Widest, widest_line
from site_builder.geometry.margin import (
    ENDLESS,
    Geometry,
    Solution,
    UndecidedError,
    geometry_of,
    geometry_of_many,
    longest_squared,
    trim,
)
from site_builder.learners.exact_weights import Paper
from site_builder.options import RunOptions
from site_builder.words.numbers import counted


def check_options(options: RunOptions, data: Points) -> None:
    if len(data.columns) > 2 and options.features != "plain":
        raise UserError(f'features: "{options.features}" needs exactly two columns. Use "plain".')
    if options.ties != "wrong" and data.many:
        raise UserError(
            f'ties: "{options.ties}" is for two classes. With {len(data.classes)}, a point is '
            'right only if its own class scores strictly highest. Use "wrong".'
        )
    if options.ties != "wrong" and options.rule == "margin":
        raise UserError(
            f'ties: "{options.ties}" cannot hold with the margin rule, which corrects every score '
            'from -1 to 1, zero included. Use "wrong".'
        )


def start_of(options: RunOptions, data: Points) -> Floats:
    """The first weights, with the bias last. With many classes, a row to each."""
    width = data.values.shape[1] + len(FEATURES[options.features])
    rows = len(data.classes) if data.many else 1
    start = np.zeros((rows, width + 1))
    if options.start == "random":
        start = snap(uniform(options.seed, START, start.size)).reshape(start.shape)
        start[:, -1] = start[:, -1] if options.bias else 0
    elif not isinstance(options.start, str):
        given = np.array(options.start, float)
        if given.size != start.size and (options.bias or given.size != rows * width):
            parts = counted(width, "weight") + (", then the bias" if options.bias else "")
            raise UserError(
                f"start: give {rows * (width + options.bias):,} numbers, not {given.size:,}: "
                f"{f'for each of the {rows} classes in turn, ' if data.many else ''}{parts}."
            )
        start[:, : given.size // rows] = given.reshape(rows, -1)
        if not options.bias and start[:, -1].any():
            raise UserError(
                "start: it gives a bias, but this run has none. Give the weights alone."
            )
    return start if data.many else start[0]


class Task:
    def __init__(
        self,
        options: RunOptions,
        data: Points,
        title: str = "",
        left_out: int = 0,
        notes: tuple[str, ...] = (),
    ):
        check_options(options, data)
        self.options, self.data, self.title = options, data, title
        self.left_out = left_out  # Rows with a missing value.
        self.notes = notes  # How its table was read, where that was not certain.
        self.first_weights = start_of(options, data)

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
        if self.data.many:
            raise UserError(f"this needs two classes, and there are {len(self.data.classes)}.")
        return self.inputs.times(self.data.labels[:, None])

    @property
    def examples(self) -> Floats:
        return self.exact.floats

    @cached_property
    def paper(self) -> Paper:
        return Paper(self.inputs, self.first_weights, self.eta)

    @property
    def start(self) -> Floats:
        """The first w/η."""
        return self.first_weights / self.eta

    @property
    def band(self) -> int:
        """The rule corrects a point whose y·z is no more than this."""
        return int(self.options.rule == "margin")

    def reshuffled(self, seed: int) -> "Task":
        return self.relearned(order="shuffled", seed=seed)

    def relearned(self, **changes: Any) -> "Task":
        """The same points from the same start, by another rule or order. It shares geometry."""
        other = Task(self.options._replace(**changes), self.data)
        other.first_weights, other.measured = self.first_weights, self.measured
        other.inputs, other.paper = self.inputs, self.paper
        return other

    @property
    def seen(self) -> Floats:
        """The points' columns, in the units that the learner sees."""
        return self.scale.apply(self.data.values)

    @cached_property
    def measured(self) -> Geometry | None:
        """Nothing, for a table so large and so mixed that the search gives up."""
        data = self.data
        if data.many:
            return geometry_of_many(self.inputs, data.class_of, len(data.classes), self.start)
        with suppress(UndecidedError):
            return geometry_of(self.exact, self.start)
        return None

    @property
    def geometry(self) -> Geometry:
        if self.measured:
            return self.measured
        radius = math.sqrt((1 + self.data.many) * longest_squared(self.vectors))
        return Geometry(radius, None, None, Solution(None, {}))

    @cached_property
    def widest_line(self) -> Widest | None:
        separator, margin = self.geometry.solution.separator, self.margin
        if self.data.many or separator is None or margin is None:
            return None
        return widest_line(self.exact) if self.options.bias else Widest(separator * margin, margin)

    @property
    def points(self) -> int:
        return len(self.data.labels)

    @property
    def counts(self) -> list[int]:
        """The points in each class."""
        return list(np.bincount(self.data.class_of, minlength=len(self.data.classes)).tolist())

    @property
    def pink(self) -> int:
        return self.points - self.violet

    @property
    def violet(self) -> int:
        if self.data.many:
            raise UserError('"pink" and "violet" count two classes. For more, use "counts".')
        return self.counts[0]

    @property
    def eta(self) -> float:
        return self.options.eta

    @property
    def separable(self) -> bool | None:
        return self.margin is not None if self.measured else None

    @property
    def radius(self) -> float:
        return self.geometry.radius

    @property
    def margin(self) -> float | None:
        return self.geometry.margin

    @property
    def bound(self) -> float | None:
        """The most corrections that the rule in use can make."""
        _, margin, bound, _ = self.geometry
        if not self.band or margin is None or bound is None:
            return bound
        return trim(min(bound + 2 / self.eta / margin / margin, ENDLESS))

    @property
    def widest(self) -> float | None:
        """From the widest line to its nearest point."""
        return self.widest_line.margin if self.widest_line else None
