"""What Python-Markdown is to find within a block, beyond what it knows."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, LinkInlineProcessor, ReferenceInlineProcessor
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from site_builder.markup import parsed
from site_builder.markup.asides import NOTE
from site_builder.markup.attributes import Attributes
from site_builder.markup.foreign import FOREIGN, WIKI_LINK
from site_builder.markup.formulas import formula, formula_of
from site_builder.markup.parsed import KEY
from site_builder.markup.raw import is_tag
from site_builder.markup.reader import Reader
from site_builder.markup.spans import MATHS, SPAN, WORD, is_meant, past_opener

GAP = "x-gap"  # Where a comment was. It keeps the line ends, so that lines still count right.
MARK = "x-mark"  # A footnote's mark.
KEPT = {
    MARK: r"\[\^[^\]\n]+\]",
    FOREIGN: WIKI_LINK,
    parsed.CITATION: rf"\[(?:[^\[\]@]*\s)?-?{KEY}[^\[\]]*\]|(?<![\w/.@\x03]){KEY}",
}
LABEL = re.compile(r" *\{#(eq[-:][\w-]+)\}")  # As Quarto and Pandoc write it, after `$$`.
# As on GitHub, it ends before a closing mark, and before a bracket that it did not open.
BARE_ADDRESS = (
    r"(?<![A-Za-z\d/@.+-])(?:(?P<web>https?://|www\.)\w(?:\([^\s()]*\)|[^\s<>()\x02，。；）])*"
    r"""(?<![?!.,:;*_~'"\]])|[A-Za-z\d][\w.+-]{0,63}@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)*\.[A-Za-z]{2,})"""
)
# Not in `a==1 and b==2`.
HIGHLIGHT = r"(?<![A-Za-z\d=)\]])(==)([^\s=](?:.{0,500}?[^\s=])??)==(?![A-Za-z\d=])"
Found = tuple[Element | str | None, int, int]


def element_of(span: re.Match[str]) -> Element | None:
    if span.lastgroup in (*MATHS, "definition", "scripted"):
        return formula_of(span)
    if span.lastgroup == "number":
        return holding(parsed.NUMBER, span[0])
    if span.lastgroup == "foreign":
        return holding(FOREIGN, span[0])
    is_unseen = span.lastgroup in ("comment", "needless")
    return holding(GAP, "\n" * span[0].count("\n")) if is_unseen else None


def holding(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = AtomicString(text)
    return element


class Spans(InlineProcessor):
    """Maths, computed numbers, comments and tags. It runs first, and steps over code."""

    def __init__(self, md: Markdown, reader: Reader) -> None:
        super().__init__(SPAN.pattern, md)
        self.markdown, self.reader = md, reader

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        if not is_meant(m):
            # A stray backtick is put aside, or Python-Markdown would pair it after all.
            ticks = m["ticks"] and self.markdown.htmlStash.store(m["ticks"])
            return ticks, m.start(), past_opener(m)
        is_html = m.lastgroup in ("verbatim", "sample")
        if is_html or (m.lastgroup == "tag" and is_tag(m, self.reader.text)):
            ancestors = self.markdown.treeprocessors["inline"].ancestors  # type: ignore[attr-defined]
            if self.reader.is_deck or parsed.BLOCK in ancestors:
                return None, m.start(), m.start() + 1  # On a slide or in a caption, `<` is text.
            return self.markdown.htmlStash.store(m[0]), m.start(), m.end()
        element, end = element_of(m), m.end()
        if m.lastgroup == "display" and (label := LABEL.match(data, end)):
            element, end = formula(m[0][2:-2], display=True), label.end()
            element.text = AtomicString(f"{element.text}\\label{{{label[1]}}}")
        return element, m.start(), end


class Kept(InlineProcessor):
    """Keeps what matches as it was typed, in an element that is dealt with later."""

    def __init__(self, tag: str, md: Markdown) -> None:
        super().__init__(KEPT[tag], md)
        self.tag = tag

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        return holding(self.tag, m[0]), m.start(), m.end()


class Citations(Kept):
    """`[see @key, p. 3]` or `@key`. The words around a key are still Markdown."""

    ANCESTOR_EXCLUDES = ("a", parsed.CITATION)

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        citation = Element(self.tag)
        citation.text, *parts = re.split(rf"((?<![\w-])-?{KEY})", m[0])
        for key, after in zip(parts[::2], parts[1::2], strict=True):
            citation.append(holding(parsed.CITED, key))
            citation[-1].tail = after
        return citation, m.start(), m.end()


class BareAddresses(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        if self.is_in_link(data[: m.start()]):
            return None, m.start(), m.end()
        link = holding("a", m[0])
        link.set("href", {None: "mailto:", "www.": "http://"}.get(m["web"], "") + m[0])
        return link, m.start(), m.end()

    def is_in_link(self, before: str) -> bool:
        """In the author's own <a>, whose tags Python-Markdown has put aside by now."""
        stash = self.md.htmlStash.rawHtmlBlocks if self.md else []
        raw = self.unescape(before)
        tags = (str(stash[int(n)]) for n in HTML_PLACEHOLDER_RE.findall(raw))
        return re.findall(r"(?i)</?a\b", "".join(tags))[-1:] in (["<a"], ["<A"])


class References(ReferenceInlineProcessor):
    def evalId(self, data: str, index: int, text: str) -> tuple[str | None, int, bool]:
        """`[1] [2]` is two links if both are defined, and not one whose label is 2."""
        if data[index : index + 1].isspace() and self.md and text.lower() in self.md.references:
            return None, index, False
        return super().evalId(data, index, text)


class Spanned(LinkInlineProcessor):
    """Pandoc's `[words]{.class}`. The attribute list is then read like any other."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        words, end, is_closed = self.getText(data, m.end())
        if not is_closed or not Attributes.INLINE_RE.match(data[end : end + 200]):
            return None, m.start(), m.end()
        span = Element("span")
        span.text = words
        return span, m.start(), end


class InlineNote(LinkInlineProcessor):
    """Pandoc's `^[a footnote]`. It takes two words, so that `W^[l]` stays."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        words, end, is_closed = self.getText(data, m.end())
        if not is_closed or len(WORD.findall(words)) < 2 or data[end : end + 1] in ("(", "["):
            return None, m.start(), m.end()
        note = Element(NOTE)
        note.text = words
        return note, m.start(), end
