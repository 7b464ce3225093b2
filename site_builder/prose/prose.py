"""Prose as HTML, with a token where each insert will go."""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import NamedTuple

from site_builder.prose.inserts import TOKEN, Insert, index_of, lift

LITERAL = r"<(?P<tag>code|pre|script|style)\b(?s:.*?)</(?P=tag)>"
FILLED = re.compile(rf"{LITERAL}|<p>(?P<alone>{TOKEN})</p>|(?P<opening><\w+ [^<>]*>)|{TOKEN}")
BLOCKS = "block", "display", "code", "raw", "comment"


class Prose(NamedTuple):
    html: str
    inserts: list[Insert]
    allows_html: bool

    def filled(self, render: Callable[[Insert], str]) -> str:
        def insert_at(token: re.Match[str]) -> Insert:
            return self.inserts[index_of(token[0])]

        def in_attribute(token: re.Match[str]) -> str:
            insert = insert_at(token)
            return render(insert) if insert.kind == "quote" else escape(insert.source)

        def replace(match: re.Match[str]) -> str:
            if match["tag"]:
                return re.sub(TOKEN, lambda t: escape(insert_at(t).source, quote=False), match[0])
            if match["opening"]:
                return re.sub(TOKEN, in_attribute, match[0])
            insert = self.inserts[index_of(match["alone"] or match[0])]
            bare = not match["alone"] or insert.kind in BLOCKS
            return render(insert) if bare else f"<p>{render(insert)}</p>"

        return FILLED.sub(replace, self.html)

    @property
    def live_inserts(self) -> list[Insert]:
        """Those that are not inside code."""
        tokens = re.findall(TOKEN, re.sub(LITERAL, "", self.html))
        return [self.inserts[index_of(token)] for token in tokens]


def parse(text: str, allow_html: bool, first_line: int = 1) -> Prose:
    from site_builder.prose.markup import to_html

    lifted, inserts = lift(text, first_line)
    return Prose(to_html(lifted, allow_html), inserts, allow_html)


def plain_text(html: str) -> str:
    html = re.sub(r'<a class="headerlink".*?</a>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def headings(html: str, level: int) -> list[tuple[str, str]]:
    """Each one's id and text."""
    found = re.findall(rf'<h{level}[^>]* id="([^"]*)"[^>]*>(.*?)</h{level}>', html, re.DOTALL)
    return [(unescape(anchor), plain_text(inner)) for anchor, inner in found]
