"""Links to figures: `@fig-wine`, `#fig-squeeze?room=0.25&at=3&play`, and walk-throughs of those."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from site_builder.errors import Problems, UserError, unknown
from site_builder.jobs.figures import Films
from site_builder.markup.parsed import BLOCK, REFERENCE, WALKTHROUGH
from site_builder.markup.tree import Tree, element
from site_builder.pages.context import PLAYGROUND
from site_builder.pages.documents import Document
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.links import Link
from site_builder.pages.placed import PlacedFigure
from site_builder.pages.playground import names_points
from site_builder.pages.vary import Control
from site_builder.theme import text_colour
from site_builder.values import split_names
from site_builder.words.sentences import say

Setting = dict[str, Any]  # templates/js/types.d.ts gives its shape.
PLAYERS = "player", "turntable", "arrow"
ADDRESS = re.compile(r"#(?:fig-([^?]+))?\?(.*)", re.DOTALL)
SET = "data-set"
PALE = "paper", "panel", "grid", "faint", "trail"


def pairs_in(query: str) -> dict[str, str]:
    pairs = [(key.strip().lower(), text) for key, text in parse_qsl(query, keep_blank_values=True)]
    keys = [key for key, _ in pairs]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise UserError(f'"{twice[0]}" is given twice.')
    if dict(pairs).get("play", "") not in ("", "true"):
        raise UserError('"play" takes no value. Write it alone, or leave it out.')
    return dict(pairs)


def setting_of(query: str, figure: FigureBlock, films: Sequence[Films]) -> Setting:
    """`films` has one for each of the figure's runs, or none if they were not made."""
    controls = {control.key: control for control in figure.controls}
    pairs, setting = pairs_in(query), Setting()
    for key, text in [*pairs.items()]:
        if key in controls:  # A kind's own option may be called `at`.
            setting.setdefault("values", {})[key] = place_of(pairs.pop(key), controls[key])
        elif key in ("light", "add"):
            setting[key] = marks_named(text, colours_in(films))
        elif key not in ("at", "play"):
            advice = unknown("setting", key, [*controls, "at", "play", "light", "add"])
            raise UserError(f"{advice} To set an option, give the figure a `vary:` for it.")
    chosen = setting.get("values", {})
    runs = zip(figure.runs, films, strict=False)
    ends = [film.last for run, film in runs if chosen.items() <= run.choice.items()]
    if "at" in pairs:
        setting["at"] = moments(pairs["at"], max(ends, default=None))
    if "play" in pairs:
        setting["play"] = True
    if figure.kind.controls not in PLAYERS and ("play" in pairs or ".." in pairs.get("at", "")):
        raise UserError(f'"{figure.kind_name}" has no player, so a link cannot play it.')
    return setting


def place_of(text: str, control: Control) -> int:
    if (value := control.read(text)) not in control.values:
        raise UserError(
            f'{control.key}: the figure has no run for "{text}". Add it to its `vary:` line.'
        )
    return control.values.index(value)


def colours_in(films: Sequence[Films]) -> dict[str, str]:
    return {name: colour for film in films for name, colour in film.colours.items() if name}


def marks_named(text: str, known: Mapping[str, str]) -> list[str]:
    names = [name.strip() for name in split_names(text)] or [""]
    faults = [unknown("mark", name, sorted(known)) for name in names if name not in known]
    if faults and known:  # With none known, the figure was not drawn.
        raise UserError(*faults)
    return names


def moments(text: str, last: int | None) -> list[int | None]:
    """One, or the two ends of a stretch to play. None is the end."""
    if not re.fullmatch(r"end|[0-9]{1,9}(\.\.([0-9]{1,9}|end))?", text):
        raise UserError(
            f'at: "{text}" will not do. Give a whole number, "end", or a range as 2..5.'
        )
    found = [None if each == "end" else int(each) for each in text.split("..")]
    counts = [each for each in found if each is not None]
    if counts != sorted(counts):
        raise UserError(f'at: "{text}" runs backwards. Give the earlier one first.')
    if last is not None and max(counts, default=0) > last:
        raise UserError(f"at: {max(counts):,} is past the figure's end, at {last:,}.")
    return found


def playground_setting(query: str, own: str) -> Setting:
    """The link's keys go on top of the block's `own`, unless they name other points."""
    pairs = {"step" if key == "at" else key: text for key, text in pairs_in(query).items()}
    play = pairs.pop("play", None) is not None
    kept = {} if names_points(urlencode(pairs)) else dict(parse_qsl(own))
    return {"fragment": urlencode(kept | pairs, quote_via=quote), "play": play}


