"""A run as JSON."""

import json
from collections.abc import Iterator

from site_builder.runs.facts import RECORDED
from site_builder.runs.run import Run


def as_json(run: Run) -> Iterator[str]:
    """In pieces, so that a million steps are never in memory as text."""
    yield json.dumps({name: getattr(run, name) for name in RECORDED})[:-1] + ', "steps": ['
    for batch, steps in enumerate(run.steps_in_batches()):
        yield (", " if batch else "") + json.dumps(steps)[1:-1]
    yield "]}\n"
