"""The Markdown files of a content folder that are to be published, parsed, with their figures."""

import posixpath
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from site_builder.errors import Problems, UserError
from site_builder.files import composed, files_in, inside, read_text, shown
from site_builder.jobs.cache import Cache
from site_builder.markup.parsed import BLOCK, WALKTHROUGH, Prose
from site_builder.markup.tree import tree_of
from site_builder.pages.figure_blocks import BlockReader, FigureBlock
from site_builder.pages.links import target_of
from site_builder.terminal import command_line, note
from site_builder.words.catalogue import Catalogue, spoken

ESSAY, DECK, PLAYGROUND, FIGURES = "index.html", "slides.html", "playground.html", "figures.html"
PAGE = re.compile(r"(?!(.*/)?~\$).*\.md")  # Not an editor's lock.
ONLY_IF_LINKED = re.compile(r"(^|/)(_|readme([._-][^/]*)?\.(md|html)$)", re.IGNORECASE)


class Document(NamedTuple):
    page: str  # Its path in the site.
    file: str  # Its path in a message.
    prose: Prose
    figures: dict[int, FigureBlock]  # By their places among the blocks. None has a mistake.

    @property
    def is_deck(self) -> bool:
        return bool(self.prose.front.slides)

    @property
    def figure_numbers(self) -> dict[int, int]:
        """By their places among the blocks."""
        places = [n for n, block in enumerate(self.prose.blocks) if block.name == "figure"]
        return {place: number for number, place in enumerate(places, 1)}


class Documents(NamedTuple):
    read: list[Document]  # The essay first, and the decks last.
    drafts: list[str]  # The pages of those that were passed over.


def root_of(page: str) -> str:
    """The way from a page back to the root of the site."""
    return "../" * page.count("/")


def page_named(written: str) -> str:
    """By an entry of the menu."""
    name = posixpath.normpath(composed(written.strip()).replace("\\", "/"))
    return re.sub(r"\.(md|html)$", "", name) + ".html"


def parsed(text: str, is_deck: bool, _words: Catalogue) -> Prose:
    from site_builder.markup.page import parse

    return parse(text, is_deck)


def read_documents(
    folder: Path,
    reader: BlockReader,
    store: Cache,
    problems: Problems,
    with_drafts: bool,
    menu: Sequence[str],
) -> Documents:
    found = sorted(files_in(folder))
    names = {composed(n.removesuffix(".md")) + ".html": n for n in found if PAGE.fullmatch(n)}
    if ESSAY not in names:
        problems.add(shown(folder), "there is no index.md. The essay goes in that file.")
    listed = {*map(page_named, menu)}
    wanted = sorted(page for page in names if page in listed or not ONLY_IF_LINKED.search(page))
    documents, drafts = [], []
    for page in wanted:  # It grows, as links are found.
        with problems.at():
            text = read_text(inside(folder, names[page]))
            prose = store.remember(parsed, text, page == DECK, spoken())
            if prose.front.draft and not with_drafts:
                drafts.append(page)
                continue
            documents.append(
                document_of(page, shown(folder / names[page]), prose, reader, problems)
            )
            linked = {target_of(address, page) for address in prose.addresses}
            wanted += sorted(names.keys() & linked - {*wanted})
    linked = {target_of(a, each.page) for each in documents for a in each.prose.addresses}
    for name in (each for each in found if each.endswith(".ipynb")):
        if composed(name) not in linked and not ONLY_IF_LINKED.search(name):
            command = command_line(
                ["jupyter", "nbconvert", "--to", "markdown", shown(folder / name)]
            )
            note(f"{shown(folder / name)} is not published. To make a page of it, run: {command}")
    documents.sort(key=lambda each: (each.page != ESSAY, each.is_deck, each.page))
    return Documents(documents, drafts)


def document_of(
    page: str, file: str, prose: Prose, reader: BlockReader, problems: Problems
) -> Document:
    if page.lower() in (PLAYGROUND, FIGURES):
        raise UserError(f"{file}: the build makes its own {page}. Rename this file.")
    for line, message in prose.problems:
        problems.add(f"{file}:{line}", message)
    for line, message in prose.doubts:
        note(f"{file}:{line}: {message}")

    paired = paired_in(prose) if prose.front.slides else set()

    def layout_of(place: int) -> str:
        if prose.front.slides:
            return "half" if place in paired else "slide"
        in_walkthrough = place and prose.blocks[place - 1].name == WALKTHROUGH
        return "beside" if in_walkthrough else "page"

    figures = {
        place: figure
        for place, block in enumerate(prose.blocks)
        if block.name == "figure" and (figure := reader.read(block, file, layout_of(place)))
    }
    return Document(page, file, prose, figures)


def paired_in(deck: Prose) -> set[int]:
    """The places of figures that follow one another, and so stand abreast. A pause parts none."""
    parts = tree_of(deck.html).xpath("*[not(self::p and normalize-space() = '. . .')]")
    places = [int(each.get("data-index")) if each.tag == BLOCK else -1 for each in parts]
    drawn = {place for place, block in enumerate(deck.blocks) if block.argument}
    return {place for pair in pairwise(places) if drawn.issuperset(pair) for place in pair}
