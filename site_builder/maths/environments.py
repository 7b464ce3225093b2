"""TeX's environments as math-core takes them, and one around any lines that have none."""

import re

from site_builder.maths.macros import GROUP, TOKEN, Tokens

RENAMED = {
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
NUMBER = re.compile(rf"\\(?:tag\*?|label) *{GROUP}|\\no(?:number|tag)\b")
DEPTH = {"\\begin": 1, "\\end": -1}


def renamed(environment: str) -> str:
    name = environment.strip().removesuffix("*")
    return RENAMED.get(name, name) + "*" * ("*" in environment and "matrix" not in name)


def opening(begin: str, tokens: Tokens) -> str:
    """Reads an environment's name and arguments."""
    name, columns = tokens.group(begin), ""
    if re.match(r" *\[[tbclr]\]", tokens.upcoming(5)) and re.search(r"ed$|^array|x\*", name):
        tokens.optional()  # How it is aligned.
    if name.startswith(("alignat", "alignedat")):
        tokens.group(begin)
    elif name.startswith("eqnarray"):
        drop_second_ampersands(tokens)
    elif name == "array" and not tokens.peek().isalpha():
        columns = f"{{{plain_columns(tokens.group(begin) if tokens.peek() == '{' else '')}}}"
        if columns == "{}":  # MathJax centres them.
            columns = "{c}"
            tokens.skip("\\\\")
    return f"{begin}{{{renamed(name)}}}{columns}"


def plain_columns(columns: str) -> str:
    columns = re.sub(rf"\* *\{{(\d\d?)\}} *{GROUP}", lambda m: int(m[1]) * m[2], columns)
    return re.sub(rf"[pmb]{GROUP}", "l", re.sub(rf"[@<>]{GROUP}", "", columns)).strip()


def drop_second_ampersands(eqnarray: Tokens) -> None:
    """Those of its own lines, and none in an array within it."""
    depth, column, kept = 1, 0, []
    while eqnarray and depth:
        depth += DEPTH.get(token := eqnarray.next(), 0)
        if depth == 1:
            column = 0 if token == "\\\\" else column + (token == "&")
        kept.append(" " if (token, depth, column) == ("&", 1, 2) else token)
    eqnarray.put_back(kept)


def displays_in(tex: str) -> list[str]:
    """The environments that number their lines, if it is made of nothing else."""
    display = (
        r"\s*\\begin\{((?:align|alignat|gather|multline|equation|eqnarray)\*?)\}.*?\\end\{\1\}"
    )
    found = [each[0] for each in re.finditer(display, tex, re.DOTALL)]
    return found if "".join(found) == tex.rstrip() else []


def laid_out(tex: str, display: bool) -> str:
    """Lines and numbers need an environment around them, which `$$` alone is not."""
    tex = with_lines_in_groups(tex) if "\\\\" in tex else tex
    whole = re.fullmatch(r"(?s)(\s*)\\begin\{([a-z]+)(\*?)\}(.*)\\end\{\2\3\}\s*([.,]?)\s*", tex)
    name, star = (whole[2], whole[3]) if whole else ("", "")
    inner = whole[1] + whole[4] + whole[5] if whole else tex
    if f"\\end{{{name}{star}}}" in inner.partition(f"\\begin{{{name}{star}}}")[0]:
        name = ""  # Two of a kind, side by side.
    marks = [mark[0] for mark in NUMBER.finditer(tex)]
    has_several = sum(mark.startswith("\\tag") for mark in marks) > 1
    if display and name in NUMBERING and name != "equation":
        return within(name + star, unnumbered(inner))
    if display and has_several:
        inner = inner if name in ("aligned", "gathered", "equation") else tex
        return within("align*" if "&" in outermost(inner) else "gather*", inner)
    body = unnumbered(NUMBER.sub("", inner if name == "equation" else tex))
    if re.search(r"&|\\\\|\\newline", outer := outermost(body)):
        body = within("aligned" if "&" in outer else "gathered", body)
    is_counted = (name == "equation" and not star) or any("\\label" in mark for mark in marks)
    if any(mark.startswith("\\tag") for mark in marks) or (display and is_counted):
        return within("equation", body + " ".join(marks))
    return body


def within(environment: str, tex: str) -> str:
    return f"\\begin{{{environment}}}{tex}\\end{{{environment}}}"


def with_lines_in_groups(tex: str) -> str:
    """MathJax and KaTeX break a line within braces, or between `\\left` and `\\right`."""
    groups: list[list[str]] = [[]]
    for token in re.findall(rf"(?s)\\left\b\s*(?:{TOKEN.pattern})|{TOKEN.pattern}", tex):
        if token in ("}", "\\right", "\\end") and len(groups) > 1:
            opener, *inner = groups.pop()
            has_lines = "\\\\" in inner and "&" not in inner and opener != "\\begin"
            lines = "".join(inner)
            if has_lines:
                is_script = groups[-1][-1:] in (["_"], ["^"])
                lines = (
                    within("subarray", f"{{c}}{lines}") if is_script else within("gathered", lines)
                )
            groups[-1].append(opener + lines + token)
        elif re.match(r"\{|\\(?:left|begin)\b", token):
            groups.append([token])
        else:
            groups[-1].append(token)
    return "".join(token for group in groups for token in group)


def unnumbered(tex: str) -> str:
    return NUMBERED.sub(lambda found: f"\\{found[1]}{{{NUMBERING[found[2]]}}}", tex)


def outermost(tex: str) -> str:
    """What lies in no environment."""
    depth, kept = 0, []
    for token in TOKEN.findall(tex):
        depth += DEPTH.get(token, 0)
        kept.append(token if not depth and token != "\\&" else "")
    return "".join(kept)
