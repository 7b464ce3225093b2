"""`{{ this.corrections }}`: a number of a figure's own run, which follows its controls."""

import json
from copy import deepcopy
from typing import Any

from site_builder.errors import Problems
from site_builder.jobs.job import Job, Results
from site_builder.jobs.runs import facts_of
from site_builder.markup.numbers import QUOTE, Facts, fill_numbers
from site_builder.markup.parsed import BLOCK, LINE, MATHS, NUMBER, THIS
from site_builder.markup.tree import Tree, contents_of, element, inner_html, line_of, replace
from site_builder.pages.documents import Document
from site_builder.pages.figure_blocks import FigureBlock

FOLLOWS = "data-follows"


def numbers_job(run: FigureBlock) -> Job[dict[str, Any]]:
    return Job(facts_of, run.spec.sources[0], run.quoted)


def fill_own_numbers(
    body: Tree, document: Document, facts: Facts, results: Results, problems: Problems
) -> None:
    """Leaves a copy of each such number or formula for every run, to be set with the rest."""
    if THIS in facts:  # A scenario of that name comes first.
        return
    for node in list(body.iter(NUMBER, MATHS)):
        if THIS not in (found[1] for found in QUOTE.finditer(node.text or "")):
            continue
        place = int(next((each.get("data-index") for each in node.iterancestors(BLOCK)), -1))
        block = document.prose.blocks[place] if place >= 0 else None
        if not (block and block.name == "figure" and block.argument):
            advice = "Anywhere else, name a scenario."
            message = f"`{THIS}` stands for a figure's run, in its caption. {advice}"
            problems.add(f"{document.file}:{line_of(node)}", message)
        figure = document.figures.get(place)
        holder = element("span", **{FOLLOWS: str(figure.first_run if figure else 0)})
        for which, known in own_facts(figure, results) if figure else [("", None)]:
            holder.append(copy := element("span", **{LINE: str(line_of(node))}))
            copy.append(deepcopy(node))
            copy[0].tail = None
            fill_numbers(copy, {**facts, THIS: known}, document.file, faults := Problems())
            for fault in faults.found:
                problems.add("", fault + which * (f"{THIS} has no" in fault))
        replace(node, holder)


def own_facts(figure: FigureBlock, results: Results) -> list[tuple[str, dict[str, Any] | None]]:
    """For each run, the words that point it out in a message, and its numbers."""
    found = []
    for run in figure.runs:
        numbers = results.get(numbers_job(run))
        labels = {each.key: each.labels[run.choice[each.key]] for each in figure.controls}
        named = " and ".join(f"{key} at {label}" for key, label in labels.items())
        # The option `points` is a source, and the number `points` a count.
        labels.pop("points", None)
        known = None if numbers is None else numbers | labels
        found.append((f" That is with {named}." if named else "", known))
    return found


def fold_own_numbers(body: Tree) -> None:
    """Shows the first run's copy, and keeps them all for the page's script."""
    for holder in body.xpath(f".//*[@{FOLLOWS}]"):
        copies, first = [*map(inner_html, holder)], holder[int(holder.get(FOLLOWS))]
        holder[:] = [first]
        replace(first, *contents_of(first))
        holder.set(FOLLOWS, json.dumps(copies, ensure_ascii=False, separators=(",", ":")))
        if len(set(copies)) == 1:
            holder.drop_tag()
