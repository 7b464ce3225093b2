"""Puts typeset documents into the page templates."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from site_builder.content.settings import Site
from site_builder.jobs.cache import key_of
from site_builder.markup.tree import tree_of
from site_builder.pages.documents import DECK, ESSAY, FIGURES, PLAYGROUND, Document, root_of
from site_builder.pages.figure_page import gallery
from site_builder.pages.placed import PlacedFigure
from site_builder.pages.templates import Templates
from site_builder.pages.toc import around_contents, sections, title_of
from site_builder.words.sentences import say


def render_pages(
    site: Site,
    prose: list[tuple[Document, str]],  # Every page but the deck, with its body.
    slides: Sequence[object],
    placed: list[PlacedFigure],
    templates: Templates,
    content: Path,
) -> dict[str, str]:
    trees = {document.page: tree_of(body) for document, body in prose}
    titles = {each.page: title_of(each, trees[each.page], site.title) for each, _ in prose}
    shared = {
        "others": {page: title for page, title in titles.items() if page != ESSAY},
        "has_deck": bool(slides),
        "preview": next((f"media/{each.block.name}.png" for each in placed), ""),
    }

    def render(template: str, page: str, title: str, **values: object) -> str:
        root = root_of(page)
        return templates.render(template, page=page, root=root, title=title, **shared, **values)

    pages = {
        document.page: render(
            "essay.html" if document.page == ESSAY else "page.html",
            document.page,
            titles[document.page],
            body=Markup(body),
            contents=sections(trees[document.page]),
            **around_contents(trees[document.page]),
        )
        for document, body in prose
    }
    live = (each.fragment for each in placed if each.block.kind.controls == "playground")
    pages[PLAYGROUND] = render(
        PLAYGROUND, PLAYGROUND, say("page.nav.playground"), setup=next(live, "")
    )

    def figure_page() -> str:
        entries = gallery(placed, site.base_url, content)
        return render(FIGURES, FIGURES, say("page.nav.figures"), gallery=entries)

    key = key_of(site, shared, templates.key, [each.summary for each in placed])
    pages[FIGURES] = templates.store.made_once(key, figure_page)
    if slides:
        pages[DECK] = render("slides.html", DECK, say("page.nav.slides"), slides=slides)
    return pages
