"""A formula as it was typed: its delimiters, its comments, and whether it stands alone."""

import re
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from site_builder.markup.parsed import MATHS
from site_builder.markup.spans import WORD, neighbours, without_comments

DELIMITER = re.compile(r"\$`|\${3}(?=\S.*\${3}\Z)|\$\$?|\\+[(\[]|", re.DOTALL)
NEEDS_ROOM = re.compile(r"\\\\|\\(?:tag|label|begin)\b|\n")
# No line starts with the name of one of these, so `\\\\frac` is not a break before "frac".
DOUBLED = (
    r"\\\\(?:frac|sum|math[a-z]+|text|begin|left|cdot|alpha|beta|gamma|theta|lambda|sigma)(?![a-z])"
)
RELATION = re.compile(r"[=<>]|\\(?:[lg]eq?|approx|leftarrow|gets|sum|frac)\b")


def formula_of(span: re.Match[str]) -> Element:
    if span.lastgroup == "scripted":
        return formula(span["script"], "display" in span["mode"])
    opener = DELIMITER.match(span[0])
    cut = opener.end() if opener else 0
    tex = undoubled(span[0][cut : len(span[0]) - cut], span[0].startswith("\\\\"))
    stands_alone = span.lastgroup == "display" and not is_in_sentence(span, tex)
    return formula(tex, stands_alone or span.lastgroup in ("brackets", "environment"))


def undoubled(tex: str, is_sure: bool) -> str:
    """Some Markdowns eat one backslash of each pair, so authors double some or all of them."""
    if "\\\\" not in tex:
        return tex
    if is_sure or (re.search(DOUBLED, tex) and "\\" not in tex.replace("\\\\", "")):
        return re.sub(r"\\(\\)(?=[A-Za-z{}|,;!])|\\\\(\\\\)", r"\1\2", tex)
    tex = re.sub(r"(\\(?:left|right|[Bb]igg?[lr]?) *)\\(?=\\[{}|])", r"\1", tex)
    signs = "{}" if re.search(r"(?s)\\\\\{.*(?<!\\)\\\\\}", tex) else ""
    if "\\begin" not in tex:
        signs += ",;!" + "|" * (tex.count("\\\\|") % 2 == 0)
    return re.sub(rf"(?<!\\)\\(?=\\[{signs}])", "", tex) if signs else tex


def is_in_sentence(span: re.Match[str], tex: str) -> bool:
    """Jekyll's authors write `$$w$$` for inline maths. Jupyter's end a line with a display."""
    before, after = neighbours(span)
    goes_on = bool(re.search(r"\w", re.sub(r"^\{.*\}$", "", after)))
    if NEEDS_ROOM.search(tex) or not (before or goes_on):
        return False
    return goes_on or not RELATION.search(tex) or bool(after and not before.endswith(":"))


def formula(tex: str, display: bool) -> Element:
    element = Element(MATHS, {"data-display": ""} if display else {})
    element.text = AtomicString(re.sub(r"\\.|%.*", uncommented, without_comments(tex)))
    return element


def uncommented(found: re.Match[str]) -> str:
    """A `%` starts a comment, unless it follows a number and no words follow it."""
    before = found.string[: found.start()]
    if found[0][0] != "%" or not before[-1:].isdigit():
        return found[0] if found[0][0] != "%" else ""
    kept = re.sub(r"(?<=[^\d\\])%.*", "", found[0])
    in_text = re.search(r"\\text\w*\{[^{}]*$", before) and "}" in kept
    if in_text or not WORD.search(re.sub(r"\\[A-Za-z]+(\{[^{}]*\})?", "", kept)):
        return re.sub(r"(?<!\\)%", r"\\%", kept)
    return ""
