"""With our rules added, blocks still nest as on GitHub, for which plain markdown-it stands in."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from site_builder.markup.page import parse
from site_builder.markup.tree import tree_of

GITHUB = MarkdownIt("commonmark").enable("table")
BLOCKS = ["p", "ul", "ol", "li", "blockquote", "pre", "table", "tr", "th", "td", "hr", "h1", "h2"]


def outline(node):
    """The blocks and the words within a node."""
    if node.tag == "pre":
        return ["pre", node.text_content().rstrip()]
    found = [node.tag, node.get("start"), *words(node.text)]
    for child in node:
        is_block = child.tag in BLOCKS
        found += [outline(child)] if is_block else words(child.text_content())
        found += words(child.tail)
    return found


def words(text):
    return re.findall(r"[a-z]+", text or "")


def assert_same(text):
    assert outline(tree_of(parse(text).html)) == outline(tree_of(GITHUB.render(text))), text


LEAVES = [
    ["one"],
    ["two", "lines"],
    ["## head"],
    ["under", "==="],
    ["***"],
    ["```", "x = 1", "", "  - y", "```"],
    ["~~~~", "```", "> z", "~~~~"],
    ["| a | b |", "|---|:-:|", "| c | d |"],
]


@st.composite
def joined(draw, parts):
    lines = []
    for part in draw(st.lists(parts, min_size=1, max_size=3)):
        lines += [""] * draw(st.integers(0, 2 if lines else 0)) + part
    return lines


@st.composite
def container(draw, parts):
    first, *rest = draw(joined(parts))
    marker = draw(st.sampled_from(["> ", ">", "- ", "+   ", "1. ", "1) ", "1.  "]))
    margin = "> " if ">" in marker else " " * len(marker)
    is_lazy = draw(st.booleans())
    return [marker + first] + [("" if is_lazy and x == "lines" else margin) + x for x in rest]


@settings(max_examples=150)
@given(joined(st.recursive(st.sampled_from(LEAVES), container, max_leaves=8)))
@pytest.mark.slow
def test_blocks_within_blocks(lines):
    assert_same("\n".join(lines) + "\n")


MARGINS = st.lists(st.sampled_from(["> ", ">", "- ", "* "]), max_size=2)
INDENTS = st.sampled_from(["", "", " ", "  ", "    ", "> ", ">   ", "\t"])
ENDS = st.sampled_from(["a", "b", "c", "", "", "# h", "---", "===", "```", "-"])


@settings(max_examples=300)
@given(st.lists(st.tuples(INDENTS, MARGINS, ENDS), max_size=6))
@pytest.mark.slow
def test_lines_in_any_order(lines):
    text = "".join(indent + "".join(margins) + end + "\n" for indent, margins, end in lines)
    # Unlike GitHub, markdown-it lets a quote's `>` stand any way in.
    assume(not re.search(r"( {4}|\t)>", text))
    # Where GitHub prints a marker for being indented too far, we nest it.
    assume(not re.search(r"[-*`]", GITHUB.render(text)))
    assert_same(text)


def test_every_block_knows_its_line():
    text = "a\n\n> - b\n>\n>   ```\n>   c\n>   ```\n\n| d |\n|---|\n| e |\n\n***\n"
    lines = {node.tag: node.get("data-line") for node in tree_of(parse(text).html).iter()}
    assert [lines[tag] for tag in ("li", "pre", "th", "td", "hr")] == ["3", "5", "9", "11", "13"]
