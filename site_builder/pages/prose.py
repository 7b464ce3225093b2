"""Markdown to HTML, with a token where each insert will go."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape, unescape
from typing import Any, NamedTuple

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode

from site_builder.pages.inserts import TOKEN, Insert, index_of, lift
from site_builder.pages.lists import tidy_lists

BASIC = ["pymdownx.superfences", "pymdownx.highlight"]
BASIC += [f"markdown.extensions.{name}" for name in ("smarty", "tables", "sane_lists")]
FULL = [*BASIC, "pymdownx.blocks.details"]
FULL += [
    f"markdown.extensions.{name}"
    for name in ("admonition", "attr_list", "def_list", "footnotes", "md_in_html", "toc")
]
SETTINGS: dict[str, dict[str, Any]] = {
    "pymdownx.highlight": {"use_pygments": False},
    "markdown.extensions.toc": {
        "permalink": "#",
        "permalink_title": "Link to this section",
        "slugify": slugify_unicode,
    },
}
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
            bare = not match["alone"] or insert.kind in ("block", "display")
            return render(insert) if bare else f"<p>{render(insert)}</p>"

        return re.sub(f"{LITERAL}|<p>(?P<alone>{TOKEN})</p>|{TOKEN}", replace, self.html)

    @property
    def live_inserts(self) -> list[Insert]:
        """Those that are not inside code."""
        tokens = re.findall(TOKEN, re.sub(LITERAL, "", self.html))
        return [self.inserts[index_of(token)] for token in tokens]


@lru_cache(maxsize=512)
def parse(text: str, allow_html: bool, first_line: int = 1) -> Prose:
    lifted, inserts = lift(text.expandtabs(4), first_line)
    return Prose(converter(allow_html).reset().convert(tidy_lists(lifted)), inserts)


@cache
def converter(allow_html: bool) -> Markdown:
    """Pages may hold their author's HTML. In captions and slides a `<` is only ever text."""
    markdown = Markdown(
        extensions=FULL if allow_html else BASIC, extension_configs=SETTINGS, output_format="html"
    )
    markdown.ESCAPED_CHARS.append("$")
    if not allow_html:
        markdown.preprocessors.deregister("html_block")
        markdown.inlinePatterns.deregister("html")
    return markdown


def plain_text(html: str) -> str:
    html = re.sub(r'<a class="headerlink".*?</a>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def headings(html: str, level: int) -> list[tuple[str, str]]:
    """Each one's id and text."""
    found = re.findall(rf'<h{level}[^>]* id="([^"]*)"[^>]*>(.*?)</h{level}>', html, re.DOTALL)
    return [(unescape(anchor), plain_text(inner)) for anchor, inner in found]
