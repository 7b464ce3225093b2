"""Fills a document's inserts: numbers from the runs, maths, and figures."""

import re
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from site_builder.errors import Problems, UserError, unknown
from site_builder.jobs.supply import Supply
from site_builder.pages.documents import DECK, Document, root_of
from site_builder.pages.exhibits import Exhibit
from site_builder.pages.links import Link, relink
from site_builder.pages.playground import fragment_for
from site_builder.pages.templates import Templates
from site_builder.prose.inserts import Insert, code_of
from site_builder.prose.maths import mathml, tex_of
from site_builder.prose.prose import Prose, parse
from site_builder.prose.quotes import QUOTE, Facts, quoted


class Showing(NamedTuple):
    """A figure in its place on a page."""

    exhibit: Exhibit
    about: dict[str, Any]
    caption: Markup
    page: str
    number: int
    fragment: str  # Opens its run in the playground. Empty if the playground cannot show it.


class Typesetter:
    def __init__(self, facts: Facts, supply: Supply, templates: Templates, problems: Problems):
        self.facts, self.supply, self.templates, self.problems = facts, supply, templates, problems
        self.links: list[Link] = []
        self.showings: list[Showing] = []

    def body(self, document: Document) -> str:
        figures: dict[str, str] = {}

        def hold_place(insert: Insert) -> str:
            # Figures go in last, so that only the author's own links are checked.
            marker = f"<!--figure {len(figures)}-->"
            figures[marker] = self.figure(document, insert, len(figures) + 1)
            return marker

        html = self.html(document, document.prose, hold_place)
        html = re.sub(r"<(pre|table)\b", r'<\1 tabindex="0"', html)  # They may scroll sideways.
        return re.sub(r"<!--figure \d+-->", lambda marker: figures[marker[0]], html)

    def html(self, document: Document, prose: Prose, figure: Callable[[Insert], str]) -> str:
        def render(insert: Insert) -> str:
            if insert.kind == "block":
                return figure(insert)
            if insert.kind == "raw":
                return insert.source if prose.allows_html else f"<p>{escape(insert.source)}</p>"
            with self.problems.at(f"{document.file}:{insert.line}"):
                return self.inline(insert)
            return ""

        html, links = relink(prose.filled(render), document.page, document.place_of)
        self.links += links
        return html

    def inline(self, insert: Insert) -> str:
        if insert.kind == "code":
            return f"<pre><code>{escape(code_of(insert.source), quote=False)}</code></pre>"
        if insert.kind == "quote":
            return escape(quoted(insert.source, self.facts))
        if insert.kind == "opener":
            name = insert.source.strip("/ ")
            if name.lower() == "figure":
                raise UserError("this figure block has no closing line of as many slashes.")
            raise UserError(f"{unknown('block', name, ['figure'])} An aside opens with ??? or !!!.")
        if insert.kind in ("literal", "comment"):
            return insert.source if insert.kind == "literal" else ""
        tex = QUOTE.sub(lambda m: rf"\text{{{quoted(m[0], self.facts)}}}", tex_of(insert.source))
        display = insert.kind == "display"
        maths = self.supply.store.remember(mathml, tex, display)
        return f'<span class="formula" tabindex="0">{maths}</span>' if display else maths

    def figure(self, document: Document, insert: Insert, number: int) -> str:
        block, exhibit = document.blocks[insert], document.exhibit(insert)
        words = parse(block.caption, False, self.supply.store, block.caption_line)
        caption = self.html(document, words, lambda _: "")
        if exhibit is None:
            return ""
        record = self.supply.record(exhibit.subject.runs[0][1])
        flat = record and len(record["table"]["columns"]) == 2
        caption = re.sub(r"\A<p>(.*?)</p>", r"\1", caption, flags=re.DOTALL)
        fragment = fragment_for(exhibit) if flat else ""
        about = exhibit.about(self.supply)
        showing = Showing(exhibit, about, Markup(caption), document.page, number, fragment)
        self.showings.append(showing)
        return self.templates.render(
            "parts/figure.html",
            figure=showing,
            root=root_of(document.page),
            in_deck=document.page == DECK,
        )
