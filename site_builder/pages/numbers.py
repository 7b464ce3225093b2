"""Computed numbers, such as {{ gap.corrections }}. Those of `this` follow a figure's controls."""

import json
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import Any

from site_builder.errors import Problems, UserError, unknown
from site_builder.markup.parsed import BLOCK, MATHS, NUMBER, QUOTE, THIS, UNFILLED
from site_builder.markup.tree import Tree, contents_of, element, inner_html, line_of, replace
from site_builder.pages.documents import Document
from site_builder.pages.placed import PlacedFigure
from site_builder.words.catalogue import ENGLISH, speaking, spoken
from site_builder.words.numbers import mark, number, percent, with_marks
from site_builder.words.sentences import say

# None stands for a scenario whose own fault is reported elsewhere.
Facts = Mapping[str, Mapping[str, Any] | None]
FOLLOWS = "data-follows"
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


def fill_own_numbers(body: Tree, document: Document, facts: Facts, problems: Problems) -> None:
    """Leaves a copy of each such number or formula for every run, to be set with the rest."""
    if THIS in facts:  # A scenario of that name comes first.
        return
    for node in list(body.iter(NUMBER, MATHS)):
        if THIS not in (found[1] for found in QUOTE.finditer(node.text or "")):
            continue
        around = int(next((each.get("data-number") for each in node.iterancestors(BLOCK)), 0))
        if not (around and document.prose.blocks[around].kind):
            advice = "Anywhere else, name a scenario."
            message = f"`{THIS}` stands for a figure's run, in its caption. {advice}"
            problems.add(document.place_of(node), message)
        figure = document.figures.get(around)
        holder = element("span", data_follows=str(figure.block.first_run if figure else 0))
        for which, known in own_facts(figure) if figure else [("", None)]:
            holder.append(copy := element("span", deepcopy(node)))
            copy[0].tail = None
            fill_numbers(copy, {**facts, THIS: known}, document.file, faults := Problems())
            for fault in faults.found:
                problems.add("", fault + which * (f"{THIS} has no" in fault))
        replace(node, holder)


def own_facts(figure: PlacedFigure) -> Iterator[tuple[str, dict[str, Any] | None]]:
    """For each run, the words that point it out in a message, and its numbers."""
    for run, job in zip(figure.block.runs, figure.number_jobs, strict=True):
        labels = {each.key: each.labels[run.choice[each.key]] for each in figure.block.controls}
        named = " and ".join(f"{key} at {label}" for key, label in labels.items())
        labels.pop("points", None)  # The option `points` is a source, and the number a count.
        yield named and f" That is with {named}.", job.result | labels if job.is_done else None


def fold_own_numbers(body: Tree) -> None:
    """Shows the first run's copy, and keeps them all for the page's script."""
    for holder in body.xpath(f".//*[@{FOLLOWS}]"):
        copies, first = [*map(inner_html, holder)], holder[int(holder.get(FOLLOWS))]
        holder[:] = [first]
        replace(first, *contents_of(first))
        holder.set(FOLLOWS, json.dumps(copies, ensure_ascii=False, separators=(",", ":")))
        if len(set(copies)) == 1:
            holder.drop_tag()
