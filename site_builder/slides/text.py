"""HTML and MathML as PowerPoint's paragraphs and runs of text."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from site_builder.render.powerpoint.outline import Paragraph, Span

SPACED = "=≤≥<>←→≈≠+−×"
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "˙": "\u0307", "→": "\u20d7"}
# How high each child stands, and what comes between children.
LEVELS = {"msup": [0, 1], "mover": [0, 1], "msub": [0, -1], "munder": [0, -1]}
LEVELS |= {"msubsup": [0, -1, 1], "munderover": [0, -1, 1]}
BETWEEN = {"mfrac": "/", "mtable": "; ", "mtr": " ", "tr": "\t"}
BLOCKS = "ul | ol | p | pre"


def paragraphs(parent: Any, depth: int = 0, first_number: int = 0) -> Iterator[Paragraph]:
    for element in parent:
        if element.tag in ("ul", "ol"):
            start = int(element.get("start", 1)) if element.tag == "ol" else 0
            yield from paragraphs(element, depth + 1, start)
        elif element.tag in ("blockquote", "table", "thead", "tbody"):
            yield from paragraphs(element, depth, first_number)
        elif element.tag == "pre":
            lines = element.text_content().splitlines()
            yield from (Paragraph([Span(line, code=True)]) for line in lines)
        else:
            found = [span for span in spans(element, Span("")) if span.text]
            if any(span.text.strip() for span in found):
                yield Paragraph(found, depth, first_number)
            yield from paragraphs(element.xpath(BLOCKS), depth, first_number)


def spans(element: Any, style: Span) -> Iterator[Span]:
    tag, text = element.tag, (element.text or "").replace("\n", " ")
    if tag == "mi":
        # Slide fonts lack the bold and italic alphabets of mathematics.
        name = unicodedata.name(text[:1] or " ", "")
        style = style._replace(bold=style.bold or "BOLD" in name)
        style = style._replace(italic=len(text) == 1 and "BOLD" not in name)
        text = unicodedata.normalize("NFKC", text) if "BOLD" in name else text
    elif tag == "mo" and text and text in SPACED and element.getprevious() is not None:
        text = text if element.get("lspace") else f" {text} "
    style = style._replace(
        bold=style.bold or tag in ("strong", "th", "h2", "h3"),
        italic=style.italic or tag == "em",
        code=style.code or tag == "code",
        link=element.get("href", style.link),
    )
    if tag == "mover" and element[1].text in ACCENTS:
        *base, last = [span for span in spans(element[0], style) if span.text] or [style]
        yield from (*base, last._replace(text=last.text + ACCENTS[element[1].text]))
    elif tag == "mroot":
        yield from spans(element[1], style._replace(raised=1))
        yield from (style._replace(text="√"), *bracketed(element[0], style))
    else:
        yield style._replace(text={"msqrt": "√", "br": " "}.get(tag, text))
        yield from children(element, style)


def children(element: Any, style: Span) -> Iterator[Span]:
    tag, blocks = element.tag, element.xpath(BLOCKS)
    between = " choose " if element.get("linethickness") == "0" else BETWEEN.get(tag, "")
    for place, child in enumerate(element):
        own = style._replace(raised=LEVELS[tag][place] or style.raised) if tag in LEVELS else style
        yield style._replace(text=between if place else "")
        if child not in blocks:
            yield from (bracketed if tag in ("mfrac", "msqrt") else spans)(child, own)
        yield style._replace(text=(child.tail or "").replace("\n", " "))


def bracketed(element: Any, style: Span) -> Iterator[Span]:
    inner = [span for span in spans(element, style) if span.text]
    yield from (
        inner if len(inner) < 2 else (style._replace(text="("), *inner, style._replace(text=")"))
    )
