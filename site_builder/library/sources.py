"""From whatever a caller has, to the task of learning it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from site_builder.content.project import nearby_content
from site_builder.content.scenarios import read_scenarios
from site_builder.errors import Problems, UserError, unknown
from site_builder.files import STANDARD_INPUT
from site_builder.library.memory import task_in_memory
from site_builder.options import GENERATORS, RunOptions, override
from site_builder.progress import note
from site_builder.runs.loading import load, notes_on
from site_builder.runs.sources import source_of
from site_builder.runs.task import Task


def task_of(source: object, labels: object, changes: Mapping[str, Any]) -> Task:
    if not isinstance(source, str | PathLike):
        task = task_in_memory(source, labels, changes)
    elif labels is not None:
        raise UserError(f'"{source}" has its own labels. To choose their column, pass label="…".')
    else:
        title, options = named(source) if isinstance(source, str) else at_path(Path(source))
        task = load(source_of(override(options, changes), title))
    for message in notes_on(task):
        note(message)
    return task


def named(source: str) -> tuple[str, RunOptions]:
    """A title and the options, for a scenario, a generator or a file."""
    path = Path(source)
    if source == str(STANDARD_INPUT):
        return "points", RunOptions(source)
    if path.suffix or path.name != source:
        return at_path(path)
    problems = Problems()
    scenarios = read_scenarios(nearby_content(), problems)
    if scenario := scenarios.get(source):
        return scenario.title, scenario.options
    if source in scenarios:
        problems.raise_any()
    if source in GENERATORS or path.exists():
        return source, RunOptions(source)
    raise UserError(unknown("scenario, generator or file", source, scenarios | GENERATORS))


def at_path(path: Path) -> tuple[str, RunOptions]:
    return path.stem, RunOptions(str(path.absolute()))
