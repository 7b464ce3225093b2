"""The jobs that read points and run the perceptron. They import numpy only when they run."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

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


def used_points(source: Source) -> UsedPoints:
    from site_builder.runs.loading import notes_on
    from site_builder.tables.writing import as_csv

    task = run_from(source).task
    data = task.data
    return UsedPoints(
        as_csv(data).encode(), data.columns, data.label_column, data.classes, notes_on(task)
    )


def numbers_of(source: Source, names: tuple[str, ...]) -> dict[str, Any]:
    """Only those that the text quotes or expects: the others may be slow to work out."""
    from site_builder.runs.repeats import quotable

    run = run_from(source)
    numbers = {name: quotable(run, name) for name in names}
    return numbers | ({"separable": run.separable} if None in numbers.values() else {})


@lru_cache(maxsize=8)
def run_from(source: Source) -> "Run":
    """It learns nothing until its states are asked for."""
    from site_builder.runs.loading import load_run

    return load_run(source)
