"""Sets what a document left for later: numbers from the runs, references, maths and figures."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from markupsafe import Markup

from site_builder.errors import Problems
from site_builder.jobs.cache import digest_of, key_of
from site_builder.markup.parsed import BLOCK, LINE
from site_builder.markup.tree import Tree, contents_of, element, inner_html, replace, tree_of
from site_builder.maths.mathml import set_maths
from site_builder.pages import figure_links
from site_builder.pages.citations import Bibliography
from site_builder.pages.context import DECK, ESSAY, Context
from site_builder.pages.documents import Document
from site_builder.pages.links import Link, relink, root_of
from site_builder.pages.numbers import Facts, fill_numbers, fill_own_numbers, fold_own_numbers
from site_builder.pages.toc import around_contents, fill_contents, words_of
from site_builder.words.sentences import say


class SetPage(NamedTuple):
    title: str
    html: Markup
    parts: dict[str, object]  # The same in pieces, for its template.
    links: list[Link]  # The author's own.
    captions: dict[int, Markup]  # By number. Empty for a figure that is not drawn.


class Typesetter:
    def __init__(self, context: Context, documents: Sequence[Document], facts: Facts) -> None:
        self.context, self.facts, self.bibliography = context, facts, Bibliography(context)
        titles = {each.page: self.title_of(each) for each in documents}
        self.named = {
            name: (each.page, titles[each.page], number)
            for each in reversed(documents)
            for name, number in figure_links.numbers_by_name(each).items()
            if not each.is_deck  # A slide shows no number.
        }
        # All that a page can depend on, beyond its own text.
        self.surroundings = key_of(
            context.site, facts, context.templates.key, self.named, self.bibliography.key
        )

    def title_of(self, document: Document, top: Tree | None = None) -> str:
        page, prose, site = document.page, document.prose, self.context.site
        if page == ESSAY:
            return prose.front.title or site.title
        if page == DECK and document.is_deck:
            return prose.front.title or say("page.nav.slides")
        if prose.front.title or (end := prose.html.find("</h1>")) < 0:
            return prose.front.title or Path(page).stem
        if top is None:  # Other pages name it before it is set. It reports its own faults.
            fill_numbers(top := tree_of(prose.html[:end]), self.facts, "", Problems())
            self.bibliography.cite(top, document)
            set_maths(top, site.macros, "", Problems())
        return " ".join(words_of(top).xpath("string(.//h1)").split()) or Path(page).stem

    def set(self, document: Document) -> SetPage:
        """A page with a mistake is never kept, so that the next build reports it too."""
        prose, figures = document.prose, document.figures.values()
        runs = [(run.scenarios, digest_of(run.spec)) for each in figures for run in each.block.runs]
        own = document.page, document.file, prose.html, prose.front, prose.blocks, runs
        page = self.context.store.made_once(
            key_of(self.surroundings, own),
            partial(self.set_afresh, document),
            is_sound=lambda: not self.context.problems.found,
        )
        for number, figure in document.figures.items():
            figure.caption = page.captions[number]
        return page

    def set_afresh(self, document: Document) -> SetPage:
        body, file, problems = tree_of(document.prose.html), document.file, self.context.problems
        fill_own_numbers(body, document, self.facts, problems)
        fill_numbers(body, self.facts, file, problems)
        figure_links.set_references(body, document, self.named, problems)
        self.bibliography.cite(body, document)
        set_maths(body, self.context.site.macros, file, problems)
        title = self.title_of(document, body)
        fill_contents(body)
        links = figure_links.set_driving_links(body, document, problems)
        figure_links.set_walkthroughs(body, document)
        # Before the figures go in, so that only the author's own links are checked.
        links += relink(body, document.page, file)
        forget_lines(body, document)
        fold_own_numbers(body)
        for node in list(body.iter(BLOCK)):
            replace(node, *contents_of(tree_of(self.figure(node, document))))
        if document.prose.front.draft:
            mark = element("p", say("prose.draft"), class_="admonition draft")
            body.insert(min(len(body), 1) if document.is_deck else 0, mark)
        html = Markup(inner_html(body))
        parts = {} if document.is_deck else around_contents(body, title, document.page == ESSAY)
        captions = {number: each.caption for number, each in document.figures.items()}
        return SetPage(title, html, parts, links, captions)

    def figure(self, node: Tree, document: Document) -> str:
        number = int(node.get("data-number"))
        block, figure = document.prose.blocks[number], document.figures.get(number)
        root = root_of(document.page)
        render = partial(self.context.templates.render, root=root, in_deck=document.is_deck)
        if figure and figure.is_drawn:
            figure.caption, abouts = caption_of(node), [job.result for job in figure.table_jobs]
            return render("parts/figure.html", figure=figure, abouts=abouts)
        if block.kind:  # A mistake kept it from being drawn. Links may still lead to it.
            return f'<figure id="figure-{number}">{caption_of(node)}</figure>'
        if not (pictures := pictures_in(node)) and not block.value_of("scenario"):
            advice = "Write `/// figure | KIND`, or start it with `![what it shows](file)`."
            self.context.problems.add(
                f"{document.file}:{block.line}", f"this shows nothing. {advice}"
            )
        return render(
            "parts/image.html", pictures=pictures, caption=caption_of(node), number=number
        )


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
