"""A page's contents, from its headings."""

import re
from copy import deepcopy
from itertools import dropwhile

from lxml import etree
from markupsafe import Markup

from site_builder.markup.parsed import CONTENTS
from site_builder.markup.tree import Tree, as_excerpt, contents_of, element, inner_html, replace

NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*[.):]?|[IVX]+[.):])\s")


def fill_contents(body: Tree) -> None:
    """Lists the headings that follow each `[TOC]`."""
    for mark in list(body.iter(CONTENTS)):
        items = element("ul", class_="toc")
        for heading in mark.xpath("following::*[self::h1 or self::h2 or self::h3][@id]"):
            link = element("a", *contents_of(words_of(heading)), href=f"#{heading.get('id')}")
            items.append(element("li", link, class_=heading.tag))
        replace(mark, items)


def around_contents(body: Tree, title: str, keeps_heading: bool) -> dict[str, object]:
    """Cuts the tree into its heading, its opening and its sections, and says how to list those."""
    headings = list(body.xpath("(.//h1 | .//h2)[@id][not(ancestor::figure)]"))
    if [place for place, each in enumerate(headings) if each.tag == "h1"] == [0]:
        del headings[0]  # A lone `#` that comes first is the title.
    listed = [] if body.xpath(".//ul[@class='toc']") else headings
    rest, top = element("div"), element("div")
    if keeps_heading or body.find(".//h1") is None:
        top.append(element("h1", title))
    else:
        first = body.xpath("*[not(@class='admonition draft')][1][self::h1]")
        top.extend(each for each in first if each not in headings)
    parts = dropwhile(lambda heading: heading.tag == "h2", headings)
    if headings:
        [start] = headings[0].xpath("ancestor-or-self::*[parent::body]")
        rest.extend([start, *start.itersiblings()])
    return {
        "heading": Markup(inner_html(top).strip()),
        "opening": Markup(inner_html(body)),
        "sections": Markup(inner_html(rest)),
        "contents": [(h.get("id"), Markup(inner_html(words_of(h)).strip())) for h in listed],
        "subsections": {each.get("id") for each in parts if each.tag == "h2"},
        "numbered_by_hand": sum(bool(NUMBERED.match(each.text_content())) for each in headings) > 1,
    }


def words_of(heading: Tree) -> Tree:
    words = deepcopy(heading)
    for mark in words.xpath(".//*[@class='headerlink' or @class='alias' or @class='footnote-ref']"):
        mark.drop_tree()
    etree.strip_tags(as_excerpt(words), "a")
    return words