def as_attribute(setting: Setting) -> str:
    return json.dumps(setting, separators=(",", ":"))


def numbers_by_name(document: Document) -> dict[str, int]:
    blocks = reversed(document.prose.blocks.items())
    return {name: number for number, block in blocks if (name := block.value_of("name"))}


def unnamed(what: str, name: str, known: Mapping[str, object]) -> UserError:
    return UserError(unknown(what, name, known) + ("" if known else " Give its block a `name:`."))


def set_references(
    body: Tree, document: Document, known: Mapping[str, tuple[str, str, int]], problems: Problems
) -> None:
    """`known` has the page, its title and the number of each named figure that is on no slide."""
    own = {} if document.is_deck else numbers_by_name(document)
    for node in body.iter(REFERENCE):
        with problems.at(document.place_of(node)):
            if (name := node.text) not in known:
                raise unnamed("figure", name, known)
            page, title, number = known[name]
            if name in own:
                node.text, address = say("live.figure", number=own[name]), f"#figure-{own[name]}"
            else:
                node.text = say("prose.figure_elsewhere", number=number, page=title)
                path = posixpath.relpath(f"/{page}", posixpath.dirname(f"/{document.page}"))
                address = f"{quote(path)}#figure-{number}"
            node.tag, node.attrib["href"] = "a", address


def set_driving_links(body: Tree, document: Document, problems: Problems) -> list[Link]:
    """Returns those to playgrounds, whose keys are checked with all the other links."""
    named, links = numbers_by_name(document), []
    for link in body.xpath(".//a[starts-with(@href, '#')]"):
        address = link.get("href")
        if found := ADDRESS.fullmatch(address):
            link.set("href", "#top")  # After a mistake, it is not also reported as broken.
            with problems.at(place := document.place_of(link)):
                number = figure_named(unquote(found[1] or ""), named, link)
                link.set("href", f"#figure-{number}")
                if not document.prose.blocks[number].kind:
                    raise UserError("that figure is an image, so a link cannot drive it.")
                if figure := document.figures.get(number):
                    link.set(SET, as_attribute(setting := driving(link, figure, found[2])))
                    if "fragment" in setting:
                        links.append(Link(place, found[2], PLAYGROUND, setting["fragment"]))
        elif address.startswith("#fig-") and not body.xpath(".//*[@id=$id]", id=address[1:]):
            number = named.get(unquote(address[5:]), 0)
            link.set("href", f"#figure-{number}" if number else address)
    return links


def figure_named(name: str, named: Mapping[str, int], link: Tree) -> int:
    if name and name not in named:
        raise unnamed("figure on this page,", name, named)
    if not (number := named[name] if name else figure_around(link)):
        raise UserError(
            "`#?` serves in a caption or a walk-through. Elsewhere, write `#fig-NAME?`."
        )
    return number


def figure_around(link: Tree) -> int:
    """The number of the one in whose caption or walk-through a link stands, or else 0."""
    numbers = link.xpath(f"(ancestor::{BLOCK} | ancestor::{WALKTHROUGH}/{BLOCK})/@data-number")
    return int(numbers[-1]) if numbers else 0


def driving(link: Tree, figure: PlacedFigure, query: str) -> Setting:
    block = figure.block
    if block.kind.controls == "playground":
        return playground_setting(query, figure.fragment if figure.is_drawn else "")
    films = [job.result for job in figure.film_jobs] if figure.is_drawn else []
    setting = setting_of(query, block, films)
    if block.kind.controls == "table" and [*setting] != ["values"]:
        raise UserError("that figure is a table, so a link can only set its `vary` values.")
    if "add" in setting and not (block.layout == "beside" and figure_around(link) == figure.number):
        raise UserError('"add" serves in a walk-through. Elsewhere, write "light".')
    if names := setting.get("light") or setting.get("add"):
        wear(link, colours_in(films).get(names[0], "ink"))
    return setting


def wear(link: Tree, colour: str) -> None:
    """The underline takes any colour, and the words only one that is made to be read."""
    colour = colour.removesuffix("-text").removesuffix("-wash")
    legible = "ink" if colour in PALE else text_colour(colour)
    link.set("style", f"--mark:var(--{colour});color:var(--{legible})")


def set_walkthroughs(body: Tree, document: Document) -> None:
    """Each paragraph sets the figure as the reader comes to it. Call once the links are set."""
    for walk in list(body.iter(WALKTHROUGH)):
        walk.tag = "div"
        walk.classes.add("walkthrough")
        if figure := document.figures.get(int(walk.xpath(f"string({BLOCK}/@data-number)") or 0)):
            divide(walk, figure.block, f"#figure-{figure.number}")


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
