"""Sets what a document left for later: numbers from the runs, references, maths and figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lxml import etree
from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.errors import Problems
from site_builder.jobs.figures import Description
from site_builder.jobs.job import Results
from site_builder.pages.blocks import FigureBlock
from site_builder.pages.citations import Bibliography
from site_builder.pages.documents import DECK, Document, root_of
from site_builder.pages.driving import Driver
from site_builder.pages.figure_references import FigureReferences, numbered
from site_builder.pages.following import fill_own_numbers, fold_own_numbers
from site_builder.pages.headings import fill_contents, title_of
from site_builder.pages.links import Link, relink
from site_builder.pages.media import described, description, film_names, tables_of
from site_builder.pages.playground import fragment_for
from site_builder.pages.templates import Templates
from site_builder.pages.walkthrough import set_walkthroughs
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
    fragments: list[str]  # Open its runs in the playground. Empty for one that it cannot show.

    @property
    def fragment(self) -> str:
        return self.fragments[self.block.first_run]

    @property
    def tables(self) -> list[tuple[str, str]]:
        return tables_of(self.block)

    @property
    def films(self) -> list[list[str]]:
        return [[self.address(name) for name in names] for names in film_names(self.block)]

    @property
    def playground_links(self) -> list[str]:
        return [each and f"{self.address('playground.html')}#{each}" for each in self.fragments]

    @property
    def gif_links(self) -> list[str]:
        """Only its first run has a GIF."""
        gif, first = self.address(f"media/{self.block.name}.gif"), self.block.first_run
        return [gif if run == first else "" for run in range(len(self.fragments))]

    def address(self, name: str) -> str:
        return root_of(self.page) + quote(name)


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
            body = trees[document.page]
            fill_own_numbers(body, document, self.facts, self.results, self.problems)
            fill_numbers(body, self.facts, document.file, self.problems)
        titles = {each.page: title_of(each, trees[each.page], site.title) for each in documents}
        references = FigureReferences(documents, titles, self.problems)
        bibliography = Bibliography(folder, self.results.cache, self.problems)
        for document in documents:
            body = trees[document.page]
            references.resolve(body, document)
            bibliography.cite(body, document.file, document.page == DECK, site.macros)
            set_maths(body, site.macros, document.file, self.problems)
            fill_contents(body)
            self.links += Driver(document, self.results, self.problems).resolve(body)
            set_walkthroughs(body, document, self.problems)
            # Before the figures go in, so that only the author's own links are checked.
            self.links += relink(body, document.page, document.file)
            self.finish(body, document)
        return [(each, inner_html(trees[each.page])) for each in documents]

    def finish(self, body: Tree, document: Document) -> None:
        kept = {part: part.get(LINE) for part in body if document.page == DECK}
        etree.strip_attributes(body, LINE)
        for part in filter(kept.get, kept):  # A slide's faults are reported at its line.
            part.set(LINE, kept[part])
        fold_own_numbers(body)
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
        about = description(figure, self.results)
        fragments = [fragment_for(run, self.results) for run in figure.runs]
        self.placed.append(
            placed := PlacedFigure(figure, about, caption_of(node), page, number, fragments)
        )
        abouts = [description(run, self.results) for run in described(figure)]
        return self.templates.render("parts/figure.html", figure=placed, abouts=abouts, **shared)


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
