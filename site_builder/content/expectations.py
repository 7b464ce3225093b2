"""Holds a run to what the text says of it."""

import json
import math
from typing import Any

from site_builder.content.scenarios import Scenario
from site_builder.errors import Problems, UserError, unknown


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
