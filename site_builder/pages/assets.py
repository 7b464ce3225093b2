"""Scripts, styles and fonts."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from rcssmin import cssmin

from site_builder.jobs.cache import Files
from site_builder.pages.joiner import script
from site_builder.pages.templates import Templates
from site_builder.theme import Theme

ENTRIES = "essay", "playground", "slides"
IMPORT = re.compile(r'^@?import\s+(?:\{[^}]*\}\s*from\s*)?"(\.[^"]+)";', re.MULTILINE)


def assets(templates: Templates, themes: dict[str, Theme]) -> Files:
    files = {"favicon.svg": templates.render("favicon.svg").encode()}
    files["assets/workbook.js"] = script(templates, "js/workbook.js").encode()
    for entry in ENTRIES:
        files[f"assets/{entry}.js"] = script(templates, f"js/{entry}.js").encode()
        style = variables(themes) + "".join(sources(templates, f"css/{entry}.css", set()))
        files[f"assets/{entry}.css"] = cssmin(style).encode()
    for name in templates.fonts():
        if name.endswith((".woff2", ".woff", ".txt")):
            files[f"assets/{name}"] = templates.find(name).read_bytes()
    # Of the files beside a user's stylesheets, only those that one of them names.
    styles = b"".join(files[f"assets/{entry}.css"] for entry in ENTRIES).decode()
    for address in re.findall(r"""url\(["']?(?:\./)?([^"')?#]+)""", styles):
        if (name := f"css/{unquote(address)}") in templates.overrides:
            files[f"assets/{unquote(address)}"] = templates.find(name).read_bytes()
    return files


def sources(templates: Templates, name: str, seen: set[str]) -> Iterator[str]:
    """A stylesheet, after those that it imports."""
    if name in seen:
        return
    seen.add(name)
    text = templates.text(name)
    parts = IMPORT.split(text)
    for imported in parts[1::2]:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))
        yield from sources(templates, path, seen)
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
