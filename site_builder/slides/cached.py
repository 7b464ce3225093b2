"""The deck's .pptx file, made again only when something in it changes."""

import re
from html import unescape
from urllib.parse import unquote

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import Cache, Files, digest, key_of
from site_builder.pages.documents import Document
from site_builder.slides.deck import DeckSlide

PPTX = "slides.pptx"


def deck_as_pptx(
    document: Document, slides: list[DeckSlide], site: Site, files: Files, store: Cache
) -> bytes:
    theme, html = site.colours["light"], "".join(str(slide.body) for slide in slides)
    names = re.findall(r'(?:data-picture|src)="(?:\./)?([^"]*)', html)
    pictures = {
        name: digest(files.get(unquote(unescape(name)), b"")) for name in dict.fromkeys(names)
    }
    key = key_of(slides, pictures, theme, site.title, site.author, site.base_url)
    if cached := store.get(key):
        return cached["pptx"]
    from site_builder.render.powerpoint.writer import as_pptx
    from site_builder.slides.convert import outline_of

    problems, outlines = Problems(), []
    for number, slide in enumerate(slides, 1):
        with problems.at(f"{document.place_of(slide.title.striptags())}: slide {number}"):
            outlines.append(outline_of(slide, files, theme, site.base_url))
    problems.raise_any()
    pptx = as_pptx(outlines, theme, site.title, site.author)
    store.put(key, {"pptx": pptx})
    return pptx
