"""The Markdown files of a content folder, parsed, with the figures that they ask for."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from site_builder.errors import Problems, UserError
from site_builder.files import inside, read_text, shown
from site_builder.jobs.cache import Cache
from site_builder.pages.blocks import Block, BlockReader
from site_builder.prose.inserts import FENCE, Insert
from site_builder.prose.prose import Prose, parse

DECK = "slides.html"
GENERATED = "playground.html", "figures.html"
FRONT_MATTER = re.compile(
    r"\A--- *\n[\w-]+:.*\n(?:(?:[\w-]+:| +\S|- ).*\n|\n)*(?:---|\.\.\.) *$", re.MULTILINE
)


class Document(NamedTuple):
    page: str  # Its path in the site.
    file: str  # Its path in a message.
    text: str
    title: str
    prose: Prose
    blocks: dict[Insert, Block]

    def place_of(self, address: str) -> str:
        """Where a link's address was written."""
        for words in (f"({address})", address, unquote(address), address.partition("&")[0]):
            if (position := self.text.find(words)) >= 0:
                return f"{self.file}:{self.text.count(chr(10), 0, position) + 1}"
        return self.file


def root_of(page: str) -> str:
    """The way from a page back to the root of the site."""
    return "../" * page.count("/")


def read_documents(
    folder: Path, reader: BlockReader, store: Cache, problems: Problems
) -> list[Document]:
    """The essay first, and the deck last."""
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.md")]
    names = [name for name in names if not re.search(r"(^|/)(\.|~\$)", name)]  # Hidden, or a lock.
    if "index.md" not in names:
        problems.add(shown(folder), "there is no index.md. The essay goes in that file.")
    documents = []
    for name in sorted(names, key=lambda name: (name != "index.md", name == "slides.md", name)):
        with problems.at():
            documents.append(read_document(folder, name, reader, store))
    return documents


def read_document(
    folder: Path,
    name: str,
    reader: BlockReader,
    store: Cache,
) -> Document:
    page, file = name.removesuffix(".md") + ".html", shown(folder / name)
    if page.lower() in GENERATED:
        raise UserError(f"{file}: the build makes its own {page}. Rename this file.")
    text, title = read_text(inside(folder, name)), ""
    if front := FRONT_MATTER.match(text):
        given = re.search(r"^title: *([\"']?)(.*)\1", front[0], re.MULTILINE)
        text, title = "\n" * front[0].count("\n") + text[front.end() :], given[2] if given else ""
    if page == DECK:
        # Right under a line of text, "---" would make a heading and not a new slide.
        text = re.sub(
            rf"{FENCE}|^(?P<rule>-{{3,}}) *$",
            lambda m: "***" if m["rule"] else m[0],
            text,
            flags=re.M,
        )
    prose = store.remember(parse, text, page != DECK)
    blocks = {
        insert: reader.read(insert.source, file, insert.line)
        for insert in prose.live_inserts
        if insert.kind == "block"
    }
    return Document(page, file, text, title, prose, blocks)
