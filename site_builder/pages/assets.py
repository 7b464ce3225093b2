"""Styles, fonts and scripts. Modules are joined into classic scripts, which file:// can load."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from rcssmin import cssmin
from rjsmin import jsmin

from site_builder.errors import UserError
from site_builder.files import shown
from site_builder.jobs.cache import Files, key_of
from site_builder.pages.templates import Templates
from site_builder.theme import Theme

# Joins a script's modules into one classic script, which a page opened from file:// can load.
#
# The modules end up in one scope, each after those that it imports. What that cannot express is
# refused, since a user's own module may hold anything.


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


ENTRIES = "essay", "playground", "slides"
ON_DEMAND = "reader", "workbook"  # A playground fetches these when it meets a table.
CSS_IMPORT = re.compile(r'^@import\s+"(\.[^"]+)";', re.MULTILINE)


def assets(templates: Templates, themes: dict[str, Theme]) -> Files:
    files = {"favicon.svg": templates.render("favicon.svg").encode()}
    for entry in (*ENTRIES, *ON_DEMAND):
        files[f"assets/{entry}.js"] = script(templates, f"js/{entry}.js").encode()
    for entry in ENTRIES:
        style = variables(themes) + "".join(sheets(templates, f"css/{entry}.css", set()))
        files[f"assets/{entry}.css"] = minified(style).encode()
    for name in templates.fonts():
        if name.endswith((".woff2", ".woff", ".txt")):
            files[f"assets/{name}"] = templates.find(name).read_bytes()
    # Of the files beside a user's stylesheets, only those that one of them names.
    styles = b"".join(files[f"assets/{entry}.css"] for entry in ENTRIES).decode()
    for address in re.findall(r"""url\(["']?(?:\./)?([^"')?#]+)""", styles):
        if (name := f"css/{unquote(address)}") in templates.overrides:
            files[f"assets/{unquote(address)}"] = templates.find(name).read_bytes()
    return files


def minified(style: str) -> str:
    """In a rule that it does not know, cssmin would turn `.a :is(.b)` into `.a:is(.b)`."""
    disguised = cssmin(style.replace("@container", "@media container-query"))
    return str(disguised).replace("@media container-query", "@container")


def sheets(templates: Templates, name: str, seen: set[str]) -> Iterator[str]:
    """A stylesheet, after those that it imports."""
    if name in seen:
        return
    seen.add(name)
    text = templates.text(name)
    parts = CSS_IMPORT.split(text)
    for imported in parts[1::2]:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))
        yield from sheets(templates, path, seen)
    yield "".join(parts[::2])


def variables(themes: dict[str, Theme]) -> str:
    light, dark = (
        f"color-scheme:{shade};" + "".join(f"--{n}:{v};" for n, v in themes[shade].items())
        for shade in ("light", "dark")
    )
    return (
        f":root{{{light}}}@media screen{{:root[data-theme=dark]{{{dark}}}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}"
    )
