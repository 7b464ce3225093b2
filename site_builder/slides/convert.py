"""From a slide's HTML to its outline for PowerPoint."""

import io
import re
from typing import Any
from urllib.parse import unquote, urljoin

from lxml.html import fragment_fromstring
from matplotlib.figure import Figure
from PIL import ExifTags, Image, ImageOps

import site_builder.drawing.typeface  # noqa: F401  It sets aside any matplotlibrc.
from site_builder.errors import UserError
from site_builder.jobs.cache import Files
from site_builder.render.powerpoint.outline import Picture, Slide, Span
from site_builder.slides.deck import DeckSlide
from site_builder.slides.text import paragraphs, spans
from site_builder.theme import Theme
from site_builder.words.numbers import printable

FORMULA_DPI = 400
MEDIA = ".//figure | .//img[not(ancestor::figure)] | .//math[@display='block']"


def outline_of(slide: DeckSlide, files: Files, theme: Theme, base_url: str) -> Slide:
    cleaned = ("\n".join(map(printable, str(part).split("\n"))) for part in slide[:3])
    title, body, notes = (fragment_fromstring(html, "div") for html in cleaned)
    pictures = []
    for element in body.xpath(MEDIA):
        is_maths = element.tag == "math"
        found = formula(element.get("alttext"), theme) if is_maths else picture(element, files)
        for caption in element.iter("figcaption"):
            caption.tag = "p"
            notes.append(caption)
        if found:
            pictures.append(found)
            element.drop_tree()
    for link in body.iter("a"):
        link.set("href", urljoin(base_url, link.get("href")))
    lines = ["".join(span.text for span in each.spans) for each in paragraphs(notes)]
    words = "".join(span.text for span in spans(title, Span("")))
    return Slide(words, tuple(paragraphs(body)), tuple(pictures), "\n".join(lines), slide.opening)


def picture(element: Any, files: Files) -> Picture:
    tag = next(element.iter("img"))
    name = unquote(element.get("data-picture") or tag.get("src")).removeprefix("./")
    data = files.get(name, b"")
    try:
        image = Image.open(io.BytesIO(data))
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        # PowerPoint takes few formats, and ignores a camera's note that it was held sideways.
        if turned or image.format not in ("PNG", "JPEG", "GIF"):
            file = io.BytesIO()
            ending = "jpeg" if image.format in ("JPEG", "MPO") else "png"
            ImageOps.exif_transpose(image).save(file, ending, quality=92)
            data = file.getvalue()
    except OSError:
        raise UserError(
            f'PowerPoint cannot hold "{name}". Use a PNG, JPEG or GIF in content/.'
        ) from None
    return Picture(data, tag.get("alt", ""))


def formula(tex: str, theme: Theme) -> Picture | None:
    """None where matplotlib's subset of TeX falls short. The maths then stays as text."""
    known = re.sub(r"\\(le|ge|ne)\b", lambda m: rf"\{m[1]}q", tex).replace(r"\frac", r"\dfrac")
    known = re.sub(r"(\\math[a-z]+) (\w)", r"\1{\2}", known)
    body = re.sub(r"\\(begin|end)\{(aligned|align\*?|split)\}|&|\\displaystyle", "", known)
    lines = "\n".join(f"${line.strip()}$" for line in body.split("\\\\") if line.strip())
    figure, png = Figure(), io.BytesIO()
    figure.text(0, 0, lines, size=54, color=theme["ink"], math_fontfamily="stix", linespacing=1.5)
    try:
        figure.savefig(
            png, dpi=FORMULA_DPI, bbox_inches="tight", transparent=True, metadata={"Software": None}
        )
    except ValueError:
        return None
    return Picture(png.getvalue(), tex, FORMULA_DPI)
