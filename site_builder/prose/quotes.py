"""Computed numbers in prose, such as {{ gap.corrections }}."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from site_builder.content.scenarios import NAME
from site_builder.errors import UserError, unknown
from site_builder.words.numbers import number, percent

# None stands for a scenario whose own fault is reported elsewhere.
Facts = Mapping[str, Mapping[str, Any] | None]
QUOTE = re.compile(rf"\{{\{{\s*({NAME})\s*\.\s*(\w+)\s*(?:\|\s*(\w+)\s*)?\}}\}}")
FORMATS: dict[str, Callable[[float], str]] = {
    "percent": percent,
    "whole": lambda value: f"{int(value):,}".replace("-", "−"),
    "exact": json.dumps,
}


def quoted(source: str, facts: Facts) -> str:
    found = QUOTE.fullmatch(source)
    if not found:
        raise UserError(
            f"cannot read `{source}`. Write {{{{ scenario.number }}}}, "
            "or put it in backticks to show it as it is."
        )
    scenario, fact, form = found.groups()
    if scenario not in facts:
        raise UserError(unknown("scenario", scenario, facts))
    if form and form not in FORMATS:
        raise UserError(unknown("format", form, FORMATS))
    if (known := facts[scenario]) is None:
        return "?"
    if fact not in known:
        raise UserError(unknown("number", fact, known))
    if (value := known[fact]) is None:
        why = "" if known["separable"] else ", since no line separates its points"
        raise UserError(f"{scenario} has no {fact}{why}.")
    if isinstance(value, bool):
        return "yes" if value else "no"
    values = value if isinstance(value, list) else [value]
    return ", ".join(map(FORMATS.get(form, number), values))
