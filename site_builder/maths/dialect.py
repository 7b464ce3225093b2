"""Rewrites what LaTeX, MathJax and KaTeX take into the TeX that math-core takes."""

import re
from collections.abc import Callable

from site_builder.maths.equations import BARE_NUMBER, DEPTH, laid_out
from site_builder.maths.macros import GROUP, TOKEN, Tokens, joined
from site_builder.maths.styles import LENGTH, bbox, box, in_ems, in_hexadecimal, row_end

SIZES = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"
GROUPS = "ensuremath mathnormal vcenter clap llap rlap mathclap mathllap mathrlap"
COLOURS = "red orange green blue purple pink gray"
# Commands that math-core lacks, as macros that every page has. An author may redefine them.
ALIASES = {
    **dict.fromkeys(["mbox", "hbox", "textnormal", "textup", "textmd"], r"\text"),
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb"),
    **dict.fromkeys(["dotsc", "dotso", "hdots", "mathellipsis"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
    **dict.fromkeys(["sdot", "centerdot"], r"\cdot"),
    **dict.fromkeys(["hfill", "nobreak", "allowbreak", "strut", "centering", "/", "-"], ""),
    **dict.fromkeys(SIZES.split(), ""),
    **dict.fromkeys(GROUPS.split(), "{#1}"),
    **{name: rf"\operatorname{{{name}}}" for name in ("sgn", "sign", "tr", "Tr", "rank", "diag")},
    **{name: rf"\textcolor{{{name}}}{{#1}}" for name in COLOURS.split()},
    **{name: rf"\text{{{name}}}" for name in ("TeX", "LaTeX", "KaTeX")},
    **{name: rf"\begin{{{name}}}#1\end{{{name}}}" for name in ("matrix", "pmatrix")},
    "*": "*",
    "pmb": r"\boldsymbol",
    "cr": r"\\",
    "enskip": r"\enspace",
    "qed": r"\square",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "varpropto": r"\propto",
    "smallsetminus": r"\setminus",
    "varliminf": r"\mathop{\underline{\lim}}",
    "varlimsup": r"\mathop{\overline{\lim}}",
    "C": r"\mathbb{C}",
    "Q": r"\mathbb{Q}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "cancelto": r"\cancel{#2}^{#1}",
    "ref": rf"\eqref{{{BARE_NUMBER}#1}}",
}
# Environments that it lacks, and the nearest that it has.
RENAMED = {
    "split": "aligned",
    "alignedat": "aligned",
    "alignat": "align",
    "flalign": "align",
    "eqnarray": "align",
    "displaymath": "equation*",
    "smallmatrix": "matrix",
}
# A break that ends the last row, and commands that change nothing here.
NEEDLESS = re.compile(
    rf"\\\\(?: *\[{LENGTH}\])?(?=\s*(?:\\end\b|\Z))|\\(?:require|vspace\*?)\{{[^{{}}]*\}}"
    r"|\\smash\b(?:\[[tb]*\])?|\\[Bb]igg?[lr]?\.|(?<=\\not)(?: *\\!)+|\\\Z"
)
ANGLES = {"<": "\\langle", ">": "\\rangle"}


def in_dialect(tex: str, display: bool) -> str:
    # Four backslashes were meant for a Markdown that eats one of each pair.
    return laid_out(rewritten(NEEDLESS.sub("", tex.replace("\\" * 4, "\\" * 2))), display)


def rewritten(tex: str, is_name: bool = False) -> str:
    tokens = Tokens(tex)
    done: list[str] = []
    while tokens:
        token = tokens.next()
        if token == "\\_" and not is_name and done and done[-1] != token and is_subscript(tokens):
            token = "_"
        done.append(REWRITERS[token](token, tokens) if token in REWRITERS else token)
    return joined(done)


def is_subscript(following: Tokens) -> bool:
    """`x\\_i` is one, hidden from Markdown. `learning\\_rate` is a name."""
    is_word = re.match(r"[A-Za-z]{2}", following.upcoming(2))
    return not is_word and following.peek() not in ("", "}", "\\_")


def text(command: str, tokens: Tokens) -> str:
    return as_text(command, tokens.group(command)) if tokens.peek() == "{" else command


def as_text(command: str, words: str) -> str:
    """Takes the maths out of it."""
    if switch := re.match(r"\s*\\(bf|it|rm|sf|tt|boldmath)\b\s*", words):
        rest = words[switch.end() :]
        if switch[1] == "boldmath":
            return f"\\boldsymbol{{{as_text(command, rest)}}}"
        return as_text(f"\\text{switch[1]}", rest)
    parts = re.split(r"(?<!\\)\$|\\[()]", words)
    parts[::2] = [f"{command}{{{escaped(part)}}}" if part else "" for part in parts[::2]]
    parts[1::2] = [f"{{{rewritten(part)}}}" for part in parts[1::2]]
    return parts[0] or "{}" if len(parts) == 1 else f"{{{''.join(parts)}}}"


def escaped(words: str) -> str:
    """MathJax takes these as they are in text. math-core would drop a space after an escape."""
    words = re.sub(r"(?<!\\)\^", r"\\textasciicircum{}", re.sub(r"(?<!\\)([_#&])", r"\\\1", words))
    return re.sub(r"(\\[%&_#${}])(?=\s)", r"\1{}", words)


def name(command: str, tokens: Tokens) -> str:
    """In `\\mathrm{a\\_b}`, the underscore stays."""
    if tokens.peek() != "{":
        return command
    return f"{command}{{{rewritten(tokens.group(command), is_name=True)}}}"


def operator_name(command: str, tokens: Tokens) -> str:
    star, word = "*" * tokens.skip("*"), tokens.group(command)
    if not re.search(r"\\[A-Za-z]|[_^]", word.replace("\\_", "")):
        return f"{command}{star}{{{word}}}"
    tokens.put_back(TOKEN.findall(rf"\mathop{{\rm {word}}}" if star else rf"\mathrm{{{word}}}"))
    return ""


def operator(command: str, tokens: Tokens) -> str:
    """math-core takes no `\\limits` after these, and has no need of one."""
    if tokens.peek() != "{":
        return command
    inner = rewritten(tokens.group(command))
    tokens.skip("\\limits")
    whole = f"{command}{{{inner}}}"
    return f"{{{whole}{{}}}}" if tokens.skip("\\nolimits") else whole


def sign(command: str, tokens: Tokens) -> str:
    """`\\big{(}` is `\\big(`, and `\\left<` is `\\left\\langle`."""
    if tokens.peek() == "{" and command not in ("\\left", "\\right"):
        tokens.put_back(tokens.argument(command))
    if command != "\\not" and (angle := tokens.peek()) in ANGLES:
        tokens.skip(angle)
        tokens.put_back([ANGLES[angle]])
    return command


def bold(command: str, tokens: Tokens) -> str:
    """In math-core, an inner `\\mathrm` would take the weight off again."""
    if tokens.peek() != "{":
        return command
    inner = re.sub(r"\\(math|text|)rm\b", r"\\\1bf", tokens.group(command))
    return f"{command}{{{rewritten(inner)}}}"


def colour(command: str, tokens: Tokens) -> str:
    model, value = "".join(tokens.optional() or []), tokens.group(command)
    if not model:
        model, value = "HTML", in_hexadecimal(value)[1:].upper()
    switch = rf"\color[{model}]{{{value}}}"
    if command == "\\color":
        return switch
    return f"{{{switch} {rewritten(tokens.group(command))}}}"


def coloured_box(command: str, tokens: Tokens) -> str:
    edge = f"0.5pt solid {tokens.group(command)}" if command == "\\fcolorbox" else ""
    fill = tokens.group(command)
    return box(as_text("\\text", tokens.group(command)), "3pt", fill, edge)


def styled_box(command: str, tokens: Tokens) -> str:
    options = "".join(tokens.optional() or [])
    return bbox(rewritten(tokens.group(command)), options)


def space(command: str, tokens: Tokens) -> str:
    tokens.skip("*")
    return rf"\hspace{{{in_ems(tokens.group(command)):g}em}}" if tokens.peek() == "{" else command


def line_break(command: str, tokens: Tokens) -> str:
    if re.match(r"\*\s|\\\s", tokens.upcoming(2)):  # A star, or a third backslash.
        tokens.next()
    if re.match(rf" *\[{LENGTH}\]", tokens.upcoming(20)):
        return row_end("".join(tokens.optional() or []))
    return command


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


def renamed(environment: str) -> str:
    name = environment.strip().removesuffix("*")
    return RENAMED.get(name, name) + "*" * ("*" in environment and "matrix" not in name)


TEXTS = "text textbf textit textrm textsf texttt textsc emph fbox"
BIG = [size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
# Each reads a command's arguments, and returns what is to stand for them all.
REWRITERS: dict[str, Callable[[str, Tokens], str]] = {
    f"\\{command}": rewriter
    for commands, rewriter in (
        (TEXTS.split(), text),
        (["mathrm", "mathit", "mathtt", "mathsf"], name),
        (["operatorname"], operator_name),
        (["mathop", "underbrace", "overbrace"], operator),
        ([*BIG, "left", "right", "not"], sign),
        (["boldsymbol", "bm"], bold),
        (["color", "textcolor"], colour),
        (["colorbox", "fcolorbox"], coloured_box),
        (["bbox"], styled_box),
        (["hspace", "kern", "mkern", "hskip", "mskip"], space),
        (["\\"], line_break),
        (["\n"], lambda *_: "\\ \n"),
        (["begin"], opening),
        (["end"], lambda end, tokens: f"{end}{{{renamed(tokens.group(end))}}}"),
    )
    for command in commands
}
