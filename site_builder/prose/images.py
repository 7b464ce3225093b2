"""Pandoc's way to write a figure, `![The caption](photo.jpg){#fig-name}`, as a figure block."""

import re

from site_builder.prose.parsed import BLOCK, LINE, Block, Setting
from site_builder.prose.tree import Tree, element, is_alone, line_of


def images_as_blocks(body: Tree, blocks: list[Block]) -> None:
    for image in body.xpath(f".//img[@id][not(ancestor::{BLOCK})]"):
        if (named := re.fullmatch(r"fig[-:](.+)", image.get("id"))) and is_alone(image):
            paragraph, line = image.getparent(), line_of(image)
            block = element(BLOCK, data_index=str(len(blocks)), **{LINE: str(line)})
            blocks.append(Block("figure", "", (Setting("name", named[1], line),), line))
            paragraph.addprevious(block)
            block.extend([paragraph, element("p", image.get("alt", ""))])
