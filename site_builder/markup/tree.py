"""HTML as a tree. Whatever reads or changes a page's HTML does it through lxml."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from lxml import etree
from lxml.html import HTMLParser, document_fromstring

from site_builder.markup.parsed import LINE

Tree = Any  # An element of lxml.html, which has no type annotations.
HEADINGS = "h1", "h2", "h3", "h4", "h5", "h6"
ADDRESS_ATTRIBUTES = "href", "src", "srcset", "poster", "data"
PARSER = HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)


def tree_of(html: str) -> Tree:
    """A <body> that holds it."""
    return document_fromstring(f"<html><body>{html}", PARSER).body


def inner_html(tree: Tree) -> str:
    parts = (etree.tostring(child, encoding="unicode", method="html") for child in tree)
    html = escape(tree.text or "", quote=False) + "".join(parts)
    for name in ("source", "track", "wbr"):  # lxml does not know that these have no end.
        html = html.replace(f"</{name}>", "")
    return html


def element(tag: str, /, *contents: Tree | str, **attributes: str) -> Tree:
    """`class_` sets `class`, and `data_x` sets `data-x`."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    made = PARSER.makeelement(tag, named)
    append(made, *contents)
    return made


def replace(old: Tree, *new: Tree | str) -> None:
    """Puts elements and text in an element's place. What follows it stays."""
    old.text, old[:] = "", []
    append(old, *new)
    old.drop_tag()


def append(parent: Tree, *parts: Tree | str) -> None:
    for part in parts:
        if not isinstance(part, str):
            parent.append(part)
        elif len(parent):
            parent[-1].tail = (parent[-1].tail or "") + part
        else:
            parent.text = (parent.text or "") + part


def contents_of(parent: Tree) -> list[Tree | str]:
    return [parent.text or "", *parent]


def is_alone(child: Tree) -> bool:
    """Whether it is all that its paragraph holds."""
    parent = child.getparent()
    return (
        parent.tag == "p"
        and len(parent) == 1
        and not f"{parent.text or ''}{child.tail or ''}".strip()
    )


def line_of(node: Tree) -> int:
    lines = (each.get(LINE) for each in (node, *node.iterancestors()))
    return int(next(filter(None, lines), 1))


def as_excerpt(part: Tree) -> Tree:
    """Fits it to be shown a second time, or on another page: it keeps no id, and opens nothing."""
    for card in part.xpath(".//*[@popover]"):
        card.drop_tree()
    etree.strip_tags(part, "button")
    etree.strip_attributes(part, "id")
    return part


def change_addresses(tree: Tree, change: Callable[[str, Tree], str]) -> None:
    for node, name in addressed(tree):
        # A srcset lists addresses, each perhaps followed by a size.
        each = r"(^\s*|,\s*)([^\s,]+)" if name == "srcset" else r"^(\s*)(.*\S)"
        parts = re.split(each, node.get(name))
        parts[2::3] = [change(address, node) for address in parts[2::3]]
        node.set(name, "".join(parts))


def addressed(tree: Tree) -> Iterator[tuple[Tree, str]]:
    for node in tree.iter():
        yield from ((node, name) for name in ADDRESS_ATTRIBUTES if name in node.attrib)
