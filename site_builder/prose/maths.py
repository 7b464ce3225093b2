"""TeX to MathML, with the checks that latex2mathml leaves out."""

import re
import unicodedata
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from site_builder.errors import UserError, unknown

ENVIRONMENTS = ["align*", "array", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "Bmatrix"]
OPENERS = "=<>≤≥≈←→(,"
TIGHT = {"lspace": "0", "rspace": "0"}
PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}


def tex_of(source: str) -> str:
    """On one line, without its delimiters or its comments."""
    cut = 2 if source.startswith(("$$", "\\")) else 1
    return " ".join(re.sub(r"(?<![\\\d])%.*\n", "\n", source.strip()[cut:-cut]).split())


def mathml(tex: str, display: bool) -> str:
    from latex2mathml.converter import convert_to_element

    tex = re.sub(r"(?<!\\)%", r"\\%", tex)  # Comments are gone, so this is a percent sign.
    known = re.sub(r"(\\(?:begin|end))\{(?:aligned|align|split)\}", r"\1{align*}", tex)
    check_source(known)
    try:
        root = convert_to_element(known, display="block" if display else "inline")
    except Exception as error:  # It has a dozen exceptions with no common base, and leaks others.
        cause = re.sub(r"(?<=.)([A-Z])", r" \1", type(error).__name__.removesuffix("Error"))
        raise UserError(f"cannot read the maths `{tex}`: {cause.lower()}.") from None
    for element in root.iter():
        mend(element, tex)
        for before, sign in pairwise(element):
            if unescape(sign.text or "x") in "+−±" and unescape(before.text or "x") in OPENERS:
                sign.attrib |= TIGHT  # A sign, not a sum.
    del root.attrib["xmlns"]
    root[:] = root[0][:]  # <math> is a row already.
    if display:
        root.set("alttext", tex)
    else:
        del root.attrib["display"]
    return tostring(root, encoding="unicode", short_empty_elements=False)


def check_source(tex: str) -> None:
    depth = 0
    for brace in re.findall(r"\\.|[{}]", tex):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        if depth < 0:
            break
    if depth:
        raise UserError(f"the braces in the maths `{tex}` do not pair up.")
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if name not in ENVIRONMENTS:
            raise UserError(unknown("maths environment", name, [*ENVIRONMENTS, "aligned"]))


def mend(element: Element, tex: str) -> None:
    # It leaves entities as text, to be unescaped along with whatever the author wrote.
    text = element.text = unescape(element.text or "")
    if element.tag != "mtext" and re.match(r"\\[A-Za-z]", text):
        from latex2mathml.symbols_parser import SYMBOLS

        # Thousands of symbols, such as \mfrakq, are single styled letters that nobody means.
        symbols = [name for name in SYMBOLS or {} if not re.match(r"\\(m\w{3}|Bbb)", name)]
        known = [*sorted(symbols), r"\frac", r"\sqrt", r"\mathbf", r"\text"]
        raise UserError(unknown("maths command", text, known, offer=False))
    if len(element) != PARTS.get(element.tag, len(element)):
        raise UserError(f"a fraction, root or index in the maths `{tex}` lacks a part.")
    if element.get("mathvariant") == "bold-italic":  # Browsers ignore the attribute.
        element.text = "".join(map(bold_italic, text))
    if text in ("/", "‖") and element.tag == "mo":  # TeX sets these tight.
        element.attrib |= TIGHT


def bold_italic(letter: str) -> str:
    name = re.sub(r"^(LATIN|GREEK) (\w+) LETTER", r"\2", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL BOLD ITALIC {name}")
    except KeyError:
        return letter
