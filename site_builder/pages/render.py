"""Puts typeset documents into the page templates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.jobs.cache import key_of
from site_builder.markup.tree import tree_of
from site_builder.pages.documents import DECK, ESSAY, FIGURES, PLAYGROUND, Document, root_of
from site_builder.pages.figure_page import gallery
from site_builder.pages.menu import menu_of
from site_builder.pages.placed import PlacedFigure
from site_builder.pages.templates import Templates
from site_builder.pages.toc import around_contents, sections, title_of
from site_builder.words.sentences import say


def render_pages(
    site: Site,
    bodies: list[tuple[Document, str]],
    decks: Mapping[str, Sequence[object]],  # The slides, by page.
    placed: list[PlacedFigure],
    templates: Templates,
    content: Path,
) -> dict[str, str]:
    documents = [each for each, _ in bodies]
    trees = {document.page: tree_of(body) for document, body in bodies}
    titles = {each.page: title_of(each, trees[each.page], site.title) for each in documents}
    previews = {each.page: f"media/{each.block.name}.png" for each in reversed(placed)}
    shared = {
        "menu": (menu := menu_of(site.menu, documents, titles)),
        "decks": [each for each in (*menu.entries, *menu.rest) if each.is_deck],
        # The next two are for an author's own header and footer.
        "others": {page: title for page, title in titles.items() if page not in (ESSAY, *decks)},
        "has_deck": DECK in decks,
        "subtitle": "",
        "preview": previews[placed[0].page] if placed else "",
    }

    def render(template: str, page: str, title: str, **values: object) -> str:
        values = shared | values | ({"preview": previews[page]} if page in previews else {})
        return templates.render(template, page=page, root=root_of(page), title=title, **values)

    pages = {}
    for document, body in bodies:
        page, tree = document.page, trees[document.page]
        values: dict[str, object] = {"subtitle": document.prose.front.subtitle}
        if document.is_deck:
            template, values["slides"] = "slides.html", decks[page]
        else:
            template = "essay.html" if page == ESSAY else "page.html"
            values |= {"body": Markup(body), "contents": sections(tree)}
            values |= around_contents(tree, titles[page], keeps_heading=page == ESSAY)
        pages[page] = render(template, page, titles[page], **values)
    live = (each.fragment for each in placed if each.block.kind.controls == "playground")
    pages[PLAYGROUND] = render(
        PLAYGROUND, PLAYGROUND, say("page.nav.playground"), setup=next(live, "")
    )

    def figure_page() -> str:
        entries = gallery(placed, site.base_url, content)
        return render(FIGURES, FIGURES, say("page.nav.figures"), gallery=entries)

    key = key_of(site, shared, templates.key, [each.summary for each in placed])
    pages[FIGURES] = templates.store.made_once(key, figure_page)
    return pages
