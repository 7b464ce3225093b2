"""Finds the stretches of text to which Markdown's rules do not apply: code, maths, tags.

Whichever starts first wins, so a dollar in code is code, and a backtick in a comment is gone.
"""

import re
from collections.abc import Iterator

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
    "sample": r"<code[\s>].*?</code>",
    "unclosed": rf"<!--|(?i:<(?:{VERBATIM})(?=[\s>]))",
    "address": r"<https?://[^\s>{]*>|https?://[^\s<>{)\]|`]+|\]\([^\s(){|<]*(?=[\s)])",
    "tag": TAG,
    "ticked": r"\$`[^`]+`\$|\${3}[^$\s][^$]*\${3}",
    "display": r"\$\$(?:\\.|[^\\])+?\$\$",
    "brackets": r"\\\\\[.+?\\\\\]|\\\[(?:\\.|[^\\])+?\\\]",
    "parentheses": r"\\\\\(.+?\\\\\)|\\\((?:\\.|[^\\])+?\\\)",
    "environment": r"\\begin\{(?P<kind>[A-Za-z]+\*?)\}.*?\\end\{(?P=kind)\}",
    "reference": r"\\(?:eq)?ref\{[^{}\n]+\}",
    "definition": r"\\(?:(?:re)?newcommand|DeclareMathOperator|def(?=\\))\*?(?=[\\{])"
    rf"(?:[^{{}}\n]|{GROUP})*",
    "dollars": rf"\${TEX}++\$",
    "opener": r"\$\$?|\\?\\\[|\\begin\{[A-Za-z]+\*?\}",
    "needless": r"\{%-? *(?:end)?raw *-?%\}|\\(?:newpage|pagebreak|clearpage|noindent)\b",
    "foreign": r"\{::\w+|\{(?:math|eq|cite[:\w]*|(?:num)?ref)\}(?=`)"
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
    before = text[max(text.rfind("\n", 0, start) + 1, start - 80) : start]
    return before.strip(strip), text[end : end + 80].partition("\n")[0].strip(strip)


def without_comments(text: str) -> str:
    return re.sub(COMMENT, lambda comment: "\n" * comment[0].count("\n"), text, flags=re.DOTALL)
