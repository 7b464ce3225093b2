"""The numbers of a run that prose may quote and `expect` may check."""

from contextlib import suppress
from typing import Any

import numpy as np

from site_builder.errors import UserError
from site_builder.learning.hulls import widest_line
from site_builder.learning.points import dot
from site_builder.runs.report import summary
from site_builder.runs.run import Run
from site_builder.runs.sources import accuracies


def facts_of(run: Run, left_out: int) -> dict[str, Any]:
    ever_wrong = len(np.unique(run.corrected))
    widest = widest_line(run.examples) if run.separable else None
    fresh = None
    # A second run that passes a limit matters only to a page that quotes it, which then says so.
    with suppress(UserError):
        fresh = accuracies(run)[1]
    return summary(run) | {
        "pink": int((run.points.labels > 0).sum()),
        "violet": int((run.points.labels < 0).sum()),
        "left_out": left_out,
        "ever_wrong": ever_wrong,
        "never_wrong": len(run.examples) - ever_wrong,
        "fewest_mistakes": min(run.mistakes_per_pass),
        "most_mistakes": max(run.mistakes_per_pass),
        "closest": closest(run),
        "widest": widest.margin if widest else None,
        "fresh_accuracy": fresh,
        "eta": run.options.eta,
    }


def closest(run: Run) -> float | None:
    """From the last line to its nearest point, among the features that the learner sees."""
    weights = run.history[-1]
    length = float(np.sqrt(dot(weights[:-1], weights[:-1])))
    return float(np.abs(dot(run.examples, weights)).min()) / length if length else None
