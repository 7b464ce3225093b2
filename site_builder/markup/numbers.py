"""Computed numbers in prose, such as {{ gap.corrections }}."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from site_builder.content.scenarios import NAME
from site_builder.errors import Problems, UserError, unknown
from site_builder.markup.parsed import MATHS, NUMBER, UNFILLED
from site_builder.markup.tree import Tree, line_of, replace
from site_builder.words.catalogue import ENGLISH, speaking, spoken
from site_builder.words.numbers import mark, number, percent, with_marks
from site_builder.words.sentences import say

# None stands for a scenario whose own fault is reported elsewhere.
Facts = Mapping[str, Mapping[str, Any] | None]
QUOTE = re.compile(rf"\{{\{{\s*({NAME})\s*\.\s*(\w+)\s*(?:\|\s*(\w+)\s*)?\}}\}}")
FORMATS: dict[str, Callable[[float], str]] = {
    "percent": percent,
    "whole": lambda value: with_marks(f"{int(value):,}"),
    "exact": lambda value: json.dumps(value).replace(".", mark("decimal")),
}


def fill_numbers(body: Tree, facts: Facts, file: str, problems: Problems) -> None:
    def value_of(source: str, line: int) -> str:
        with problems.at(f"{file}:{line}"):
            return quoted(source, facts)
        return "?"

    def filled(text: str, line: int, form: Callable[[str], str] = str) -> str:
        return QUOTE.sub(
            lambda m: form(value_of(m[0], line + text.count("\n", 0, m.start()))), text
        )

    for node in list(body.iter(NUMBER)):
        replace(node, value_of(node.text, line_of(node)))
    for node in body.iter(MATHS):
        node.text = filled(node.text or "", line_of(node), in_tex)
    for node in body.xpath(f".//*[@*[starts-with(name(), '{UNFILLED}')]]"):
        for name in [name for name in node.attrib if name.startswith(UNFILLED)]:
            # An address is read by a program, which knows only one way to write a number.
            with speaking(ENGLISH if name.endswith(("href", "src")) else spoken()):
                node.set(name.removeprefix(UNFILLED), filled(node.attrib.pop(name), line_of(node)))


def in_tex(value: str) -> str:
    return "\\text{" + value.replace("%", "\\%") + "}"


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
        no_line = fact in ("margin", "bound", "widest") and known["separable"] is False
        why = ", since no line separates its points" if no_line else ""
        raise UserError(f"{scenario} has no {fact}{why}.")
    if isinstance(value, bool):
        return say("page.yes" if value else "page.no")
    if isinstance(value, str):  # As a figure's control words it.
        return value
    return spelled(value, FORMATS.get(form, number))


def spelled(value: Any, form: Callable[[float], str]) -> str:
    """With many classes, the weights are a list to a class."""
    if not isinstance(value, list):
        return form(value)
    parts = (f"({spelled(p, form)})" if isinstance(p, list) else form(p) for p in value)
    return mark("separator").join(parts)
