"""From a slide's HTML to its outline for PowerPoint."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urljoin

from lxml.html import fragment_fromstring

from site_builder.errors import UserError
from site_builder.media.cache import Files
from site_builder.slides.deck import DeckSlide
from site_builder.slides.outline import Paragraph, Picture, Slide, Span
from site_builder.theme import Theme

FORMULA_DPI = 400
SPACED = "=≤≥<>←→≈≠+−×"


def outline_of(slide: DeckSlide, files: Files, theme: Theme, base_url: str) -> Slide:
    title, body, notes = (fragment_fromstring(str(part), "div") for part in slide[:3])
    pictures = []
    for element in body.xpath(
        ".//figure | .//img[not(ancestor::figure)] | .//math[@display='block']"
    ):
        if element.tag == "math":
            pictures.append(formula(element.get("alttext"), theme))
        else:
            pictures.append(picture(element, files))
        for caption in element.iter("figcaption"):
            caption.tag = "p"
            notes.append(caption)
        element.drop_tree()
    for link in body.iter("a"):
        link.set("href", urljoin(base_url, link.get("href")))
    lines = ["".join(span.text for span in each.spans) for each in paragraphs(notes)]
    words = "".join(span.text for span in spans(title, Span("")))
    return Slide(words, tuple(paragraphs(body)), tuple(pictures), "\n".join(lines), slide.opening)


def picture(element: Any, files: Files) -> Picture:
    image = next(element.iter("img"))
    name = unquote(element.get("data-picture") or image.get("src")).removeprefix("./")
    if name not in files or not name.lower().endswith((".png", ".jpg", ".jpeg", ".gif")):
        raise UserError(f'PowerPoint cannot hold "{name}". Use a PNG, JPEG or GIF in content/.')
    return Picture(files[name], image.get("alt", ""))


def formula(tex: str, theme: Theme) -> Picture:
    from matplotlib.figure import Figure

    import site_builder.typeface  # noqa: F401  It sets aside any matplotlibrc.

    known = re.sub(r"\\(le|ge|ne)\b", lambda m: rf"\{m[1]}q", tex).replace(r"\frac", r"\dfrac")
    known = re.sub(r"\\[lr]Vert", r"\\Vert", known).replace("%", r"\%").replace("\\\\%", r"\%")
    body = re.sub(r"\\(begin|end)\{(aligned|align\*?|split)\}|&", "", known)
    lines = "\n".join(f"${line.strip()}$" for line in body.split("\\\\") if line.strip())
    figure, png = Figure(), io.BytesIO()
    figure.text(0, 0, lines, size=54, color=theme["ink"], math_fontfamily="stix", linespacing=1.5)
    try:
        figure.savefig(
            png, dpi=FORMULA_DPI, bbox_inches="tight", transparent=True, metadata={"Software": None}
        )
    except ValueError as error:
        cause = str(error).strip().splitlines()[-1].partition("(at char")[0].strip()
        raise UserError(f"cannot set the maths `{tex}` for PowerPoint. {cause}") from None
    return Picture(png.getvalue(), tex, FORMULA_DPI)


def paragraphs(parent: Any, depth: int = 0, numbered: bool = False) -> Iterator[Paragraph]:
    for element in parent:
        if element.tag in ("ul", "ol"):
            yield from paragraphs(element, depth + 1, element.tag == "ol")
        elif element.tag in ("blockquote", "table", "thead", "tbody"):
            yield from paragraphs(element, depth, numbered)
        elif element.tag == "pre":
            lines = element.text_content().splitlines()
            yield from (Paragraph([Span(line, code=True)]) for line in lines)
        else:
            found = [span for span in spans(element, Span("")) if span.text]
            if any(span.text.strip() for span in found):
                yield Paragraph(found, depth, numbered)
            yield from paragraphs(element.xpath("ul | ol"), depth)


def spans(element: Any, style: Span) -> Iterator[Span]:
    tag, text = element.tag, (element.text or "").replace("\n", " ")
    if tag in ("ul", "ol"):
        return
    if tag == "mi":  # Slide fonts lack the bold and italic alphabets of mathematics.
        bold = "BOLD" in unicodedata.name(text[:1] or " ", "")
        style = style._replace(bold=style.bold or bold, italic=len(text) == 1 and not bold)
        text = unicodedata.normalize("NFKC", text)
    elif tag == "mo" and text in SPACED and element.getprevious() is not None:
        text = text if element.get("lspace") else f" {text} "
    style = style._replace(
        bold=style.bold or tag in ("strong", "th", "h2", "h3"),
        italic=style.italic or tag == "em",
        code=style.code or tag == "code",
        link=element.get("href", style.link),
    )
    yield style._replace(text={"msqrt": "√", "br": " "}.get(tag, text))
    levels = {"msup": [0, 1], "msub": [0, -1], "msubsup": [0, -1, 1]}.get(tag)
    for place, child in enumerate(element):
        inner = list(
            spans(child, style._replace(raised=(levels and levels[place]) or style.raised))
        )
        if tag in ("mfrac", "msqrt") and len([span for span in inner if span.text]) > 1:
            inner = [style._replace(text="("), *inner, style._replace(text=")")]
        if place and tag in ("mfrac", "tr"):
            yield style._replace(text="/" if tag == "mfrac" else "\t")
        yield from inner
        yield style._replace(text=(child.tail or "").replace("\n", " "))
