"""What a learner is given, and all that can be known of it without learning."""

from functools import cached_property

import numpy as np

from site_builder.errors import UserError
from site_builder.learning.exact import exact_vectors
from site_builder.learning.features import vectors_of
from site_builder.learning.generators import snap
from site_builder.learning.hulls import Widest, widest_line
from site_builder.learning.margin import Geometry, geometry_of
from site_builder.learning.points import Floats, Points, scale_of
from site_builder.learning.randomness import START, uniform
from site_builder.options import RunOptions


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
        self.scale = scale_of(data.values, options.standardize)
        vectors = exact_vectors(data.values, options.features, options.standardize)
        self.exact = vectors.times(data.labels[:, None])
        self.examples = self.exact.floats
        self.start = np.zeros(self.examples.shape[1])  # The first w/η.
        if options.start == "random":
            self.start = snap(uniform(options.seed, START, len(self.start))) / options.eta

    def examples_of(self, data: Points) -> Floats:
        """Each point's vector, as this learner sees it, times its label."""
        if data is self.data:
            return self.examples
        vectors = vectors_of(self.scale.apply(data.values), self.options.features)
        return vectors * data.labels[:, None]

    def reshuffled(self, seed: int) -> "Task":
        """The same points from the same start, in another order. It shares their geometry."""
        other = Task(self.options._replace(order="shuffled", seed=seed), self.data)
        other.start, other.geometry = self.start, self.geometry
        return other

    @property
    def seen(self) -> Floats:
        """The points' columns, in the units that the learner sees."""
        return self.scale.apply(self.data.values)

    @cached_property
    def geometry(self) -> Geometry:
        return geometry_of(self.exact, self.start)

    @cached_property
    def widest_line(self) -> Widest | None:
        return widest_line(self.exact) if self.separable else None

    @property
    def points(self) -> int:
        return len(self.examples)

    @property
    def pink(self) -> int:
        return int((self.data.labels > 0).sum())

    @property
    def violet(self) -> int:
        return self.points - self.pink

    @property
    def eta(self) -> float:
        return self.options.eta

    @property
    def separable(self) -> bool:
        return self.bound is not None

    @property
    def radius(self) -> float:
        return self.geometry.radius

    @property
    def margin(self) -> float | None:
        return self.geometry.margin

    @property
    def bound(self) -> float | None:
        return self.geometry.bound

    @property
    def widest(self) -> float | None:
        """From the widest line to its nearest point."""
        return self.widest_line.margin if self.widest_line else None
