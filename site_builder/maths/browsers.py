"""Suits a formula's MathML to our fonts and themes, and to what browsers really draw."""

import re
import string

from site_builder.markup.tree import Tree, element
from site_builder.maths.styles import on_either_paper

# What the small font has, besides each letter's italic. WebKit stretches an operator only if it
# is in a font's first file, so a formula that needs more is set wholly in the large font.
BASIC = string.printable[:95] + "\xa0±·×‖…←→∑−√≈≠≤≥⋅αγηθ"
BASIC += "".join(map(chr, range(0x1D41A, 0x1D434)))  # Small bold letters.
INVISIBLE = "\u2061\u2062\u2063\u2009"
SCRIPTS = "msub", "msup", "msubsup"
TALL = "mfrac", "mtable", "munder", "munderover", "msqrt", "mroot"
# In an alignment, the cell that starts another pair of columns, as in `a &= b && \text{why}`.
NEXT_PAIR = (
    ".//mtd[contains(@style, 'padding-left: 0')]"
    "/following-sibling::*[1][contains(@style, 'padding-right: 0')]"
)
# LaTeX's colours of these names stand for the two classes' own.
CLASS_COLOURS = {"#FFBFBF": "var(--pink-text)", "#800080": "var(--violet-text)"}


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
