"""A slide's HTML as paragraphs, tables, formulas and pictures, in the order written."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from site_builder.prose.tree import HEADINGS
from site_builder.render.powerpoint.outline import BULLET, Block, Paragraph, Span, Table
from site_builder.slides.text import PLAIN, joined, spans, words

Piece = Paragraph | Block
Media = Callable[[Any], Piece]  # Takes a figure, an image or displayed maths.
IS_MEDIA = "self::*[@data-picture] | self::img | self::math[@display='block']"
BLOCKS = {*HEADINGS, "p", "div", "blockquote", "figure", "details", "summary", "dl", "dt", "dd"}


def pieces(parent: Any, media: Media, depth: int = 0, style: Span = PLAIN) -> Iterator[Piece]:
    style = style._replace(
        bold=style.bold or parent.tag in HEADINGS,
        italic=style.italic or parent.tag == "blockquote",
        link=parent.get("href", style.link),
    )
    line = [words(parent.text, style)]
    for element in parent:
        if (apart := set_apart(element, media, depth, style)) is None:
            line += spans(element, style)
        else:
            yield from paragraph_of(line, depth)
            yield from apart
            line = []
        line.append(words(element.tail, style))
    yield from paragraph_of(line, depth)


def paragraph_of(line: list[Span], depth: int) -> list[Paragraph]:
    return [Paragraph(found, depth)] if (found := joined(line)) else []


def set_apart(element: Any, media: Media, depth: int, style: Span) -> list[Piece] | None:
    """None for an element that runs on within a line."""
    if element.xpath(IS_MEDIA):
        return [media(element)]
    if element.tag in ("ul", "ol"):
        return [*items(element, media, depth + 1, style)]
    if element.tag == "table":
        return [table_of(element)]
    if element.tag == "pre":
        lines = enumerate(element.text_content().expandtabs(4).splitlines())
        return [Paragraph([Span(line or " ", code=True)], depth, tight=n > 0) for n, line in lines]
    if element.tag in BLOCKS or any(each.xpath(IS_MEDIA) for each in element.iter()):
        return [*pieces(element, media, depth, style)]
    return None


def items(listing: Any, media: Media, depth: int, style: Span) -> Iterator[Piece]:
    for number, item in enumerate(listing.iterchildren("li"), int(listing.get("start", 1))):
        found = [*pieces(item, media, depth, style)]
        first = found[0] if found else None
        if isinstance(first, Paragraph) and first.marker == "":
            del found[0]
        else:  # Its number must show, though it starts with no words.
            first = Paragraph([Span("\u00a0")], depth)
        yield first._replace(marker=number if listing.tag == "ol" else BULLET)
        yield from found


def table_of(table: Any) -> Table:
    rows = [[cell_of(cell) for cell in row] for row in table.iter("tr")]
    width = max(map(len, rows))
    return Table([row + [Paragraph(())] * (width - len(row)) for row in rows])


def cell_of(cell: Any) -> Paragraph:
    said = re.search("center|right", f"{cell.get('align')} {cell.get('style')}")
    align = {"center": 0.5, "right": 1}[said[0]] if said else 0
    return Paragraph(joined(spans(cell)), align=align)
