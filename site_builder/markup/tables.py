"""Tables, as on GitHub. A bar inside code, maths or a computed number does not end a cell."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from site_builder.markup.lines import Line
from site_builder.markup.paragraphs import Leaf, Paragraph
from site_builder.markup.parsed import LINE
from site_builder.markup.reader import Reader
from site_builder.markup.spans import MATHS, spans, without_comments
from site_builder.markup.wrapped import whole_line

RULER = re.compile(r"(?=.*\|)(?!- )\|?(\s*:?-+:?\s*\|)*\s*:?-+:?\s*\|?\s*$")
ALIGNMENTS = {(True, True): "center", (True, False): "left", (False, True): "right"}


class Table(Leaf):
    def __init__(self, line: int, ruler: list[str]) -> None:
        super().__init__("table", line)
        self.alignments = [ALIGNMENTS.get((cell[0] == ":", cell[-1] == ":")) for cell in ruler]

    def continues(self, line: Line) -> bool:
        return bool(line.words)

    def adds(self, line: Line, reader: Reader) -> bool:
        if reader.within is not self:
            return False
        text, width = whole_line(reader, line, maths=False), len(self.alignments)
        cells = cells_of(text, width)
        if without_comments("".join(cells[width:])).strip():
            reader.report(
                line.number,
                f"this row has {len(cells)} cells, but the table has {width} columns. "
                "Write `\\|` for a bar inside a cell.",
            )
        if without_comments(text).strip():
            body = self.element[1] if len(self.element) > 1 else SubElement(self.element, "tbody")
            self.add_row(body, "td", cells, line.number)
        return True

    def add_row(self, part: Element, tag: str, cells: list[str], line: int) -> None:
        row = SubElement(part, "tr")
        for place, alignment in enumerate(self.alignments):
            style = {"style": f"text-align: {alignment};"} if alignment else {}
            cell = SubElement(row, tag, {LINE: str(line), **style})
            cell.text = "".join(cells[place : place + 1])


def table(reader: Reader, line: Line) -> bool:
    above = reader.within
    if not isinstance(above, Paragraph) or reader.is_indented(line) or not line.match(RULER):
        return False
    ruler, (number, text) = split(line.words, ()), above.lines[-1]
    if len(heads := cells_of(text, len(ruler))) != len(ruler):
        if text.startswith("|"):
            reader.report(
                line.number,
                f"this line marks {len(ruler)} columns, but the one above names {len(heads)}.",
            )
        return False
    above.lines.pop()
    above.last = number - 1
    reader.close_to(reader.depth - 1)
    if not above.lines:
        reader.tip.children.pop()
    reader.add(node := Table(number, ruler))
    node.add_row(SubElement(node.element, "thead"), "th", heads, number)
    line.rest = ""
    return True


def cells_of(row: str, width: int) -> list[str]:
    """Two dollars in different cells may look like maths. The table's width settles it."""
    whole = ("code", "comment", "number", "escape")
    readings = split(row, (*whole, *MATHS)), split(row, whole)
    return next((cells for cells in readings if len(cells) == width), readings[0])


def split(row: str, whole: tuple[str, ...]) -> list[str]:
    row = row.strip()
    bars = {bar.start() for bar in re.finditer(r"(?<!\\)\|", row)}
    for span in spans(row):
        if span.lastgroup in whole:
            bars -= set(range(*span.span()))
    edges = [-1, *sorted(bars), len(row)]
    cells = [row[start + 1 : end].strip() for start, end in pairwise(edges)]
    cells = cells[0 in bars : len(cells) - (len(row) - 1 in bars)]
    return [re.sub(r"`[^`]+`", lambda code: code[0].replace("\\|", "|"), cell) for cell in cells]
