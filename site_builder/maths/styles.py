"""Colours, boxes and room between rows. What math-core lacks of them crosses it as a mark."""

import re
from functools import cache

from math_core import LatexError, LatexToMathML

from site_builder.errors import UserError
from site_builder.markup.tree import Tree
from site_builder.theme import mix

EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "px": 1 / 16, "mm": 0.285, "cm": 2.85}
EMS["in"] = 7.23
LENGTH = rf" *([-+]?(?:\d+\.?\d*|\.\d+)) *({'|'.join(EMS)}) *"
MARK = "\ufdd0"  # Unicode keeps it out of all text. CSS follows it, in hexadecimal.
ROW_PADDING = 0.25  # In ems, as in notation.css.
LINES = "solid", "dashed", "dotted", "double"


def in_ems(length: str) -> float:
    if not (found := re.fullmatch(LENGTH, length)):
        raise UserError(f"`{length}` is not a length, such as 4pt.")
    return round(float(found[1]) * EMS[found[2]], 3)


@cache
def in_hexadecimal(colour: str) -> str:
    """One of LaTeX's names, else one of CSS's. `red!20` is a fifth as strong."""
    if tint := re.fullmatch(r"(\w+)!(100|\d\d?)", colour := colour.strip()):
        return mix("#ffffff", in_hexadecimal(tint[1]), int(tint[2]) / 100)
    try:
        html = LatexToMathML().convert_with_local_state(rf"\color{{{colour}}}x", displaystyle=False)
        return str(re.findall(r"#\w{6}", html)[0])
    except (LatexError, IndexError):
        from PIL import ImageColor

        try:
            return "#" + bytes(ImageColor.getrgb(colour)[:3]).hex()
        except ValueError:
            raise UserError(f'unknown colour "{colour}". Write it as #rrggbb.') from None


def on_either_paper(name: str, colour: str) -> str:
    """CSS for a colour that was chosen for white paper."""
    return f"{name}:{colour};{name}:light-dark({colour},{mix(colour, '#ffffff', 0.6)})"


def marked(css: str) -> str:
    return rf"\text{{{MARK}{css.encode().hex()}}}"


def row_end(room: str) -> str:
    return marked(f"padding-bottom:{max(0, ROW_PADDING + in_ems(room)):g}em") + r"\\"


def box(tex: str, padding: str, fill: str = "", edge: str = "") -> str:
    """`edge` is a border as in CSS. A filled box keeps the light theme's ink."""
    css = [f"padding:{in_ems(padding):g}em"]
    if fill:
        css.append(f"background:{in_hexadecimal(fill)};color:#000;color-scheme:light")
    for word in re.findall(r"\w+\(.*?\)|\S+", edge):
        if word in LINES:
            css.append(f"border-style:{word}")
        elif re.fullmatch(LENGTH, word):
            css.append(f"border-width:{in_ems(word):g}em")
        else:
            css.append(on_either_paper("border-color", in_hexadecimal(word)))
    return rf"\boxed{{{marked(';'.join(css))}{{{tex}}}}}"


def bbox(tex: str, options: str) -> str:
    """MathJax's options are a length, a colour and CSS, in any order."""
    given = {"padding": "0pt", "background": "", "border": ""}
    for option in filter(str.strip, re.split(r"[,;](?![^(]*\))", options)):
        name, _, value = (part.strip() for part in option.rpartition(":"))
        name = name.removesuffix("-color") if name.startswith("background") else name
        if name not in ("", *given):
            raise UserError(f"`\\bbox` takes a colour, a length and a border, but not `{name}`.")
        given[name or ("padding" if re.fullmatch(LENGTH, value) else "background")] = value
    return box(tex, *given.values())


def apply_marks(math: Tree) -> None:
    for mark in math.xpath(f".//mtext[starts-with(., '{MARK}')]"):
        css = bytes.fromhex(mark.text[1:]).decode()
        if css.startswith("padding-bottom"):
            for cell in next(mark.iterancestors("mtr")):
                cell.set("style", f"{css};{cell.get('style', '')}")
        else:
            holder = next(mark.iterancestors("menclose"))
            holder.tag = "mrow"
            holder.attrib.clear()
            holder.set("style", css)
        mark.drop_tree()
