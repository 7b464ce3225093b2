"""The header's links, and the order in which one page leads to the next."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from site_builder.errors import UserError, unknown
from site_builder.pages.context import DECK, ESSAY, FIGURES, PLAYGROUND
from site_builder.pages.documents import ONLY_IF_LINKED, Document, page_named
from site_builder.words.sentences import say

MADE = PLAYGROUND, FIGURES  # Of no Markdown file. They are looked into, and not read in turn.
USUAL_LAST = PLAYGROUND, DECK, FIGURES


class Entry(NamedTuple):
    page: str
    label: str  # In the header.
    title: str
    is_deck: bool = False


class Menu(NamedTuple):
    entries: list[Entry]
    rest: list[Entry]  # The first page's foot has these.

    def beside(self, page: str, by: int) -> Entry | None:
        """The next page at 1, and the previous at -1."""
        pages = [each for each in self.entries if each.page not in MADE]
        places = (n + by for n, each in enumerate(pages) if each.page == page)
        return next((pages[n] for n in places if 0 <= n < len(pages)), None)

    @property
    def width(self) -> int:
        """Of its links in one row, roughly and in rem. A narrower header folds them away."""
        letters = "".join(each.label for each in self.entries)
        broad = sum(ord(letter) >= 0x2E80 for letter in letters)  # As in Chinese.
        return int(0.44 * (len(letters) + broad) + 0.5 * (len(self.entries) - 1))


def check_entries(written: Sequence[str], pages: Collection[str]) -> None:
    names = [*(page.removesuffix(".html") + ".md" for page in pages), *MADE]
    missing = [name for name in written if page_named(name) not in (*pages, *MADE)]
    if missing:
        raise UserError(*(f"menu: {unknown('page', name, names)}" for name in missing))


def menu_of(
    written: Sequence[str], documents: Sequence[Document], titles: Mapping[str, str]
) -> Menu:
    """A draft may hold its place in `written` until it is published."""
    own = [entry_of(each, titles[each.page]) for each in documents]
    labels = Counter(each.label for each in own if not each.is_deck)
    entries = {
        each.page: each._replace(label=say("deck.title", site=each.label))
        if each.is_deck and labels[each.label]  # A week's slides may be called as its notes are.
        else each
        for each in own
    }
    entries |= {page: Entry(page, usual_label(page), usual_label(page)) for page in MADE}
    usual = sorted(entries, key=usual_place)
    drafts = {each.page for each in documents if each.prose.front.draft}
    wanted = [*map(page_named, written)] or [p for p in usual if not ONLY_IF_LINKED.search(p)]
    listed = [page for page in dict.fromkeys(wanted) if page in entries and page not in drafts]
    rest = [entries[page] for page in usual if page not in (*listed, ESSAY)]
    return Menu([entries[page] for page in listed], rest)


def entry_of(document: Document, title: str) -> Entry:
    page, front = document.page, document.prose.front
    usual = usual_label(page) if page in (ESSAY, DECK) else title
    return Entry(page, front.short_title or front.title or usual, title, document.is_deck)


def usual_label(page: str) -> str:
    return say(f"page.nav.{page.removesuffix('.html')}")


def usual_place(page: str) -> tuple[int, str]:
    """By name, with week-2 before week-2-slides and week-10."""
    group = 2 + USUAL_LAST.index(page) if page in USUAL_LAST else page != ESSAY
    name = re.sub(r"(/index)?\.html$", "", page).casefold()
    return group, re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)
