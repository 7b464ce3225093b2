"""From a Markdown file's text to its `Prose`. Pure, and slow to import: the build caches it."""

import re
from html import unescape

from lxml import etree

from site_builder import limits
from site_builder.prose.anchors import TYPED, anchor_headings
from site_builder.prose.converter import DEFINED, to_html
from site_builder.prose.footnotes import gather_footnotes
from site_builder.prose.foreign import foreign_spans
from site_builder.prose.front_matter import split_front_matter
from site_builder.prose.inline import GAP
from site_builder.prose.parsed import BLOCK, CONTENTS, LINE, MATHS, THIS, UNFILLED, Problem, Prose
from site_builder.prose.quotes import QUOTE
from site_builder.prose.reader import Reader, TooDeepError
from site_builder.prose.spans import without_comments
from site_builder.prose.tree import (
    HEADINGS,
    Tree,
    addressed,
    element,
    inner_html,
    is_alone,
    line_of,
    tree_of,
)

# Characters that HTML cannot hold, and the marks of Python-Markdown and of styles.py.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0\ufffe\uffff]")
# Text from a web page or a word processor may have no-break spaces among these markers.
MARGIN = re.compile(r"^(?:[-\xa0 \t>#*+:!?]|\d{1,3}[.)]|\[[\xa0 xX]\])+", re.MULTILINE)
DEEPEST_ELEMENT = 3 * limits.NESTING


def parse(text: str, is_deck: bool = False) -> Prose:
    """In a deck there is no HTML and no aside, and `---` always ends a slide."""
    text = CONTROL.sub(" ", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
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


def tidy(body: Tree) -> None:
    for gap in list(body.iter(GAP)):
        gap.text = None
        gap.drop_tag()
    for node in list(body.iter()):
        node.attrib.pop("markdown", None)
        for name, value in node.items():
            if "<!--" in value:
                node.set(name, value := without_comments(value))
            if QUOTE.search(value):
                node.set(UNFILLED + name, node.attrib.pop(name))
        if node.tag == "p" and not len(node) and not (node.text or "").strip(" \t\n"):
            if set(node.attrib) == {LINE}:
                node.drop_tree()
        elif node.tag == MATHS and "data-display" in node.attrib and is_alone(node):
            if set(node.getparent().attrib) == {LINE}:
                node.getparent().drop_tag()
        elif stands_for_contents(node):
            node.tag, node.text, node[:] = CONTENTS, None, []
        elif node.tag in ("pre", "table"):
            node.set("tabindex", "0")  # It may scroll sideways.
        elif task := node.attrib.pop("data-task", None):
            tick(node, task == "done")


def stands_for_contents(node: Tree) -> bool:
    """MkDocs' `[TOC]`, or the list that Jekyll's `{:toc}` follows."""
    if node.tag in ("ul", "ol"):
        return node.attrib.pop("toc", None) is not None
    return node.tag == "p" and not len(node) and node.text.strip().upper() in ("[TOC]", "[[TOC]]")


def tick(item: Tree, is_done: bool) -> None:
    item.classes.add("task")
    starts_with_p = len(item) and item[0].tag == "p" and not (item.text or "").strip()
    holder = item[0] if starts_with_p else item
    box = element("input", type="checkbox", disabled="", **({"checked": ""} if is_done else {}))
    box.set("aria-label", " ".join(holder.text_content().split())[:80])
    box.tail, holder.text = f" {holder.text or ''}", None
    holder.insert(0, box)


def addresses_in(body: Tree) -> list[str]:
    return [str(each) for each in body.xpath(f".//@href | .//@src | .//@{UNFILLED}href")]
