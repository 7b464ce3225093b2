"""Cuts typeset slides.md into slides."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from site_builder.markup.parsed import LINE
from site_builder.markup.tree import HEADINGS, Tree, element, inner_html, tree_of

NOTES = "Notes:"


class DeckSlide(NamedTuple):
    title: Markup
    body: Markup
    notes: Markup
    opening: bool  # Its heading is a first-level one.
    line: int  # Where it starts in slides.md.
    stray_notes: bool  # Something on it looks like notes, but the audience will see it.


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
    starts = (
        n for n, e in enumerate(elements) if e.tag == "p" and (e.text or "").startswith(NOTES)
    )
    cut = next(starts, len(elements))
    body, notes = elements[:cut], elements[cut:]
    if notes:
        notes[0].text = notes[0].text.removeprefix(NOTES).lstrip()
    prose = (each for part in body for each in part.iter("p", "li", "td"))
    return DeckSlide(
        Markup("" if heading is None else inner_html(heading)),
        html_of(body),
        html_of(notes),
        opening=heading is not None and heading.tag == "h1",
        line=line,
        stray_notes=any(re.search(f"(?im)^ *{NOTES}", each.text_content()) for each in prose),
    )


def html_of(parts: Iterable[Tree]) -> Markup:
    holder = element("div")
    holder.extend(parts)
    return Markup(inner_html(holder))
