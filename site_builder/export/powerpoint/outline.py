"""A slide, as the PowerPoint writer takes it."""

from collections.abc import Sequence
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False
    colour: str = ""  # "pink", "violet" or "line".
    raised: int = 0  # 1 for a superscript, −1 for a subscript.
    link: str = ""  # An absolute address, or "#3" for the third slide.


class Paragraph(NamedTuple):
    spans: Sequence[Span]
    depth: int = 0  # How many lists it lies in.
    marker: int | str = ""  # On an item's first paragraph: its number, or BULLET.
    tight: bool = False  # No space above it, as between lines of code.
    align: float = 0  # 0 left, 0.5 centre, 1 right


BULLET = "•"


class Text(NamedTuple):
    paragraphs: Sequence[Paragraph]


class Table(NamedTuple):
    rows: Sequence[Sequence[Paragraph]]  # All of one length. The first is the heading.


class Picture(NamedTuple):
    """It grows to fill the room that the rest of its slide leaves."""

    data: bytes
    alt: str


class Formula(NamedTuple):
    """A picture that is as large as the text around it."""

    data: bytes
    alt: str
    size: tuple[float, float]  # In ems.


Block = Text | Table | Picture | Formula


class Slide(NamedTuple):
    title: Sequence[Span]
    blocks: Sequence[Block] = ()
    notes: str = ""
    opening: bool = False
