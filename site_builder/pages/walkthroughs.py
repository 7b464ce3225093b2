"""A walk-through: paragraphs beside a figure, each of which sets it as the reader comes to it."""

import json

from site_builder.errors import Problems
from site_builder.markup.parsed import BLOCK, WALKTHROUGH
from site_builder.markup.tree import Tree, element
from site_builder.pages.documents import Document
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.figure_links import SET, Setting, as_attribute
from site_builder.pages.media import layouts_of

FORM = (
    "a walk-through is one drawn figure and then its paragraphs, between `//// walkthrough` and "
    "`////`. The figure cannot be a playground or a table."
)


def set_walkthroughs(body: Tree, document: Document, problems: Problems) -> None:
    """Call once the links are resolved."""
    for node in list(body.iter(BLOCK)):
        place = int(node.get("data-index"))
        if (block := document.prose.blocks[place]).name != WALKTHROUGH:
            continue
        node.tag = "div"
        node.classes.add("walkthrough")
        del node.attrib["data-index"]
        figure = document.figures.get(place + 1)
        is_whole = len(node) > 1 and [*node.iter(BLOCK)] == [node[0]]
        has_kind = is_whole and document.prose.blocks[place + 1].argument
        is_drawn = has_kind and (not figure or layouts_of(figure))
        if document.is_deck:
            problems.add(f"{document.file}:{block.line}", "a slide cannot hold a walk-through.")
        elif not is_drawn or block.argument:
            problems.add(f"{document.file}:{block.line}", FORM)
        elif figure:
            divide(node, figure, f"#figure-{document.figure_numbers[place + 1]}")


def divide(walk: Tree, figure: FigureBlock, address: str) -> None:
    """Each block that links to the figure starts a stop. Any other goes with the one before."""
    stops = element("div", class_="stops")
    settings: list[Setting] = []
    for part in walk[1:]:
        links = part.xpath(f"descendant-or-self::a[@{SET} and @href=$address]", address=address)
        if links or not settings:
            stops.append(element("div"))
            own = [json.loads(link.get(SET)) for link in links] or [{}]
            settings.append(
                own[0] | {"add": [name for each in own for name in each.get("add", [])]}
            )
        if links:
            links[0].set("data-leads-on", "")
        stops[-1].append(part)
    for stop, state in zip(stops, states_of(settings, figure), strict=True):
        stop.set("data-stop", as_attribute(state))
    walk.append(stops)


def states_of(settings: list[Setting], figure: FigureBlock) -> list[Setting]:
    """Each is whole, so that a reader may come to it from anywhere."""
    states = []
    values = {control.key: control.first for control in figure.controls}
    moves = any({"at", "play"} & {*each} for each in settings)
    at: list[int | None] = [0]
    for place, own in enumerate(settings):
        values = values | own.get("values", {})
        state = {"values": values, "light": own.get("light", [])}
        state["hide"] = [name for later in settings[place + 1 :] for name in later["add"]]
        if moves:
            state["at"] = own.get("at", [0] if "play" in own else at)
            if "play" in own:
                state["at"] = [*state["at"], None][:2]
            at = state["at"][-1:]
        states.append(state)
    return states
