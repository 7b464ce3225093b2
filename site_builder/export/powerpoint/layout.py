"""The blank presentation, where each block of a slide goes, and how large its text can be."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from PIL import ImageFont
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE

from site_builder import bundled
from site_builder.export.powerpoint.outline import (
    Block,
    Formula,
    Paragraph,
    Picture,
    Slide,
    Span,
    Table,
    Text,
)
from site_builder.theme import Theme

UNIT = 9525  # EMUs to a pixel of a 1280×720 slide.
OPENING, TEXT, TITLE_ONLY = range(3)
TITLE_POINTS = 32

Box = tuple[float, float, float, float]  # Left, top, width and height, in those pixels.
SLIDE_BOX: Box = 0, 0, 1280, 720
TITLE_BOX: Box = 64, 20, 1152, 68
BODY_BOX: Box = 64, 92, 1152, 608
UNTITLED_BOX: Box = 64, 28, 1152, 672
OPENING_TITLE_BOX: Box = 96, 150, 1088, 220
SUBTITLE_BOX: Box = 96, 392, 1088, 290
SLOTS = {
    "dk1": "ink",
    "lt1": "paper",
    "dk2": "muted",
    "lt2": "panel",
    "accent1": "line",
    "accent2": "pink-text",
    "accent3": "violet",
    "accent4": "ring",
    "accent5": "faint",
    "hlink": "line-text",
    "folHlink": "line-text",
}


def blank_deck(theme: Theme) -> Any:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = 1280 * UNIT, 720 * UNIT
    del deck.element.sldSz.attrib["type"]  # It would still say 4:3.
    for index, layout in enumerate(list(deck.slide_layouts)):
        if index not in (0, 1, 5):
            deck.slide_layouts.remove(layout)
    master = deck.slide_master
    title, body, *footers = master.placeholders
    move(title, TITLE_BOX)
    move(body, BODY_BOX)
    edges = title.text_frame
    edges.margin_left = edges.margin_right = edges.margin_top = edges.margin_bottom = 0
    for place, footer in enumerate(footers):
        move(footer, (64 + 384 * place, 692, 384, 24))
    opening_title, subtitle, *_ = deck.slide_layouts[OPENING].placeholders
    move(opening_title, OPENING_TITLE_BOX)
    move(subtitle, SUBTITLE_BOX)
    opening_title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    for style in subtitle.element.xpath(".//a:lstStyle/*"):
        style.set("algn", "l")
    for colour in subtitle.element.xpath(".//a:schemeClr"):
        colour.clear()
        colour.set("val", "tx2")
    for style in master.element.xpath(".//p:titleStyle/a:lvl1pPr"):
        style.set("algn", "l")
        style[-1].set("sz", str(100 * TITLE_POINTS))
    recolour(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), theme)
    return deck


def recolour(part: Any, theme: Theme) -> None:
    xml = part.blob.decode()
    for slot, name in SLOTS.items():
        colour = f'<a:{slot}><a:srgbClr val="{theme[name][1:].upper()}"/></a:{slot}>'
        xml = re.sub(f"<a:{slot}>.*?</a:{slot}>", colour, xml, flags=re.DOTALL)
    part.blob = xml.replace('"Calibri"', '"Georgia"', 1).replace('"Calibri"', '"Arial"').encode()


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = (round(UNIT * side) for side in box)


# Lengths are in ems.
LINE, GAP, INDENT = 1.2, 0.7, 1.5
CELL_PADDING = 0.5, 0.25  # Beside and above.
FORMULA = 1.3  # How much larger than the text it is set.
RAISED = 0.7
COURIER = 0.6


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    """Inter is a little wider than the slides' Arial and Georgia, which leaves a margin."""
    name = f"inter-{'semibold' if bold else 'regular'}.ttf"
    return ImageFont.truetype(bundled.TEMPLATES / "fonts" / name, 100)


