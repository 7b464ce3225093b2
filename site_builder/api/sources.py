"""From whatever a caller has, and their keywords, to the task of learning it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from site_builder.content.project import nearby_content
from site_builder.content.scenarios import read_scenarios
from site_builder.errors import Problems, UserError, unknown
from site_builder.files import STANDARD_INPUT
from site_builder.learners.task import Task
from site_builder.options import GENERATORS, RunOptions, override, parse_option
from site_builder.runs.arrays import task_in_memory
from site_builder.runs.loading import load, notes_on
from site_builder.runs.sources import source_of
from site_builder.terminal import note
from site_builder.values import Option


def sorted_out(
    given: Mapping[str, Any], *vocabularies: Mapping[str, Option]
) -> list[dict[str, Any]]:
    """A dictionary for each vocabulary. A keyword that is None counts as not given."""
    known = [name for vocabulary in vocabularies for name in vocabulary]
    for name in given:
        if name not in known:
            raise UserError(unknown("option", name, known))
    return [
        {
            n: parse_option(n, v, vocabulary)
            for n, v in given.items()
            if n in vocabulary and v is not None
        }
        for vocabulary in vocabularies
    ]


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
