"""Rewrites lists as people type them into the strict form that Python-Markdown reads."""

import re

ITEM = re.compile(r"([-*+]|\d{1,3}[.)]) +(?=\S)")
RULE = re.compile(r"([-*_])( *\1){2,} *")


def tidy_lists(text: str) -> str:
    """Nests by any indent, lets a list follow a line of prose, and keeps "1958. " prose."""
    lines: list[str] = []
    open_items: list[int] = []  # The indent of each list that we are inside, as typed.
    shift = 0
    for line in text.expandtabs(4).split("\n"):
        words = line.lstrip(" ")
        indent, previous = len(line) - len(words), lines[-1].strip() if lines else ""
        if not words:
            lines.append("")
            continue
        item = None if RULE.fullmatch(words) else ITEM.match(words)
        if item and not open_items and previous and not re.match(r"[-*+]|1\D", words):
            item = None  # A sentence that happens to wrap before a number.
        if item and (open_items or indent < 4):
            if not open_items and previous:
                lines.append("")
            open_items = [each for each in open_items if each + 2 <= indent] + [indent]
            shift = 4 * (len(open_items) - 1) - indent
            words = f"{item[1].replace(')', '.')} {words[item.end() :]}"
        elif open_items and not previous:
            open_items = [each for each in open_items if each + 2 <= indent]
            is_code = bool(open_items) and indent >= open_items[-1] + 8
            shift = 4 * (len(open_items) + is_code) - indent if open_items else 0
        elif not open_items:
            shift = 0
        if indent < 4:
            words = re.sub(r"^(\d{4,})\. ", r"\1\\. ", words)
        lines.append(" " * max(0, indent + shift) + words)
    return "\n".join(lines)
