"""`@fig-wine`: a link that reads "Figure 3"."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from site_builder.errors import Problems, UserError, unknown
from site_builder.markup.parsed import CITATION, CITED, MATHS
from site_builder.markup.tree import Tree, element, line_of, replace
from site_builder.pages.citations import set_brackets
from site_builder.pages.documents import Document
from site_builder.words.sentences import say

REFERENCE = re.compile(r"@((?i:fig|eq)[-:][\w-]*\w)")


class FigureReferences:
    def __init__(
        self, documents: Sequence[Document], titles: Mapping[str, str], problems: Problems
    ) -> None:
        self.titles, self.problems = titles, problems
        self.places: dict[str, list[tuple[str, int]]] = {}  # Each a page and a number.
        for document in documents:
            # A slide shows no number.
            for place, number in document.figure_numbers.items() if not document.is_deck else ():
                if name := document.prose.blocks[place].value_of("name"):
                    self.places.setdefault(name, []).append((document.page, number))

    def resolve(self, body: Tree, document: Document) -> None:
        for citation in list(body.iter(CITATION)):
            keys = list(citation.iter(CITED))
            labels = {node: found[1] for node in keys if (found := REFERENCE.fullmatch(node.text))}
            if len(labels) == len(keys):
                set_brackets(citation, "", "")
            for node, label in labels.items():
                link = ""
                with self.problems.at(f"{document.file}:{line_of(node)}"):
                    link = self.link(label, document, node)
                replace(node, link)

    def link(self, label: str, document: Document, node: Tree) -> Tree:
        line = str(line_of(node))
        if label.lower().startswith("eq"):
            return element(MATHS, rf"\eqref{{{label}}}", data_line=line)
        if (name := label[len("fig-") :]) not in self.places:
            advice = "" if self.places else " Give its block a `name:`."
            raise UserError(unknown("figure", name, self.places) + advice)
        places = self.places[name]
        page, number = next((each for each in places if each[0] == document.page), places[0])
        if page == document.page:
            words, path = say("live.figure", number=number), ""
        else:
            words = say("prose.figure_elsewhere", number=number, page=self.titles[page])
            path = posixpath.relpath(f"/{page}", posixpath.dirname(f"/{document.page}"))
        return element("a", words, href=f"{quote(path)}#figure-{number}", data_line=line)
