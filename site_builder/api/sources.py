"""From whatever a caller has, and their keywords, to its run."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from site_builder.content.project import nearby_content
from site_builder.content.scenarios import read_scenarios
from site_builder.errors import Problems, UserError, unknown
from site_builder.files import STANDARD_INPUT
from site_builder.learners.replay import Replay
from site_builder.learners.run import Run, run_of
from site_builder.learners.task import Task
from site_builder.options import GENERATORS, RunOptions, override, parse_option
from site_builder.runs.loading import load, notes_on, read_file, replay_of_file, with_test
from site_builder.runs.sources import Snapshot, source_of
from site_builder.tables.arrays import read_arrays, read_test
from site_builder.terminal import note
from site_builder.values import Option


def split_options(
    given: Mapping[str, Any], *vocabularies: Mapping[str, Option]
) -> list[dict[str, Any]]:
    """A dictionary for each vocabulary. A name that two share is the later's, and a keyword that
    is None counts as not given."""
    known = {name: vocabulary for vocabulary in vocabularies for name in vocabulary}
    for name in given:
        if name not in known:
            raise UserError(unknown("option", name, known))
    return [
        {
            n: v if in_memory(n, v) else parse_option(n, v, vocabulary)
            for n, v in given.items()
            if known[n] is vocabulary and v is not None
        }
        for vocabulary in vocabularies
    ]


def in_memory(name: str, value: object) -> bool:
    """In Python, `test` may be the table itself, and `history` the states."""
    return name in ("test", "history") and not isinstance(value, str | PathLike | None)


def run_for(source: object, labels: object, changes: Mapping[str, Any]) -> Run:
    if in_memory("history", states := changes.get("history")):
        run: Run = Replay(task_of(source, labels, {**changes, "history": "in memory"}), states)
    elif path := (task := task_of(source, labels, changes)).options.history:
        run = replay_of_file(task, Snapshot(Path(path).expanduser()))
    else:
        run = run_of(task)
    for message in notes_on(run.task):
        note(message)
    return run


def task_of(source: object, labels: object, changes: Mapping[str, Any]) -> Task:
    if in_memory("test", test := changes.get("test")):
        task = task_of(source, labels, {**changes, "test": None})
        return with_test(task, partial(read_test, test))
    if not isinstance(source, str | PathLike):
        options, (points, left_out, notes) = read_arrays(source, labels, changes)
        task = Task(options, points, " / ".join(points.classes), left_out, notes)
        return with_test(task, partial(read_file, Snapshot(Path(test)))) if test else task
    if labels is not None:
        raise UserError(f'"{source}" has its own labels. To choose their column, pass label="…".')
    title, options = named(source) if isinstance(source, str) else at_path(Path(source))
    options = override(options, changes)
    return load(source_of(options._replace(history=None), title)._replace(options=options))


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
