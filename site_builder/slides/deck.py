"""Cuts typeset slides.md into slides."""

import re
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

NOTES = "Notes:"
HEADINGS = "h1", "h2", "h3", "h4", "h5", "h6"


class DeckSlide(NamedTuple):
    title: Markup
    body: Markup
    notes: Markup
    opening: bool  # Its heading is a first-level one.
    line: int  # Where it starts in slides.md.
    stray_notes: bool  # Something on it looks like notes, but the audience will see it.


def split_deck(html: str) -> list[DeckSlide]:
    """A slide ends at a rule, but not at one inside a list or a quotation."""
    parts: list[tuple[int, list[Any]]] = [(1, [])]
    for element in tree_of(html):
        line = int(element.attrib.pop("data-line", 0))
        if element.tag == "hr":
            parts.append((line + 1, []))
        else:
            start, elements = parts[-1]
            parts[-1] = start if elements else line or start, [*elements, element]
    return [slide_of(elements, line) for line, elements in parts if elements]


def slide_of(elements: list[Any], line: int) -> DeckSlide:
    heading = elements.pop(0) if elements[0].tag in HEADINGS else None
    starts = (
        n for n, e in enumerate(elements) if e.tag == "p" and (e.text or "").startswith(NOTES)
    )
    cut = next(starts, len(elements))
    body, notes = elements[:cut], elements[cut:]
    if notes:
        notes[0].text = notes[0].text.removeprefix(NOTES).lstrip()
    prose = (each for element in body for each in element.iter("p", "li", "td"))
    return DeckSlide(
        Markup("" if heading is None else escape(heading.text or "", False) + html_of(heading)),
        Markup(html_of(body)),
        Markup(html_of(notes)),
        opening=heading is not None and heading.tag == "h1",
        line=line,
        stray_notes=any(re.search(f"(?im)^ *{NOTES}", each.text_content()) for each in prose),
    )


def tree_of(html: str) -> Any:
    """Without comments, and without the control characters that XML cannot hold."""
    from lxml.html import HTMLParser, fragment_fromstring

    clean = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", html)
    return fragment_fromstring(f"<div>{clean}</div>", parser=HTMLParser(remove_comments=True))


def html_of(elements: Any) -> str:
    from lxml.html import tostring

    html = "".join(tostring(element, encoding="unicode") for element in elements)
    return html.replace("</source>", "")  # lxml does not know that this element has no end.
