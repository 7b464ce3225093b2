"""A run that goes through the points pass by pass, in some order, until a pass is clean."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Protocol

import numpy as np

from site_builder import limits
from site_builder.advice import setting
from site_builder.data.points import Indices
from site_builder.data.randomness import SHUFFLES, uniform
from site_builder.errors import UserError
from site_builder.learners.run import Record, Run
from site_builder.options import INSEPARABLE_PASSES
from site_builder.terminal import with_progress

# These orders go straight to a point that is wrong. Their pass is a correction to a point, at most.
SEEKING = ("restart", "mistakes")
# Some runs score every point for each correction. That is done at once, and is this much quicker.
AT_ONCE = 10
STRETCH = 2000  # Points.


class Learner(Protocol):
    """A rule at work."""

    corrected: "array[int]"  # The point behind each correction.
    rivals: "array[int]"  # With many classes, the one that each correction took the point from.

    def look_at(self, points: Indices) -> None: ...
    def wrong_now(self) -> Indices: ...


class OnlineRun(Run):
    """It stores only which points it corrected. A subclass makes its states from that."""

    unit = "correction"
    course = None
    corrected: Indices

    def learner(self) -> Learner:
        raise NotImplementedError

    @property
    def must_end(self) -> bool:
        """Whether a clean pass is sure to come."""
        return bool(self.task.separable)

    @cached_property
    def record(self) -> Record:
        size, most = self.points, self.options.passes
        goes_on, updates = self.options.all_passes, self.options.updates
        if goes_on and not most:
            raise UserError(f"all_passes: say how many, as with {setting(passes=50)}.")
        too_many_looks = f"{limits.CHECKS:,} looks at a point"
        too_long = most and most * size > limits.CHECKS and not (self.within_limits or updates)
        if too_long and (goes_on or not self.must_end):
            raise self.past_limit(too_many_looks, limits.CHECKS // size)
        learner, done = self.learner(), 0
        allowed, too_many_corrections = self.most_corrections()
        last = min(updates or allowed + 1, allowed + 1)
        counts: list[int] = []
        for order in with_progress(islice(self.task.orders(), most), "passes", most):
            for points in self.stretches(learner, order, len(counts) + 1):
                learner.look_at(points)
                if len(learner.corrected) >= last:
                    break
            mistakes = min(len(learner.corrected), last) - done
            if done + mistakes > allowed or (len(counts) + 1) * size > limits.CHECKS:
                if self.within_limits and counts:
                    break
                limit = too_many_corrections if done + mistakes > allowed else too_many_looks
                raise self.past_limit(limit, len(counts))
            counts.append(mistakes)
            done += mistakes
            if done == updates or not (mistakes or goes_on):
                break
            # Only a run that has not ended by now needs to know whether it ever will.
            if len(counts) == INSEPARABLE_PASSES and not (most or updates or self.must_end):
                break
        corrected, rivals = (
            np.array(each[:done], np.intp) for each in (learner.corrected, learner.rivals)
        )
        return Record(counts, counts, corrected, rivals)

    def stretches(self, learner: Learner, order: Indices, number: int) -> Iterable[Indices]:
        """Of one pass. They are short, so that a run can end soon after its last correction."""
        if self.options.order in SEEKING:
            return self.seek(learner, number)
        return [order[first : first + STRETCH] for first in range(0, len(order), STRETCH)]

    def seek(self, learner: Learner, number: int) -> Iterator[Indices]:
        """The point for each correction of a pass, chosen once the one before is made."""
        shares = np.zeros(self.points)
        if self.options.order == "mistakes":
            shares = (uniform(self.options.seed, SHUFFLES + number, self.points) + 1) / 2
        for share in shares.tolist():
            wrong = learner.wrong_now()
            if not len(wrong):
                return
            place = int(share * len(wrong))
            yield wrong[place : place + 1]

    def most_corrections(self) -> tuple[int, str]:
        """With that limit in words."""
        most = AT_ONCE * limits.CHECKS // self.points
        if most < limits.CORRECTIONS and (why := self.why_all_are_scored):
            each = f"since {why} scores all {self.points:,} points for each"
            return most, f"{most:,} corrections, {each}"
        return limits.CORRECTIONS, f"{limits.CORRECTIONS:,} corrections"

    @property
    def why_all_are_scored(self) -> str:
        if self.options.order in SEEKING:
            return setting(order=self.options.order)
        return setting(rule=self.options.rule) if self.scores_all else ""

    def past_limit(self, limit: str, passes: int) -> UserError:
        advice = f"Stop it sooner with {setting(passes=passes)}."
        if not passes:
            advice = f"Not one pass fits. Use fewer points, or leave out {self.why_all_are_scored}."
        if not self.options.standardize and self.options.bias and self.task.separable:
            advice += f" A line exists, and {setting(standardize=True)} may find it much sooner."
        return UserError(f"the run goes past the limit of {limit}. {advice}")

    def visits(self) -> Iterator[tuple[int, Indices, Indices]]:
        done, passes = 0, zip(self.mistakes_per_pass, self.task.orders(), strict=False)
        for number, (count, order) in enumerate(passes, 1):
            points, done = self.corrected[done : done + count], done + count
            if not count or self.options.order not in SEEKING:
                wrong = np.zeros(self.points, bool)
                wrong[points] = True
                places = np.flatnonzero(wrong[order])
                looked = places[-1] + 1 if done == self.options.updates else None
                yield number, order[:looked], places
            elif self.options.order == "mistakes":
                yield number, points, np.arange(count)
            else:
                yield from ((number, order[: point + 1], np.array([point])) for point in points)

    @cached_property
    def looks_before(self) -> Indices:
        before, looks = [], 0
        for _, points, mistakes in self.visits():
            before += (looks + mistakes).tolist()
            looks += len(points)
        return np.array([*before, looks])

    @property
    def converged(self) -> bool:
        return self.mistakes_per_pass[-1] == 0

    @property
    def cut_short(self) -> bool:
        return not self.converged and self.task.separable is not False

    @property
    def ever_wrong(self) -> int:
        return len(np.unique(self.corrected))

    @property
    def never_wrong(self) -> int:
        return self.points - self.ever_wrong

    @property
    def fewest_mistakes(self) -> int:
        return min(self.mistakes_per_pass)

    @property
    def most_mistakes(self) -> int:
        return max(self.mistakes_per_pass)
