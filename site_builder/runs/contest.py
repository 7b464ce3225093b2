"""Several rules on the same points: how good each one's answer is, as its run goes on."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import UserError
from site_builder.learning.points import Floats
from site_builder.runs.fresh import fresh_split
from site_builder.runs.orders import SEEKING
from site_builder.runs.run import Run
from site_builder.runs.task import Task

MOST_MOMENTS = 240


class Course(NamedTuple):
    run: Run
    passes: Floats  # How far the run had got, at some of its corrections and at its end.
    training: Floats  # The share of points that its answer got right then.
    fresh: Floats | None


@lru_cache(maxsize=1)
def contest(task: Task, rules: tuple[str, ...]) -> list[Course]:
    training, fresh = fresh_split(task)
    base = task if training is task.data else Task(task.options, training)
    courses = []
    for rule in rules:
        run = entrant(base, rule)
        counts = np.unique(
            np.linspace(min(1, run.corrections), run.corrections, MOST_MOMENTS).round()
        )
        moments = [*counts.astype(int).tolist(), run.corrections]
        answers = run.tested_on(fresh)
        shares = np.array([shares_right(answers.right(k), run.points) for k in moments]).T
        passes = np.append(progress(run)[moments[:-1]], run.passes)
        courses.append(Course(run, passes, shares[0], shares[1] if len(fresh.labels) else None))
    return courses


def entrant(task: Task, rule: str) -> Run:
    relearned = task.relearned(rule=rule)
    try:
        return Run(relearned, within_limits=True)
    except UserError:
        if rule != "pocket" or task.options.order in SEEKING:
            raise
        raise UserError(
            "the pocket scores every point at each correction, and these are too many for even one "
            "pass. Leave it out, with --compare plain,averaged."
        ) from None


def shares_right(right: NDArray[np.bool_], own: int) -> tuple[float, float]:
    return right[:own].mean(), right[own:].sum() / max(1, len(right) - own)


def progress(run: Run) -> Floats:
    """In passes, after 0, 1, 2, … corrections. A pass's corrections are spread evenly over it."""
    totals = np.cumsum([0, *run.mistakes_per_pass])
    within = np.arange(1, run.corrections + 1) - totals[run.pass_of - 1]
    return np.append(0, run.pass_of - 1 + within / np.diff(totals)[run.pass_of - 1])
