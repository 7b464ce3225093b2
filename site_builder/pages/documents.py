"""The Markdown files of a content folder that are to be published, parsed, with their figures."""

import posixpath
import re
from typing import NamedTuple

from site_builder.errors import UserError
from site_builder.files import composed, files_in, inside, read_text, shown
from site_builder.markup.parsed import Prose
from site_builder.markup.tree import Tree, line_of
from site_builder.pages.context import DECK, ESSAY, FIGURES, PLAYGROUND, Context
from site_builder.pages.figure_blocks import BlockReader
from site_builder.pages.links import target_of
from site_builder.pages.placed import PlacedFigure
from site_builder.terminal import command_line, note

PAGE = re.compile(r"(?!(.*/)?~\$).*\.md")  # Not an editor's lock.
ONLY_IF_LINKED = re.compile(r"(^|/)(_|readme([._-][^/]*)?\.(md|html)$)", re.IGNORECASE)


class Document(NamedTuple):
    page: str  # Its path in the site.
    file: str  # Its path in a message.
    prose: Prose
    figures: dict[int, PlacedFigure]  # By number. None is an image, or has a mistake.

    @property
    def is_deck(self) -> bool:
        return bool(self.prose.front.slides)

    def place_of(self, node: Tree) -> str:
        return f"{self.file}:{line_of(node)}"


def page_named(written: str) -> str:
    """By an entry of the menu."""
    name = posixpath.normpath(composed(written.strip()).replace("\\", "/"))
    return re.sub(r"\.(md|html)$", "", name) + ".html"


def parsed(text: str, is_deck: bool) -> Prose:
    from site_builder.markup.page import parse

    return parse(text, is_deck)


def read_documents(
    context: Context, reader: BlockReader, with_drafts: bool
) -> tuple[list[Document], list[str]]:
    """The essay first and the decks last. Then the pages of the drafts that were passed over."""
    folder, problems = context.project.content, context.problems
    found = sorted(files_in(folder))
    names = {composed(n.removesuffix(".md")) + ".html": n for n in found if PAGE.fullmatch(n)}
    if ESSAY not in names:
        problems.add(shown(folder), "there is no index.md. The essay goes in that file.")
    listed = {*map(page_named, context.site.menu)}
    wanted = sorted(page for page in names if page in listed or not ONLY_IF_LINKED.search(page))
    documents, drafts, linked = [], [], set[str | None]()
    for page in wanted:  # It grows, as links are found.
        with problems.at():
            text = read_text(inside(folder, names[page]))
            prose = context.store.remember(parsed, text, page == DECK)
            if prose.front.draft and not with_drafts:
                drafts.append(page)
                continue
            documents.append(document_of(page, shown(folder / names[page]), prose, reader, context))
            linked |= (targets := {target_of(address, page) for address in prose.addresses})
            wanted += sorted(names.keys() & targets - {*wanted})
    for name in (each for each in found if each.endswith(".ipynb")):
        if composed(name) not in linked and not ONLY_IF_LINKED.search(name):
            file = shown(folder / name)
            command = command_line(["jupyter", "nbconvert", "--to", "markdown", file])
            note(f"{file} is not published. To make a page of it, run: {command}")
    documents.sort(key=lambda each: (each.page != ESSAY, each.is_deck, each.page))
    return documents, drafts


def document_of(
    page: str, file: str, prose: Prose, reader: BlockReader, context: Context
) -> Document:
    if page.lower() in (PLAYGROUND, FIGURES):
        raise UserError(f"{file}: the build makes its own {page}. Rename this file.")
    for line, message in prose.problems:
        context.problems.add(f"{file}:{line}", message)
    for line, message in prose.doubts:
        note(f"{file}:{line}: {message}")
    figures = {
        number: PlacedFigure(figure, page, number, block.quoted, context.site.colours)
        for number, block in prose.blocks.items()
        if (figure := reader.read(block, file))
    }
    return Document(page, file, prose, figures)
