"""The jobs that read points and run the perceptron. They import numpy only when they run."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from site_builder.runs.sources import Source

if TYPE_CHECKING:
    from site_builder.learners.task import Task
    from site_builder.runs.run import Run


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

    task = task_from(source)
    data = task.data
    return UsedPoints(
        as_csv(data).encode(), data.columns, data.label_column, data.classes, notes_on(task)
    )


def numbers_of(source: Source, names: tuple[str, ...]) -> dict[str, Any]:
    """Only those that the text quotes or expects: the others may be slow to work out."""
    task = task_from(source)
    numbers = {n: getattr(task if n in dir(task) else run_from(source), n) for n in names}
    return numbers | ({"separable": task.separable} if None in numbers.values() else {})


@lru_cache(maxsize=8)
def task_from(source: Source) -> "Task":
    from site_builder.runs.loading import load

    return load(source)


@lru_cache(maxsize=8)
def run_from(source: Source) -> "Run":
    from site_builder.runs.run import Run

    return Run(task_from(source))
