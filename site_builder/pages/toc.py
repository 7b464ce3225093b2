"""A page's title and its contents, from its headings."""

import re
from copy import deepcopy
from itertools import dropwhile
from pathlib import Path

from lxml import etree
from markupsafe import Markup

from site_builder.markup.parsed import CONTENTS
from site_builder.markup.tree import (
    Tree,
    append,
    as_excerpt,
    contents_of,
    element,
    inner_html,
    replace,
)
from site_builder.pages.documents import DECK, ESSAY, Document
from site_builder.words.sentences import say

NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*[.):]?|[IVX]+[.):])\s")


def title_of(document: Document, body: Tree, site_title: str) -> str:
    if document.page == ESSAY:
        return document.prose.front.title or site_title
    if document.page == DECK and document.is_deck:
        return document.prose.front.title or say("page.nav.slides")
    first = (" ".join(words_of(heading).text_content().split()) for heading in body.iter("h1"))
    return document.prose.front.title or next(first, "") or Path(document.page).stem


def sections(body: Tree) -> list[tuple[str, Markup]]:
    """Each one's anchor and heading, with its maths. None if a `[TOC]` has listed them."""
    headings = [] if body.xpath(".//ul[@class='toc']") else section_headings(body)
    return [(each.get("id"), Markup(inner_html(words_of(each)).strip())) for each in headings]


def section_headings(body: Tree) -> list[Tree]:
    """Those under `#` and `##`. A lone `#` that comes first is the title."""
    headings = list(body.xpath("(.//h1 | .//h2)[@id][not(ancestor::figure)]"))
    has_title = [place for place, each in enumerate(headings) if each.tag == "h1"] == [0]
    return headings[has_title:]


def fill_contents(body: Tree) -> None:
    """Lists the headings that follow each `[TOC]`."""
    for mark in list(body.iter(CONTENTS)):
        items = element("ul", class_="toc")
        for heading in mark.xpath("following::*[self::h1 or self::h2 or self::h3][@id]"):
            link, item = (
                element("a", href=f"#{heading.get('id')}"),
                element("li", class_=heading.tag),
            )
            append(link, *contents_of(words_of(heading)))
            item.append(link)
            items.append(item)
        replace(mark, items)


def around_contents(body: Tree, title: str, keeps_heading: bool) -> dict[str, object]:
    """Cuts the tree into its heading, its opening and its sections, and says how to list those."""
    headings, rest, top = section_headings(body), element("div"), element("div")
    if keeps_heading or body.find(".//h1") is None:
        top.append(element("h1", title))
    else:
        first = body.xpath("*[not(@class='admonition draft')][1][self::h1]")
        top.extend(each for each in first if each not in headings)
    parts = list(dropwhile(lambda heading: heading.tag == "h2", headings))
    if headings:
        [start] = headings[0].xpath("ancestor-or-self::*[parent::body]")
        rest.extend([start, *start.itersiblings()])
    return {
        "heading": Markup(inner_html(top).strip()),
        "opening": Markup(inner_html(body)),
        "sections": Markup(inner_html(rest)),
        "subsections": {each.get("id") for each in parts if each.tag == "h2"},
        "numbered_by_hand": sum(bool(NUMBERED.match(each.text_content())) for each in headings) > 1,
    }


def words_of(heading: Tree) -> Tree:
    words = deepcopy(heading)
    for mark in words.xpath(".//*[@class='headerlink' or @class='alias' or @class='footnote-ref']"):
        mark.drop_tree()
    etree.strip_tags(as_excerpt(words), "a")
    return words
