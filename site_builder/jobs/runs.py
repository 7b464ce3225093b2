"""The jobs that read points and run the perceptron. They import numpy only when they run."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.content.scenarios import runs_live
from site_builder.runs.facts import FACTS
from site_builder.runs.sources import Source

if TYPE_CHECKING:
    from site_builder.learners.run import Run


class UsedPoints(NamedTuple):
    """The rows and columns of a source that its run uses."""

    csv: bytes
    columns: tuple[str, ...]
    label: str
    classes: tuple[str, ...]
    notes: list[str]
    is_live: bool  # The playground can run it: a perceptron, on two classes in a plane.


def used_points(source: Source) -> UsedPoints:
    from site_builder.runs.loading import notes_on
    from site_builder.tables.writing import as_csv

    task = run_from(source).task
    data, options = task.data, source.options
    in_a_plane = len(data.columns) == len(data.classes) == 2 and not options.shape
    names = data.columns, data.label_column, data.classes
    return UsedPoints(
        as_csv(data).encode(), *names, notes_on(task), in_a_plane and runs_live(options)
    )


def facts_of(source: Source, names: Sequence[str]) -> dict[str, Any]:
    """Any that the text neither quotes nor expects is None, since it may be slow to work out."""
    from site_builder.runs.repeats import quotable

    run = run_from(source)
    facts = {name: quotable(run, name) for name in FACTS if name in names}
    if None in facts.values():  # A message says why.
        facts["separable"] = run.separable
    return dict.fromkeys(FACTS) | facts


@lru_cache(maxsize=8)
def run_from(source: Source) -> "Run":
    """It learns nothing until its states are asked for."""
    from site_builder.runs.loading import load_run

    return load_run(source)
