"""Small changes to a converted page, each of which needs the whole element in view."""

from site_builder.markup.inline import GAP
from site_builder.markup.numbers import QUOTE
from site_builder.markup.parsed import CONTENTS, LINE, MATHS, UNFILLED
from site_builder.markup.spans import without_comments
from site_builder.markup.tree import Tree, element, is_alone


def tidy(body: Tree) -> None:
    for gap in list(body.iter(GAP)):
        gap.text = None
        gap.drop_tag()
    for node in list(body.iter()):
        tidy_attributes(node)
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


def tidy_attributes(node: Tree) -> None:
    node.attrib.pop("markdown", None)
    for name, value in node.items():
        if "<!--" in value:
            node.set(name, value := without_comments(value))
        if QUOTE.search(value):
            node.set(UNFILLED + name, node.attrib.pop(name))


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
