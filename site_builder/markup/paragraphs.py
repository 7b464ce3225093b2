"""Blocks that hold a run of text: paragraphs, headings, rules, and the definitions of links."""

import re
from itertools import islice

from site_builder.markup.foreign import check_line
from site_builder.markup.lines import Line
from site_builder.markup.reader import Node, Reader
from site_builder.markup.spans import without_comments
from site_builder.markup.wrapped import whole_line

BARE = "data-bare"  # Marks a paragraph that is to have no <p> around it.
HEADING = re.compile(r"#{1,6}(?=$|[ \t\u3000]|(?P<glued>[^\W\d]|(?<=##)\d))")
UNDERLINE = re.compile(r"(=+|-+)[ \t]*$")
RULE = re.compile(r"([-*_])([ \t]*\1){2,}[ \t]*$")
TITLE = r"""(?:"(?P<a>.*)"|'(?P<b>.*)'|\((?P<c>.*)\))"""
DEFINITION = re.compile(
    r"\[(?P<label>[^\[\]^][^\[\]]*)\]:\s*(?:<(?P<within>[^<>\n]*)>|(?P<bare>(?:\{\{.*?\}\}|\S)++))"
    rf"(?:\s+{TITLE})?[ \t]*$",
    re.MULTILINE,
)
DISPLAY = re.compile(r"\$\$(?:(?!\$\$).)+\$\$\s*|\\\[.+\\\]\s*|\\begin.+\}\s*", re.DOTALL)


class Leaf(Node):
    """A block that ends with its first line, unless it says otherwise."""

    holds_blocks = False


class Unseen(Leaf):
    def __init__(self, line: int) -> None:
        super().__init__("p", line, **{BARE: ""})


class Paragraph(Leaf):
    def __init__(self, line: int) -> None:
        super().__init__("p", line)
        self.lines: list[tuple[int, str]] = []
        self.ends_lazily = False

    def continues(self, line: Line) -> bool:
        return bool(line.words)

    def adds(self, line: Line, reader: Reader) -> bool:
        if not all(node.is_lazy for node in reader.open[reader.depth :]):
            return False
        self.ends_lazily = reader.depth < len(reader.open)
        self.lines.append((line.number, whole_line(reader, line).lstrip(" \t")))
        return True

    def close(self, reader: Reader) -> None:
        self.element.text = "\n".join(text for _, text in self.lines).rstrip()


def paragraph(reader: Reader, line: Line) -> bool:
    """The last resort, for a line that starts nothing else."""
    check_line(reader, line)
    if not reader.tip.adds(line, reader):
        reader.add(started := Paragraph(line.number))
        started.adds(line, reader)
        if not without_comments(started.lines[0][1]).strip():
            started.last = reader.position
            reader.close_to(reader.depth - 1)
    return True


def heading(reader: Reader, line: Line) -> bool:
    found = None if reader.is_indented(line) else line.match(HEADING)
    # `#Title` is a heading in MkDocs. In the middle of a paragraph it is more likely a tag.
    if not found or (found["glued"] and found[0] == "#" and isinstance(reader.tip, Paragraph)):
        return False
    line.take(found.end())
    reader.add(node := Leaf(f"h{found.end()}", line.number))
    text = whole_line(reader, line, maths=False)
    node.element.text = re.sub(r"[ \t](?:#+|\{-\})[ \t]*$|#{2,}$", "", text).strip()
    return True


def underline(reader: Reader, line: Line) -> bool:
    found = None if reader.is_indented(line) else line.match(UNDERLINE)
    if not found or not isinstance(reader.within, Paragraph):
        return False
    if line.match(RULE) and (reader.is_deck or DISPLAY.fullmatch(reader.within.lines[-1][1])):
        return False  # It ends the slide, or follows a formula that is no heading.
    reader.within.element.tag = "h1" if "=" in found[0] else "h2"
    reader.within.last = line.number
    reader.close_to(reader.depth - 1)
    line.rest = ""
    return True


def rule(reader: Reader, line: Line) -> bool:
    if reader.is_indented(line) or not line.match(RULE):
        return False
    if isinstance(reader.within, Paragraph):
        check_line(reader, line)
    reader.add(Leaf("hr", line.number))
    line.rest = ""
    return True


def link_definition(reader: Reader, line: Line) -> bool:
    if line.words[0] != "[" or reader.is_indented(line):
        return False
    # The address and the title may each have a line of their own.
    following = (each.words for each, _ in islice(reader.ahead(), 2))
    found = DEFINITION.match("\n".join([line.words, *following]).partition("\n\n")[0])
    if not found:
        return False
    address, title = found["within"] or found["bare"] or "", found["a"] or found["b"] or found["c"]
    # Right under a line of text GitHub would print it, and MkDocs would not.
    if isinstance(reader.tip, Paragraph) and not re.search(r"[/#]|\.\w", address):
        return False
    reader.add(Unseen(line.number))
    label = " ".join(found["label"].lower().split())
    reader.definitions.setdefault(label, (address, title or "", line.number))
    reader.position += found[0].count("\n")
    line.rest = ""
    return True
