"""Sets what a document left for later: numbers from the runs, references, maths and figures."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.cache import digest_of, key_of
from site_builder.jobs.job import Results
from site_builder.markup.numbers import Facts, fill_numbers
from site_builder.markup.parsed import BLOCK, LINE
from site_builder.markup.tree import Tree, contents_of, element, inner_html, replace, tree_of
from site_builder.maths.mathml import set_maths
from site_builder.pages.citations import Bibliography
from site_builder.pages.documents import Document, root_of
from site_builder.pages.figure_links import FigureLinks
from site_builder.pages.figure_references import FigureReferences
from site_builder.pages.links import Link, relink
from site_builder.pages.live_numbers import fill_own_numbers, fold_own_numbers
from site_builder.pages.media import Drawn
from site_builder.pages.placed import placed_at
from site_builder.pages.templates import Templates
from site_builder.pages.toc import fill_contents, title_of
from site_builder.pages.walkthroughs import set_walkthroughs
from site_builder.words.sentences import say


class SetPage(NamedTuple):
    html: str
    links: list[Link]  # The author's own.
    captions: dict[int, Markup]  # Of its drawn figures, by their places among its blocks.


class Typesetter:
    def __init__(
        self,
        documents: Sequence[Document],
        folder: Path,
        site: Site,
        facts: Facts,
        drawn: Mapping[str, Drawn],  # By the figures' places.
        results: Results,
        templates: Templates,
        problems: Problems,
    ) -> None:
        self.site, self.results, self.templates, self.problems = site, results, templates, problems
        self.drawn = drawn
        self.trees = {each.page: tree_of(each.prose.html) for each in documents}
        for document in documents:
            fill_own_numbers(self.trees[document.page], document, facts, results, problems)
            fill_numbers(self.trees[document.page], facts, document.file, problems)
        self.titles = {d.page: title_of(d, self.trees[d.page], site.title) for d in documents}
        self.references = FigureReferences(documents, self.titles, problems)
        self.bibliography = Bibliography(folder, results.cache, problems)
        # All that a page can depend on, beyond its own text.
        self.surroundings = key_of(
            (site, facts, templates.key),
            (self.titles, self.references.places, self.bibliography.key),
        )

    def set(self, document: Document) -> SetPage:
        """A page with a mistake is never kept, so that the next build reports it too."""
        prose, figures = document.prose, document.figures.values()
        runs = [(run.scenarios, digest_of(run.spec)) for each in figures for run in each.runs]
        own = document.page, document.file, prose.html, prose.front, prose.blocks, runs
        return self.results.cache.made_once(
            key_of(self.surroundings, own),
            partial(self.set_afresh, document),
            is_sound=lambda: not self.problems.found,
        )

    def set_afresh(self, document: Document) -> SetPage:
        body, file, problems = self.trees[document.page], document.file, self.problems
        self.references.resolve(body, document)
        self.bibliography.cite(body, file, document.is_deck, self.site.macros)
        set_maths(body, self.site.macros, file, problems)
        fill_contents(body)
        links = FigureLinks(document, self.drawn, problems).resolve(body)
        set_walkthroughs(body, document, problems)
        # Before the figures go in, so that only the author's own links are checked.
        links += relink(body, document.page, file)
        forget_lines(body, document)
        fold_own_numbers(body)
        captions = self.set_figures(body, document)
        if document.prose.front.draft:
            mark = element("p", say("prose.draft"), class_="admonition draft")
            body.insert(min(len(body), 1) if document.is_deck else 0, mark)
        return SetPage(inner_html(body), links, captions)

    def set_figures(self, body: Tree, document: Document) -> dict[int, Markup]:
        captions = {}
        for node in list(body.iter(BLOCK)):
            place = int(node.get("data-index"))
            if (figure := document.figures.get(place)) and (drawn := self.drawn.get(figure.place)):
                captions[place] = caption_of(node)
                placed = placed_at(place, document, captions[place], drawn)
                html = self.render(
                    "parts/figure.html", document, figure=placed, abouts=drawn.tables
                )
            else:
                html = self.image(node, document, place)
            replace(node, *contents_of(tree_of(html)))
        return captions

    def image(self, node: Tree, document: Document, place: int) -> str:
        number, block = document.figure_numbers[place], document.prose.blocks[place]
        if block.argument:  # A mistake kept it from being drawn. Links may still lead to it.
            return f'<figure id="figure-{number}">{caption_of(node)}</figure>'
        if not (pictures := pictures_in(node)) and not block.value_of("scenario"):
            advice = "Write `/// figure | KIND`, or start it with `![what it shows](file)`."
            self.problems.add(f"{document.file}:{block.line}", f"this shows nothing. {advice}")
        values = {"pictures": pictures, "caption": caption_of(node), "number": number}
        return self.render("parts/image.html", document, **values)

    def render(self, template: str, document: Document, **values: object) -> str:
        root = root_of(document.page)
        return self.templates.render(template, root=root, in_deck=document.is_deck, **values)


def forget_lines(body: Tree, document: Document) -> None:
    kept = {part: part.get(LINE) for part in body if document.is_deck}
    etree.strip_attributes(body, LINE)
    for part in filter(kept.get, kept):  # A slide's faults are reported at its line.
        part.set(LINE, kept[part])


def pictures_in(block: Tree) -> Markup:
    """Takes the images with which a block starts."""
    taken = element("div")
    while len(block) and block[0].tag == "p" and not (block[0].text or "").strip():
        if not block[0].xpath("*[1][self::img or self::a[img]]"):
            break
        picture = block[0][0]
        block[0].text, picture.tail = (picture.tail or "").lstrip(), " "
        taken.append(picture)
        if not len(block[0]) and not block[0].text:
            del block[0]
    return Markup(inner_html(taken).strip())


def caption_of(block: Tree) -> Markup:
    if len(block) and block[0].tag == "p":
        block[0].drop_tag()  # It follows the figure's number, on the same line.
    return Markup(inner_html(block).strip())
