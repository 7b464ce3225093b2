"""A run as JSON."""

import json
from collections.abc import Iterator

from site_builder.runs.facts import RECORDED
from site_builder.runs.run import Run

STEPS_AT_ONCE = 10_000


def as_json(run: Run) -> Iterator[str]:
    """In pieces, so that a million steps are never in memory as text."""
    yield json.dumps({name: getattr(run, name) for name in RECORDED})[:-1] + ', "steps": ['
    for first in range(0, run.corrections, STEPS_AT_ONCE):
        steps = [*run.each_step(first, first + STEPS_AT_ONCE)]
        yield (", " if first else "") + json.dumps(steps)[1:-1]
    yield "]}\n"
