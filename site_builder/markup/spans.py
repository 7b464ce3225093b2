"""The stretches of text to which Markdown's rules do not apply: code, maths, tags, comments.

Whichever starts first wins, so a dollar in code is code, and a backtick in a comment is gone.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from site_builder.markup import parsed

COMMENT = r"<!--(?:-?>|.*?-->)"
ATTRIBUTE = r"""\s+[A-Za-z_:@][\w.:-]*(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>`]+))?"""
TAG = rf"<(?P<closes>/?)(?P<name>[A-Za-z][\w:-]*)(?P<attributes>(?:{ATTRIBUTE})*)\s*/?>"
VERBATIM = "script|style|pre|textarea"
# Within inline maths, only words that are set as text may hold a dollar.
WORDS = r"\\(?:text\w*|[mf]box|f?colorbox(?:\{[^{}]*\}){1,2})\{(?:[^{}]|\{[^{}]*\})*\}"
TEX = rf"(?:{WORDS}|\\.|[^$\\`])"
GROUP = r"\{(?:\\.|[^{}\\]|" * 6 + "(?!)" + r")*+\}" * 6  # Braces, up to six deep.
KINDS = {
    "code": r"(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|`+",
    "comment": COMMENT,
    "scripted": r"""<script type=["']math/tex(?P<mode>[^>]*)>(?P<script>.*?)</script>""",
    "verbatim": rf"(?i:<(?P<element>{VERBATIM})(?=[\s>]).*?</(?P=element)\s*>)",
    "sample": r"<code[\s>](?:(?!<code[\s>]).)*?</code>",
    "unclosed": rf"<!--|(?i:<(?:{VERBATIM})(?![^\s>]))",
    "address": r"<https?://[^\s>{]*>|https?://[^\s<>{)\]|`]+|\]\([^\s(){|<]*(?=[\s)])",
    "tag": TAG,
    "ticked": r"\$`[^`]+`\$|\${3}[^$\s][^$]*\${3}",
    "display": r"\$\$(?:\\.|[^\\])+?\$\$",
    # None of these holds its own opener, so many that are unclosed take no longer than one.
    "brackets": r"\\\\\[(?:(?!\\\\\[[^-.\d]).)+?\\\\\]|\\\[(?:\\[^\[]|[^\\])+?\\\]",
    "parentheses": r"\\\\\((?:(?!\\\\\().)+?\\\\\)|\\\((?:\\[^(]|[^\\])+?\\\)",
    "environment": r"\\begin\{(?P<kind>[A-Za-z]+\*?)\}(?:(?!\\begin\{(?P=kind)\}).)*?"
    r"\\end\{(?P=kind)\}",
    "reference": r"\\(?:eq)?ref\{[^{}\n]+\}",
    "definition": r"\\(?:(?:re)?newcommand|DeclareMathOperator|def(?=\\))\*?(?=[\\{])"
    rf"(?:[^{{}}\n]|{GROUP})*",
    "dollars": rf"\${TEX}++\$",
    "opener": r"\$\$?|\\?\\\[|\\begin\{[A-Za-z]+\*?\}",
    "needless": r"\{%-? *(?:end)?raw *-?%\}|\\(?:newpage|pagebreak|clearpage|noindent)\b",
    "foreign": r"\{\{[<%] */?[\w-]*|\{::\w+|\{(?:math|eq|cite[:\w]*|(?:num)?ref)\}(?=`)"
    r"|\\(?:(?:sub)*section|cite[pt]?|footnote|textbf|textit|emph|includegraphics)(?=\*?\{)",
    "escape": r"\\.",
    "number": r"\{\{.{0,200}?\}\}|\{\{[^\n]*",
}
MATHS = ("ticked", "display", "brackets", "parentheses", "environment", "reference", "dollars")
# The look-ahead passes quickly over plain text.
SPAN = re.compile(
    r"(?=[`<h\]$\\{])(?:" + "|".join(f"(?P<{kind}>{each})" for kind, each in KINDS.items()) + ")",
    re.DOTALL | re.UNICODE,  # As Python-Markdown compiles it, so that this is done once.
)
SIGNS = re.compile(r"\\[A-Za-z]|(?<!\\)[_^=+<>{]")
WORD = re.compile(r"(?<![\w\\])[^\W\d_]{2,}(?![\w(])")


def spans(text: str, position: int = 0) -> Iterator[re.Match[str]]:
    """Each one's `lastgroup` is its kind."""
    while span := SPAN.search(text, position):
        if is_meant(span):
            yield span
            position = span.end()
        else:
            position = past_opener(span)


def past_opener(span: re.Match[str]) -> int:
    return span.start() + len(span["ticks"] or ("$" if span.lastgroup == "dollars" else "\\("))


