"""`[@key]` and `@key`: citations that open where they stand, and the list of works cited."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from string import ascii_lowercase

from lxml import etree

from site_builder.errors import UserError, unknown
from site_builder.files import inside, read_text, shown
from site_builder.jobs.cache import digest
from site_builder.markup.parsed import CITATION, CITED, MATHS, Problem
from site_builder.markup.tree import HEADINGS, Tree, element, line_of, replace
from site_builder.markup.works import Entry, Work, entry
from site_builder.maths.mathml import set_maths
from site_builder.pages.context import Context
from site_builder.pages.documents import Document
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
    def __init__(self, context: Context) -> None:
        self.context, self.path = context, context.project.content / FILE
        self.key = digest(self.path.read_bytes()) if self.path.is_file() else ""

    @cached_property
    def entries(self) -> dict[str, Entry | Problem] | None:
        """None if the file cannot be opened, which is then all that is worth reporting."""
        if not self.path.exists():
            return {}
        with self.context.problems.at():
            text = read_text(inside(self.path.parent, FILE))
            return self.context.store.remember(entries_in, text)
        return None

    def cite(self, body: Tree, document: Document) -> None:
        cited, works, problems = {}, {}, self.context.problems
        for node in list(body.iter(CITED)):
            with problems.at(document.place_of(node)):
                if found := self.work_of(node):
                    cited[node], works[found[0]] = found
        if cited:
            works = dict(sorted(works.items(), key=lambda each: (each[1].order, each[0])))
            years = years_of(works)
            for count, (node, key) in enumerate(cited.items(), 1):
                card = "" if document.is_deck else f"citation-{count}"
                set_citation(node, works[key], years[key], card)
            items = (element("li", *entry(works[k], years[k]), id=f"ref-{k}") for k in works)
            add_at_end(body, element("ul", *items, class_="works"), document.is_deck)
            for title in body.xpath(f".//*[@class='work' or @class='works'][.//{MATHS}]"):
                set_maths(title, self.context.site.macros, shown(self.path), problems)
        for citation in body.iter(CITATION):
            if citation.text == "(" and len(citation) == 2 and citation[-1].tail == ")":
                citation.tag = "span"  # One work and its card, and no words of the author's.
                citation.set("class", "bracketed")
        etree.strip_tags(body, CITATION, CITED)

    def work_of(self, node: Tree) -> tuple[str, Work] | None:
        """With its key. None for a bare `@name` that is no key: it may be somebody's handle."""
        if (entries := self.entries) is None:
            return None
        written = node.text.partition("@")[2].strip("{}")
        if (key := written.lower()) not in entries:
            if "data-aside" in node.attrib:
                lost = f'"{written}" is cited, but is not in {shown(self.path)}.'
                raise UserError(unknown("work", written, entries) if entries else lost)
            node.text, dash, after = node.text.partition("--")  # As in "@novikoff--who proved it".
            if not dash:
                return None
            node.tail = f"–{after.replace('--', '–')}{node.tail or ''}"
            return self.work_of(node)
        found = entries[key]
        work = found if isinstance(found, Problem) else self.context.store.remember(work_in, found)
        if isinstance(work, Problem):
            self.context.problems.add(f"{shown(self.path)}:{work.line}", work.message)
            return None
        return key, work


def years_of(works: Mapping[str, Work]) -> dict[str, str]:
    """Each has a letter after it if the same people have another work of that year."""
    alike, seen = Counter((w.name, w.year) for w in works.values()), Counter[object]()
    years = {}
    for key, work in works.items():
        same = work.name, work.year
        letter = ascii_lowercase[seen[same] % 26] if alike[same] > 1 else ""
        year = work.year or say("prose.works.no_date")
        years[key] = f"{year}-{letter}" if letter and not year.isdigit() else year + letter
        seen[same] += 1
    return years


def set_citation(node: Tree, work: Work, year: str, card: str) -> None:
    """`card` is the id for the card that it opens, if it is to open one."""
    form = "prose.works.aside" if "data-aside" in node.attrib else "prose.works.named"
    # `[-@key]` is for a sentence that has named the author.
    label = year if node.text.startswith("-") else say(form, name=work.name, year=year)
    if card and not node.xpath("ancestor::a | ancestor::summary"):  # No button may stand there.
        button = element("button", label, type="button", class_="citation", popovertarget=card)
        replace(
            node, button, element("span", *entry(work, year), id=card, class_="work", popover="")
        )
    else:
        replace(node, label)


def add_at_end(body: Tree, works: Tree, is_deck: bool) -> None:
    """Under the author's own heading, if the page ends with one."""
    footnotes = body.xpath("./div[@class='footnote']")
    last = next((each for each in reversed(body) if each not in footnotes), None)
    if last is None or last.tag not in HEADINGS or (last.tail or "").strip():
        if is_deck:
            body.append(element("hr", data_line=str(line_of(body[-1]))))
        body.append(element("h2", say("prose.works.heading"), id="works-cited"))
    body.extend([works, *footnotes])
