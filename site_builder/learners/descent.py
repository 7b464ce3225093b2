"""A run that steps down a loss, by one point at a time or by all of them at once.

Every look moves the weights, so no pass is clean. With many classes, each has a score of its own,
which is taught to be positive for its own points and negative for the rest.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import ClassVar

import numpy as np

from site_builder import limits
from site_builder.advice import setting
from site_builder.data.points import Floats, Indices, Scale, even_scale
from site_builder.errors import UserError
from site_builder.learners.history import State, Weights
from site_builder.learners.passes import SEEKING
from site_builder.learners.run import Course, Record, Run
from site_builder.learners.task import Task
from site_builder.options import OPTIONS
from site_builder.terminal import with_progress
from site_builder.words.sentences import say

FILM_STEPS = 160
KEPT_WEIGHTS = 2**21  # Past this many, some states are worked out again when they are asked for.
RUNAWAY = 1e6  # A score this many times too large will not come back.
UNEVEN = 6  # Columns whose sizes differ by more make descent crawl.


@dataclass(kw_only=True)
class Walk(Record):
    kept: list[Floats]  # The weights before the first step, and after every `apart` more.
    apart: int
    ran_away: bool


class Descent(Run):
    """A subclass gives the loss and its slope. As it stands, the score is w·x + b."""

    converged = False
    loss_per_pass: list[float]
    latest = -1, np.zeros(0)  # The count of steps that was last asked for, and its weights.
    pace: ClassVar[float] = 1  # Its usual η, as a share of the largest that is safe for Adaline.
    enough: ClassVar[float] = 0  # Unless `passes` is given, a lower loss with no mistake ends it.

    def __init__(self, task: Task, within_limits: bool = False) -> None:
        super().__init__(task, within_limits)
        steady = [order for order in OPTIONS["order"].choices if order not in SEEKING]
        self.insist("learns from every point, right or wrong", order=steady, ties=["wrong"])
        self.one_by_one = self.options.batch == "one"
        self.per_pass = self.points if self.one_by_one else 1
        self.targets = task.data.targets()

    def pull(self, leads: Floats) -> Floats:
        """How steeply the loss falls as y·z grows."""
        raise NotImplementedError

    def downhill(self, weights: Floats, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """Minus the gradient of these points' total loss, and their scores."""
        scores = inputs @ weights.T
        return (targets * self.pull(targets * scores)).T @ inputs, scores

    def first(self) -> Floats:
        weights = self.task.first_weights * self.rescaling.spread
        weights[..., -1] += self.task.first_weights @ self.rescaling.centre
        return weights

    def state_of(self, weights: Floats) -> State:
        return Weights(self.in_own_units(weights))

    def in_own_units(self, weights: Floats) -> Floats:
        """Weights that give the points themselves the scores that these give the rescaled ones."""
        own = weights / self.rescaling.spread
        own[..., -1] -= own @ self.rescaling.centre
        return own

    @cached_property
    def rescales(self) -> bool:
        """No one η suits both grams and millimetres. An η that is given is taken at its word."""
        return self.options.eta is None and self.is_uneven

    @property
    def is_uneven(self) -> bool:
        sizes = np.abs(self.vectors).max(axis=0)
        varying = np.ptp(self.vectors, axis=0)
        return bool(sizes.max() > UNEVEN * varying[varying > 0].min(initial=np.inf)) or not (
            1 / UNEVEN < sizes[:-1].max() < UNEVEN
        )

    @cached_property
    def rescaling(self) -> Scale:
        """From (features, 1) to what it steps on."""
        columns = self.vectors[:, :-1]
        if not self.rescales:
            return Scale(np.zeros(columns.shape[1] + 1), np.ones(columns.shape[1] + 1))
        both = columns if self.options.bias else np.vstack([columns, -columns])
        centre, spread = even_scale(both, alike=bool(self.options.shape))
        return Scale(np.append(centre * self.options.bias, 0), np.append(spread, 1))

    @cached_property
    def rescaled(self) -> Floats:
        return self.rescaling.apply(self.vectors)

    @property
    def usual_passes(self) -> int:
        """Twenty for eighty points. More points need fewer."""
        return math.ceil(20 * math.sqrt(80 / self.points)) if self.one_by_one else 100

    @cached_property
    def steepest(self) -> float:
        """The most that a step's square loss curves. Adaline is safe while η is under 2 over it."""
        inputs = self.rescaled
        if self.one_by_one:
            return float((inputs**2).sum(axis=1).max()) or 1
        return float(np.linalg.eigvalsh(inputs.T @ inputs)[-1]) / self.points or 1

    def usual_eta(self) -> float:
        """Safe, and slow enough that the fall can be watched."""
        gentle = 16 / (self.usual_passes * self.per_pass * (float(np.mean(self.rescaled**2)) or 1))
        return self.pace * min(gentle, 1 / self.steepest)

    @cached_property
    def eta(self) -> float:  # type: ignore[override]
        return self.options.eta or float(f"{self.usual_eta():.1g}")

    def step(self, weights: Floats, point: int | None) -> tuple[Floats, Floats]:
        """By one point or by all: the new weights, and the scores that the old ones gave."""
        rows = slice(None) if point is None else slice(point, point + 1)
        change, scores = self.downhill(weights, self.rescaled[rows], self.targets[rows])
        return weights + self.eta / len(scores) * change, scores

    def passes_allowed(self) -> int:
        passes = self.options.passes or self.usual_passes
        if updates := self.options.updates:
            passes = min(self.options.passes or updates, math.ceil(updates / self.per_pass))
        most = min(limits.CORRECTIONS // self.per_pass, limits.CHECKS // self.points)
        if passes > most and not self.within_limits:
            raise UserError(
                f"the run goes past the limit of {limits.CORRECTIONS:,} steps or {limits.CHECKS:,} "
                f"looks at a point. Stop it sooner with {setting(passes=most)}."
            )
        return min(passes, most)

    @cached_property
    def record(self) -> Walk:
        passes, weights, data = self.passes_allowed(), self.first(), self.task.data
        apart = 1 + passes * self.per_pass * max(weights.size, 32) // KEPT_WEIGHTS
        kept, taken, done = [weights], list[Indices](), 0
        mistakes, losses, away = list[int](), list[float](), False
        far = RUNAWAY * (1 + np.abs(self.state_of(weights).scores(self.vectors)).max())
        may_stop = not (self.options.passes or self.options.updates or self.options.all_passes)
        for order in with_progress(islice(self.task.orders(), passes), "passes", passes):
            seen = []
            for point in order.tolist() if self.one_by_one else [None]:
                weights, scores = self.step(weights, point)
                seen.append(scores)
                if (done := done + 1) % apart == 0:
                    kept.append(weights)
                if (away := self.runs_away(scores, far)) or done == self.options.updates:
                    break
            taken.append(order[: len(seen)])
            rows = taken[-1] if self.one_by_one else slice(None)
            mistakes.append(int((data.leads(np.concatenate(seen), rows) <= 0).sum()))
            losses.append(self.loss_in(self.state_of(weights)))
            learned = losses[-1] < self.enough and not mistakes[-1]
            if away or (learned and may_stop):
                break
        points = np.concatenate(taken) if self.one_by_one else None
        steps = [*map(len, taken)]
        return Walk(
            mistakes, steps, points, kept=kept, apart=apart, loss_per_pass=losses, ran_away=away
        )

    def runs_away(self, scores: Floats, far: float) -> bool:
        """Only a loss whose pull has no limit can."""
        return False

    def loss_in(self, state: State) -> float:
        """The mean over the points."""
        return float(self.loss_of(self.targets * state.scores(self.vectors)).sum()) / self.points

    def state_after(self, count: int) -> State:
        """From the nearest weights that were kept, or were last asked for."""
        walk, (done, weights) = self.record, self.latest
        if not count - count % walk.apart <= done <= count:
            done, weights = count - count % walk.apart, walk.kept[count // walk.apart]
        for k in range(done, count):
            weights, _ = self.step(weights, None if walk.corrected is None else walk.corrected[k])
        self.latest = count, weights
        return self.state_of(weights)

    @property
    def usual_every(self) -> int:
        return math.ceil(self.corrections / FILM_STEPS)

    @cached_property
    def course(self) -> Course:
        counts = np.array([*range(0, self.corrections, self.usual_every), self.corrections])
        return Course("loss", counts, np.array([self.loss_in(self.states[k]) for k in counts]))

    @cached_property
    def diverged(self) -> bool:
        """Whether it ended far worse off than it began, and than no weights at all."""
        at_zero = float(self.loss_of(self.targets[0] * np.zeros(1)).sum())
        first, last = self.loss_in(self.states[0]), self.loss_per_pass[-1]
        return self.record.ran_away or last > 10 * max(at_zero, first)

    def verdict(self) -> str:
        return say("runs.verdict.diverged", eta=self.eta) if self.diverged else super().verdict()

    def about_answer(self) -> str:
        if self.diverged:
            return say("runs.answer.diverged", safe=2 / self.steepest)
        key = "runs.answer.evened" if self.rescales else "runs.answer.descended"
        return say(
            key, first=self.loss_in(self.states[0]), last=self.loss_per_pass[-1], eta=self.eta
        )
