"""`[@key]` and `@key`: citations that open where they stand, and the list of works cited."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase

from lxml import etree

from site_builder.errors import Problems, UserError, unknown
from site_builder.files import inside, read_text, shown
from site_builder.jobs.cache import Cache, digest
from site_builder.markup.parsed import CITATION, CITED, LINE, MATHS, Problem
from site_builder.markup.tree import HEADINGS, Tree, append, element, line_of, replace
from site_builder.markup.works import Entry, Work, entry
from site_builder.maths.mathml import set_maths
from site_builder.words.sentences import say

FILE = "references.bib"


# The libraries are slow to import, so the build caches what these two return.
def entries_in(text: str) -> dict[str, Entry | Problem]:
    from site_builder.markup.bibtex import read_entries

    return read_entries(text)


def work_in(found: Entry) -> Work | Problem:
    from site_builder.markup.latex import work_of

    return work_of(found)


class Bibliography:
    def __init__(self, content: Path, store: Cache, problems: Problems) -> None:
        self.content, self.store, self.problems = content, store, problems

    @property
    def key(self) -> str:
        path = self.content / FILE
        return digest(path.read_bytes()) if path.is_file() else ""

    @cached_property
    def entries(self) -> dict[str, Entry | Problem] | None:
        """None if the file cannot be opened, which is then all that is worth reporting."""
        if not (self.content / FILE).exists():
            return {}
        with self.problems.at():
            return self.store.remember(entries_in, read_text(inside(self.content, FILE)))
        return None

    def cite(self, body: Tree, file: str, is_deck: bool, macros: Mapping[str, str]) -> None:
        cited, works = {}, {}
        for node in list(body.iter(CITED)):
            with self.problems.at(f"{file}:{line_of(node)}"):
                if found := self.work_of(node):
                    cited[node], works[found[0]] = found
        if cited:
            keys = sorted(works, key=lambda key: (works[key].order, key))
            cards = Cards({key: works[key] for key in keys}, opens=not is_deck)
            for node, key in cited.items():
                replace(node, *cards.citation(key, node))
            cards.list_in(body, is_deck)
            for title in body.xpath(f".//*[@class='work' or @class='works'][.//{MATHS}]"):
                set_maths(title, macros, shown(self.content / FILE), self.problems)
        for citation in list(body.iter(CITATION)):
            set_brackets(citation, "(", ")")
            if citation.text == "(" and len(citation) == 2 and citation[-1].tail == ")":
                citation.tag = "span"  # One work and its card, and no words of the author's.
                citation.attrib.clear()
                citation.set("class", "bracketed")
        etree.strip_tags(body, CITATION, CITED)

    def work_of(self, node: Tree) -> tuple[str, Work] | None:
        """With its key. None for a bare `@name` that is no key: it may be somebody's handle."""
        if (entries := self.entries) is None:
            return None
        written = node.text.partition("@")[2].strip("{}")
        if (key := written.lower()) not in entries:
            if is_bracketed(node):
                lost = f'"{written}" is cited, but is not in {shown(self.content / FILE)}.'
                raise UserError(unknown("work", written, entries) if entries else lost)
            node.text, dash, after = node.text.partition("--")  # As in "@novikoff--who proved it".
            if not dash:
                return None
            node.tail = f"–{after.replace('--', '–')}{node.tail or ''}"
            return self.work_of(node)
        found = entries[key]
        work = found if isinstance(found, Problem) else self.store.remember(work_in, found)
        if isinstance(work, Problem):
            self.problems.add(f"{shown(self.content / FILE)}:{work.line}", work.message)
            return None
        return key, work


def is_bracketed(cited: Tree) -> bool:
    return any((each.text or "").startswith("[") for each in cited.iterancestors(CITATION))


def set_brackets(citation: Tree, left: str, right: str) -> None:
    if (citation.text or "").startswith("["):
        citation.text = left + citation.text[1:]
        end, part = (citation[-1], "tail") if len(citation) else (citation, "text")
        setattr(end, part, getattr(end, part).removesuffix("]") + right)


class Cards:
    """One page's citations."""

    def __init__(self, works: dict[str, Work], opens: bool) -> None:
        self.works, self.opens, self.count = works, opens, 0
        alike, seen = Counter((w.name, w.year) for w in works.values()), Counter[object]()
        self.years = {}
        for key, work in works.items():
            same = work.name, work.year
            letter = ascii_lowercase[seen[same] % 26] if alike[same] > 1 else ""
            year = work.year or say("prose.works.no_date")
            self.years[key] = f"{year}-{letter}" if letter and not year.isdigit() else year + letter
            seen[same] += 1

    def citation(self, key: str, node: Tree) -> list[Tree | str]:
        work, year = self.works[key], self.years[key]
        form = "prose.works.aside" if is_bracketed(node) else "prose.works.named"
        # `[-@key]` is for a sentence that has named the author.
        label = year if node.text.startswith("-") else say(form, name=work.name, year=year)
        if not self.opens or node.xpath("ancestor::a | ancestor::summary"):
            return [label]  # A button may not stand there.
        self.count += 1
        name = f"citation-{self.count}"
        button = element("button", label, type="button", class_="citation", popovertarget=name)
        card = element("span", id=name, class_="work", popover="")
        append(card, *entry(work, year))
        return [button, card]

    def list_in(self, body: Tree, is_deck: bool) -> None:
        """At the page's end, under the author's own heading if the page ends with one."""
        items = element("ul", class_="works")
        for key, work in self.works.items():
            items.append(item := element("li", id=f"ref-{key}"))
            append(item, *entry(work, self.years[key]))
        footnotes = body.xpath("./div[@class='footnote']")
        last = next((each for each in reversed(body) if each not in footnotes), None)
        if last is None or last.tag not in HEADINGS or (last.tail or "").strip():
            if is_deck:
                body.append(element("hr", **{LINE: str(line_of(body[-1]))}))
            body.append(element("h2", say("prose.works.heading"), id="works-cited"))
        append(body, items, *footnotes)


def bibtex_key(title: str) -> str:
    """What others cite this site by: its title's first word, in letters that any BibTeX takes."""
    unaccented = unicodedata.normalize("NFKD", title.encode().lower().decode().replace("ß", "ss"))
    word = re.search(r"\w[\w.-]*", unaccented.encode("ascii", "ignore").decode())
    return word[0] if word else "essay"