def is_meant(span: re.Match[str]) -> bool:
    """Dollars may be money, and `\\[1\\]` a pair of escaped brackets."""
    if "<!--" in span[0] and runs_into_comment(span):
        return False
    if span.lastgroup == "dollars":
        return not is_money(span)
    if span.lastgroup == "definition":
        return not neighbours(span)[0]
    if span.lastgroup == "brackets":
        inner = span[0].strip("\\[]")
        alone = not any(neighbours(span)) and not re.fullmatch(r"\d+", inner)
        return bool(SIGNS.search(inner)) or (alone and not is_prose(inner))
    if span.lastgroup == "parentheses" and not span[0].startswith("\\\\"):
        inner = span[0].strip("\\()")
        # Pandoc escapes the number of a paragraph, and writes its maths between dollars.
        is_number = inner.isdigit() and not neighbours(span)[0] and "$" in span.string
        return not is_number and not is_prose(inner)
    return True


def runs_into_comment(span: re.Match[str]) -> bool:
    """A stray backtick or dollar must not pair with one in a comment, and so publish it."""
    if span.lastgroup != "code":
        is_open = "<!--" in without_comments(span[0])
        return is_open and span.lastgroup not in ("unclosed", "verbatim")
    # Code may show a comment: one on its first line, if its last backtick opens no other code.
    ending = span.string[span.end() - len(span["ticks"]) - 1 : span.end() + 1]
    return "<!--" in span[0].partition("\n")[2] or bool(re.fullmatch(r"[\s(]`+[^\s.,;:)]", ending))


def is_prose(text: str) -> bool:
    return len(WORD.findall(text)) > 1 and not SIGNS.search(text)


def is_money(span: re.Match[str]) -> bool:
    inner, (before, after) = span[0][1:-1], neighbours(span, "")
    if not inner.strip() or inner[0] == ")":
        return True
    if after[:1].isdigit():  # 3$\times$3, but not $5-$10
        return not re.fullmatch(r"[A-Za-z]|\\.*\S|[_^]\S+", inner)
    follows_sum = re.search(r"\d ?$", before)
    if re.match(r" ?\d", inner) and re.match(r" \d", after) and not SIGNS.search(inner):
        return bool(WORD.search(inner)) or inner != inner.strip()  # $5, or US$ 6
    if inner == inner.strip():
        return bool(follows_sum and re.fullmatch(r"[-–/,][\d.,]+", inner))  # 5$-10$
    if inner[-1].isspace() and re.match(r"[A-Za-z\\{$]", after):
        return True  # The second dollar opens something.
    if re.fullmatch(r" [A-Za-z]{2,3} ", inner) and not before.endswith("$"):
        return bool(follows_sum) or inner in (" or ", " and ", " to ")  # But not $ dx $
    return not SIGNS.search(inner) and bool(follows_sum or WORD.search(inner))


def neighbours(span: re.Match[str], strip: str = " \t") -> tuple[str, str]:
    """What stands before it on its first line, and after it on its last."""
    text, start, end = span.string, span.start(), span.end()
    before = text[max(0, start - 80) : start].rpartition("\n")[2]
    return before.strip(strip), text[end : end + 80].partition("\n")[0].strip(strip)


def without_comments(text: str) -> str:
    return re.sub(COMMENT, lambda comment: "\n" * comment[0].count("\n"), text, flags=re.DOTALL)


# Tags

NEED_NO_END = {"br", "hr", "wbr", "p", "li", "dt", "dd", "tr", "td", "th"}
SWITCHES = {"open", "hidden", "markdown", "controls", "autoplay", "loop", "muted", "reversed"}
SWITCHES |= {"checked", "disabled", "selected", "defer", "async", "contenteditable", "nowrap"}


def is_tag(span: re.Match[str], text: str) -> bool:
    """`List<float>` is text, since nothing on the page closes it."""
    name, attributes = span["name"].lower(), span["attributes"]
    if span["closes"] or span[0].endswith("/>"):
        return True
    if re.search(r"""=\s*["']""", attributes):
        return True
    words = [each.strip().lower() for each in re.findall(ATTRIBUTE, attributes)]
    if not all(word in SWITCHES or re.match(r"[\w-]{2,}=", word) for word in words):
        return False
    return bool(words) or name in NEED_NO_END or is_closed(name, text)


def is_closed(name: str, text: str) -> bool:
    return bool(re.search(rf"</{re.escape(name)}\s*>", text, re.IGNORECASE))


# Formulas as they were typed: their delimiters, their comments, and whether they stand alone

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
    element = Element(parsed.MATHS, {"data-display": ""} if display else {})
    element.text = AtomicString(re.sub(r"\\.|%.*", uncommented, without_comments(tex)))
    return element


def uncommented(found: re.Match[str]) -> str:
    """A `%` starts a comment, unless it follows a number and no words follow it."""
    before = found.string[: found.start()]
    if found[0][0] != "%":
        return found[0]
    if not before[-1:].isdigit():
        # As in `$n % 2$`, it was hardly meant as a comment. It stays, for maths/ to refuse.
        hides_the_end = found.end() == len(found.string) and re.search(r"\w", found[0])
        return found[0] if hides_the_end and not WORD.search(found[0]) else ""
    kept = re.sub(r"(?<=[^\d\\])%.*", "", found[0])
    in_text = re.search(r"\\text\w*\{[^{}]*$", before) and "}" in kept
    if in_text or not WORD.search(re.sub(r"\\[A-Za-z]+(\{[^{}]*\})?", "", kept)):
        return re.sub(r"(?<!\\)%", r"\\%", kept)
    return ""
