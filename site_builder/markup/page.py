"""From a Markdown file's text to its `Prose`. Pure, and slow to import: the build caches it."""

import re
import unicodedata
from collections import Counter
from copy import deepcopy
from html import unescape
from itertools import pairwise

from lxml import etree
from markdown.extensions.toc import slugify_unicode, unique

from site_builder import limits
from site_builder.markup.blocks import TooDeepError, read_blocks
from site_builder.markup.footnotes import gather_footnotes
from site_builder.markup.front_matter import idle_settings, split_front_matter
from site_builder.markup.inline import ADDRESS, DEFINED, to_html
from site_builder.markup.parsed import (
    BARE,
    BLOCK,
    CONTENTS,
    FOREIGN,
    GAP,
    LINE,
    MATHS,
    NUMBER,
    QUOTE,
    THIS,
    UNFILLED,
    WALKTHROUGH,
    Block,
    Problem,
    Prose,
)
from site_builder.markup.reader import Reader
from site_builder.markup.spans import without_comments
from site_builder.markup.tree import (
    HEADINGS,
    Tree,
    addressed,
    element,
    inner_html,
    is_alone,
    line_of,
    tree_of,
)
from site_builder.words.sentences import say

# Characters that HTML cannot hold, and the marks of Python-Markdown and of styles.py.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0\ufffe\uffff]")
# Text from a web page or a word processor may have no-break spaces among these markers.
MARGIN = re.compile(r"^(?:[-\xa0 \t>#*+:!?]|\d{1,3}[.)]|\[[\xa0 xX]\])+", re.MULTILINE)
OPENING, CLOSING = "([“‘„‚«（「『", ",.;:!?)]%…”’“»，。、；：！？）」』"
DEEPEST_ELEMENT = 3 * limits.NESTING
# Other tools' own syntax, by how it starts. It would come out garbled.
ADVICE = {
    "![[": "is Obsidian's own. Write `![what it shows](file.png)`.",
    "[[": "is Obsidian's own. Write `[the words](page.md)`.",
    "{::": "is Jekyll's own. A comment is written `<!-- so -->`.",
    "{{": "is a shortcode of Hugo's. Write what it stands for in Markdown or HTML.",
    "{": "is MyST's own. Write `$x$` for maths, `\\eqref{name}` or `[@key]`.",
    "\\": "is LaTeX, outside maths. Write it in Markdown, or put it in backticks to show it.",
}


