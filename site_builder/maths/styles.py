"""How a formula looks: its colours, boxes and spacing, in our fonts and in every browser.

The styles that math-core lacks cross it as marks in the TeX, and are applied to its MathML.
"""

import re
import string
from functools import cache

from math_core import LatexError, LatexToMathML

from site_builder.errors import UserError
from site_builder.markup.tree import Tree, element
from site_builder.theme import mix

EMS = {"em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "px": 1 / 16, "mm": 0.285, "cm": 2.85}
EMS["in"] = 7.23
LENGTH = rf" *([-+]?(?:\d+\.?\d*|\.\d+)) *({'|'.join(EMS)}) *"
MARK = "\ufdd0"  # Unicode keeps it out of all text. CSS follows it, in hexadecimal.
ROW_PADDING = 0.25  # In ems, as in notation.css.
LINES = "solid", "dashed", "dotted", "double"
# What the small font has, besides each letter's italic. WebKit stretches an operator only if it
# is in a font's first file, so a formula that needs more is set wholly in the large font.
BASIC = string.printable[:95] + "\xa0±·×‖…←→∑−√≈≠≤≥⋅αγηθ"
BASIC += "".join(map(chr, range(0x1D41A, 0x1D434)))  # Small bold letters.
INVISIBLE = "\u2061\u2062\u2063\u2009"
UNSEEN = re.compile("[\u2061-\u2064\ufe00-\ufe0f]")  # Outside a browser, a font shows boxes.
SCRIPTS = "msub", "msup", "msubsup"
TALL = "mfrac", "mtable", "munder", "munderover", "msqrt", "mroot"
# In an alignment, the cell that starts another pair of columns, as in `a &= b && \text{why}`.
NEXT_PAIR = (
    ".//mtd[contains(@style, 'padding-left: 0')]"
    "/following-sibling::*[1][contains(@style, 'padding-right: 0')]"
)
# LaTeX's colours of these names stand for the two classes' own.
CLASS_COLOURS = {"#FFBFBF": "var(--pink-text)", "#800080": "var(--violet-text)"}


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


def suit_browsers(math: Tree) -> None:
    if not set(math.text_content()) <= set(BASIC + INVISIBLE):
        math.classes.add("rich")
    for sign in list(math.iter("mo")):
        parent, is_first = sign.getparent(), sign.getprevious() is None
        if sign.text in ("˙", "¨"):
            sign.set("stretchy", "false")  # As the other accents are, which the stylesheet moves.
        elif sign.text == "\u20d7":  # The arrow of \vec has no width, so it is set off to the left.
            sign.text = "→"
            sign.set("style", "font-size:.6em")
        elif parent.tag in SCRIPTS and not is_first:
            sign.attrib.update({"lspace": "0", "rspace": "0"})  # Or WebKit spaces out w^*.
        elif parent.tag in SCRIPTS and sign.get("minsize"):
            # Chromium sizes a \big bracket only if it stands beside something.
            parent.insert(0, row := element("mrow"))
            row.extend([sign, element("mi")])
        if sign.text in ("⊕", "⊗", "⊙"):
            sign.set("largeop", "false")  # Or Firefox takes it for \bigoplus and its like.
        if sign.text in ("|", "‖") and sign.get("stretchy") != "false":
            # The font's next size of bar is twice as tall. WebKit stretches one only if told to.
            stays = is_flat(parent) and not sign.get("minsize")
            sign.attrib.update({"stretchy": "false" if stays else "true", "symmetric": "true"})
    for cell in math.xpath(NEXT_PAIR):
        cell.set("style", f"padding-left:1.5em;{cell.get('style')}")
    for part in math.xpath(".//*[starts-with(@style, 'color:#')]"):
        part.set("style", re.sub(r"^color:(#\w{6})", in_theme, part.get("style")))


def is_flat(row: Tree) -> bool:
    return next(row.iter(*TALL), None) is None and not set(row.text_content()) & set("∑∏∫")


def in_theme(css: re.Match[str]) -> str:
    own = CLASS_COLOURS.get(css[1])
    return f"color:{own}" if own else on_either_paper("color", css[1])
