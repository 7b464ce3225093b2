"""How much room words take. PowerPoint does not shrink them until they are edited, so we do."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from PIL import ImageFont

from site_builder import bundled
from site_builder.render.powerpoint.outline import Formula, Paragraph, Span, Table, Text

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
