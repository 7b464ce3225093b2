"""A deck: its page cut into slides and their notes, and its .pptx file."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import Blob, Blobs
from site_builder.markup.parsed import LINE
from site_builder.markup.tree import HEADINGS, Tree, element, inner_html, tree_of
from site_builder.pages.context import DECK, Context
from site_builder.pages.documents import Document
from site_builder.pages.links import target_of
from site_builder.terminal import note
from site_builder.words.sentences import say

NOTES = "Notes:"  # In every language, besides its own word.
PAUSE = re.compile(r"\s*\. \. \.\s*")
NEARLY_A_PAUSE = re.compile(r"^ *(\. ?\. ?\.|…) *$", re.MULTILINE)


class DeckSlide(NamedTuple):
    title: Markup
    body: Markup
    notes: Markup
    opening: bool  # Its heading is a first-level one.
    line: int  # Where it starts in its file.


def split_deck(html: str) -> list[DeckSlide]:
    """A slide ends at a rule, but not at one inside a list or a quotation."""
    parts: list[tuple[int, list[Tree]]] = [(1, [])]
    # PowerPoint's XML cannot hold control characters.
    for part in tree_of(re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", html)):
        line = int(part.attrib.pop(LINE, 0))
        if part.tag == "hr":
            parts.append((line + 1, []))
        else:
            start, elements = parts[-1]
            parts[-1] = start if elements else line or start, [*elements, part]
    return [slide_of(elements, line) for line, elements in parts if elements]


def slide_of(elements: list[Tree], line: int) -> DeckSlide:
    heading = elements.pop(0) if elements[0].tag in HEADINGS else None
    start = re.compile(rf"(?:{NOTES}|{re.escape(say('deck.notes.start'))})\s*")
    starts = (n for n, e in enumerate(elements) if e.tag == "p" and start.match(e.text or ""))
    cut = next(starts, len(elements))
    body, notes = elements[:cut], elements[cut:]
    if notes:
        notes[0].text = start.sub("", notes[0].text, count=1)
    return DeckSlide(
        Markup("" if heading is None else inner_html(heading)),
        Markup(inner_html(in_steps(element("div", *body)))),
        Markup(inner_html(element("div", *notes))),
        opening=heading is not None and heading.tag == "h1",
        line=line,
    )


def near_misses(body: Tree) -> Iterator[str]:
    """Words that seem meant to start a slide's notes, but do not."""

    def starting_lines(words: Iterable[str], text: str) -> list[str]:
        either = "|".join(re.escape(word.strip(" :")) for word in words)
        return re.findall(rf"(?im)^ *((?:{either})\s?:)", text)

    alike = say("deck.notes.alike").split(",")
    for block in body.iter("p", "li", "td", *HEADINGS):
        yield from starting_lines([NOTES, say("deck.notes.start")], block.text_content())
        # "Note:" is plainly for the audience in bold, or at the head of an item or a quotation.
        plain = "*".join([block.text or "", *(child.tail or "" for child in block)])
        is_paragraph = block.tag == "p" and block in body
        yield from starting_lines(alike, plain if is_paragraph else f"*{plain}")


def in_steps(body: Tree) -> Tree:
    """Takes out each paragraph of three dots, and numbers what follows it for js/deck/steps.js."""
    pauses = [each for each in body.iter("p") if not len(each) and PAUSE.fullmatch(each.text or "")]
    for step, pause in enumerate(pauses, 1):
        for later in pause.xpath("ancestor-or-self::*/following-sibling::*"):
            later.set("data-step", str(step))
        pause.drop_tree()
    return body


def pptx_of(page: str) -> str:
    return page.removesuffix(".html") + ".pptx"


def deck_as_pptx(
    document: Document, title: str, slides: list[DeckSlide], files: Blobs, context: Context
) -> Blob:
    """Made again only when something in it changes."""
    site, html = context.site, "".join(str(slide.body) for slide in slides)
    written = map(unescape, re.findall(r'(?:data-picture|src)="([^"]*)', html))
    names = {address: target_of(address, document.page) for address in written}
    pictures = {address: files[name] for address, name in names.items() if name and name in files}
    if document.page != DECK or document.prose.front.title:
        site = site._replace(title=title)
    pptx, advice = context.store.remember(
        converted, document.page, document.file, slides, site, pictures
    )
    for line in advice:
        note(line)
    return pptx


def converted(
    page: str, file: str, slides: list[DeckSlide], site: Site, pictures: Blobs
) -> tuple[Blob, list[str]]:
    from site_builder.export.powerpoint.writer import as_pptx
    from site_builder.slides.powerpoint import Converter

    theme, problems, outlines, advice = site.colours["light"], Problems(), [], []
    converter = Converter((slide.body for slide in slides), pictures, site, page)
    for number, slide in enumerate(slides, 1):
        place = f"{file}:{slide.line}: slide {number}"
        title, body, notes = map(tree_of, (slide.title, slide.body, slide.notes))
        if near_miss := next(near_misses(body), ""):
            problems.add(
                place,
                f'the audience would see the line that starts "{near_miss}". For the '
                f'speaker, start a paragraph with "{say("deck.notes.start")}" just so, unindented, '
                "after a blank line. For the audience, reword it, or write **Note:** in bold.",
            )
        if any(NEARLY_A_PAUSE.search(each.text_content()) for each in body.iter("p")):
            advice.append(f"{place}: its dots show. A pause is `. . .`, between two blank lines.")
        with problems.at(place):
            outlines.append(converter.outline(title, body, notes, slide.opening))
        advice += [f"{place}: {each}" for each in converter.advice]
    problems.raise_any()
    return Blob(as_pptx(outlines, theme, site.language, site.title, site.author)), advice
