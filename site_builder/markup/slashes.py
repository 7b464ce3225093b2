"""Blocks between two lines of slashes. Settings come first, and then any Markdown.

/// figure | trails
    scenario: xor

The caption.
///
"""

import re

from site_builder.errors import unknown
from site_builder.markup.lines import Line
from site_builder.markup.parsed import BLOCK, WALKTHROUGH, Block, Setting
from site_builder.markup.reader import Node, Reader
from site_builder.markup.spans import without_comments
from site_builder.markup.wrapped import whole_line

# A new kind of block needs its name here, and a method of the typesetter to set it.
NAMES = ["figure", WALKTHROUGH]
OPENER = re.compile(r"(?P<slashes>/{3,}) *(?P<name>\w+)")
CLOSER = re.compile(r"(/{3,})[ \t]*$")
SETTING = re.compile(r"(?P<key>[A-Za-z][\w-]*) *[:=](?P<value>.*)", re.DOTALL)
WRAPPED = re.compile(r""""([^"]*)"|'([^']*)'|\[([^\[\]]*)\]""")


class Slashed(Node):
    has_indented_code = False

    def __init__(self, line: int, slashes: str, name: str, index: int) -> None:
        super().__init__(BLOCK, line, **{"data-index": str(index)})
        self.slashes, self.name, self.is_closed = slashes, name, False

    def close(self, reader: Reader) -> None:
        super().close(reader)
        if not self.is_closed:
            message = f"this {self.name} block has no closing line of as many slashes."
            reader.report(self.first, message)


def in_caption(reader: Reader) -> bool:
    return any(isinstance(n, Slashed) and n.name == "figure" for n in reader.open[: reader.depth])


def opening_slashes(reader: Reader, line: Line) -> bool:
    if not (found := line.match(OPENER)):
        return False
    if reader.is_indented(line) and reader.container.element.tag != "li":
        return False
    if (name := found["name"].lower()) not in NAMES:
        advice = "An aside opens with ??? or !!!."
        reader.report(line.number, f"{unknown('block', found['name'], NAMES)} {advice}")
        return False
    if in_caption(reader):  # The figure before this one was left open.
        reader.close_to(max(i for i, node in enumerate(reader.open) if isinstance(node, Slashed)))
    reader.add(Slashed(line.number, found["slashes"], name, len(reader.blocks)))
    line.take(found.end())
    argument = without_comments(whole_line(reader, line, maths=False)).strip().lstrip("|").strip()
    given = settings(reader) if name == "figure" else []
    reader.blocks.append(Block(name, argument, tuple(given), line.number))
    return True


def settings(reader: Reader) -> list[Setting]:
    """After a blank line, only an indented `key: value` is a setting."""
    found: list[Setting] = []
    while upcoming := next((line for line, _ in reader.ahead() if line.words), None):
        follows_gap = upcoming.number > reader.position + 1
        is_comment = upcoming.words.startswith("<!--")
        if not (upcoming.match(SETTING) or is_comment) or (follows_gap and upcoming.indent < 2):
            break
        start, reader.position = reader.position, upcoming.number
        text = without_comments(whole_line(reader, upcoming, maths=False)).strip()
        if setting := SETTING.match(text):
            value = setting["value"].strip()
            if wrapped := WRAPPED.fullmatch(value):
                value = wrapped[wrapped.lastindex or 0]
            found.append(Setting(setting["key"].lower(), value, upcoming.number))
        elif text:
            reader.position = start
            break
    return found


def closing_slashes(reader: Reader, line: Line) -> bool:
    if found := line.match(CLOSER):
        for depth, node in reversed(list(enumerate(reader.open))):
            if isinstance(node, Slashed) and node.slashes == found[1]:
                node.is_closed, node.last, line.rest = True, line.number, ""
                reader.close_to(depth)
                return True
    return False
