"""Fills a document's inserts: numbers from the runs, maths, and figures."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from site_builder.errors import Problems, UserError, unknown
from site_builder.jobs.figures import Description
from site_builder.jobs.job import Results
from site_builder.pages.blocks import FigureBlock
from site_builder.pages.documents import DECK, Document, root_of
from site_builder.pages.links import Link, relink
from site_builder.pages.media import description, tables_of
from site_builder.pages.playground import fragment_for
from site_builder.pages.templates import Templates
from site_builder.prose.inserts import Insert, code_of
from site_builder.prose.maths import mathml, tex_of
from site_builder.prose.prose import Prose, parse
from site_builder.prose.quotes import QUOTE, Facts, quoted


class PlacedFigure(NamedTuple):
    """A figure in its place on a page."""

    block: FigureBlock
    about: Description
    caption: Markup
    page: str
    number: int
    fragment: str  # Opens its run in the playground. Empty if the playground cannot show it.

    @property
    def tables(self) -> list[tuple[str, str]]:
        return tables_of(self.block)


class Typesetter:
    def __init__(self, facts: Facts, results: Results, templates: Templates, problems: Problems):
        self.facts, self.results, self.templates = facts, results, templates
        self.problems = problems
        self.links: list[Link] = []
        self.placed: list[PlacedFigure] = []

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
        maths = self.results.cache.remember(mathml, tex, display)
        return f'<span class="formula" tabindex="0">{maths}</span>' if display else maths

    def figure(self, document: Document, insert: Insert, number: int) -> str:
        figure, text, line = document.blocks[insert]
        words = self.results.cache.remember(parse, text, False, line)
        caption = self.html(document, words, lambda _: "")
        if figure is None:
            return ""
        caption = re.sub(r"\A<p>(.*?)</p>", r"\1", caption, flags=re.DOTALL)
        about, fragment = description(figure, self.results), fragment_for(figure, self.results)
        placed = PlacedFigure(figure, about, Markup(caption), document.page, number, fragment)
        self.placed.append(placed)
        return self.templates.render(
            "parts/figure.html",
            figure=placed,
            root=root_of(document.page),
            in_deck=document.page == DECK,
        )
