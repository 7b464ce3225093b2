"""A work that a page may cite, and how it reads in the list of works cited."""

import re
from typing import NamedTuple

from site_builder.markup.parsed import MATHS
from site_builder.markup.tree import Tree, element
from site_builder.words.sentences import say

SOURCES = "publisher", "school", "institution", "organization", "howpublished"
# No other field of an entry is kept, so none can be published.
FIELDS = {"author", "editor", "year", "date", "title", "subtitle", "booktitle", "booksubtitle"}
FIELDS |= {"journal", "journaltitle", "journalsubtitle", "volume", "number", "pages", *SOURCES}
FIELDS |= {"doi", "url", "eprint", "eprinttype", "archiveprefix", "crossref"}


class Entry(NamedTuple):
    line: int
    key: str
    fields: dict[str, str]  # In LaTeX.


class Person(NamedTuple):
    surname: str
    whole: str


class Work(NamedTuple):
    """An entry in plain words, with any maths between dollars."""

    line: int
    people: tuple[Person, ...]
    has_others: bool  # Its list of people ends in "and others".
    year: str
    title: str
    venue: str  # The journal or book that it is in. Empty for a work that stands alone.
    details: str
    address: str

    @property
    def name(self) -> str:
        """What a citation calls it, before the year."""
        surnames = [person.surname for person in self.people]
        if len(surnames) > 2 or (surnames and self.has_others):
            return say("prose.works.and_others", people=surnames[0])
        return listed(surnames) if surnames else self.title

    @property
    def order(self) -> tuple[list[str], str, str]:
        return [p.surname.casefold() for p in self.people] or [self.title], self.year, self.title


def listed(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    return say("prose.works.and", people=", ".join(names[:-1]), last=names[-1])


def entry(work: Work, year: str) -> list[Tree | str]:
    names = [person.whole for person in work.people]
    people = listed(names) if names else ""
    if work.has_others:
        people = say("prose.works.and_others", people=", ".join(names))
    title = element("span" if work.venue else "cite", *with_maths(work.title, work.line))
    if work.address:
        title = element("a", title, href=work.address)
    stop = "" if work.title.endswith((".", "?", "!")) else "."
    parts = [f"{people} ({year}). ", title, stop] if people else [title, f" ({year})."]
    if work.venue:
        venue = element("cite", *with_maths(work.venue, work.line))
        parts += [" ", venue, "," if work.details else "."]
    if work.details:
        parts += with_maths(f" {work.details.removesuffix('.')}.", work.line)
    return parts


def with_maths(text: str, line: int) -> list[Tree | str]:
    parts = re.split(r"(?<!\\)\$([^$]+)\$", text)
    return [
        element(MATHS, part, data_line=str(line)) if place % 2 else part.replace("\\$", "$")
        for place, part in enumerate(parts)
    ]
