"""A run in words and numbers: its record as JSON, its verdict, and what prose may quote."""

import json
from collections.abc import Iterator
from typing import Any

from site_builder.learning.features import FEATURES
from site_builder.runs.run import Run
from site_builder.words.numbers import counted

STEPS_AT_ONCE = 10_000


def summary(run: Run) -> dict[str, Any]:
    *weights, bias = (run.history[-1] * run.options.eta).tolist()
    return {
        "points": len(run.examples),
        "passes": run.passes,
        "corrections": run.corrections,
        "converged": run.converged,
        "separable": run.separable,
        "mistakes_per_pass": run.mistakes_per_pass,
        "weights": weights,
        "bias": bias,
        "accuracy": run.accuracy,
        "radius": run.geometry.radius,
        "margin": run.geometry.margin,
        "bound": run.geometry.bound,
    }


def as_json(run: Run) -> Iterator[str]:
    """In pieces, so that a million steps are never in memory as text."""
    yield json.dumps(summary(run))[:-1] + ', "steps": ['
    for first in range(0, run.corrections, STEPS_AT_ONCE):
        part = slice(first, first + STEPS_AT_ONCE)
        columns = run.pass_of[part], run.corrected[part], run.history[1:][part] * run.options.eta
        steps = [
            {"pass": number, "point": point, "weights": weights[:-1], "bias": weights[-1]}
            for number, point, weights in zip(*(c.tolist() for c in columns), strict=True)
        ]
        yield (", " if first else "") + json.dumps(steps)[1:-1]
    yield "]}\n"


def shape(run: Run) -> str:
    """What the boundary is called."""
    if len(run.points.columns) > 2:
        return "plane"
    return "line" if run.options.features == "plain" else "curve"


def input_names(run: Run) -> list[str]:
    return [*run.points.columns, *FEATURES[run.options.features]]


def verdict(run: Run) -> tuple[str, str]:
    """A headline, and the numbers behind it."""
    effort = f"{counted(run.corrections, 'correction')} in {counted(run.passes, 'pass')}"
    if run.converged:
        return "Every point is right", effort
    if not run.separable:
        kind = "such curve" if shape(run) == "curve" else shape(run)
        return f"No {kind} can do it", effort
    return f"Stopped early, but a {shape(run)} exists", effort


def cast(run: Run) -> str:
    """Who is in the picture."""
    violet, pink = (int((run.points.labels == label).sum()) for label in (-1, 1))
    return (
        f"{violet:,} {run.points.classes[0]} and {pink:,} {run.points.classes[1]} points, "
        f"by {' and '.join(run.points.columns)}"
    )


def story(run: Run) -> str:
    headline, effort = verdict(run)
    return f"A perceptron makes {effort} on {cast(run)}. {headline}."
