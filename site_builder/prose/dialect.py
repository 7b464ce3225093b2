"""Rewrites what LaTeX, MathJax and KaTeX take into the TeX that math-core takes."""

import re

from site_builder.prose.equations import BARE_NUMBER
from site_builder.prose.macros import TOKEN, Tokens, joined

# Macros that every page has, unless its author gives the name another meaning.
ALIASES = {
    **dict.fromkeys(["mbox", "hbox", "textnormal"], r"\text"),
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb"),
    **dict.fromkeys(["dotsc", "dotso", "hdots"], r"\ldots"),
    **dict.fromkeys(["hfill", "nobreak", "allowbreak", "strut", "centering", "/", "-"], ""),
    **dict.fromkeys(["ensuremath", "smash", "mathclap", "mathrlap", "mathllap"], "{#1}"),
    **{name: rf"\operatorname{{{name}}}" for name in ("sgn", "sign", "tr", "Tr", "rank", "diag")},
    **dict.fromkeys(["tiny", "small", "normalsize", "large", "Large", "LARGE", "huge"], ""),
    "*": "*",
    "pmb": r"\boldsymbol",
    "cr": r"\\",
    "sdot": r"\cdot",
    "qed": r"\square",
    "C": r"\mathbb{C}",
    "Q": r"\mathbb{Q}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "cancelto": r"\cancel{#2}^{#1}",
    "ref": rf"\eqref{{{BARE_NUMBER}#1}}",
}
ENVIRONMENTS = {
    "split": "aligned",
    "alignedat": "aligned",
    "alignat": "align",
    "flalign": "align",
    "eqnarray": "align",
    "displaymath": "equation*",
    "smallmatrix": "matrix",
}
# Those that number their lines, and what each is called where it cannot.
NUMBERING = {
    "align": "aligned",
    "gather": "gathered",
    "multline": "gathered",
    "equation": "gathered",
}
NUMBERED = re.compile(rf"\\(begin|end)\{{({'|'.join(NUMBERING)})(\*?)\}}")
TEXT = re.compile(r"\\text(?:bf|it|rm|sf|tt|up|sc)?|\\emph|\\fbox")
NAMING = "\\mathrm", "\\mathit", "\\mathtt", "\\mathsf"
MARK = re.compile(r"\\(?:tag\*?|label) *\{(?:[^{}]|\{[^{}]*\})*\}|\\no(?:number|tag)\b")
LENGTH = r"\[ *-?[\d.]+ *(?:pt|em|ex|mm|cm|in|px|mu) *\]"


def in_dialect(tex: str, display: bool) -> str:
    tex = re.sub(rf"\\\\ *{LENGTH}|\\\\\*(?=\s)", r"\\\\", with_plain_text(tex))
    tex = re.sub(r"\\\\(?=\s*(?:\\end\b|\Z))|\\(?:require|vspace\*?)\{[^{}]*\}|\\\Z", "", tex)
    tex = re.sub(r"(?<=\\hspace)\*|@\{\}", "", tex)
    tex = tex.replace("\\" * 4, "\\" * 2).replace("{array}{}", "{array}{c}")
    tex = re.sub(r"color\{#([0-9A-Fa-f]{3}|[0-9A-Fa-f]{6})\}", in_html_model, tex)
    tex = re.sub(r"(\\begin\{align(?:ed)?at\*?\})\s*\{\d+\}", r"\1", tex)
    tex = re.sub(r"(?s)\\begin\{eqnarray.*?\\end\{eqnarray", with_two_columns, tex)
    tex = re.sub(r"(?<=\\begin\{)[a-z]+|(?<=\\end\{)[a-z]+", lambda m: renamed(m[0]), tex)
    return laid_out(tex, display)


def in_html_model(colour: re.Match[str]) -> str:
    digits = colour[1] if len(colour[1]) == 6 else "".join(2 * each for each in colour[1])
    return f"color[HTML]{{{digits}}}"


def renamed(environment: str) -> str:
    return ENVIRONMENTS.get(environment, environment)


def with_two_columns(eqnarray: re.Match[str]) -> str:
    """Drops each line's second `&`, but none in an array within it."""
    depth, column, kept = 0, 0, []
    for token in TOKEN.findall(eqnarray[0]):
        depth += {"\\begin": 1, "\\end": -1}.get(token, 0)
        if depth == 1:
            column = 0 if token == "\\\\" else column + (token == "&")
        kept.append(" " if (token, depth, column) == ("&", 1, 2) else token)
    return "".join(kept)


def with_plain_text(tex: str) -> str:
    """Takes maths out of `\\text`. Outside it, `x\\_i` is a subscript, hidden from Markdown."""
    tokens, done = Tokens(tex), []
    while tokens:
        token = tokens.next()
        if TEXT.fullmatch(token) and tokens.peek() == "{":
            done.append(as_text(token, joined(tokens.argument(token))))
        elif token in NAMING and tokens.peek() == "{":
            done += [token, "{", *tokens.argument(token), "}"]
        elif token == "\\_" and done and tokens.peek() not in ("", "}", "\\_"):
            is_name = re.match(r"[A-Za-z]{2}", "".join(tokens.stack[:-3:-1]))  # learning\_rate
            done.append(token if is_name or done[-1] == token else "_")
        elif token == "\\operatorname":
            star = "*" * tokens.skip("*")
            name = joined(tokens.argument(token))
            if re.search(r"\\[A-Za-z]|[_^]", name.replace("\\_", "")):  # More than a word.
                tokens.put_back(
                    TOKEN.findall(rf"\mathop{{\rm {name}}}" if star else rf"\mathrm{{{name}}}")
                )
            else:
                done.append(f"{token}{star}{{{name}}}")
        elif token == "\\mathop" and tokens.peek() == "{":
            inner = with_plain_text(joined(tokens.argument(token)))
            tokens.skip("\\limits")
            done.append(f"\\mathop{{{inner}}}")
        else:
            done.append(token)
    return joined(done)


def as_text(command: str, words: str) -> str:
    parts = re.split(r"(?<!\\)\$|\\[()]", words)
    parts[::2] = [f"{command}{{{escaped(part)}}}" if part else "" for part in parts[::2]]
    parts[1::2] = [f"{{{with_plain_text(part)}}}" for part in parts[1::2]]
    return parts[0] or "{}" if len(parts) == 1 else f"{{{''.join(parts)}}}"


def escaped(words: str) -> str:
    """MathJax takes these as they are in text."""
    return re.sub(r"(?<!\\)\^", r"\\textasciicircum{}", re.sub(r"(?<!\\)([_#&])", r"\\\1", words))


def laid_out(tex: str, display: bool) -> str:
    """Lines and numbers need an environment around them, which `$$` alone is not."""
    whole = re.fullmatch(r"(?s)(\s*)\\begin\{([a-z]+)(\*?)\}(.*)\\end\{\2\3\}\s*", tex)
    name, star, inner = (whole[2], whole[3], whole[1] + whole[4]) if whole else ("", "", tex)
    if f"\\end{{{name}{star}}}" in inner.partition(f"\\begin{{{name}{star}}}")[0]:
        name = ""  # Two of a kind, side by side.
    marks = MARK.findall(tex)
    has_several = sum(mark.startswith("\\tag") for mark in marks) > 1
    if display and name in NUMBERING and name != "equation":
        return f"\\begin{{{name}{star}}}{unnumbered(inner)}\\end{{{name}{star}}}"
    if display and has_several:
        inner = inner if name in ("aligned", "gathered", "equation") else tex
        name = "align*" if "&" in outermost(inner) else "gather*"
        return f"\\begin{{{name}}}{inner}\\end{{{name}}}"
    body = unnumbered(MARK.sub("", inner if name == "equation" else tex))
    if re.search(r"&|\\\\|\\newline", outer := outermost(body)):
        lines = "aligned" if "&" in outer else "gathered"
        body = f"\\begin{{{lines}}}{body}\\end{{{lines}}}"
    is_counted = (name == "equation" and not star) or any("\\label" in mark for mark in marks)
    if any(mark.startswith("\\tag") for mark in marks) or (display and is_counted):
        return f"\\begin{{equation}}{body}{' '.join(marks)}\\end{{equation}}"
    return body


def unnumbered(tex: str) -> str:
    return NUMBERED.sub(lambda found: f"\\{found[1]}{{{NUMBERING[found[2]]}}}", tex)


def outermost(tex: str) -> str:
    """What lies in no environment."""
    depth, kept = 0, []
    for token in re.findall(r"(?s)\\[A-Za-z]+|\\.|.", tex):
        depth += {"\\begin": 1, "\\end": -1}.get(token, 0)
        kept.append(token if not depth and token != "\\&" else "")
    return "".join(kept)
