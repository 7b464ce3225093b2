"""Links that drive a figure, as in `#fig-squeeze?room=0.25&at=3&play`."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from site_builder.errors import Problems, UserError, unknown
from site_builder.jobs.figures import Films
from site_builder.markup.parsed import BLOCK
from site_builder.markup.tree import Tree, line_of
from site_builder.pages.documents import PLAYGROUND, Document
from site_builder.pages.figure_blocks import FigureBlock
from site_builder.pages.links import Link
from site_builder.pages.media import Drawn
from site_builder.pages.playground import fragment_for, names_points
from site_builder.pages.vary import Control
from site_builder.theme import text_colour
from site_builder.values import split_names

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


class FigureLinks:
    def __init__(self, document: Document, drawn: Mapping[str, Drawn], problems: Problems) -> None:
        self.document, self.drawn, self.problems = document, drawn, problems
        self.numbers = document.figure_numbers
        self.named = {document.prose.blocks[n].value_of("name"): n for n in reversed(self.numbers)}
        self.named.pop("", None)
        self.links: list[Link] = []

    def resolve(self, body: Tree) -> list[Link]:
        """Returns the links to playgrounds, whose keys are checked with all the others."""
        for link in body.xpath(".//a[starts-with(@href, '#')]"):
            address = link.get("href")
            if found := ADDRESS.fullmatch(address):
                link.set("href", "#top")  # After a mistake, it is not also reported as broken.
                with self.problems.at(f"{self.document.file}:{line_of(link)}"):
                    self.drive(link, self.target_of(link, unquote(found[1] or "")), found[2])
            elif address.startswith("#fig-") and not body.xpath(".//*[@id=$id]", id=address[1:]):
                number = self.numbers.get(self.named.get(unquote(address[5:]), -1))
                link.set("href", f"#figure-{number}" if number else address)
        return self.links

    def target_of(self, link: Tree, name: str) -> int:
        """The figure's place among the page's blocks."""
        if name:
            if name not in self.named:
                advice = "" if self.named else " Give its block a `name:`."
                raise UserError(unknown("figure on this page,", name, self.named) + advice)
            return self.named[name]
        if (place := enclosing(link, self.document)) is None:
            raise UserError(
                "`#?` serves in a caption or a walk-through. Elsewhere, write `#fig-NAME?`."
            )
        return place

    def drive(self, link: Tree, place: int, query: str) -> None:
        if place not in self.numbers:
            return  # A walk-through with no figure, which is reported.
        link.set("href", f"#figure-{self.numbers[place]}")
        if not self.document.prose.blocks[place].argument:
            raise UserError("that figure is an image, so a link cannot drive it.")
        if not (figure := self.document.figures.get(place)):
            return
        drawn = self.drawn.get(figure.place)
        if figure.kind.controls == "playground":
            setting = playground_setting(query, fragment_for(figure, drawn) if drawn else "")
            where = f"{self.document.file}:{line_of(link)}"
            self.links.append(Link(where, query, PLAYGROUND, setting["fragment"]))
        else:
            made = drawn.films if drawn else []
            setting = setting_of(query, figure, made)
            if figure.kind.controls == "table" and [*setting] != ["values"]:
                raise UserError("that figure is a table, so a link can only set its `vary` values.")
            in_its_walk = figure.layout == "beside" and enclosing(link, self.document) == place
            if "add" in setting and not in_its_walk:
                raise UserError('"add" serves in a walk-through. Elsewhere, write "light".')
            if names := setting.get("light") or setting.get("add"):
                wear(link, colours_in(made).get(names[0], "ink"))
        link.set(SET, as_attribute(setting))


def enclosing(link: Tree, document: Document) -> int | None:
    """The figure in whose caption or walk-through a link stands."""
    for block in link.iterancestors(BLOCK):
        place = int(block.get("data-index"))
        return place if document.prose.blocks[place].name == "figure" else place + 1
    return None


def wear(link: Tree, colour: str) -> None:
    """The underline takes any colour, and the words only one that is made to be read."""
    colour = colour.removesuffix("-text").removesuffix("-wash")
    legible = "ink" if colour in PALE else text_colour(colour)
    link.set("style", f"--mark:var(--{colour});color:var(--{legible})")
