"""Lifts out of Markdown what it would mangle: figure blocks, code, maths, computed numbers.

Each leaves a one-character token behind, and remembers its line for messages.
"""

import re
from typing import NamedTuple

FIRST_TOKEN = 0x100000  # A private-use plane.
TOKEN = "[\U00100000-\U0010fffd]"
FENCE = (
    r"^(?P<margin>[ \t>]*)(?P<code>(?P<fence>`{3,}|~{3,})[^`\n]*\n"
    r"(?s:.*?)^[ \t>]*(?P=fence)[`~]*) *$"
)
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ ]*\n))"
PATTERN = re.compile(
    "|".join(
        [
            FENCE,
            rf"(?<!`)(?P<ticks>`+)(?!`){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)",
            r"(?P<comment><!--(?s:.*?)-->)",
            r"^(?P<indent>[ \t]*)(?P<block>(?P<slashes>/{3,})[ ]*(?i:figure)\b.*\n"
            r"(?:(?![ \t]*///).*\n)*[ \t]*(?P=slashes))[ \t]*$",
            r"^[ ]*(?P<opener>/{3,}[ ]*\w+)",
            r"(?P<display>\$\$(?s:[^$]|\\\$)+?\$\$|^\\\[(?s:.+?)\\\][ ]*$)",
            # Pandoc's rule, under which "$5-$10" is money.
            rf"(?P<inline>\$(?![\s$])(?:\\.|(?![$\\`]){IN_PARAGRAPH})+?(?<!\s)\$(?!\d)|\\\(.+?\\\))",
            r"\\[\\$`{]",
            rf"(?P<quote>\{{\{{{IN_PARAGRAPH}{{0,200}}?\}}\}}|\{{\{{[^\n]*)",
            rf"(?P<literal>{TOKEN})",
        ]
    ),
    re.MULTILINE,
)
KINDS = "code", "block", "opener", "display", "inline", "quote", "literal"


class Insert(NamedTuple):
    kind: str  # One of KINDS. An opener is a `///` line that starts no block that we know.
    source: str
    line: int


def lift(text: str, first_line: int = 1) -> tuple[str, list[Insert]]:
    inserts: list[Insert] = []
    position, line = 0, first_line

    def replace(match: re.Match[str]) -> str:
        nonlocal position, line
        if match["comment"]:
            return ""
        kind = next((kind for kind in KINDS if match[kind]), None)
        if kind is None:
            return match[0]
        line += text.count("\n", position, match.start())
        position = match.start()
        inserts.append(Insert(kind, match[kind], line))
        token = chr(FIRST_TOKEN + len(inserts) - 1)
        if kind in ("code", "block"):
            margin = match["margin"] or match["indent"] or ""
            return f"{margin.rstrip()}\n{margin}{token}\n{margin.rstrip()}"
        return token

    return PATTERN.sub(replace, text), inserts


def index_of(token: str) -> int:
    return ord(token) - FIRST_TOKEN


def code_of(fenced: str) -> str:
    """What stands between the fences, without the margin of the list or quote that holds it."""
    _, *lines, closer = fenced.split("\n")
    margin = closer.rstrip("`~")
    return "\n".join(line.removeprefix(margin) if line != margin.rstrip() else "" for line in lines)
