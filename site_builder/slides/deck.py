"""Cuts typeset slides.md into slides."""

import re
from typing import NamedTuple

from markupsafe import Markup


class DeckSlide(NamedTuple):
    title: Markup
    body: Markup
    notes: Markup
    opening: bool  # Its heading is a first-level one.


def split_deck(html: str) -> list[DeckSlide]:
    return [slide_of(part) for part in html.split("<hr>") if part.strip()]


def slide_of(html: str) -> DeckSlide:
    html, *notes = re.split(r"(?:<p>|\n)(?i:notes?): *", html, maxsplit=1)
    heading = re.match(r"\s*<h([1-6])>(.*?)</h\1>", html, re.DOTALL)
    return DeckSlide(
        Markup(heading[2] if heading else ""),
        Markup(html[heading.end() if heading else 0 :]),
        Markup("".join(f"<p>{text}" for text in notes)),
        opening=heading is not None and heading[1] == "1",
    )