def parse(text: str, is_deck: bool = False) -> Prose:
    """In a deck there is no HTML and no aside, and `---` always ends a slide."""
    text = CONTROL.sub(" ", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    text = unicodedata.normalize("NFC", text)  # Or ü as u and two dots would end a name.
    text = MARGIN.sub(lambda margin: margin[0].replace("\xa0", " "), text)
    front, rest, problems = split_front_matter(text)
    doubts = [] if problems else idle_settings(text, front)
    is_deck = is_deck if front.slides is None else front.slides
    front = front._replace(slides=is_deck)
    try:
        root, reader = read_blocks(rest, is_deck)
        body = tree_of(re.sub(r"&#\w+;?", unless_control, to_html(root, reader)))
        headings = [each for each in body.iter(*HEADINGS) if LINE in each.attrib]  # Not in HTML.
        count_lines(body)
    except (TooDeepError, RecursionError) as error:
        line = error.args[0] if isinstance(error, TooDeepError) else most_nested_line(rest)
        message = f"this is nested too deeply. The limit is {limits.NESTING} levels."
        return Prose("", front, {}, [], set(), [Problem(line, message)])
    follow_definitions(body, reader)
    problems += [*reader.problems, *gather_footnotes(body, is_deck), *foreign_spans(body)]
    tidy(body)
    problems += mark_walkthroughs(body, reader)
    blocks = number_figures(body, reader)
    if not is_deck:
        anchor_headings(body, headings)
    html = inner_html(body).strip()
    numbers = {(each[1], each[2]) for each in QUOTE.finditer(html)}
    return Prose(html, front, blocks, addresses_in(body), numbers, sorted(problems), doubts)


def count_lines(body: Tree) -> None:
    """A block knows its line, and line ends within it last into the HTML."""
    shift = depth = 0
    for event, node in etree.iterwalk(body, ("start", "end")):
        depth += 1 if event == "start" else -1
        if event == "end":
            continue
        if node.get(LINE, "").isdigit():
            shift = int(node.get(LINE)) - node.sourceline
        node.set(LINE, str(max(1, node.sourceline + shift)))
        if depth > DEEPEST_ELEMENT:
            raise TooDeepError(line_of(node))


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


def mark_walkthroughs(body: Tree, reader: Reader) -> list[Problem]:
    problems = []
    for walk in [each for each in body.iter(BLOCK) if line_of(each) not in reader.figures]:
        walk.tag = WALKTHROUGH
        figure = len(walk) > 1 and reader.figures.get(line_of(walk[0]))
        if reader.is_deck:
            problems.append(Problem(line_of(walk), "a slide cannot hold a walk-through."))
        elif not (figure and figure.kind and [*walk.iter(BLOCK)] == [walk[0]]):
            form = "one drawn figure and then its paragraphs, between `//// walkthrough` and `////`"
            problems.append(Problem(line_of(walk), f"a walk-through is {form}."))
    return problems


def number_figures(body: Tree, reader: Reader) -> dict[int, Block]:
    """Those in unused footnotes are gone by now."""
    found = {node: reader.figures[line_of(node)] for node in body.iter(BLOCK)}
    # On a slide, drawn figures that follow one another stand abreast. A pause parts none.
    parts = body.xpath("*[not(self::p and normalize-space() = '. . .')]")
    drawn = {node for node, block in found.items() if block.kind}
    abreast = {node for pair in pairwise(parts) if drawn.issuperset(pair) for node in pair}
    blocks = {}
    for number, (node, block) in enumerate(found.items(), 1):
        node.set("data-number", str(number))
        if reader.is_deck:
            layout = "half" if node in abreast else "slide"
        else:
            layout = "beside" if node.getparent().tag == WALKTHROUGH else "page"
        own = {each[2] for each in QUOTE.finditer(node.text_content()) if each[1] == THIS}
        blocks[number] = block._replace(layout=layout, quoted=(*sorted(own),))
    return blocks


def addresses_in(body: Tree) -> list[str]:
    return [str(each) for each in body.xpath(f".//@href | .//@src | .//@{UNFILLED}href")]


def foreign_spans(body: Tree) -> list[Problem]:
    return [Problem(line_of(node), advice_on(node.text)) for node in body.iter(FOREIGN)]


def advice_on(typed: str) -> str:
    return next(
        f"`{typed}` {advice}" for start, advice in ADVICE.items() if typed.startswith(start)
    )


def tidy(body: Tree) -> None:
    """Small changes, each of which needs a whole element in view."""
    for bare in body.iter(BARE):
        bare.getparent().attrib.update({n: value for n, value in bare.items() if n != LINE})
    etree.strip_elements(body, GAP, with_tail=False)
    etree.strip_tags(body, BARE)
    for node in list(body.iter()):
        tidy_attributes(node)
        if node.tag == "p" and not len(node) and not (node.text or "").strip(" \t\n"):
            if set(node.attrib) == {LINE}:
                node.drop_tree()
        elif node.tag == MATHS and "data-display" in node.attrib and is_alone(node):
            if set(node.getparent().attrib) == {LINE}:
                node.getparent().drop_tag()
        elif node.tag == MATHS and "data-display" not in node.attrib:
            hold_punctuation(node)
        elif node.tag == ADDRESS:
            node.tag = "a"
            if node.xpath("ancestor::a"):
                node.drop_tag()
        elif stands_for_contents(node):
            node.tag, node.text, node[:] = CONTENTS, None, []
        elif node.tag in ("pre", "table"):
            node.set("tabindex", "0")  # It may scroll sideways.
        elif task := node.attrib.pop("data-task", None):
            tick(node, task == "done")


def tidy_attributes(node: Tree) -> None:
    node.attrib.pop("markdown", None)
    for name, value in node.items():
        if "<!--" in value:
            node.set(name, value := without_comments(value))
        if QUOTE.search(value):
            node.set(UNFILLED + name, node.attrib.pop(name))


def hold_punctuation(maths: Tree) -> None:
    """A browser would break the line on either side of a formula, whatever touches it."""
    parent, previous = maths.getparent(), maths.getprevious()
    holder, name = (parent, "text") if previous is None else (previous, "tail")
    before, after = getattr(holder, name) or "", maths.tail or ""
    earlier, later = before.rstrip(OPENING), after.lstrip(CLOSING)
    if (earlier, later) != (before, after):
        span = element("span", before.removeprefix(earlier), class_="unbroken")
        setattr(holder, name, earlier)
        maths.tail, span.tail = after.removesuffix(later), later
        maths.addprevious(span)
        span.append(maths)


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


def anchor_headings(body: Tree, headings: list[Tree]) -> None:
    """Gives each the anchor that MkDocs would, and beside it the one that GitHub would."""
    taken = set(body.xpath(".//@id | .//a/@name"))
    for heading in headings:
        if not heading.get("id"):
            words = deepcopy(heading)  # A number may change, and the anchor must not.
            for part in list(words.iter(MATHS, NUMBER)):
                part.drop_tree()
            heading.set("id", unique(slugify_unicode(words.text_content(), "-"), taken))
    seen: Counter[str] = Counter()
    for heading in headings:
        text = heading.text_content().strip().lower()
        # A dash may have been typed as hyphens, which GitHub keeps.
        for typed in dict.fromkeys([text, text.replace("—", "---").replace("–", "--")]):
            slug = re.sub(r"[^\w -]", "", typed).replace(" ", "-")
            alias = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            if alias and alias not in taken:
                taken.add(alias)
                heading.append(element("span", id=alias, class_="alias"))
        title = say("prose.link_to_section")
        link = element("a", "#", class_="headerlink", href=f"#{heading.get('id')}", title=title)
        heading.append(link)
