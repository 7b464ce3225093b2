"""Rule "kernel": the plain rule, kept as a count of mistakes for each point.

A score is Σ nᵢ yᵢ (K(xᵢ, x) + 1), where K says how alike two points are. The ones add up to the
bias, which is kept apart: where no point is near, their rounding would speckle the plane.

Options: kernel, sigma
"""

from array import array
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from site_builder.data.points import Floats, Indices, Points, Scale, even_scale
from site_builder.learners.passes import OnlineRun
from site_builder.learners.task import Task
from site_builder.words.sentences import say

SAMPLE = 300  # Points enough to tell how far apart they lie.
PAIRS_A_COLUMN = 2**13  # At once. Narrow points then stay in the processor's cache.
FILM_PAIRS = 4 * 10**9  # They take about ten seconds.
FRAME_SPOTS = 10_000  # That are scored to trace a boundary.


class Kernel(NamedTuple):
    name: str
    scale: Scale  # The Gaussian's width along each column, and a middle that keeps the sums small.

    def inputs(self, vectors: Floats) -> Floats:
        """What it compares, from rows of (features, 1). Columns are quickest when kept whole."""
        columns = np.asfortranarray(vectors[:, :-1])
        return self.scale.apply(columns) if self.name == "gaussian" else columns

    def __call__(self, a: Floats, b: Floats) -> Floats:
        """For every pair of inputs."""
        if self.name == "gaussian":
            # Any smaller is slow, and lost anyway.
            alike = np.exp(np.maximum(-0.5 * squared_distances(a, b), -40))
            return np.asarray(alike + 1 - 1)  # As K + 1 rounds it.
        return a @ b.T if self.name == "linear" else (1 + a @ b.T) ** 2


def squared_distances(a: Floats, b: Floats) -> Floats:
    if a.shape[1] == 2:  # Exact where two points are the same, however narrow the kernel.
        return np.asarray((a[:, :1] - b[:, 0]) ** 2 + (a[:, 1:] - b[:, 1]) ** 2)
    lengths = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1)
    squares = lengths - 2 * a @ b.T
    return np.where(squares > 1e-13 * lengths, squares, 0)


class Ledger(NamedTuple):
    """The points that were ever wrong, and how much each counts."""

    kernel: Kernel
    vectors: Floats
    shares: Floats  # nᵢ yᵢ. With many classes, a column to each.
    eta: float

    def scores(self, vectors: Floats) -> Floats:
        own, inputs = map(self.kernel.inputs, (self.vectors, vectors))
        parts = np.array_split(
            inputs, 1 + len(inputs) * len(own) // (PAIRS_A_COLUMN * own.shape[1])
        )
        sums = np.concatenate([self.kernel(part, own) @ self.shares for part in parts])
        return np.asarray(self.eta * (sums + self.vectors[:, -1] @ self.shares))


class Counter:
    """It keeps every point's score up to date, so that a look costs next to nothing."""

    def __init__(self, kernel: Kernel, vectors: Floats, data: Points) -> None:
        self.kernel, self.vectors, self.data = kernel, vectors, data
        self.inputs = kernel.inputs(vectors)
        self.corrected, self.rivals = array("q"), array("q")
        self.bias = np.zeros(data.scored.shape)
        self.sums = np.zeros((len(vectors), *self.bias.shape))

    def look_at(self, points: Indices) -> None:
        while (wrong := self.data.leads(self.sums[points] + self.bias, points) <= 0).any():
            place = int(wrong.argmax())
            self.correct(int(points[place]))
            points = points[place + 1 :]

    def correct(self, point: int) -> None:
        share = label = self.data.labels[point]
        if self.data.many:
            scores = self.sums[point] + self.bias
            scores[int(label)] = -np.inf
            self.rivals.append(int(scores.argmax()))
            share = self.data.signs(np.array([point]), self.rivals[-1:])[:, 0]
        self.corrected.append(point)
        self.sums += np.multiply.outer(self.kernel(self.inputs, self.inputs[[point]])[:, 0], share)
        self.bias += self.vectors[point, -1] * share

    def wrong_now(self) -> Indices:
        return np.flatnonzero(self.data.leads(self.sums + self.bias) <= 0)


class KernelPerceptron(OnlineRun):
    scores_all = keeps_counts = True
    is_linear = False
    pen = "teal", 2.5
    answer: Ledger

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        super().__init__(task, within_limits)
        self.insist("starts with every count at zero", start=["zero"])
        self.insist("takes a score of zero for a mistake", ties=["wrong"])

    @cached_property
    def kernel(self) -> Kernel:
        columns = self.vectors[:, :-1]
        scale = even_scale(columns, alike=bool(self.options.shape))
        if sigma := self.options.sigma:
            return Kernel(self.options.kernel, Scale(scale.centre, np.array(sigma)))
        # Narrow enough to tell a point's nearest tenth of the others from the rest.
        some = scale.apply(columns[:: 1 + self.points // SAMPLE])
        squares = squared_distances(some, some)
        near = np.quantile(squares[squares > 0], 0.1) ** 0.5 if squares.any() else 1
        return Kernel(self.options.kernel, Scale(scale.centre, 0.6 * near * scale.spread))

    def learner(self) -> Counter:
        return Counter(self.kernel, self.vectors, self.task.data)

    def state_after(self, corrections: int) -> Ledger:
        data, rivals = self.task.data, self.rivals[:corrections]
        points, places = np.unique(self.corrected[:corrections], return_inverse=True)
        shares = np.zeros((len(points), *data.scored.shape))
        np.add.at(shares, places, data.signs(points[places], rivals).T.astype(float))
        return Ledger(self.kernel, self.vectors[points], shares, self.eta)

    @property
    def usual_every(self) -> int:
        """A frame compares each point that was ever wrong with all the others, and more."""
        return 1 + self.corrections * self.ever_wrong * (self.points + FRAME_SPOTS) // FILM_PAIRS

    @property
    def is_straight(self) -> bool:
        return self.options.kernel == "linear"

    @property
    def must_end(self) -> bool:
        """A Gaussian kernel separates any distinct points, but may take an age over it."""
        return self.is_straight and super().must_end

    @property
    def cut_short(self) -> bool:
        return super().cut_short if self.is_straight else not self.converged

    @property
    def weights(self) -> Any:
        """The linear kernel's counts add up to the plain rule's weights."""
        return self.sums[..., :-1].tolist() if self.is_straight else None

    @property
    def bias(self) -> Any:
        return self.sums[..., -1].tolist()

    @property
    def sums(self) -> Floats:
        return self.eta * (self.answer.shares.T @ self.answer.vectors)

    def about_answer(self) -> str:
        return say("runs.answer.kernel", used=self.ever_wrong, points=self.points)
