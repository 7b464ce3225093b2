"""Lifts out of Markdown what it would mangle: figure blocks, code, maths, computed numbers.

Each leaves a one-character token behind, and remembers its line for messages.
"""

import re
from typing import NamedTuple

FIRST_TOKEN = 0x100000  # A private-use plane.
TOKEN = "[\U00100000-\U0010fffd]"
FENCE = (
    r"^(?P<margin>[ \t>]*)(?P<code>(?P<fence>`{3,}|~{3,})[^`\n]*\n"
    r"(?s:.*?)^(?:(?P=margin))? {0,3}(?P=fence)[`~]*) *$"
)
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ ]*\n))"
COMMENT = r"<!--(?:(?!-->)(?s:.))*-->"
# Pandoc's rule, under which "$5-$10" is money; and so is "$5, or US$ 6".
DOLLARS = rf"\$(?![\s$]|\d[^$]*\$ \d)(?:\\.|(?![$\\`]){IN_PARAGRAPH})+?(?<!\s)\$(?!\d)"
PATTERN = re.compile(
    "|".join(
        [
            FENCE,
            rf"(?<!`)(?P<ticks>`+)(?!`){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)",
            r"^(?P<raw><(?P<tag>pre|script|style)\b(?s:.*?)</(?P=tag)>)",
            r"<https?://[^\s>{]*>",
            rf"(?P<gone>^ {{0,3}}{COMMENT} *\n)|(?P<comment>{COMMENT})",
            r"^(?P<indent>[ \t]*)(?P<block>(?P<slashes>/{3,})[ ]*(?i:figure)\b.*\n"
            r"(?:(?![ \t]*///).*\n)*[ \t]*(?P=slashes))[ \t]*$",
            r"^[ ]*(?P<opener>/{3,}[ ]*\w+)",
            r"(?P<display>\$\$(?s:[^$]|\\\$)+?\$\$|^\\\[(?:(?!\\\])(?s:.))+\\\][ ]*$)",
            rf"(?P<inline>{DOLLARS}|\\\(.+?\\\))",
            r"\\[\\$`{]",
            rf"(?P<quote>\{{\{{{IN_PARAGRAPH}{{0,200}}?\}}\}}|\{{\{{[^\n]*)",
            rf"(?P<literal>{TOKEN})",
        ]
    ),
    re.MULTILINE,
)
KINDS = "code", "raw", "comment", "block", "opener", "display", "inline", "quote", "literal"


class Insert(NamedTuple):
    kind: str  # One of KINDS. An opener is a `///` line that starts no block that we know.
    source: str
    line: int


def lift(text: str, first_line: int = 1) -> tuple[str, list[Insert]]:
    inserts: list[Insert] = []
    position, line = 0, first_line

    def replace(match: re.Match[str]) -> str:
        nonlocal position, line
        if match["gone"]:
            return ""
        kind = next((kind for kind in KINDS if match[kind]), None)
        if kind is None:
            return match[0]
        line += text.count("\n", position, match.start())
        position = match.start()
        quoted = text.startswith(">", text.rfind("\n", 0, position) + 1) and kind != "code"
        source = re.sub(r"\n[ >]*", "\n", match[kind]) if quoted else match[kind]
        inserts.append(Insert(kind, source, line))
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
