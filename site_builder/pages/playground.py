"""What the live playground is handed: the options, the scenarios, and their points."""

import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from site_builder.content.scenarios import Scenario
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import UsedPoints, used_points
from site_builder.options import CSV_OPTIONS, GENERATORS, RunOptions
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.links import Link
from site_builder.pages.script_data import page_data
from site_builder.runs.sources import Snapshot, Source
from site_builder.values import as_text

SCRIPT = "assets/scenarios.js"


def own_scenario(figure: FigureBlock) -> str:
    """A figure that picks its own columns or file is published as a scenario of its own."""
    return f"figure.{figure.name}" if {"points", *CSV_OPTIONS} & set(figure.changes) else ""


def fits(points: UsedPoints, source: Source) -> bool:
    """The playground shows two classes in a plane."""
    return len(points.columns) == len(points.classes) == 2 and not source.options.shape


def fragment_for(figure: FigureBlock, results: Results) -> str:
    """Empty for a run that the playground cannot show."""
    points = results.of(Job(used_points, figure.spec.sources[0]))
    if not points or not fits(points, figure.spec.sources[0]):
        return ""
    if own := own_scenario(figure):
        return urlencode({"scenario": own})
    changes = {key: as_text(value) for key, value in figure.changes.items()}
    return urlencode({"scenario": figure.scenarios[0].name, **changes}, quote_via=quote)


def public_scenarios(
    scenarios: Mapping[str, Scenario | None],
    sources: Mapping[str, Source],
    figures: list[FigureBlock],
    links: list[Link],
    content: Path,
    published: Collection[str],
) -> list[tuple[Scenario, Source]]:
    """A scenario's data stays private until a page shows it, links to it or offers its file."""
    shown = {s.name for each in figures if not own_scenario(each) for s in each.scenarios}
    shown |= {dict(parse_qsl(link.fragment)).get("scenario", "") for link in links}
    open_points = {*GENERATORS, *(str(content / name) for name in published)}
    public = [
        (each, sources[each.name])
        for each in filter(None, scenarios.values())
        if each.name in shown or each.options.points in open_points
    ]
    own = [(own_scenario(each), each.spec.sources[0]) for each in figures if own_scenario(each)]
    return public + [(Scenario(name, source.options), source) for name, source in own]


def scenarios_script(
    scenarios: Iterable[tuple[Scenario, Source]],
    results: Results,
    content: Path,
    published: Collection[str],
) -> bytes:
    """A table goes in whole only if a page links to it; else only what its run uses."""
    tables: dict[str, str] = {}
    defaults = RunOptions("gap")._asdict()
    offered: dict[str, Any] = {}
    for scenario, source in scenarios:
        options = scenario.options._asdict()
        if source.file and (used := results.of(Job(used_points, source))):
            if not fits(used, source):
                continue
            path = source.file.path.relative_to(content).as_posix()
            whole = path in published
            options |= {"columns": used.columns, "label": used.label, "classes": used.classes}
            name = path if whole else f"{scenario.name}.csv"
            while not whole and name in published:  # That is another table's name.
                name = f"_{name}"
            options["points"] = name
            tables[name] = (
                results.cache.remember(table_text, source.file) if whole else used.csv.decode()
            )
        changes = {key: value for key, value in options.items() if value != defaults[key]}
        offered[scenario.name] = {"title": scenario.title, "options": changes}
    given = {**page_data(results.cache), "scenarios": offered, "tables": tables}
    text = json.dumps(given, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.onlyWhenWrong={text};".encode()


def table_text(file: Snapshot) -> str:
    """A workbook too goes in as text."""
    from site_builder.tables.reading import text_of

    return text_of(file.data)[0]
