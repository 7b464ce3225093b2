"""From a Markdown file's text to its `Prose`. Pure, and slow to import: the build caches it."""

import re
import unicodedata
from html import unescape

from lxml import etree

from site_builder import limits
from site_builder.markup.anchors import TYPED, anchor_headings
from site_builder.markup.converter import DEFINED, to_html
from site_builder.markup.footnotes import gather_footnotes
from site_builder.markup.foreign import foreign_spans
from site_builder.markup.front_matter import split_front_matter
from site_builder.markup.numbers import QUOTE
from site_builder.markup.parsed import BLOCK, LINE, THIS, UNFILLED, Problem, Prose
from site_builder.markup.reader import Reader, TooDeepError
from site_builder.markup.tidying import tidy
from site_builder.markup.tree import HEADINGS, Tree, addressed, inner_html, line_of, tree_of

# Characters that HTML cannot hold, and the marks of Python-Markdown and of styles.py.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0\ufffe\uffff]")
# Text from a web page or a word processor may have no-break spaces among these markers.
MARGIN = re.compile(r"^(?:[-\xa0 \t>#*+:!?]|\d{1,3}[.)]|\[[\xa0 xX]\])+", re.MULTILINE)
DEEPEST_ELEMENT = 3 * limits.NESTING


def parse(text: str, is_deck: bool = False) -> Prose:
    """In a deck there is no HTML and no aside, and `---` always ends a slide."""
    text = CONTROL.sub(" ", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    text = unicodedata.normalize("NFC", text)  # Or ü as u and two dots would end a name.
    text = MARGIN.sub(lambda margin: margin[0].replace("\xa0", " "), text)
    front, text, problems = split_front_matter(text)
    try:
        html, reader = to_html(text, is_deck)
        body = with_lines(html)
    except (TooDeepError, RecursionError) as error:
        line = error.args[0] if isinstance(error, TooDeepError) else most_nested_line(text)
        message = f"this is nested too deeply. The limit is {limits.NESTING} levels."
        return Prose("", front, [], [], set(), [Problem(line, message)])
    follow_definitions(body, reader)
    problems += reader.problems + gather_footnotes(body, is_deck) + foreign_spans(body)
    tidy(body)
    if not is_deck:
        anchor_headings(body)
    etree.strip_attributes(body, TYPED)
    blocks = []
    for node in body.iter(BLOCK):  # Those in unused footnotes are gone.
        own = {each[2] for each in QUOTE.finditer(node.text_content()) if each[1] == THIS}
        blocks.append(reader.blocks[int(node.get("data-index"))]._replace(quoted=(*sorted(own),)))
        node.set("data-index", str(len(blocks) - 1))
    html = inner_html(body).strip()
    numbers = {(each[1], each[2]) for each in QUOTE.finditer(html)}
    return Prose(html, front, blocks, addresses_in(body), numbers, sorted(problems))


def with_lines(html: str) -> Tree:
    """A block knows its line, and line ends within it last into the HTML."""
    body = tree_of(re.sub(r"&#\w+;?", unless_control, html))
    shift = depth = 0
    for event, node in etree.iterwalk(body, ("start", "end")):
        depth += 1 if event == "start" else -1
        if event == "end":
            continue
        if node.get(LINE, "").isdigit():
            shift = int(node.get(LINE)) - node.sourceline
            if node.tag in HEADINGS:
                node.set(TYPED, "")
        node.set(LINE, str(max(1, node.sourceline + shift)))
        if depth > DEEPEST_ELEMENT:
            raise TooDeepError(line_of(node))
    return body


def unless_control(entity: re.Match[str]) -> str:
    return "" if CONTROL.search(unescape(entity[0]) or "\0") else entity[0]


def most_nested_line(text: str) -> int:
    counts = [len(re.findall(r"[\[*_~]", line)) for line in text.split("\n")]
    return counts.index(max(counts)) + 1


def follow_definitions(body: Tree, reader: Reader) -> None:
    """A fault in such a link lies on the line of its definition."""
    definitions = list(reader.definitions.values())
    for node, name in addressed(body):
        if node.get(name).startswith(DEFINED):
            address, title, line = definitions[int(node.get(name).removeprefix(DEFINED))]
            node.attrib.update({name: re.sub(r"\\([()_*])", r"\1", address), LINE: str(line)})
            if title:
                node.set("title", title)


def addresses_in(body: Tree) -> list[str]:
    return [str(each) for each in body.xpath(f".//@href | .//@src | .//@{UNFILLED}href")]
