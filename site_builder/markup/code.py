"""Blocks of code, fenced or indented."""

import re

from site_builder.markup.colouring import coloured
from site_builder.markup.foreign import check_line
from site_builder.markup.formulas import formula
from site_builder.markup.lines import TAB, Line
from site_builder.markup.lists import starts_here
from site_builder.markup.paragraphs import Leaf, Paragraph
from site_builder.markup.reader import Reader

FENCE = re.compile(r"(?P<fence>`{3,}(?=[^`]*$)|~{3,})[ \t]*(?P<info>.*)")


class IndentedCode(Leaf):
    def __init__(self, line: int) -> None:
        super().__init__("pre", line)
        self.lines: list[str] = []

    def continues(self, line: Line) -> bool:
        return not line.words or line.indent >= TAB

    def claims(self, line: Line, reader: Reader) -> bool:
        line.unindent(TAB)
        self.lines.append(line.rest)
        line.rest = ""
        return True

    def close(self, reader: Reader) -> None:
        self.element.append(coloured("\n".join(self.lines).rstrip(), ""))


class Fence(Leaf):
    def __init__(self, line: Line, fence: str, info: str) -> None:
        super().__init__("pre", line.number)
        self.fence, self.info, self.indent = fence, info, line.indent
        self.lines: list[str] = []
        self.is_closed = self.holds_opener = False

    def continues(self, line: Line) -> bool:
        return not self.is_closed

    def claims(self, line: Line, reader: Reader) -> bool:
        self.last, found = line.number, line.match(FENCE)
        reach = TAB if self.indent < TAB else self.indent + TAB
        if found and line.indent < reach and found["fence"].startswith(self.fence):
            self.is_closed = not found["info"].strip()
            # With a language after it, it was meant to open the next block.
            self.holds_opener |= bool(re.match(r"\w+\s*$", found["info"]))
        if not self.is_closed:
            line.unindent(self.indent)
            self.lines.append(line.rest)
        return True

    def close(self, reader: Reader) -> None:
        if not self.is_closed or self.holds_opener:
            reader.report(self.first, f"this code has no closing line of {self.fence}.")
        text, named = "\n".join(self.lines), re.match(r"[{. ]*([\w+#-]*)", self.info)
        language = named[1].lower() if named else ""
        if language == "math":
            text = re.sub(r"\A:label: *(\S+)", r"\\label{\1}", text)  # As MyST writes it.
            self.element.tag = "p"
            self.element.append(formula(f"\n{text}", display=True))
            return
        if title := re.search(r"""\btitle=(["'])(.*?)\1""", self.info):
            self.element.set("data-title", title[2])
        self.element.append(coloured(text, language))


def fence(reader: Reader, line: Line) -> bool:
    if not (found := line.match(FENCE)) or not starts_here(reader, line):
        return False
    check_line(reader, line)
    reader.add(Fence(line, found["fence"], found["info"]))
    line.rest = ""
    return True


def indented_code(reader: Reader, line: Line) -> bool:
    if not reader.is_indented(line) or isinstance(reader.tip, Paragraph):
        return False
    reader.add(code := IndentedCode(line.number))
    return code.claims(line, reader)
