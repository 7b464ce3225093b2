"""Rule "network": a hidden layer of tanh units, taught by backpropagation.

Its output is logistic regression on what the hidden units say.

Options: batch, hidden
"""

import math
from functools import cached_property

import numpy as np

from site_builder.data.points import Floats
from site_builder.data.randomness import START, uniform
from site_builder.learners.history import Layers
from site_builder.learners.logistic import Logistic
from site_builder.learners.task import Task

USUAL_STEPS, USUAL_PASSES, USUAL_LOOKS = 24_000, 3000, 600_000  # At most: enough for a spiral.


class Network(Logistic):
    enough = 0.03
    pen = "brown", 2.5

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        super().__init__(task, within_limits)
        self.insist("starts from random weights, which the seed fixes", start=["zero", "random"])
        self.hidden_shape = self.options.hidden, self.vectors.shape[1]
        self.output_shape = *task.data.scored.shape, self.options.hidden + 1

    def layers(self, weights: Floats) -> Layers:
        cut = math.prod(self.hidden_shape)
        return Layers(
            weights[:cut].reshape(self.hidden_shape), weights[cut:].reshape(self.output_shape)
        )

    def downhill(self, weights: Floats, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        layers = self.layers(weights)
        units = layers.units(inputs)
        scores = units @ layers.output.T
        blame = (targets * self.pull(targets * scores)).reshape(len(inputs), -1)
        passed_back = (blame @ np.atleast_2d(layers.output) * (1 - units**2))[:, :-1]
        return np.concatenate([passed_back.T @ inputs, blame.T @ units], axis=None), scores

    def first(self) -> Floats:
        """No unit starts out sure of every point, and the output has hardly an opinion."""
        size = math.prod(self.hidden_shape) + math.prod(self.output_shape)
        weights = uniform(self.options.seed, START, size)
        for layer, share in zip(self.layers(weights), (1, 0.2), strict=True):
            layer *= share * math.sqrt(3 / layer.shape[-1])
            layer[..., -1] *= self.options.bias
        return weights

    def state_of(self, weights: Floats) -> Layers:
        hidden, output = self.layers(weights)
        return Layers(self.in_own_units(hidden), output)

    @cached_property
    def rescales(self) -> bool:
        """Whatever η is, since thousands of grams would leave every unit stuck at ±1."""
        return self.is_uneven

    @property
    def usual_passes(self) -> int:
        most = min(USUAL_STEPS // self.per_pass, USUAL_PASSES, USUAL_LOOKS // self.points)
        return max(super().usual_passes, most)

    def usual_eta(self) -> float:
        return min(0.1 if self.one_by_one else 1, 4 / self.steepest)
