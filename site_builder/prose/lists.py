"""Rewrites lists as people type them into the strict form that Python-Markdown reads."""

import re

ITEM = re.compile(r"([-*+]|\d{1,3}[.)]) +(?=\S)")
RULE = re.compile(r"([-*_])( *\1){2,} *")
QUOTE = re.compile(r"()((?:^>.*\n?)+)", re.MULTILINE)
CALL_OUT = re.compile(r"(^!!!.*\n)((?:\n*^    .*\n?)+)", re.MULTILINE)


def tidy_lists(text: str) -> str:
    """Nests by any indent, lets a list follow a line of prose, and keeps "1958. " prose."""
    text = QUOTE.sub(lambda match: tidy_within(match, "> "), text.expandtabs(4))
    text = CALL_OUT.sub(lambda match: tidy_within(match, "    "), text)
    lines: list[str] = []
    open_items: list[int] = []  # The indent of each list that we are inside, as typed.
    shift, numbered = 0, False
    for line in text.split("\n"):
        words = line.lstrip(" ")
        indent, previous = len(line) - len(words), lines[-1].strip() if lines else ""
        if not words:
            lines.append("")
            continue
        item = None if RULE.fullmatch(words) else ITEM.match(words)
        if item and not open_items and previous and not re.match(r"[-*+]|1\D", words):
            item = None  # A sentence that happens to wrap before a number.
        if item and (open_items or indent < 4):
            starts = not open_items
            open_items = [each for each in open_items if each + 2 <= indent] + [indent]
            if len(open_items) == 1:
                lines += [""] if previous and (starts or numbered != words[0].isdigit()) else []
                numbered = words[0].isdigit()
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


def tidy_within(container: re.Match[str], margin: str) -> str:
    inner = re.sub(f"^{margin}?", "", container[2].rstrip("\n"), flags=re.MULTILINE)
    return container[1] + "".join(f"{margin}{line}\n" for line in tidy_lists(inner).split("\n"))
