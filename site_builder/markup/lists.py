"""Lists: with bullets or numbers, of tasks, and of terms with their definitions."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from site_builder.markup.lines import TAB, Line
from site_builder.markup.paragraphs import BARE, Leaf, Paragraph
from site_builder.markup.reader import Node, Reader

# No more than three digits, so that a sentence may start with "1958."
MARKER = re.compile(r"(?:[-*+]|(?P<number>\d{1,3})[.)])(?=[ \t]|$)")
TASK = re.compile(r"\[([ xX])\][ \t]+(?=\S)")
COLON = re.compile(r":[ \t]+(?=\S)")
LEAST_INDENT = 2  # Past an item's marker, this is enough. GitHub asks for the marker's width.


class Indented(Node):
    """Holds the lines that are indented by `least` columns, and takes `width` from each."""

    least, width = LEAST_INDENT, TAB

    def continues(self, line: Line) -> bool:
        if line.words and line.indent < self.least:
            return False
        line.unindent(self.width)
        return True


class Item(Indented):
    def continues(self, line: Line) -> bool:
        return bool(line.words or self.children) and super().continues(line)


class List(Node):
    def __init__(self, tag: str, line: int, sign: str) -> None:
        super().__init__(tag, line)
        self.sign = sign

    def accepts(self, child: Node) -> bool:
        return child.element.tag in (("dt", "dd") if self.sign == ":" else ("li",))

    def close(self, reader: Reader) -> None:
        super().close(reader)
        items = self.children
        if self.sign == ":":
            tight = [item for item in items if len(item.children) == 1]
        else:
            rows = [items, *(item.children for item in items)]
            loose = any(a.last + 1 < b.first for row in rows for a, b in pairwise(row))
            tight = [] if loose else items
        for item in tight:
            for text in item.element.findall("p"):
                text.set(BARE, "")


def starts_here(reader: Reader, line: Line) -> bool:
    """In a list's item, a list or a fence may be indented by any amount."""
    return not reader.is_indented(line) or isinstance(reader.container, Item)


def list_item(reader: Reader, line: Line) -> bool:
    if not (found := line.match(MARKER)) or not starts_here(reader, line):
        return False
    is_empty, number = not line.words[found.end() :].strip(), int(found["number"] or 1)
    in_list = isinstance(reader.container, Item) and line.indent > 0
    if isinstance(reader.within, Paragraph) and (is_empty or (number != 1 and not in_list)):
        return False  # A sentence that happens to wrap before a number.
    if not (isinstance(reader.within, List) and reader.within.sign == found[0][-1]):
        reader.add(List("ol" if found["number"] else "ul", line.number, found[0][-1]))
        if number != 1:
            reader.tip.element.set("start", str(number))
    reader.add(item := Item("li", line.number))
    indent = line.indent
    line.take(found.end())
    gap = 1 if is_empty or line.indent > TAB else line.indent
    line.unindent(gap)
    item.least, item.width = indent + LEAST_INDENT, indent + found.end() + gap
    if not line.indent and (task := line.match(TASK)):
        item.element.set("data-task", "open" if task[1] == " " else "done")
        line.take(task.end())
    return True


def definition(reader: Reader, line: Line) -> bool:
    if reader.is_deck or reader.is_indented(line) or not (found := line.match(COLON)):
        return False
    within, tip = reader.within, reader.tip
    terms: list[tuple[int, str]] = []
    if isinstance(within, List) and within.sign == ":":
        if isinstance(tip, Paragraph) and tip.ends_lazily:
            terms = [tip.lines.pop()]  # The next term, with no blank line before it.
    else:
        siblings = reader.container.children
        if not siblings or not isinstance(above := siblings[-1], Paragraph):
            return False
        if above.element.tag != "p":
            return False
        reader.close_to(reader.open.index(reader.container) + 1)
        siblings.pop()
        terms = above.lines
        resume_definitions(reader, above.first)
    for number, text in terms:
        reader.add(term := Leaf("dt", number))
        term.element.text = text
    reader.add(Indented("dd", line.number))
    line.take(found.end())
    return True


def resume_definitions(reader: Reader, line: int) -> None:
    """A term was a paragraph until its colon came, and so closed the list that it belongs to."""
    siblings = reader.tip.children
    if siblings and siblings[-1].element.tag == "dl":
        earlier = siblings.pop()
        earlier.element = Element("dl", earlier.element.attrib)
        reader.add(earlier)
    else:
        reader.add(List("dl", line, ":"))
