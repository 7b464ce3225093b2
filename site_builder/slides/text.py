"""A line of HTML and MathML as PowerPoint's runs of text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from site_builder.export.powerpoint.outline import Span

SPACED = "=≤≥<>←→⇒⇔≈≠∈+−×"
ACCENTS = dict.fromkeys("^ˆ\u0302", "\u0302") | dict.fromkeys("¯―‾\u0332", "\u0304")
ACCENTS |= dict.fromkeys("~˜\u0303", "\u0303") | dict.fromkeys("→\u20d7", "\u20d7")
ACCENTS |= {"˙": "\u0307", "¨": "\u0308"}
UNSEEN = re.compile("[\u2061-\u2064\ufe00-\ufe0f]")  # A slide's font would show a box.
# How high each child stands, and what comes between children.
LEVELS = {"msup": [0, 1], "mover": [0, 1], "msub": [0, -1], "munder": [0, -1]}
LEVELS |= {"msubsup": [0, -1, 1], "munderover": [0, -1, 1]}
BETWEEN = {"mfrac": "/", "mtable": "; ", "mtr": " "}
PLAIN = Span("")


def joined(found: Iterable[Span]) -> list[Span]:
    """As few runs as will do, with no space at either end."""
    runs = groupby((span for span in found if span.text), lambda span: span._replace(text=""))
    merged = [style._replace(text="".join(span.text for span in run)) for style, run in runs]
    if merged:
        merged[0] = merged[0]._replace(text=merged[0].text.lstrip())
        merged[-1] = merged[-1]._replace(text=merged[-1].text.rstrip())
    return [span for span in merged if span.text]


def words(text: str | None, style: Span) -> Span:
    return style._replace(text=re.sub(r"[ \n\t]+", " ", UNSEEN.sub("", text or "")))


def spans(element: Any, style: Span = PLAIN) -> Iterator[Span]:
    tag, text = element.tag, words(element.text, style).text
    if tag in ("mi", "mn") and text:
        # Slide fonts lack the bold and italic alphabets of mathematics.
        name = unicodedata.name(text[0], "")
        upright = "BOLD" in name or element.get("mathvariant") == "normal"
        italic = "ITALIC" in name or (len(text) == 1 and text.isalpha() and not upright)
        style = style._replace(bold=style.bold or "BOLD" in name, italic=italic)
        text = unicodedata.normalize("NFKC", text) if re.search("BOLD|ITALIC", name) else text
    elif tag == "mo":
        text = operator(element, text, style)
    elif tag == "mspace":
        text = " " if re.match(r"[0.]*[1-9]", element.get("width", "")) else ""
    elif tag == "input":
        text = "☐" if element.get("checked") is None else "☑"
    style = style._replace(
        bold=style.bold or tag in ("strong", "b", "th"),
        colour=colour_of(element) or style.colour,
        italic=style.italic or tag in ("em", "i", "cite"),
        code=style.code or tag == "code",
        struck=style.struck or tag in ("del", "s"),
        raised={"sup": 1, "sub": -1}.get(tag, style.raised),
        link=element.get("href", style.link),
    )
    if tag == "mover" and element[1].text in ACCENTS:
        *base, last = [span for span in spans(element[0], style) if span.text] or [style]
        yield from (*base, last._replace(text=last.text + ACCENTS[element[1].text]))
    elif tag == "mroot":
        yield from spans(element[1], style._replace(raised=1))
        yield from (style._replace(text="√"), *bracketed(element[0], style))
    elif tag == "msqrt":
        yield from (style._replace(text="√"), *in_brackets(children(element, style), style))
    elif tag not in ("annotation", "mphantom"):
        yield style._replace(text=" " if tag == "br" else text)
        yield from children(element, style)


def colour_of(element: Any) -> str:
    named = re.search(
        r"(?:^| |--)(pink|violet|line)\b", f"{element.get('class')} {element.get('style')}"
    )
    return named[1] if named else "pink" if element.tag == "strong" else ""


def operator(element: Any, text: str, style: Span) -> str:
    if style.raised or element.get("lspace") == element.get("rspace") == "0":
        return text
    if text and text in SPACED and element.getprevious() is not None:
        return f" {text} "
    return f"{text} " if text == "," or text.isalpha() else text


def children(element: Any, style: Span) -> Iterator[Span]:
    tag = element.tag
    between = " choose " if element.get("linethickness") == "0" else BETWEEN.get(tag, "")
    for place, child in enumerate(element):
        own = style._replace(raised=LEVELS[tag][place] or style.raised) if tag in LEVELS else style
        yield style._replace(text=between if place else "")
        yield from (bracketed if tag == "mfrac" else spans)(child, own)
        yield words(child.tail, style)


def bracketed(element: Any, style: Span) -> list[Span]:
    return in_brackets(spans(element, style), style)


def in_brackets(found: Iterable[Span], style: Span) -> list[Span]:
    inner = [span for span in found if span.text]
    return inner if len(inner) < 2 else [style._replace(text="("), *inner, style._replace(text=")")]
