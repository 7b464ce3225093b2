"""A slide, as the PowerPoint writer takes it."""

from typing import NamedTuple


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    raised: int = 0  # 1 for a superscript, −1 for a subscript.
    link: str = ""


class Paragraph(NamedTuple):
    spans: list[Span]
    depth: int = 0  # How many lists it lies in.
    first_number: int = 0  # Of its list, if that is numbered.


class Picture(NamedTuple):
    data: bytes
    alt: str
    dpi: float = 0  # Set for one that has a natural size, and should not grow to fill the slide.


class Slide(NamedTuple):
    title: str
    paragraphs: tuple[Paragraph, ...] = ()
    pictures: tuple[Picture, ...] = ()
    notes: str = ""
    opening: bool = False
