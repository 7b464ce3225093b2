"""Lifts out of Markdown what it would mangle: figure blocks, maths and computed numbers.

Each leaves a one-character token behind, and remembers its line for messages.
"""

import re
from typing import NamedTuple

FIRST_TOKEN = 0x100000  # A private-use plane.
TOKEN = "[\U00100000-\U0010fffd]"
FENCE = r"^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence)[`~]*[ ]*$"
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ ]*\n))"
PATTERN = re.compile(
    "|".join(
        [
            FENCE,
            rf"(?<!`)(?P<ticks>`+)(?!`){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)",
            r"(?P<comment><!--(?s:.*?)-->)",
            r"^(?P<indent>[ ]*)(?P<block>(?P<slashes>/{3,})[ ]*(?i:figure)\b.*\n"
            r"(?:(?![ ]*///).*\n)*[ ]*(?P=slashes))[ ]*$",
            r"^[ ]*(?P<opener>/{3,}[ ]*(?!details\b)\w+)",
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
KINDS = "block", "opener", "display", "inline", "quote", "literal"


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
        return f"\n{match['indent']}{token}\n" if kind == "block" else token

    return PATTERN.sub(replace, text), inserts


def index_of(token: str) -> int:
    return ord(token) - FIRST_TOKEN
