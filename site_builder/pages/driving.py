"""Links that drive a figure, as `#fig-squeeze?room=0.25`. Without scripts they only lead to it."""

import json
import re
from urllib.parse import unquote

from site_builder.errors import Problems, UserError, unknown
from site_builder.jobs.job import Results
from site_builder.pages.documents import Document
from site_builder.pages.figure_references import numbered
from site_builder.pages.link_settings import Setting, colours_in, playground_setting, setting_of
from site_builder.pages.links import Link
from site_builder.pages.media import films
from site_builder.pages.playground import fragment_for
from site_builder.prose.parsed import BLOCK
from site_builder.prose.tree import Tree, line_of
from site_builder.theme import text_colour

ADDRESS = re.compile(r"#(?:fig-([^?]+))?\?(.*)", re.DOTALL)
SET = "data-set"
PALE = "paper", "panel", "grid", "faint", "trail"


def as_attribute(setting: Setting) -> str:
    return json.dumps(setting, separators=(",", ":"))


class Driver:
    def __init__(self, document: Document, results: Results, problems: Problems) -> None:
        self.document, self.results, self.problems = document, results, problems
        self.numbers = numbered(document)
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
        if figure.kind.controls == "playground":
            setting = playground_setting(query, fragment_for(figure, self.results))
            where = f"{self.document.file}:{line_of(link)}"
            self.links.append(Link(where, query, "playground.html", setting["fragment"]))
        else:
            made = films(figure, self.results)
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
