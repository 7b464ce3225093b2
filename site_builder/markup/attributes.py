"""Attributes, as in `{#id .class}`: after a heading, link or image, or on their own line."""

import re
from xml.etree.ElementTree import Element

from markdown.extensions.attr_list import AttrListTreeprocessor

from site_builder.markup.lines import Line
from site_builder.markup.paragraphs import Leaf
from site_builder.markup.reader import Reader

ATTRIBUTES = "x-attributes"  # `to` says which neighbour they are for: -1 or 1.
ON_A_LINE = re.compile(r"\{:(?![:/])([^}]+)\}[ \t]*$")


def attribute_line(reader: Reader, line: Line) -> bool:
    """As in Jekyll, they are for the block just above or, after a blank line, the one below."""
    if reader.is_indented(line) or not (found := line.match(ON_A_LINE)):
        return False
    reader.add(node := Leaf(ATTRIBUTES, line.number, given=found[1]))
    above = reader.open[-2].children[-2:-1]
    node.element.set("to", "-1" if above and above[0].last == line.number - 1 else "1")
    line.rest = ""
    return True


class Attributes(AttrListTreeprocessor):
    """Takes braces for attributes only if they start like some, so that a set {0, 1} stays."""

    LIST = r"\{(?::|(?= *(?:[#.][^\W\d]|[A-Za-z][\w-]+=|download *\}))) *([^}\n ][^\n]*?)\}"
    HEADER_RE = re.compile(rf" +{LIST} *$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n *{LIST} *$")  # type: ignore[misc]
    INLINE_RE = re.compile(rf"^{LIST}")  # type: ignore[misc]

    def run(self, doc: Element) -> None:
        for parent in doc.findall(f".//{ATTRIBUTES}/.."):
            for line in parent.findall(ATTRIBUTES):
                place = list(parent).index(line)
                parent.remove(line)
                place -= line.get("to") == "-1"
                for block in parent[place : place + 1]:
                    self.assign_attrs(block, line.attrib["given"].strip())
        super().run(doc)
