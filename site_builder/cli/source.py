"""From a command's SOURCE and flags to a run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from site_builder.content.project import nearby_content
from site_builder.content.scenarios import read_scenarios
from site_builder.errors import Problems, UserError, unknown
from site_builder.options import GENERATORS, RunOptions, override
from site_builder.progress import note
from site_builder.runs.run import Run, run_on
from site_builder.runs.sources import load, notes_on


def run_source(source: str, flags: Mapping[str, Any]) -> tuple[str, Run]:
    """The run, and a title for it."""
    title, options = resolve(source)
    options = override(options, {name: v for name, v in flags.items() if v is not None})
    points, left_out = load(options)
    for message in notes_on(options, left_out):
        note(message)
    return title, run_on(options, points)


def resolve(source: str) -> tuple[str, RunOptions]:
    path = Path(source)
    if path.suffix or path.name != source:
        return path.stem, RunOptions(str(path.absolute()))
    problems = Problems()
    scenarios = read_scenarios(nearby_content(), problems)
    if scenario := scenarios.get(source):
        return scenario.title, scenario.options
    if source in scenarios:
        problems.raise_any()
    if source in GENERATORS or path.is_file():
        return source, RunOptions(source)
    raise UserError(unknown("scenario, generator or file", source, scenarios | GENERATORS))
