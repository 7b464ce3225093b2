"""From a slide's HTML to its outline for PowerPoint."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from PIL import ExifTags, Image, ImageOps

from site_builder.errors import UserError
from site_builder.export.powerpoint.figures import ending_first
from site_builder.export.powerpoint.layout import READABLE, arrange
from site_builder.export.powerpoint.outline import (
    BULLET,
    Block,
    Paragraph,
    Picture,
    Slide,
    Span,
    Table,
    Text,
)
from site_builder.jobs.cache import Files
from site_builder.markup.tree import HEADINGS, tree_of
from site_builder.pages.documents import DECK
from site_builder.slides.deck import DeckSlide
from site_builder.slides.text import PLAIN, joined, spans, words
from site_builder.theme import Theme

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


class Converter:
    def __init__(self, slides: list[DeckSlide], files: Files, theme: Theme, base_url: str) -> None:
        self.files, self.theme, self.base_url = files, theme, base_url
        self.advice: list[str] = []  # On the latest slide.
        self.numbers = {
            anchor: number
            for number, slide in enumerate(slides, 1)
            for anchor in (str(number), *tree_of(slide.body).xpath(".//@id"))
        }

    def outline(self, slide: DeckSlide) -> Slide:
        self.advice = []
        title, body, notes = map(tree_of, (slide.title, slide.body, slide.notes))
        for part in (title, body, notes):  # PowerPoint has none of the page's controls.
            for control in [*part.find_class("live"), *part.find_class("choices")]:
                control.drop_tree()
        for caption in body.xpath(".//figcaption"):
            caption.tag = "p"
            notes.append(caption)
        for link in (*title.iter("a"), *body.iter("a")):
            link.set("href", self.address(link.get("href", "")))
        outline = Slide(
            joined(spans(title)),
            [*blocks_of(pieces(body, self.media))],
            "\n".join(lines_of(pieces(notes, in_words))),
            slide.opening,
        )
        if (points := arrange(outline).points) < READABLE:
            self.advice.append(
                f"it is too full to read from a hall: its text had to shrink to {points} points. "
                "Split it with a line of ---."
            )
        return outline

    def address(self, written: str) -> str:
        """One that works wherever the file is taken. Empty, for no link, if there is none."""
        page, _, anchor = written.removeprefix("./").partition("#")
        if page in ("", DECK) and (number := self.numbers.get(unquote(anchor) or "1")):
            return f"#{number}"
        address = urljoin(f"{self.base_url}{DECK}", re.sub("^//", "https://", written))
        return quote(address, "%/:?#[]@!$&'()*+,;=") if urlsplit(address).scheme else ""

    def media(self, element: Any) -> Piece:
        if element.tag != "math":
            return picture(element, self.files)
        from site_builder.slides.formula import formula

        if found := formula(element, self.theme):
            return found
        self.advice.append(f"PowerPoint gets `{element.get('alttext')}` as one line of text.")
        return in_words(element)._replace(align=0.5)


def blocks_of(found: Iterable[Piece]) -> Iterator[Block]:
    for _, run in groupby(found, type):
        alike: list[Any] = [*run]
        yield from [Text(alike)] if isinstance(alike[0], Paragraph) else alike


def in_words(element: Any) -> Paragraph:
    if element.tag == "math":
        return Paragraph(joined(spans(element)))
    return Paragraph([words(next(element.iter("img")).get("alt"), PLAIN)])


def lines_of(found: Iterable[Piece]) -> Iterator[str]:
    """Notes are plain text."""
    for piece in found:
        if isinstance(piece, Table):
            yield from ("\t".join(lines_of(row)) for row in piece.rows)
        elif isinstance(piece, Paragraph):
            marker = f"{piece.marker}." if isinstance(piece.marker, int) else piece.marker
            yield f"{marker} " * bool(marker) + "".join(span.text for span in piece.spans)


def picture(element: Any, files: Files) -> Picture:
    tag = next(element.iter("img"))
    name = unquote(element.get("data-picture") or tag.get("src")).removeprefix("./")
    data = files.get(name, b"")
    try:
        image = Image.open(io.BytesIO(data))
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        # PowerPoint takes few formats, and ignores a camera's note that it was held sideways.
        if turned or image.format not in ("PNG", "JPEG", "GIF"):
            file = io.BytesIO()
            ending = "jpeg" if image.format in ("JPEG", "MPO") else "png"
            ImageOps.exif_transpose(image).save(file, ending, quality=92)
            data = file.getvalue()
    except OSError:
        raise UserError(
            f'PowerPoint cannot hold "{name}". Use a PNG, JPEG or GIF in content/.'
        ) from None
    if element.get("data-picture", "").endswith(".gif"):
        data = ending_first(data)
    return Picture(data, tag.get("alt", ""))
