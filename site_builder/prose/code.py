"""Blocks of code, fenced or indented, coloured by their language."""

import re
from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from site_builder.prose.foreign import check_line
from site_builder.prose.formulas import formula
from site_builder.prose.lines import TAB, Line
from site_builder.prose.lists import starts_here
from site_builder.prose.paragraphs import Leaf, Paragraph
from site_builder.prose.reader import Reader

FENCE = re.compile(r"(?P<fence>`{3,}(?=[^`]*$)|~{3,})[ \t]*(?P<info>.*)")
# Pygments' kinds of token, the narrower first, and the classes that prose.css colours.
CLASSES = {
    "Token.Comment.Preproc": "keyword",
    "Token.Comment": "comment",
    "Token.Generic.Prompt": "comment",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Name.Tag": "keyword",
    "Token.Literal.String": "string",
    "Token.Generic.Inserted": "string",
    "Token.Literal.Number": "constant",
    "Token.Generic.Deleted": "constant",
    "Token.Name.Function": "name",
    "Token.Name.Class": "name",
    "Token.Name.Builtin": "name",
    "Token.Name.Attribute": "name",
}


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


def coloured(text: str, language: str) -> Element:
    code = Element("code", {"class": f"language-{language}"} if language else {})
    for name, run in groupby(tokens(text, language), key=lambda token: token[0]):
        words = AtomicString(escape("".join(part for _, part in run), quote=False))
        if name:
            SubElement(code, "span", {"class": name}).text = words
        elif len(code):
            code[-1].tail = words
        else:
            code.text = words
    return code


def tokens(text: str, language: str) -> list[tuple[str, str]]:
    """A language that Pygments does not know stays plain, as on GitHub."""
    if language in ("", "text", "txt", "plain"):
        return [("", text)]
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return [("", text)]
    found = [(class_of(str(kind)), part) for kind, part in lexer.get_tokens(f"{text}\n") if part]
    name, last = found.pop()
    found.append((name, last.removesuffix("\n")))
    # A few lexers, such as those for a console, drop or rewrite what they do not expect.
    return found if "".join(part for _, part in found) == text else [("", text)]


def class_of(kind: str) -> str:
    return next((name for start, name in CLASSES.items() if kind.startswith(start)), "")
