"""What the live playground is handed: the options, the scenarios, and their points."""

import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from site_builder.content.scenarios import Scenario
from site_builder.files import read_text
from site_builder.jobs.orders import RunOrder
from site_builder.jobs.supply import Supply
from site_builder.options import CSV_OPTIONS, GENERATORS, RunOptions, as_text
from site_builder.pages.constants import page_data
from site_builder.pages.exhibits import Exhibit
from site_builder.pages.links import Link

SCRIPT = "assets/scenarios.js"


def as_scenario(exhibit: Exhibit) -> Scenario | None:
    """A figure that picks its own columns or file is published as a scenario of its own."""
    if not {"points", *CSV_OPTIONS} & set(exhibit.block.changes):
        return None
    return Scenario(f"figure.{exhibit.name}", exhibit.subject.runs[0][1])


def fragment_for(exhibit: Exhibit) -> str:
    if own := as_scenario(exhibit):
        return urlencode({"scenario": own.name})
    changes = {key: as_text(value) for key, value in exhibit.block.changes.items()}
    return urlencode({"scenario": exhibit.block.scenarios[0].name, **changes}, quote_via=quote)


def public_scenarios(
    scenarios: Mapping[str, Scenario | None],
    exhibits: list[Exhibit],
    links: list[Link],
    content: Path,
    published: Collection[str],
) -> list[Scenario]:
    """A scenario's data stays private until a page shows it, links to it or offers its file."""
    shown = {s.name for each in exhibits if not as_scenario(each) for s in each.block.scenarios}
    shown |= {dict(parse_qsl(link.fragment)).get("scenario", "") for link in links}
    sources = {*GENERATORS, *(str(content / name) for name in published)}
    public = [
        s for s in scenarios.values() if s and (s.name in shown or s.options.points in sources)
    ]
    return [*public, *filter(None, map(as_scenario, exhibits))]


def scenarios_script(
    scenarios: Iterable[Scenario], supply: Supply, content: Path, published: Collection[str]
) -> bytes:
    """A CSV file goes in whole only if a page links to it; else only what its run uses."""
    tables: dict[str, str] = {}
    defaults = RunOptions("gap")._asdict()
    offered: dict[str, Any] = {}
    for scenario in scenarios:
        options = scenario.options._asdict()
        if options["points"] not in GENERATORS:
            made = supply.get(RunOrder(scenario.options))
            table = supply.record(scenario.options)["table"]
            if len(table["columns"]) > 2:
                continue
            path = Path(options["points"]).relative_to(content).as_posix()
            whole = path in published
            options |= table | {"points": path if whole else f"{scenario.name}.csv"}
            tables[options["points"]] = (
                read_text(content / path) if whole else made["points.csv"].decode()
            )
        changes = {key: value for key, value in options.items() if value != defaults[key]}
        offered[scenario.name] = {"title": scenario.title, "options": changes}
    data = {**page_data(supply.store), "scenarios": offered, "tables": tables}
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.onlyWhenWrong={text};".encode()
