"""Puts typeset documents into the page templates."""

from collections.abc import Mapping, Sequence

from site_builder.jobs.cache import key_of
from site_builder.pages.context import DECK, ESSAY, FIGURES, PLAYGROUND, Context
from site_builder.pages.documents import Document
from site_builder.pages.figure_page import gallery
from site_builder.pages.links import root_of
from site_builder.pages.menu import menu_of
from site_builder.pages.typesetter import SetPage
from site_builder.words.sentences import say


def render_pages(
    context: Context,
    documents: Sequence[Document],
    bodies: Mapping[str, SetPage],
    decks: Mapping[str, Sequence[object]],  # The slides, by page.
) -> dict[str, str]:
    site, templates = context.site, context.templates
    placed = [figure for each in documents for figure in each.figures.values() if figure.is_drawn]
    titles = {each.page: bodies[each.page].title for each in documents}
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
    for document in documents:
        page, body = document.page, bodies[document.page]
        template = "essay.html" if page == ESSAY else "page.html"
        values = {"body": body.html, **body.parts}
        if document.is_deck:
            template, values = DECK, {"slides": decks[page]}
        pages[page] = render(
            template, page, body.title, subtitle=document.prose.front.subtitle, **values
        )
    live = next((each.fragment for each in placed if each.block.kind.controls == "playground"), "")
    pages[PLAYGROUND] = render(PLAYGROUND, PLAYGROUND, say("page.nav.playground"), setup=live)
    pages[FIGURES] = context.store.made_once(
        key_of(site, shared, templates.key, [each.summary for each in placed]),
        lambda: render(FIGURES, FIGURES, say("page.nav.figures"), gallery=gallery(placed, context)),
    )
    return pages
