"""Sets what a document left for later: numbers from the runs, references, maths and figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.figures import Description
from site_builder.jobs.job import Results
from site_builder.pages.blocks import FigureBlock
from site_builder.pages.citations import Bibliography
from site_builder.pages.documents import DECK, Document, root_of
from site_builder.pages.figure_references import FigureReferences, numbered
from site_builder.pages.headings import fill_contents, title_of
from site_builder.pages.links import Link, relink
from site_builder.pages.media import description, tables_of
from site_builder.pages.playground import fragment_for
from site_builder.pages.templates import Templates
from site_builder.prose.mathml import set_maths
from site_builder.prose.parsed import BLOCK, LINE
from site_builder.prose.quotes import Facts, fill_numbers
from site_builder.prose.tree import Tree, contents_of, element, inner_html, replace, tree_of
from site_builder.words.sentences import say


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

    def bodies(
        self, documents: Sequence[Document], folder: Path, site: Site
    ) -> list[tuple[Document, str]]:
        trees = {each.page: tree_of(each.prose.html) for each in documents}
        for document in documents:
            fill_numbers(trees[document.page], self.facts, document.file, self.problems)
        titles = {each.page: title_of(each, trees[each.page], site.title) for each in documents}
        references = FigureReferences(documents, titles, self.problems)
        bibliography = Bibliography(folder, self.results.cache, self.problems)
        for document in documents:
            body = trees[document.page]
            references.resolve(body, document)
            bibliography.cite(body, document.file, document.page == DECK, site.macros)
            set_maths(body, site.macros, document.file, self.problems)
            fill_contents(body)
            # Before the figures go in, so that only the author's own links are checked.
            self.links += relink(body, document.page, document.file)
            self.finish(body, document)
        return [(each, inner_html(trees[each.page])) for each in documents]

    def finish(self, body: Tree, document: Document) -> None:
        kept = {part: part.get(LINE) for part in body if document.page == DECK}
        etree.strip_attributes(body, LINE)
        for part in filter(kept.get, kept):  # A slide's faults are reported at its line.
            part.set(LINE, kept[part])
        for node in list(body.iter(BLOCK)):
            html = self.figure(node, document, int(node.get("data-index")))
            replace(node, *contents_of(tree_of(html)))
        if document.prose.front.draft:
            mark = element("p", say("prose.draft"), class_="admonition draft")
            body.insert(min(len(body), 1) if document.page == DECK else 0, mark)

    def figure(self, node: Tree, document: Document, place: int) -> str:
        number, page = numbered(document)[place], document.page
        shared = {"root": root_of(page), "in_deck": page == DECK}
        if not (block := document.prose.blocks[place]).argument:
            if not (pictures := pictures_in(node)) and not block.value_of("scenario"):
                advice = "Write `/// figure | KIND`, or start it with `![what it shows](file)`."
                self.problems.add(f"{document.file}:{block.line}", f"this shows nothing. {advice}")
            values = {"pictures": pictures, "caption": caption_of(node), "number": number}
            return self.templates.render("parts/image.html", **values, **shared)
        if not (figure := document.figures.get(place)):
            return f'<figure id="figure-{number}"></figure>'  # Its mistake has been reported.
        about, fragment = description(figure, self.results), fragment_for(figure, self.results)
        self.placed.append(
            placed := PlacedFigure(figure, about, caption_of(node), page, number, fragment)
        )
        return self.templates.render("parts/figure.html", figure=placed, **shared)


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
