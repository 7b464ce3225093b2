"""What a Markdown file comes to, before any run is made.

Its HTML holds an element of our own for whatever must wait for the rest of the site. Every
element has the line that it was written on, as `data-line`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from site_builder.content.scenarios import NAME

BLOCK = "x-block"  # A figure's `///` block, around its caption. It has its `data-number`.
WALKTHROUGH = "x-walkthrough"  # Around a figure, and then its paragraphs.
MATHS = "x-maths"  # Its text is TeX. It has `data-display` if it stands on a line of its own.
NUMBER = "x-number"  # Its text is `{{ scenario.number }}`.
REFERENCE = "x-reference"  # For `@fig-NAME`. Its text is the name.
CITATION = "x-citation"  # Around `(see @key, p. 3)`, or a bare `@key`.
CITED = "x-cited"  # Within that. Its text is `@key`, or `-@key`. In brackets, it has `data-aside`.
CONTENTS = "x-contents"  # Where MkDocs' `[TOC]` stood.
NOTE = "x-note"  # A footnote's text. This and the next four are gone once the page is parsed.
MARK = "x-mark"  # Where a footnote is cited.
FOREIGN = "x-foreign"  # Its text is another tool's own syntax, which is an error.
GAP = "x-gap"  # Where a comment was, or HTML starts. It keeps the count of lines right.
BARE = "x-bare"  # A paragraph that is to have no <p> around it.
LINE = "data-line"
# Before the name of an attribute that quotes a number, which would not last in an address.
UNFILLED = "data-unfilled-"
# A computed number: a scenario, the number's name, and perhaps a format.
QUOTE = re.compile(rf"\{{\{{\s*({NAME})\s*\.\s*(\w+)\s*(?:\|\s*(\w+)\s*)?\}}\}}")
THIS = "this"  # In a caption, it stands for the figure's own run.


class Problem(NamedTuple):
    line: int
    message: str


class Setting(NamedTuple):
    key: str
    value: str
    line: int


class Block(NamedTuple):
    """`/// figure | kind`, and the lines of `key: value` under it."""

    kind: str  # Empty for an image of the author's own.
    settings: tuple[Setting, ...]
    line: int
    layout: str = "page"  # Or "beside" a walk-through's text, or a "slide", or "half" of one.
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
    blocks: dict[int, Block]  # By the figures' numbers.
    addresses: list[str]  # Of its links and images.
    numbers: set[tuple[str, str]]  # Those that it quotes: a scenario and a name.
    problems: list[Problem]
    doubts: Sequence[Problem] = ()  # The author is told of these, and the build goes on.
