"""An author's own HTML: telling a tag from `a<b and c>d`, and where a block of it ends."""

import re

from markdown.util import BLOCK_LEVEL_ELEMENTS

from site_builder.markup.lines import Line
from site_builder.markup.paragraphs import BARE, Leaf
from site_builder.markup.reader import Reader
from site_builder.markup.slashes import in_caption
from site_builder.markup.spans import ATTRIBUTE, TAG, VERBATIM, spans
from site_builder.markup.wrapped import whole_line

RAW = "data-raw"  # Marks a paragraph whose text is HTML, with no Markdown in it.
BLOCKS = {*BLOCK_LEVEL_ELEMENTS, "svg", "picture", "audio", "dialog", "link", "template"}
NEED_NO_END = {"br", "hr", "wbr", "p", "li", "dt", "dd", "tr", "td", "th"}
SWITCHES = {"open", "hidden", "markdown", "controls", "autoplay", "loop", "muted", "reversed"}
SWITCHES |= {"checked", "disabled", "selected", "defer", "async", "contenteditable", "nowrap"}
START = re.compile(r"</?([A-Za-z][\w-]*)(?=[\s>]|/>|$)")
HOLDS_MARKDOWN = re.compile(r"""<(?:details|summary)\b|<[^<>]*\smarkdown\b(?!=["']?0)""")


def is_tag(span: re.Match[str], text: str) -> bool:
    """`List<float>` is text, since nothing on the page closes it."""
    name, attributes = span["name"].lower(), span["attributes"]
    if span["closes"] or span[0].endswith("/>"):
        return True
    if re.search(r"""=\s*["']""", attributes):
        return True
    words = [each.strip().lower() for each in re.findall(ATTRIBUTE, attributes)]
    if not all(word in SWITCHES or re.match(r"[\w-]{2,}=", word) for word in words):
        return False
    return bool(words) or name in NEED_NO_END or is_closed(name, text)


def is_closed(name: str, text: str) -> bool:
    return bool(re.search(rf"</{re.escape(name)}\s*>", text, re.IGNORECASE))


class Html(Leaf):
    """It ends at a blank line, as on GitHub, or with its element, as in MkDocs."""

    def __init__(self, line: int) -> None:
        super().__init__("p", line, **{BARE: ""})
        self.lines: list[str] = []
        self.is_over = False
        self.unread = ""  # A tag that goes on in the next line.

    def continues(self, line: Line) -> bool:
        return bool(line.words) and not self.is_over

    def claims(self, line: Line, reader: Reader) -> bool:
        self.lines.append(whole_line(reader, line))
        text = f"{self.unread}\n{self.lines[-1]}"
        for span in spans(text):
            if span.lastgroup == "tag":
                follow(span, reader)
        unfinished = re.search(r"<[A-Za-z][^<>]*\Z", text)
        self.unread = unfinished[0] if unfinished else ""
        self.is_over = not self.unread and (not reader.elements or reader.elements[-1][1])
        return True

    def close(self, reader: Reader) -> None:
        self.element.text = "\n".join(self.lines).strip()
        if len(self.lines) > 1 or not HOLDS_MARKDOWN.match(self.element.text):
            self.element.set(RAW, "")


def follow(tag: re.Match[str], reader: Reader) -> None:
    name, names = tag["name"].lower(), [name for name, _ in reader.elements]
    if tag["closes"] and name in names:
        del reader.elements[len(names) - 1 - names[::-1].index(name) :]
    elif not tag["closes"] and name in BLOCKS and is_closed(name, reader.text):
        if name in NEED_NO_END and names[-1:] == [name]:
            reader.elements.pop()
        reader.elements.append((name, bool(HOLDS_MARKDOWN.match(tag[0]))))


def html(reader: Reader, line: Line) -> bool:
    found = None if reader.is_deck or reader.is_indented(line) else line.match(START)
    if not found or in_caption(reader):
        return False
    name, tag = found[1].lower(), re.match(TAG, line.words)
    in_raw = bool(reader.elements) and not reader.elements[-1][1]
    if name not in BLOCKS and not (in_raw and reader.tip.holds_blocks):
        return False
    if tag and not is_tag(tag, reader.text) and name not in (*VERBATIM.split("|"), "div", "center"):
        return False
    reader.add(node := Html(line.number))
    return node.claims(line, reader)
