"""Prose as HTML, with a token where each insert will go."""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import NamedTuple

from site_builder.media.cache import Cache
from site_builder.pages.inserts import TOKEN, Insert, index_of, lift

LITERAL = r"<(?P<tag>code|pre|script|style)\b(?s:.*?)</(?P=tag)>"


class Prose(NamedTuple):
    html: str
    inserts: list[Insert]

    def filled(self, render: Callable[[Insert], str]) -> str:
        def literal(match: re.Match[str]) -> str:
            return escape(self.inserts[index_of(match[0])].source, quote=False)

        def replace(match: re.Match[str]) -> str:
            if match["tag"]:
                return re.sub(TOKEN, literal, match[0])
            insert = self.inserts[index_of(match["alone"] or match[0])]
            bare = not match["alone"] or insert.kind in ("block", "display", "code")
            return render(insert) if bare else f"<p>{render(insert)}</p>"

        return re.sub(f"{LITERAL}|<p>(?P<alone>{TOKEN})</p>|{TOKEN}", replace, self.html)

    @property
    def live_inserts(self) -> list[Insert]:
        """Those that are not inside code."""
        tokens = re.findall(TOKEN, re.sub(LITERAL, "", self.html))
        return [self.inserts[index_of(token)] for token in tokens]


def parse(text: str, allow_html: bool, store: Cache, first_line: int = 1) -> Prose:
    lifted, inserts = lift(text, first_line)
    return Prose(store.remember(convert, lifted, allow_html), inserts)


def convert(text: str, allow_html: bool) -> str:
    from site_builder.pages.markup import to_html

    return to_html(text, allow_html)


def plain_text(html: str) -> str:
    html = re.sub(r'<a class="headerlink".*?</a>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def headings(html: str, level: int) -> list[tuple[str, str]]:
    """Each one's id and text."""
    found = re.findall(rf'<h{level}[^>]* id="([^"]*)"[^>]*>(.*?)</h{level}>', html, re.DOTALL)
    return [(unescape(anchor), plain_text(inner)) for anchor, inner in found]