@cache
def letter_width(letter: str, bold: bool, code: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return COURIER if code else font(bold).getlength(letter) / 100


def words_of(spans: Sequence[Span]) -> list[float]:
    """The width of each stretch within which a line does not break."""
    widths = [
        letter_width(letter, span.bold, span.code) * (RAISED if span.raised else 1)
        for span in spans
        for letter in span.text
    ]
    words = re.finditer("[^ ]+ *| +", "".join(span.text for span in spans))
    return [sum(widths[word.start() : word.end()]) for word in words]


def lines_of(spans: Sequence[Span], width: float) -> int:
    lines, used = 1, 0.0
    for word in words_of(spans):
        if used and used + word > width:
            lines, used = lines + 1, 0
        more, used = divmod(used + word, max(width, 1))
        lines += int(more)
    return lines


def space_above(paragraph: Paragraph, index: int) -> float:
    return 0 if paragraph.tight or not index else GAP


def column_widths(table: Table, width: float) -> list[float]:
    """Each column as wide as its text or, failing that, as its longest word and a fair share."""
    columns = [[words_of(cell.spans) for cell in each] for each in zip(*table.rows, strict=True)]
    edges = 2 * CELL_PADDING[0] + 0.2
    least = [edges + max(max(words, default=0) for words in each) for each in columns]
    most = [edges + max(map(sum, each)) for each in columns]
    share = min(1, max(0, width - sum(least)) / (sum(most) - sum(least) or 1))
    return [low + share * (high - low) for low, high in zip(least, most, strict=True)]


def row_heights(table: Table, columns: Sequence[float]) -> list[float]:
    beside, above = CELL_PADDING
    insides = [width - 2 * beside for width in columns]
    return [
        2 * above + LINE * max(map(lines_of, (cell.spans for cell in row), insides))
        for row in table.rows
    ]


def size_of(block: Text | Table | Formula, width: float) -> tuple[float, float]:
    """Its width and height, where it is offered `width`."""
    if isinstance(block, Formula):
        return FORMULA * block.size[0], FORMULA * block.size[1]
    if isinstance(block, Table):
        columns = column_widths(block, width)
        return sum(columns), sum(row_heights(block, columns))
    return width, sum(
        space_above(each, index) + LINE * lines_of(each.spans, width - INDENT * each.depth)
        for index, each in enumerate(block.paragraphs)
    )


PIXELS = 4 / 3  # To a point.
LARGEST, WITH_PICTURE, READABLE = 28, 22, 14  # Sizes of text, in points.
BAND = 0.3  # The share of the height that words may take from a picture, before they move aside.
COLUMN, GUTTER = 420, 28
STAND_IN = 1.12  # How much wider a title is where Georgia is missing.


class Arrangement(NamedTuple):
    boxes: list[Box]  # One to a block.
    points: int


def title_points(slide: Slide) -> int:
    opening = is_title_slide(slide)
    _, _, width, height = OPENING_TITLE_BOX if opening else TITLE_BOX
    for points in range(60 if opening else TITLE_POINTS, 1, -1):
        em = points * PIXELS
        if LINE * em * lines_of(slide.title, width / em / STAND_IN) <= height:
            break
    return points


def is_title_slide(slide: Slide) -> bool:
    return slide.opening and not any(isinstance(block, Picture) for block in slide.blocks)


def arrange(slide: Slide) -> Arrangement:
    words = [block for block in slide.blocks if not isinstance(block, Picture)]
    if is_title_slide(slide):
        return fitted(words, SUBTITLE_BOX, LARGEST, spare_above=0)
    room = BODY_BOX if slide.title else UNTITLED_BOX if words else SLIDE_BOX
    if len(words) == len(slide.blocks):
        return fitted(words, room, LARGEST)
    left, top, width, height = room
    band = fitted(words, (left, top, width, BAND * height), WITH_PICTURE)
    column = fitted(words, (left, top, COLUMN, height), WITH_PICTURE)
    if band.points >= min(column.points, WITH_PICTURE - 2):
        return Arrangement(stacked(slide.blocks, room, band.points), band.points)
    rest = left + COLUMN + GUTTER, top, width - COLUMN - GUTTER, height
    count = len(slide.blocks) - len(words)
    for_pictures = (
        (rest[0], top + n * height / count, rest[2], height / count) for n in range(count)
    )
    for_words = iter(column.boxes)
    boxes = [next(for_pictures if isinstance(b, Picture) else for_words) for b in slide.blocks]
    return Arrangement(boxes, column.points)


def fitted(blocks: Sequence[Block], room: Box, most: int, spare_above: float = 0.4) -> Arrangement:
    """The largest text at which blocks that are not pictures stay within the room."""
    left, top, _, height = room
    for points in range(most, 0, -1):
        boxes = stacked(blocks, room, points)
        spare = top + height - max((box[1] + box[3] for box in boxes), default=top)
        if spare >= 0 and all(box[0] > left - 1 for box in boxes):
            break
    return Arrangement([(x, y + spare_above * spare, w, h) for x, y, w, h in boxes], points)


def stacked(blocks: Sequence[Block], room: Box, points: int) -> list[Box]:
    """One under another. Neighbouring pictures make a row, and such rows share what is left."""
    left, top, width, height = room
    em = points * PIXELS
    groups = [(key, [*each]) for key, each in groupby(blocks, lambda b: isinstance(b, Picture))]
    sizes = {id(b): size_of(b, width / em) for b in blocks if not isinstance(b, Picture)}
    rows = sum(pictures for pictures, _ in groups)
    spare = height - em * (sum(down for _, down in sizes.values()) + GAP * len(sizes))
    boxes: list[Box] = []
    for pictures, group in groups:
        if pictures:
            share = width / len(group)
            boxes += [(left + n * share, top, share, spare / rows) for n in range(len(group))]
            top += spare / rows
            continue
        for block in group:
            across, down = (em * length for length in sizes[id(block)])
            boxes.append((left + (width - across) / 2, top, across, down))
            top += down + GAP * em
    return boxes
