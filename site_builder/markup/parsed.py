"""What a Markdown file comes to, before any run is made.

Its HTML holds an element of our own for whatever must wait for the rest of the site. Every
element has the line that it was written on, as `data-line`.
"""

from collections.abc import Sequence
from typing import NamedTuple

BLOCK = "x-block"  # A `///` block, around its caption. `data-index` is its place in `blocks`.
MATHS = "x-maths"  # Its text is TeX. It has `data-display` if it stands on a line of its own.
NUMBER = "x-number"  # Its text is `{{ scenario.number }}`.
CITATION = "x-citation"  # Around `[see @key, p. 3]`, or a bare `@key`.
CITED = "x-cited"  # Within that. Its text is `@key`, or `-@key`.
# Any key in braces; a reference to a figure or an equation; a plain key. Zotero's may hold `--`.
KEY = r"@(?:\{[^\s{}]+\}|(?i:fig|eq)[-:]\w+(?:[-:./+]\w+)*|\w+(?:(?:--|[-:./+])\w+)*)"
CONTENTS = "x-contents"  # Where MkDocs' `[TOC]` stood.
NOTE = "x-note"  # A footnote's text. This and the next three are gone once the page is parsed.
MARK = "x-mark"  # Where a footnote is cited.
FOREIGN = "x-foreign"  # Its text is another tool's own syntax, which is an error.
GAP = "x-gap"  # Where a comment was. It keeps the line ends, so that lines still count right.
LINE = "data-line"
THIS = "this"  # In a caption, it stands for the figure's own run.
WALKTHROUGH = "walkthrough"
# Before the name of an attribute that quotes a number, which would not last in an address.
UNFILLED = "data-unfilled-"


class Problem(NamedTuple):
    line: int
    message: str


class Setting(NamedTuple):
    key: str
    value: str
    line: int


class Block(NamedTuple):
    """`/// name | argument`, and the lines of `key: value` under it."""

    name: str
    argument: str
    settings: tuple[Setting, ...]
    line: int
    quoted: tuple[str, ...] = ()  # The numbers of `this` that stand in it.

    def value_of(self, key: str) -> str:
        return next((each.value for each in self.settings if each.key == key), "")


class FrontMatter(NamedTuple):
    title: str = ""
    draft: bool = False
    slides: bool | None = None  # Unless it says, its file's name decides.
    subtitle: str = ""
    short_title: str = ""  # For the header.


class Prose(NamedTuple):
    html: str
    front: FrontMatter
    blocks: list[Block]
    addresses: list[str]  # Of its links and images.
    numbers: set[tuple[str, str]]  # Those that it quotes: a scenario and a name.
    problems: list[Problem]
    doubts: Sequence[Problem] = ()  # The author is told of these, and the build goes on.
