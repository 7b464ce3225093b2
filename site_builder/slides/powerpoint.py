"""A slide's HTML and MathML as PowerPoint's paragraphs, runs of text, tables and pictures."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from PIL import ExifTags, Image, ImageOps

from site_builder.content.settings import Site
from site_builder.errors import UserError
from site_builder.export.powerpoint.figures import ending_first
from site_builder.export.powerpoint.layout import (
    BULLET,
    READABLE,
    Block,
    Paragraph,
    Picture,
    Slide,
    Span,
    Table,
    Text,
    arrange,
)
from site_builder.jobs.cache import Blobs
from site_builder.jobs.figures import SLIDE_SIZES
from site_builder.markup.tree import HEADINGS, Tree, tree_of
from site_builder.maths.styles import UNSEEN
from site_builder.pages.links import target_of

Piece = Paragraph | Block
Media = Callable[[Tree], Piece]  # Takes a figure, an image or displayed maths.
IS_MEDIA = "self::*[@data-picture] | self::img | self::math[@display='block']"
NEEDS_ROOM = "@data-controls='playground' or @data-controls='exercise'"
BLOCKS = {*HEADINGS, "p", "div", "blockquote", "figure", "details", "summary", "dl", "dt", "dd"}
SPACED = "=≤≥<>←→⇒⇔≈≠∈+−×"
ACCENTS = dict.fromkeys("^ˆ\u0302", "\u0302") | dict.fromkeys("¯―‾\u0332", "\u0304")
ACCENTS |= dict.fromkeys("~˜\u0303", "\u0303") | dict.fromkeys("→\u20d7", "\u20d7")
ACCENTS |= {"˙": "\u0307", "¨": "\u0308"}
# How high each child stands, and what comes between children.
LEVELS = {"msup": [0, 1], "mover": [0, 1], "msub": [0, -1], "munder": [0, -1]}
LEVELS |= {"msubsup": [0, -1, 1], "munderover": [0, -1, 1]}
BETWEEN = {"mfrac": "/", "mtable": "; ", "mtr": " "}
PLAIN = Span("")
LEAST_SCALE = 0.75  # Of a figure that shares its slide. Its smallest text is then 9 points.


class Converter:
    def __init__(self, bodies: Iterable[str], pictures: Blobs, site: Site, page: str) -> None:
        """`pictures` are by their addresses as written."""
        self.pictures, self.site, self.page = pictures, site, page
        self.advice: list[str] = []  # On the latest slide.
        self.numbers = {
            anchor: number
            for number, body in enumerate(bodies, 1)
            for anchor in (str(number), *tree_of(body).xpath(".//@id"))
        }

    def outline(self, title: Tree, body: Tree, notes: Tree, opening: bool) -> Slide:
        self.advice = []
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
            opening,
        )
        boxes, points = arrange(outline)
        fits = [
            width >= block.least[0] and height >= block.least[1]
            for block, (_, _, width, height) in zip(outline.blocks, boxes, strict=True)
            if isinstance(block, Picture)
        ]
        if len(fits) > 1 and not all(fits):
            self.advice.append(
                "its pictures are too small to read from a hall. A slide holds two figures if the "
                "second follows the first at once, and few words. Split it with a line of ---."
            )
        elif body.xpath(f"count(.//figure) > 1 and .//figure[{NEEDS_ROOM}]"):
            self.advice.append("a playground or an exercise is too small beside another figure.")
        if points < READABLE:
            self.advice.append(
                f"it is too full to read from a hall: its text had to shrink to {points} points. "
                "Split it with a line of ---."
            )
        return outline

    def address(self, written: str) -> str:
        """One that works wherever the file is taken. Empty, for no link, if there is none."""
        number = self.numbers.get(unquote(written.partition("#")[2]) or "1")
        if number and target_of(written, self.page) == self.page:
            return f"#{number}"
        address = urljoin(self.site.base_url + quote(self.page), re.sub("^//", "https://", written))
        return quote(address, "%/:?#[]@!$&'()*+,;=") if urlsplit(address).scheme else ""

    def media(self, element: Tree) -> Piece:
        if element.tag != "math":
            return picture(element, self.pictures)
        from site_builder.slides.formula import formula

        if found := formula(element, self.site.colours["light"]):
            return found
        self.advice.append(f"PowerPoint gets `{element.get('alttext')}` as one line of text.")
        return in_words(element)._replace(align=0.5)


def pieces(parent: Tree, media: Media, depth: int = 0, style: Span = PLAIN) -> Iterator[Piece]:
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


def set_apart(element: Tree, media: Media, depth: int, style: Span) -> list[Piece] | None:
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


def items(listing: Tree, media: Media, depth: int, style: Span) -> Iterator[Piece]:
    for number, item in enumerate(listing.iterchildren("li"), int(listing.get("start", 1))):
        found = [*pieces(item, media, depth, style)]
        first = found[0] if found else None
        if isinstance(first, Paragraph) and first.marker == "":
            del found[0]
        else:  # Its number must show, though it starts with no words.
            first = Paragraph([Span("\u00a0")], depth)
        yield first._replace(marker=number if listing.tag == "ol" else BULLET)
        yield from found


def table_of(table: Tree) -> Table:
    rows = [[cell_of(cell) for cell in row] for row in table.iter("tr")]
    width = max(map(len, rows))
    return Table([row + [Paragraph(())] * (width - len(row)) for row in rows])


def cell_of(cell: Tree) -> Paragraph:
    said = re.search("center|right", f"{cell.get('align')} {cell.get('style')}")
    align = {"center": 0.5, "right": 1}[said[0]] if said else 0
    return Paragraph(joined(spans(cell)), align=align)


def blocks_of(found: Iterable[Piece]) -> Iterator[Block]:
    for _, run in groupby(found, type):
        alike: list[Any] = [*run]
        yield from [Text(alike)] if isinstance(alike[0], Paragraph) else alike


def in_words(element: Tree) -> Paragraph:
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


def picture(element: Tree, files: Blobs) -> Picture:
    tag = next(element.iter("img"))
    address = element.get("data-picture") or tag.get("src")
    data = files[address].data if address in files else b""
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
            f'PowerPoint cannot hold "{unquote(address)}". Use a PNG, JPEG or GIF in content/.'
        ) from None
    if not element.get("data-picture"):  # The author's own image, and no figure.
        return Picture(data, tag.get("alt", ""))
    width, height = SLIDE_SIZES["half" if "data-half" in element.attrib else "slide"]
    data = ending_first(data) if address.endswith(".gif") else data
    return Picture(data, tag.get("alt", ""), (LEAST_SCALE * width, LEAST_SCALE * height))


def joined(found: Iterable[Span]) -> list[Span]:
    """As few runs as will do, with no space at either end."""
    runs = groupby((span for span in found if span.text), lambda span: span._replace(text=""))
    merged = [style._replace(text="".join(span.text for span in run)) for style, run in runs]
    if merged:
        merged[0] = merged[0]._replace(text=merged[0].text.lstrip())
        merged[-1] = merged[-1]._replace(text=merged[-1].text.rstrip())
    return [span for span in merged if span.text]


def words(text: str | None, style: Span) -> Span:
    return style._replace(text=re.sub(r"[ \n\t]+", " ", UNSEEN.sub("", text or "")))


def spans(element: Tree, style: Span = PLAIN) -> Iterator[Span]:
    tag, text = element.tag, words(element.text, style).text
    if tag in ("mi", "mn") and text:
        # Slide fonts lack the bold and italic alphabets of mathematics.
        name = unicodedata.name(text[0], "")
        upright = "BOLD" in name or element.get("mathvariant") == "normal"
        italic = "ITALIC" in name or (len(text) == 1 and text.isalpha() and not upright)
        style = style._replace(bold=style.bold or "BOLD" in name, italic=italic)
        text = unicodedata.normalize("NFKC", text) if re.search("BOLD|ITALIC", name) else text
    elif tag == "mo":
        text = operator(element, text, style)
    elif tag == "mspace":
        text = " " if re.match(r"[0.]*[1-9]", element.get("width", "")) else ""
    elif tag == "input":
        text = "☐" if element.get("checked") is None else "☑"
    style = style._replace(
        bold=style.bold or tag in ("strong", "b", "th"),
        colour=colour_of(element) or style.colour,
        italic=style.italic or tag in ("em", "i", "cite"),
        code=style.code or tag == "code",
        struck=style.struck or tag in ("del", "s"),
        raised={"sup": 1, "sub": -1}.get(tag, style.raised),
        link=element.get("href", style.link),
    )
    if tag == "mover" and element[1].text in ACCENTS:
        *base, last = [span for span in spans(element[0], style) if span.text] or [style]
        yield from (*base, last._replace(text=last.text + ACCENTS[element[1].text]))
    elif tag == "mroot":
        yield from spans(element[1], style._replace(raised=1))
        yield from (style._replace(text="√"), *in_brackets(spans(element[0], style), style))
    elif tag == "msqrt":
        yield from (style._replace(text="√"), *in_brackets(children(element, style), style))
    elif tag not in ("annotation", "mphantom"):
        yield style._replace(text=" " if tag == "br" else text)
        yield from children(element, style)


def colour_of(element: Tree) -> str:
    named = re.search(
        r"(?:^| |--)(pink|violet|line)\b", f"{element.get('class')} {element.get('style')}"
    )
    return named[1] if named else "pink" if element.tag == "strong" else ""


def operator(element: Tree, text: str, style: Span) -> str:
    if style.raised or element.get("lspace") == element.get("rspace") == "0":
        return text
    if text and text in SPACED and element.getprevious() is not None:
        return f" {text} "
    return f"{text} " if text == "," or text.isalpha() else text


def children(element: Tree, style: Span) -> Iterator[Span]:
    tag = element.tag
    between = " choose " if element.get("linethickness") == "0" else BETWEEN.get(tag, "")
    for place, child in enumerate(element):
        own = style._replace(raised=LEVELS[tag][place] or style.raised) if tag in LEVELS else style
        yield style._replace(text=between if place else "")
        yield from in_brackets(spans(child, own), own) if tag == "mfrac" else spans(child, own)
        yield words(child.tail, style)


def in_brackets(found: Iterable[Span], style: Span) -> list[Span]:
    inner = [span for span in found if span.text]
    return inner if len(inner) < 2 else [style._replace(text="("), *inner, style._replace(text=")")]
