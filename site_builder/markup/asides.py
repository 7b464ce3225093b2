"""Blocks that set other blocks apart: quotes, call-outs, folded asides and footnotes."""

import re

from site_builder.markup.lines import TAB, Line
from site_builder.markup.lists import Indented
from site_builder.markup.paragraphs import Leaf
from site_builder.markup.reader import Node, Reader
from site_builder.markup.wrapped import whole_line
from site_builder.words.sentences import say

NOTE = "x-note"
ALERT = re.compile(r"\[!(?P<kind>[A-Za-z]+)\](?![(\[])(?P<fold>[-+]?)")
CALL_OUT = re.compile(
    r'(?P<mark>!!!|\?\?\?\+?)(?![!?]) *(?P<kind>[\w-]*)(?P<more>[^"]*)(?:"(?P<title>.*)")?[ \t]*$'
)
TAB_TITLE = re.compile(r'===[!+]* +"(.*)"[ \t]*$')
FOOTNOTE = re.compile(r"\[\^(?P<label>[^\]]+)\]:[ \t]*")
NAMED = "note", "tip", "important", "warning", "caution", "example", "question", "info"


class Quote(Node):
    is_marked = True

    def continues(self, line: Line) -> bool:
        if line.indent >= TAB or not line.words.startswith(">"):
            return False
        take_marker(line)
        return True


class DeepQuote(Quote):
    """One in a caption or in HTML, where an indent means nothing."""

    def continues(self, line: Line) -> bool:
        if line.words.startswith(">"):
            line.take(0)
        return super().continues(line)


class CallOut(Indented):
    is_lazy = False


def take_marker(line: Line) -> None:
    line.take(1)
    line.unindent(1)


def quote(reader: Reader, line: Line) -> bool:
    if line.words[0] != ">" or reader.is_indented(line):
        return False
    reader.add(node := (DeepQuote if line.indent >= TAB else Quote)("blockquote", line.number))
    take_marker(line)
    if alert := line.match(ALERT):
        line.take(alert.end())
        mark = {"": "!!!", "-": "???", "+": "???+"}["" if reader.is_deck else alert["fold"]]
        title = whole_line(reader, line, maths=False).strip()
        entitle(reader, node, mark, alert["kind"].lower(), title or None)
    return True


def call_out(reader: Reader, line: Line) -> bool:
    if reader.is_deck or reader.is_indented(line) or line.words[:3] not in ("!!!", "???"):
        return False
    found = CALL_OUT.match(line.words.partition("<!--")[0])
    if not found or (found[0].strip() == "!!!") or (found["more"].strip() and not found["kind"]):
        return False
    reader.add(node := CallOut("div", line.number))
    node.least, node.width = line.indent + node.least, line.indent + node.width
    kind, more, title = found["kind"].lower() or "note", found["more"].strip(), found["title"]
    if title is None and more not in ("", "inline", "inline end"):
        title, more = more, ""  # A title without its quotes.
    line.take(found.end())
    rest = whole_line(reader, line, maths=False)
    entitle(reader, node, found["mark"], f"{kind} {more.lower()}".strip(), title, rest)
    return True


def tab(reader: Reader, line: Line) -> bool:
    """One of MkDocs' tabs. They stand one under another, as asides that start open."""
    if reader.is_deck or reader.is_indented(line) or not (found := line.match(TAB_TITLE)):
        return False
    reader.add(node := CallOut("details", line.number))
    entitle(reader, node, "???+", "note", found[1])
    line.rest = ""
    return True


def entitle(
    reader: Reader, box: Node, mark: str, classes: str, title: str | None, rest: str = ""
) -> None:
    folds, kind = mark != "!!!", classes.split()[0]
    box.element.tag = "details" if folds else "div"
    box.element.attrib |= {"???": {}, "???+": {"open": "open"}}.get(
        mark, {"class": f"admonition {classes}"}
    )
    if title is None or (folds and not title):
        title = say(f"prose.call_out.{kind}") if kind in NAMED else kind.capitalize()
    if title or rest:
        attributes = {} if folds else {"class": "admonition-title"}
        reader.add(heading := Leaf("summary" if folds else "p", box.first, **attributes))
        heading.element.text = title + rest


def footnote(reader: Reader, line: Line) -> bool:
    if reader.is_indented(line) or not (found := line.match(FOOTNOTE)):
        return False
    reader.add(Indented(NOTE, line.number, label=found["label"]))
    line.take(found.end())
    return True
