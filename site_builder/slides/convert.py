"""From a slide's HTML to its outline for PowerPoint."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from PIL import ExifTags, Image, ImageOps

from site_builder.errors import UserError
from site_builder.jobs.blob import Files
from site_builder.pages.documents import DECK
from site_builder.prose.tree import tree_of
from site_builder.render.powerpoint.arrange import READABLE, arrange
from site_builder.render.powerpoint.outline import Block, Paragraph, Picture, Slide, Table, Text
from site_builder.render.powerpoint.poster import ending_first
from site_builder.slides.blocks import Piece, pieces
from site_builder.slides.deck import DeckSlide
from site_builder.slides.text import PLAIN, joined, spans, words
from site_builder.theme import Theme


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
