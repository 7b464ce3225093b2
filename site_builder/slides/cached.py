"""The deck's .pptx file, made again only when something in it changes."""

import re
from html import unescape
from urllib.parse import unquote

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import Blob, Blobs, Cache, key_of
from site_builder.pages.documents import Document
from site_builder.slides.deck import DeckSlide
from site_builder.terminal import note

PPTX = "slides.pptx"
STRAY = (
    'the audience will see the line that starts "Notes:". '
    "To make it the speaker's, write it just so, unindented, after a blank line."
)


def deck_as_pptx(
    document: Document, slides: list[DeckSlide], site: Site, files: Blobs, store: Cache
) -> Blob:
    theme, html = site.colours["light"], "".join(str(slide.body) for slide in slides)
    names = re.findall(r'(?:data-picture|src)="(?:\./)?([^"]*)', html)
    pictures = {name: files[name] for name in map(unquote, map(unescape, names)) if name in files}
    digests = [(name, blob.digest) for name, blob in pictures.items()]
    key = key_of(document.file, slides, digests, theme, site.title, site.author, site.base_url)
    pptx, advice = store.made_once(key, lambda: converted(document.file, slides, site, pictures))
    for line in advice:
        note(line)
    return pptx


def converted(
    file: str, slides: list[DeckSlide], site: Site, pictures: Blobs
) -> tuple[Blob, list[str]]:
    from site_builder.export.powerpoint.writer import as_pptx
    from site_builder.slides.convert import Converter

    theme, problems, outlines, advice = site.colours["light"], Problems(), [], []
    files = {name: blob.data for name, blob in pictures.items()}
    converter = Converter(slides, files, theme, site.base_url)
    for number, slide in enumerate(slides, 1):
        place = f"{file}:{slide.line}: slide {number}"
        with problems.at(place):
            outlines.append(converter.outline(slide))
        advice += [f"{place}: {each}" for each in converter.advice + [STRAY] * slide.stray_notes]
    problems.raise_any()
    return Blob(as_pptx(outlines, theme, site.title, site.author)), advice
