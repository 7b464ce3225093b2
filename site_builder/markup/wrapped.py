"""A comment or a formula may run over lines that would otherwise start blocks of their own."""

import re
from itertools import islice

from site_builder.markup.lines import Line
from site_builder.markup.reader import Reader
from site_builder.markup.spans import MATHS, SPAN, neighbours, spans

ITEM = re.compile(r"([-*+]|\d+[.)])\s")
LONGEST_INLINE = 6  # In lines.


def whole_line(reader: Reader, line: Line, maths: bool = True) -> str:
    """Takes the rest of the line, and any further lines up to the end of what opens on it."""
    text, line.rest, position = line.rest, "", 0
    while opener := next((s for s in spans(text, position) if is_open(s, maths)), None):
        more = lines_to_close(reader, opener)
        reader.position += len(more)
        text = "\n".join([text, *more])
        closed = SPAN.match(text, opener.start()) if more else None
        position = (closed or opener).end()
    return text


def is_open(span: re.Match[str], maths: bool) -> bool:
    return span.lastgroup == "unclosed" or (maths and span.lastgroup == "opener")


def lines_to_close(reader: Reader, opener: re.Match[str]) -> list[str]:
    mark, (before, after) = opener[0], neighbours(opener)
    if mark == "$":
        return rest_of_inline(reader, opener)
    closer = closer_of(mark)
    is_tag = mark[0] == "<" and mark != "<!--"
    if is_tag and reader.is_deck:
        return []
    # What starts a line is surely meant. Elsewhere `$$` may be a price, and `<pre>` a word.
    is_sure = mark == "<!--" or not (before or (mark.endswith("[") and after))
    more: list[str] = []
    for line, is_inside in reader.ahead():
        if not is_sure and (not line.words or (not is_inside and line.match(ITEM))):
            break
        if closer in line.rest.lower():
            if mark == "$$" and more and not more[-1].strip() and opens_another(reader, line):
                break
            return [*more, line.rest]
        more.append(line.rest)
    if is_sure:
        number = reader.position - opener.string.count("\n", opener.start())
        shown = f"{mark}>" if is_tag else mark
        reader.report(number, f"this `{shown}` has no `{closer}` to close it.")
    return []


def closer_of(mark: str) -> str:
    if mark[0] == "<":
        return "-->" if mark == "<!--" else f"</{mark[1:].lower()}>"
    return mark.replace("[", "]").replace("begin", "end").lower()


def opens_another(reader: Reader, line: Line) -> bool:
    """For a `$$` after a blank line: whether it is the start of the next formula."""
    following = "".join(reader.lines[line.number : line.number + 1])
    return line.words.strip() != "$$" or bool(following.strip(" \t>"))


def rest_of_inline(reader: Reader, opener: re.Match[str]) -> list[str]:
    """Inline maths that wraps before a `+` or `-`, which would otherwise start a list."""
    more: list[str] = []
    if re.match(r"\$[\s\d]", opener.string[opener.start() :] + " "):
        return more
    for line, is_inside in islice(reader.ahead(), LONGEST_INLINE):
        if not is_inside or not line.words:
            break
        more.append(line.rest)
        span = next(spans("\n".join([opener.string, *more]), opener.start()))
        if span.start() == opener.start() and span.lastgroup in MATHS:
            return more
    return []
