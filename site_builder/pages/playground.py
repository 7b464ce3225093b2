"""What the live playground is handed: its menu, the runs that it may open, and their tables.

A scenario's options give its whole run away, and its table every point. So the playground gets
them only where the pages show both already, or where the author asks for it.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from site_builder.content.scenarios import LIVE_GENERATORS, Scenario, live_part
from site_builder.errors import UserError, unknown
from site_builder.jobs.runs import UsedPoints
from site_builder.options import RunOptions
from site_builder.pages.context import PLAYGROUND, Context
from site_builder.pages.documents import Document
from site_builder.pages.links import Link
from site_builder.pages.script_data import page_data
from site_builder.runs.sources import Snapshot, Source

SCRIPT = "assets/scenarios.js"
USUAL_MENU = "gap", "xor", "rings", "and", "parity", "or", "four", "target"
MOST_TABLES = 3  # That join the usual menu.
LIMITS = "It runs a perceptron on two classes in two columns, until a pass is clean."
# The numbers that tell how a run went, and not only what its points are.
OUTCOMES = {"corrections", "passes", "converged", "weights", "bias", "accuracy", "wrong", "closest"}


class Setup(NamedTuple):
    """What the playground needs to run a scenario."""

    scenario: Scenario
    source: Source
    points: UsedPoints


def names_points(fragment: str) -> bool:
    """Then it starts afresh. Any other link only changes the run at which a playground stands."""
    return bool({"scenario", "points", "data"} & {*dict(parse_qsl(fragment))})


def check_menu(
    names: Iterable[str], scenarios: Collection[str], setups: Mapping[str, Setup]
) -> None:
    for name in names:
        if name not in scenarios and name not in LIVE_GENERATORS:
            raise UserError(unknown("scenario or generator", name, [*scenarios, *LIVE_GENERATORS]))
        if name in setups and not setups[name].points.is_live:
            raise UserError(f'the playground cannot run "{name}". {LIMITS}')


class Playground:
    def __init__(
        self,
        context: Context,
        setups: Mapping[str, Setup],  # Of the scenarios.
        documents: Sequence[Document],
        links: Mapping[str, Sequence[Link]],  # By page.
    ) -> None:
        self.context, self.links, self.documents = context, links, documents
        setups = dict(setups)
        for figure in (each for document in documents for each in document.figures.values()):
            for run in figure.block.runs:
                if name := run.own_scenario:
                    points = figure.point_jobs[source := run.spec.sources[0]].result
                    setups[name] = Setup(Scenario(name, source.options), source, points)
        self.setups = {name: each for name, each in setups.items() if each.points.is_live}

    def script(self, page: str | None = PLAYGROUND, start: str = "") -> bytes:
        """For the playgrounds of one page, or of none. Its own page opens the runs of them all.

        `start` is the fragment of one more run that it needs.
        """
        documents = [each for each in self.documents if page in (each.page, PLAYGROUND)]
        links = [link for each in documents for link in self.links[each.page]]
        linked = {str(self.context.project.content / link.target): link.target for link in links}
        shown = self.shown_in(documents, linked)
        fragments = [start, *(link.fragment for link in links if link.is_setup)]
        asked = [dict(parse_qsl(each)).get("scenario") for each in fragments]
        chosen = self.context.site.playground_menu if page else ()
        public = [name for name in self.setups if name in (*shown, *asked, *chosen)]
        menu = chosen or self.usual_menu(shown)
        # A generator has its own title, unless a public scenario has taken its name.
        named = {name: Scenario(name, RunOptions(name)) for name in menu}
        named |= {name: self.setups[name].scenario for name in public}
        given = {
            **page_data(self.context.store),
            **self.scenarios_and_tables(public, linked),
            "menu": [{"name": name, "title": named[name].heading or name} for name in menu],
        }
        text = json.dumps(given, separators=(",", ":")).replace("<", "\\u003c")
        return f"window.onlyWhenWrong={text};".encode()

    def shown_in(self, documents: Sequence[Document], linked: Collection[str]) -> list[str]:
        """The scenarios of which these pages show both the points and the run."""
        figures = (figure for each in documents for figure in each.figures.values())
        runs = [run for figure in figures for run in figure.block.runs]

        def showing(what: str) -> set[str]:
            chosen = (run for run in runs if what in run.kind.shows)
            return {run.own_scenario or each.name for run in chosen for each in run.scenarios}

        plotted = showing("points")
        quoted = {name for each in documents for name, n in each.prose.numbers if n in OUTCOMES}
        told = showing("run") | (quoted - plotted)  # Beside points alone, a number is a hint.
        return [
            name
            for name, each in self.setups.items()
            if name in told
            and (name in plotted or not each.source.file or each.source.options.points in linked)
        ]

    def usual_menu(self, shown: Iterable[str]) -> list[str]:
        """The generators, and then the first plain run with a title on each set of points."""
        tables: dict[bytes, str] = {}
        for name in shown:
            scenario, source, points = self.setups[name]
            if source.file and scenario.heading and source.options.rule == "plain":
                tables.setdefault(points.csv, name)
        return list(dict.fromkeys([*USUAL_MENU, *[*tables.values()][:MOST_TABLES]]))

    def scenarios_and_tables(
        self, public: Iterable[str], linked: Mapping[str, str]
    ) -> dict[str, Any]:
        """A table goes in whole only if a page links to it; else only what its run uses."""
        files = filter(None, (each.source.file for each in self.setups.values()))
        whole = {file: linked[str(file.path)] for file in files if str(file.path) in linked}
        tables = {
            name: self.context.store.remember(table_text, file) for file, name in whole.items()
        }
        scenarios, defaults = {}, RunOptions("gap")._asdict()
        for name in public:
            scenario, source, used = self.setups[name]
            options = live_part(scenario.options._asdict())
            if source.file:
                if source.options.sheet or not (table := whole.get(source.file, "")):
                    table = f"{name}.csv"
                    while table in tables:
                        table = f"_{table}"
                    tables[table] = used.csv.decode()
                options |= {"points": table, "sheet": None, "columns": used.columns}
                options |= {"label": used.label, "classes": used.classes}
            changes = {key: value for key, value in options.items() if value != defaults[key]}
            scenarios[name] = {"options": changes}
        return {"scenarios": scenarios, "tables": tables}


def table_text(file: Snapshot) -> str:
    """A workbook too goes in as text."""
    from site_builder.tables.reading import text_of

    return text_of(file.data)[0]
