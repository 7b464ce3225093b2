"""scenarios.toml: named runs, and what the text expects of each."""

import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.content.toml_file import TomlFile
from site_builder.errors import Problems, UserError, unknown
from site_builder.files import files_in, inside
from site_builder.options import (
    FILE_OPTIONS,
    GENERATORS,
    OPTIONS,
    RULE_OPTIONS,
    RULES,
    RunOptions,
    parse_option,
)
from site_builder.words.catalogue import ENGLISH
from site_builder.words.sentences import say

NAME = r"[^\W_][\w-]*"
# The page's script has only the rules for which its menu has a word.
LIVE_RULES = tuple(r for r in RULES if f"playground.rule.{r}" in ENGLISH.section("playground"))
# The page's script knows none of these. The first three would change its run.
NOT_LIVE = "history", "all_passes", "updates", "test", "repeat", *RULE_OPTIONS
LIVE_OPTIONS = {name: each for name, each in OPTIONS.items() if name not in NOT_LIVE}
LIVE_GENERATORS = {name: each for name, each in GENERATORS.items() if each.live}
TABLES = ".csv", ".tsv", ".xlsx", ".arff"


class Expectation(NamedTuple):
    place: str
    fact: str
    wanted: Any


class Scenario(NamedTuple):
    name: str
    options: RunOptions
    title: str = ""
    place: str = ""
    expectations: tuple[Expectation, ...] = ()

    @property
    def heading(self) -> str:
        """What a reader may be told that it is. Its name is only the author's."""
        if self.title not in ("", self.name):
            return self.title
        points = self.options.points
        return say(f"playground.points.{points}") if points in GENERATORS else ""


def runs_live(options: RunOptions) -> bool:
    """Whether the playground has this learner, and can make these points."""
    made = options.points in LIVE_GENERATORS or options.points not in GENERATORS
    is_other = options.history or options.all_passes or options.updates
    return made and options.rule in LIVE_RULES and not is_other


def live_part(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in LIVE_OPTIONS}


def read_scenarios(folder: Path, problems: Problems) -> dict[str, Scenario | None]:
    """A scenario with a fault is None, so that pages which name it add no second error."""
    file = TomlFile(folder / "scenarios.toml")
    scenarios: dict[str, Scenario | None] = dict.fromkeys(file.data)
    for name, table in file.data.items():
        if not isinstance(table, dict):
            problems.add(file.place(name), f'"{name}" must stand under a [scenario-name] line.')
        elif not re.fullmatch(NAME, name):
            problems.add(file.place(name), f'"{name}": name it with letters, digits and hyphens.')
        else:
            scenarios[name] = read_scenario(file, folder, name, problems)
    return scenarios


def read_scenario(file: TomlFile, folder: Path, name: str, problems: Problems) -> Scenario | None:
    table = dict(file.data[name])
    before = len(problems.found)
    title, expect = str(table.pop("title", name)), table.pop("expect", {})
    if not isinstance(expect, dict):
        problems.add(file.place(name, "expect"), "write it as expect = { converged = true }.")
    values = {}
    for key, value in table.items():
        with problems.at(file.place(name, key)):
            if key not in OPTIONS:
                raise UserError(unknown("key", key, [*OPTIONS, "title", "expect"]))
            values[key] = content_option(folder, key, value)
    if "points" not in table:
        problems.add(file.place(name), f'[{name}] needs points = "gap", or a CSV file\'s path.')
    if len(problems.found) > before:
        return None
    expectations = (Expectation(file.place(name, "expect", k), k, v) for k, v in expect.items())
    return Scenario(name, RunOptions(**values), title, file.place(name), tuple(expectations))


def content_option(folder: Path, key: str, value: object) -> Any:
    """As `parse_option`, with a table or a folder of pictures looked for in the content folder."""
    parsed = parse_option(key, value)
    generators = [*GENERATORS] if key == "points" else []
    if key not in FILE_OPTIONS or parsed in generators:
        return parsed
    path = inside(folder, parsed)
    if not path.exists():
        files = sorted(name for name in files_in(folder) if name.endswith(TABLES))
        raise UserError(
            unknown("generator or " * bool(generators) + "file", parsed, generators + files)
        )
    return str(path.absolute())


def check_expectations(scenario: Scenario, facts: dict[str, Any], problems: Problems) -> None:
    for place, fact, wanted in scenario.expectations:
        with problems.at(place):
            if fact not in facts:
                raise UserError(unknown("number", fact, facts))
            if not agrees(facts[fact], wanted):
                raise UserError(
                    f"{scenario.name} is expected to have {fact} = {spelled(wanted)}, but the run "
                    f"gives {spelled(facts[fact])}. Mend the scenario, or the text and its expect."
                )


def agrees(found: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            if key not in ("min", "max"):
                raise UserError(unknown("key", key, ["min", "max"]))
            if not is_amount(value):
                raise UserError(f'{key}: "{value}" will not do. Give a number.')
        if not wanted:
            raise UserError("give min, max or both.")
        return is_amount(found) and wanted.get("min", found) <= found <= wanted.get("max", found)
    if isinstance(wanted, list) and isinstance(found, list):
        return len(found) == len(wanted) and all(map(agrees, found, wanted))
    if is_amount(found) and is_amount(wanted):
        return math.isclose(found, wanted, rel_tol=1e-9)
    return found is wanted


def is_amount(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def spelled(value: object) -> str:
    return json.dumps(value, default=str)
