"""What is within each block, as HTML. Python-Markdown converts it, with our spans added."""

import re
import string
from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.extensions.smarty import SmartyExtension
from markdown.inlinepatterns import (
    InlineProcessor,
    LinkInlineProcessor,
    ReferenceInlineProcessor,
    SimpleTagInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_builder.markup.blocks import ATTRIBUTES, RAW
from site_builder.markup.parsed import (
    BLOCK,
    CITATION,
    CITED,
    FOREIGN,
    GAP,
    MARK,
    NOTE,
    NUMBER,
    REFERENCE,
)
from site_builder.markup.reader import Reader
from site_builder.markup.spans import (
    MATHS,
    SPAN,
    WORD,
    formula,
    formula_of,
    is_meant,
    is_tag,
    past_opener,
    spans,
)
from site_builder.words.sentences import say

ADDRESS = "x-address"  # A bare one. It becomes a link, unless it is within the author's own.
DEFINED = "x-defined:"  # Before the place of a link's definition, in place of its address.
WIKI_LINK = r"!\[\[[^\[\]\n]+\]\](?![(\[])|(?<!\w)\[\[[^\W\d][\w ()#'-]*\|\w[\w ()'-]*\]\]"
# Any key in braces; a reference to a figure or an equation; a plain key. Zotero's may hold `--`.
KEY = r"@(?:\{[^\s{}]+\}|(?i:fig|eq)[-:]\w+(?:[-:./+]\w+)*|\w+(?:(?:--|[-:./+])\w+)*)"
CITED_WORKS = rf"\[(?:[^\[\]@]*\s)?-?{KEY}[^\[\]]*\]|(?<![\w/.@\x03]){KEY}"
LABEL = re.compile(r" *\{#(eq[-:][\w-]+)\}")  # As Quarto and Pandoc write it, after `$$`.
# As on GitHub, it ends before a closing mark, and before a bracket that it did not open.
BARE_ADDRESS = (
    r"(?<![A-Za-z\d/@.+-])(?:(?P<web>https?://|www\.)\w(?:\([^\s()]*\)|[^\s<>()\x02，。；）])*"
    r"""(?<![?!.,:;*_~'"\]])|[A-Za-z\d][\w.+-]{0,63}@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)*\.[A-Za-z]{2,})"""
)
# Not in `a==1 and b==2`.
HIGHLIGHT = r"(?<![A-Za-z\d=)\]])(==)([^\s=](?:.{0,500}?[^\s=])??)==(?![A-Za-z\d=])"
STRIKE = r"(?<!~)(~~)([^\s~](?:[\s\S]{0,2000}?[^\s~])??)~~(?!~)"
NO_TAG = re.compile(r"<(?!/?[A-Za-z][\w:-]*[\s/>])")
PUNCTUATION = re.compile(r"""['"]|--|\.\.\.""")
Found = tuple[Element | str | None, int, int]


def to_html(root: Element, reader: Reader) -> str:
    # The closing single quote is the apostrophe too, so it is the same in every language.
    names = "left_double", "right_double", "left_single"
    marks = {f"{name.replace('_', '-')}-quote": say(f"prose.quotes.{name}") for name in names}
    # Naming extensions by string would make Markdown search every installed package.
    md = Markdown(extensions=[SmartyExtension(substitutions=marks)], output_format="html")
    md.ESCAPED_CHARS = list(string.punctuation)
    md.block_level_elements += [BLOCK]
    for place, label in enumerate(reader.definitions):
        md.references[label] = f"{DEFINED}{place}", ""
    md.inlinePatterns.deregister("html")
    # Pandoc's `[words]{.class}`. The attribute list is then read like any other.
    span = Bracketed(r"(?<!!)\[", "span", lambda _, after: Attributes.INLINE_RE.match(after))
    # The higher goes first. Python-Markdown's own code is at 190, links at 160 and emphasis at 60.
    for name, priority, pattern in [
        ("spans", 200, Spans(md, reader.src)),
        ("break", 185, SubstituteTagInlineProcessor(r"(?<!\\)\\\n", "br")),
        ("wiki", 176, Replaced(WIKI_LINK, lambda link: holding(FOREIGN, link[0]))),
        ("cited note", 175, Replaced(r"\[\^[^\]\n]+\]", lambda mark: holding(MARK, mark[0]))),
        ("note", 172, Bracketed(r"\^\[", NOTE, is_note)),
        ("reference", 170, References(r"(?<!!)\[", md)),
        ("span", 135, span),
        ("inner span", 134, span),  # A match's words meet only later patterns.
        ("bare", 85, Replaced(BARE_ADDRESS, bare_link, "a")),
        ("citation", 75, Replaced(CITED_WORKS, citation, "a", CITATION)),
        ("strike", 66, SimpleTagInlineProcessor(STRIKE, "del")),
        ("highlight", 65, SimpleTagInlineProcessor(HIGHLIGHT, "mark")),
    ]:
        md.inlinePatterns.register(pattern, name, priority)
    md.treeprocessors.register(Blocks(md, root, reader), "blocks", 100)
    md.treeprocessors.register(Attributes(md), "attributes", 8)
    md.treeprocessors.register(PlainText(md), "plain", 7)
    return md.convert("Any text, since `Blocks` replaces it.")


class Blocks(Treeprocessor):
    """Hands Python-Markdown the blocks that markdown-it has read."""

    def __init__(self, md: Markdown, root: Element, reader: Reader) -> None:
        super().__init__(md)
        self.root, self.page, self.is_deck = root, reader.src, reader.is_deck

    def run(self, root: Element) -> Element:
        for gap in self.root.iterfind(f".//{GAP}[@{RAW}]"):
            gap.tail = AtomicString(self.md.htmlStash.store(self.filled(gap.tail or "")))
        for part in [self.root] if self.is_deck else self.root.iter(BLOCK):
            for node in part.iter():
                if node.text and not isinstance(node.text, AtomicString):
                    node.text = self.without_html(node.text)
        return self.root

    def filled(self, source: str) -> str:
        """A block of HTML has no Markdown in it, but may have maths and computed numbers."""
        parts, position = [], 0
        for span in spans(source):
            if (element := element_of(span)) is not None:
                part = self.md.serializer(element)
            elif span.lastgroup == "tag" and not is_tag(span, self.page):
                part = escape(span[0])
            else:
                part = "$" if span[0] == "\\$" else span[0]
            parts += [NO_TAG.sub("&lt;", source[position : span.start()]), part]
            position = span.end()
        return "".join(parts) + NO_TAG.sub("&lt;", source[position:])

    def without_html(self, text: str) -> str:
        """On a slide or in a caption, `<` is text."""
        position = 0
        while found := next((s for s in spans(text, position) if is_html(s, self.page)), None):
            text, position = f"{text[: found.start()]}\\{text[found.start() :]}", found.start() + 2
        return text


def is_html(span: re.Match[str], page: str) -> bool:
    kind = span.lastgroup
    return kind in ("verbatim", "sample") or (kind == "tag" and is_tag(span, page))


def element_of(span: re.Match[str]) -> Element | None:
    if span.lastgroup in (*MATHS, "definition", "scripted"):
        return formula_of(span)
    if span.lastgroup == "number":
        return holding(NUMBER, span[0])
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

    def __init__(self, md: Markdown, page: str) -> None:
        super().__init__(SPAN.pattern, md)
        self.put_aside, self.page = md.htmlStash.store, page

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        if not is_meant(m):
            # A stray backtick is put aside, or Python-Markdown would pair it after all.
            return m["ticks"] and self.put_aside(m["ticks"]), m.start(), past_opener(m)
        if is_html(m, self.page):
            return self.put_aside(m[0]), m.start(), m.end()
        element, end = element_of(m), m.end()
        if m.lastgroup == "display" and (label := LABEL.match(data, end)):
            element, end = formula(m[0][2:-2], display=True), label.end()
            element.text = AtomicString(f"{element.text}\\label{{{label[1]}}}")
        return element, m.start(), end


class Replaced(InlineProcessor):
    """Puts an element in the place of each match, unless that is within one of `but_in`."""

    def __init__(self, pattern: str, make: Callable[[re.Match[str]], Element], *but_in: str):
        super().__init__(pattern)
        self.make, self.ANCESTOR_EXCLUDES = make, but_in  # type: ignore[misc]

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        return self.make(m), m.start(), m.end()


def bare_link(address: re.Match[str]) -> Element:
    link = holding(ADDRESS, address[0])
    link.set("href", {None: "mailto:", "www.": "http://"}.get(address["web"], "") + address[0])
    return link


def citation(found: re.Match[str]) -> Element:
    """`[see @key, p. 3]` or `@key`. The words around a key are still Markdown."""
    whole, is_aside = Element(CITATION), found[0].startswith("[")
    text = f"({found[0][1:-1]})" if is_aside else found[0]
    whole.text, *parts = re.split(rf"((?<![\w-])-?{KEY})", text)
    for key, after in zip(parts[::2], parts[1::2], strict=True):
        whole.append(part := cited(key, is_aside))
        part.tail = after
    if is_aside and len(whole) and whole.find(CITED) is None:  # "Figure 3" needs no brackets.
        whole.text, part.tail = whole.text[1:], after[:-1]
    return whole


def cited(key: str, is_aside: bool) -> Element:
    if re.fullmatch(r"@(?i:fig)[-:][\w-]*\w", key):
        return holding(REFERENCE, key[len("@fig-") :])
    if re.fullmatch(r"@(?i:eq)[-:][\w-]*\w", key):
        return formula(rf"\eqref{{{key[1:]}}}", display=False)
    work = holding(CITED, key)
    work.attrib = {"data-aside": ""} if is_aside else {}
    return work


class References(ReferenceInlineProcessor):
    def evalId(self, data: str, index: int, text: str) -> tuple[str | None, int, bool]:
        """As on GitHub, `[a] [b]` is not one link whose label is b."""
        if data[index : index + 1].isspace():
            return None, index, False
        return super().evalId(data, index, text)


class Bracketed(LinkInlineProcessor):
    """Words in brackets, which may hold others. `takes` is given them, and what follows."""

    def __init__(self, pattern: str, tag: str, takes: Callable[[str, str], object]) -> None:
        super().__init__(pattern)
        self.tag, self.takes = tag, takes

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        element = Element(self.tag)
        element.text, end, is_closed = self.getText(data, m.end())
        if is_closed and self.takes(element.text, data[end : end + 200]):
            return element, m.start(), end
        return None, m.start(), m.end()


def is_note(words: str, after: str) -> bool:
    """Pandoc's `^[a footnote]` takes two words, so that `W^[l]` stays."""
    return len(WORD.findall(words)) > 1 and not after.startswith(("(", "["))


class Attributes(AttrListTreeprocessor):
    """Takes braces for attributes only if they start like some, so that a set {0, 1} stays."""

    LIST = r"\{(?::|(?= *(?:[#.][^\W\d]|[A-Za-z][\w-]+=|download *\}))) *([^}\n ][^\n]*?)\}"
    HEADER_RE = re.compile(rf" +{LIST} *$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n *{LIST} *$")  # type: ignore[misc]
    INLINE_RE = re.compile(rf"^{LIST}")  # type: ignore[misc]

    def run(self, doc: Element) -> None:
        for parent in doc.findall(f".//{ATTRIBUTES}/.."):
            for line in parent.findall(ATTRIBUTES):
                place = list(parent).index(line)
                parent.remove(line)
                place -= line.get("to") == "-1"
                for block in parent[place : place + 1]:
                    self.assign_attrs(block, line.attrib["given"].strip())
        super().run(doc)


class PlainText(Treeprocessor):
    """Spares text with no quote, dash or dots the search for them, which is slow."""

    def run(self, root: Element) -> None:
        for node in root.iter():
            if node.text and not PUNCTUATION.search(node.text):
                node.text = AtomicString(node.text)
            if node.tail and not PUNCTUATION.search(node.tail):
                node.tail = AtomicString(node.tail)
