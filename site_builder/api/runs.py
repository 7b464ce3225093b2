"""Training: from whatever a caller has, to a run."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from site_builder.content.project import nearby_content
from site_builder.content.scenarios import read_scenarios
from site_builder.errors import Problems, UserError, unknown
from site_builder.files import STANDARD_INPUT
from site_builder.learners.task import Task
from site_builder.options import GENERATORS, OPTIONS, RunOptions, override, parse_option
from site_builder.runs import run as core
from site_builder.runs import trace
from site_builder.runs.arrays import task_in_memory
from site_builder.runs.loading import load, notes_on
from site_builder.runs.report import outcome
from site_builder.runs.sources import source_of
from site_builder.tables.messages import advising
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


if TYPE_CHECKING:  # Drawing needs matplotlib, which is slow to import.
    from site_builder.api.figures import Figure


class Run(core.Run):
    """A finished run. Every key of `trace --json` is an attribute, as is every quotable number."""

    def figure(self, kind: str, /, **options: Any) -> "Figure":
        """A figure of this run. The keywords are picture options, and the kind's own."""
        return figure(kind, self, **options)

    def __str__(self) -> str:
        return trace.as_text(self)

    def __repr__(self) -> str:
        return f"<Run: {outcome(self)}>"

    def _repr_html_(self) -> str:
        return trace.as_html(self)


def train(source: object, labels: object = None, /, **options: Any) -> Run:
    """Runs the perceptron. The keywords are the run options.

    `source` is the name of a scenario or a generator, a file's path, a data frame, or points with a
    row each. With `labels`, one to a point, every column is an input.
    """
    [changes] = sorted_out(options, OPTIONS)
    with advising(flags=False, drawing=False):
        return Run(task_of(source, labels, changes))


def figure(kind: str, sources: object, /, **options: Any) -> "Figure":
    """A figure of a run, or of any source that `train` takes alone, or of a list of these.

    The keywords are run options, picture options and the kind's own.
    """
    from site_builder.api.figures import Figure

    return Figure(kind, sources if isinstance(sources, list | tuple) else [sources], **options)
