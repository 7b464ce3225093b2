"""Python-Markdown, set up with our blocks and spans."""

import re
import string
from collections.abc import Iterable
from html import escape
from xml.etree.ElementTree import Element, ElementTree

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.extensions.smarty import SmartyExtension
from markdown.inlinepatterns import SimpleTagInlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_builder.markup import asides, code, inline, lists, paragraphs, raw, slashes, tables
from site_builder.markup.attributes import Attributes, attribute_line
from site_builder.markup.foreign import FOREIGN
from site_builder.markup.images import images_as_blocks
from site_builder.markup.parsed import BLOCK, CITATION, LINE
from site_builder.markup.reader import Reader
from site_builder.markup.spans import spans
from site_builder.words.sentences import say

DEFINED = "x-defined:"  # Before the label of a link's definition, in place of its address.
NO_TAG = re.compile(r"<(?!/?[A-Za-z][\w:-]*[\s/>])")
PUNCTUATION = re.compile(r"""['"]|--|\.\.\.""")
# In the order in which they are tried on a line.
STARTS = [
    slashes.closing_slashes,
    slashes.opening_slashes,
    asides.quote,
    asides.call_out,
    asides.tab,
    asides.footnote,
    paragraphs.heading,
    code.fence,
    raw.html,
    tables.table,
    paragraphs.underline,
    paragraphs.rule,
    lists.list_item,
    lists.definition,
    code.indented_code,
    paragraphs.link_definition,
    attribute_line,
    paragraphs.paragraph,
]


def to_html(text: str, is_deck: bool) -> tuple[str, Reader]:
    reader = Reader(text, is_deck, STARTS)
    # The closing single quote is the apostrophe too, so it is the same in every language.
    names = "left_double", "right_double", "left_single"
    marks = {f"{name.replace('_', '-')}-quote": say(f"prose.quotes.{name}") for name in names}
    # Naming extensions by string would make Markdown search every installed package.
    md = Markdown(extensions=[SmartyExtension(substitutions=marks)], output_format="html")
    md.parser = Blocks(md, reader)
    md.ESCAPED_CHARS = list(string.punctuation)
    md.block_level_elements += [BLOCK]
    md.stripTopLevelTags = False
    for name in ("normalize_whitespace", "html_block"):
        md.preprocessors.deregister(name)
    md.inlinePatterns.deregister("html")
    md.inlinePatterns.register(inline.Spans(md, reader), "spans", 200)
    md.inlinePatterns.register(SubstituteTagInlineProcessor(r"(?<!\\)\\\n", "br"), "break", 185)
    for tag, priority in ((FOREIGN, 176), (inline.MARK, 175)):
        md.inlinePatterns.register(inline.Kept(tag, md), tag, priority)
    md.inlinePatterns.register(inline.InlineNote(r"\^\[", md), "note", 172)
    md.inlinePatterns.register(inline.References(r"(?<!!)\[", md), "reference", 170)
    md.inlinePatterns.register(inline.Spanned(r"(?<!!)\[", md), "span", 135)
    md.inlinePatterns.register(inline.Citations(CITATION, md), CITATION, 75)
    # pymdown-extensions has these three, but importing it would add a tenth to a rebuild.
    md.inlinePatterns.register(inline.BareAddresses(inline.BARE_ADDRESS, md), "bare", 85)
    md.inlinePatterns.register(SimpleTagInlineProcessor(inline.HIGHLIGHT, "mark"), "mark", 65)
    md.delimiters.add("~", "del", double=True)  # type: ignore[union-attr]
    md.treeprocessors.register(Attributes(md), "attributes", 8)
    md.treeprocessors.register(PlainText(md), "plain", 7)
    md.treeprocessors.register(Unwrapper(md), "unwrap", -10)
    return md.convert(text), reader


class Blocks(BlockParser):
    def __init__(self, md: Markdown, reader: Reader) -> None:
        super().__init__(md)
        self.reader = reader

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        self.root = self.reader.read()
        self.root.tag = "body"
        images_as_blocks(self.root, self.reader.blocks)
        for place, label in enumerate(self.reader.definitions):
            self.md.references[label] = f"{DEFINED}{place}", ""
        for element in self.root.iter("p"):
            if element.attrib.pop(raw.RAW, None) is not None:
                element.text = AtomicString(
                    self.md.htmlStash.store(self.filled(element.text or ""))
                )
        return ElementTree(self.root)

    def filled(self, source: str) -> str:
        """A block of HTML has no Markdown in it, but may have maths and computed numbers."""
        parts, position = [], 0
        for span in spans(source):
            if (element := inline.element_of(span)) is not None:
                part = self.md.serializer(element)
            elif span.lastgroup == "tag" and not raw.is_tag(span, self.reader.text):
                part = escape(span[0])
            else:
                part = "$" if span[0] == "\\$" else span[0]
            parts += [NO_TAG.sub("&lt;", source[position : span.start()]), part]
            position = span.end()
        return "".join(parts) + NO_TAG.sub("&lt;", source[position:])


class PlainText(Treeprocessor):
    """Spares text with no quote, dash or dots the search for them, which is slow."""

    def run(self, root: Element) -> None:
        for node in root.iter():
            if node.text and not PUNCTUATION.search(node.text):
                node.text = AtomicString(node.text)
            if node.tail and not PUNCTUATION.search(node.tail):
                node.tail = AtomicString(node.tail)


class Unwrapper(Treeprocessor):
    """Takes the <p> from around HTML and from the items of a tight list, but keeps its line."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            for place, child in enumerate(parent):
                if child.attrib.pop(paragraphs.BARE, None) is None:
                    continue
                start = Element(inline.GAP, {LINE: child.attrib.pop(LINE)})
                start.tail, child.text = child.text, None
                child.insert(0, start)
                parent.attrib |= child.attrib
                child.tag = None  # type: ignore[assignment]
                if parent.tag in ("li", "dd"):
                    parent.text = parent.text if place else None
                    child.tail = None if child is parent[-1] else child.tail
