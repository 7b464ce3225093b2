"""Joins a script's modules into one classic script, which a page opened from file:// can load.

The modules end up in one scope, each after those that it imports. What that cannot express is
refused, since a user's own module may hold anything.
"""

import posixpath
import re

from rjsmin import jsmin

from site_builder.errors import UserError
from site_builder.files import shown
from site_builder.jobs.cache import key_of
from site_builder.pages.templates import Templates

COMMENT = re.compile(r"^[ \t]*(?:/\*(?s:.*?)\*/|//.*)", re.MULTILINE)
KEYWORD = re.compile(
    r"""(?:^|[;}])[ \t]*((?:import|export)(?=\s*[{*"']|\s+[\w$]))|\b(import\.meta)\b""",
    re.MULTILINE,
)
NAMES = r"\{(?:\s*[\w$]+\s*,)*\s*(?:[\w$]+\s*)?\}"
IMPORT = re.compile(rf"""import\s*(?:{NAMES}\s*from\s*)?["'](\.[^"'\n]+)["'](?!\s*with\b)""")
DECLARES = r"(?:(?:async\s+)?function\b\s*\*?|(?:class|const|let|var)\b)"
EXPORT = re.compile(rf"export\s+(?={DECLARES})")
DECLARED = re.compile(rf"^(?:export\s+)?{DECLARES}\s*([\w$]+)", re.MULTILINE)
ADVICE = (
    'this cannot be joined into one script. Import as in: import { a, b } from "./file.js"; '
    "and export by writing export before function, class or const."
)


def script(templates: Templates, entry: str) -> str:
    def joined() -> str:
        joiner = Joiner(templates)
        joiner.add(entry)
        body = "\n;".join(joiner.bodies)
        return f'(()=>{{"use strict";{jsmin(body)}}})();'

    return templates.store.made_once(key_of(entry, templates.key), joined)


class Joiner:
    def __init__(self, templates: Templates) -> None:
        self.templates = templates
        self.seen: set[str] = set()
        self.bodies: list[str] = []
        self.declared: dict[str, tuple[str, str, int]] = {}

    def add(self, name: str) -> None:
        self.seen.add(name)
        source = self.templates.text(name)
        text = COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), source)
        kept, end = [], 0
        for keyword in KEYWORD.finditer(text):
            start = keyword.start(keyword.lastindex or 0)
            if not (form := IMPORT.match(text, start) or EXPORT.match(text, start)):
                raise UserError(f"{self.place(name, text, start)}: {ADVICE}")
            if form.re is IMPORT:
                self.follow(form[1], (name, text, start))
            kept.append(source[end:start])
            end = form.end()
        for found in DECLARED.finditer(text):
            self.declare(found[1], (name, text, found.start()))
        self.bodies.append("".join([*kept, source[end:]]))

    def follow(self, written: str, at: tuple[str, str, int]) -> None:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(at[0]), written))
        if path in self.seen:
            return
        try:
            self.templates.find(path)
        except UserError as error:
            raise UserError(f"{self.place(*at)}: {error}") from None
        self.add(path)

    def declare(self, word: str, at: tuple[str, str, int]) -> None:
        if (first := self.declared.setdefault(word, at))[0] != at[0]:
            raise UserError(
                f'{self.place(*at)}: "{word}" is also declared at {self.place(*first)}. '
                "The modules are joined into one script, so rename one of the two."
            )

    def place(self, name: str, text: str, offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{shown(self.templates.find(name))}:{line}"
