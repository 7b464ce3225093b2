"""Pandoc's way to write a figure, `![The caption](photo.jpg){#fig-name}`, as a figure block."""

import re
from xml.etree.ElementTree import Element, SubElement

from site_builder.markup.parsed import BLOCK, LINE, Block, Setting

FIGURE = (
    r"(?s)!\[(?P<caption>(?:(?!!\[).)*)\](?:\(.*\)|\[[^\[\]]*\])"
    r"\{[^{}]*#fig[-:](?P<name>[^\s}]+)[^{}]*\}"
)


def images_as_blocks(parent: Element, blocks: list[Block]) -> None:
    """Before the text is converted, while the caption is still Markdown."""
    for node in parent:
        text = node.text or ""
        if node.tag == "p" and text.startswith("![") and (found := re.fullmatch(FIGURE, text)):
            line = node.attrib[LINE]
            node.clear()
            node.tag, node.attrib = BLOCK, {LINE: line, "data-index": str(len(blocks))}
            name = Setting("name", found["name"], int(line))
            blocks.append(Block("figure", "", (name,), name.line))
            for words in (text, found["caption"]):
                SubElement(node, "p", {LINE: line}).text = words
        elif node.tag != BLOCK or blocks[int(node.attrib["data-index"])].name != "figure":
            images_as_blocks(node, blocks)
