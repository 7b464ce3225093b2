"""What a slide holds, where each of its blocks goes, and how large its text can be."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PIL import ImageFont

from site_builder import bundled

Box = tuple[float, float, float, float]  # Left, top, width and height, in pixels.
SLIDE_BOX: Box = 0, 0, 1280, 720
TITLE_BOX: Box = 64, 20, 1152, 68
BODY_BOX: Box = 64, 92, 1152, 608
UNTITLED_BOX: Box = 64, 28, 1152, 672
OPENING_TITLE_BOX: Box = 96, 150, 1088, 220
SUBTITLE_BOX: Box = 96, 392, 1088, 290

PIXELS = 4 / 3  # To a point.
TITLE_POINTS, LARGEST, WITH_PICTURE, READABLE = 32, 28, 22, 14  # Sizes of text, in points.
BAND = 0.3  # The share of the height that words may take from a picture, before they move aside.
COLUMN, GUTTER = 420, 28
STAND_IN = 1.12  # How much wider a title is where Georgia is missing.

# These lengths are in ems.
LINE, GAP, INDENT = 1.2, 0.7, 1.5
CELL_PADDING = 0.5, 0.25  # Beside and above.
FORMULA = 1.3  # How much larger than the text it is set.
RAISED = 0.7
COURIER = 0.6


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
    least: tuple[float, float] = 0, 0  # The room that it needs, to be read from a hall.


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


class Arrangement(NamedTuple):
    boxes: list[Box]  # One to a block.
    points: int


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


def is_title_slide(slide: Slide) -> bool:
    return slide.opening and not any(isinstance(block, Picture) for block in slide.blocks)


def title_points(slide: Slide) -> int:
    opening = is_title_slide(slide)
    _, _, width, height = OPENING_TITLE_BOX if opening else TITLE_BOX
    for points in range(60 if opening else TITLE_POINTS, 1, -1):
        em = points * PIXELS
        if LINE * em * lines_of(slide.title, width / em / STAND_IN) <= height:
            break
    return points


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


def space_above(paragraph: Paragraph, index: int) -> float:
    return 0 if paragraph.tight or not index else GAP


def column_widths(table: Table, width: float) -> list[float]:
    """Each column as wide as its text or, failing that, as its longest word and a fair share."""
    columns = [[word_widths(cell.spans) for cell in each] for each in zip(*table.rows, strict=True)]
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


def lines_of(spans: Sequence[Span], width: float) -> int:
    lines, used = 1, 0.0
    for word in word_widths(spans):
        if used and used + word > width:
            lines, used = lines + 1, 0
        more, used = divmod(used + word, max(width, 1))
        lines += int(more)
    return lines


def word_widths(spans: Sequence[Span]) -> list[float]:
    """The width of each stretch within which a line does not break."""
    widths = [
        letter_width(letter, span.bold, span.code) * (RAISED if span.raised else 1)
        for span in spans
        for letter in span.text
    ]
    words = re.finditer("[^ ]+ *| +", "".join(span.text for span in spans))
    return [sum(widths[word.start() : word.end()]) for word in words]


@cache
def letter_width(letter: str, bold: bool, code: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return COURIER if code else font(bold).getlength(letter) / 100


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    """Inter is a little wider than the slides' Arial and Georgia, which leaves a margin."""
    name = f"inter-{'semibold' if bold else 'regular'}.ttf"
    return ImageFont.truetype(bundled.TEMPLATES / "fonts" / name, 100)
