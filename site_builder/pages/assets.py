"""The files in assets/ that every site has: its stylesheets, fonts and scripts."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from rcssmin import cssmin

from site_builder import bundled
from site_builder.files import shown
from site_builder.jobs.cache import Files
from site_builder.pages.scripts import script
from site_builder.pages.templates import Templates
from site_builder.plot.kinds import Kind
from site_builder.terminal import note
from site_builder.theme import Theme

ENTRIES = "essay", "playground", "slides"
ON_DEMAND = "reader", "workbook"  # A playground fetches these to read or write a file.
CSS_IMPORT = re.compile(r'^@import\s+"(\.[^"]+)";', re.MULTILINE)


def assets(templates: Templates, themes: dict[str, Theme]) -> Files:
    files = {"favicon.svg": templates.render("favicon.svg").encode()}
    for entry in (*ENTRIES, *ON_DEMAND):
        files[f"assets/{entry}.js"] = script(templates, f"js/{entry}.js").encode()
    for entry in ENTRIES:
        files[f"assets/{entry}.css"] = stylesheet(templates, f"css/{entry}.css", themes)
    for name in templates.fonts():
        if name.endswith((".woff2", ".woff", ".txt")):
            files[f"assets/{name}"] = templates.find(name).read_bytes()
    # Of the files beside a user's stylesheets, only those that one of them names.
    styles = b"".join(files[f"assets/{entry}.css"] for entry in ENTRIES).decode()
    for address in re.findall(r"""url\(["']?(?:\./)?([^"')?#]+)""", styles):
        if (name := f"css/{unquote(address)}") in templates.overrides:
            files[f"assets/{unquote(address)}"] = templates.find(name).read_bytes()
    name_idle_scripts(templates)
    return files


def name_idle_scripts(templates: Templates) -> None:
    """One may have replaced a bundled module that is gone."""
    own = sorted(name for name in templates.overrides if re.fullmatch(r"js/.*\.js", name))
    code = "".join(map(templates.text, own))
    for name in own:
        if not (bundled.TEMPLATES / name).exists() and f"/{posixpath.basename(name)}" not in code:
            file = shown(templates.own / name)
            note(f"{file} is not used: it replaces no bundled script, and nothing imports it.")


def control_scripts(templates: Templates, kinds: Iterable[Kind]) -> Files:
    """Each is fetched only by a figure that has it."""
    names = sorted({kind.controls for kind in kinds if kind.alive} - {"player"})
    return {
        f"assets/controls/{n}.js": script(templates, f"js/controls/{n}.js").encode() for n in names
    }


def stylesheet(templates: Templates, name: str, themes: dict[str, Theme]) -> bytes:
    return minified(variables(themes) + "".join(sheets(templates, name, set()))).encode()


def minified(style: str) -> str:
    """In a rule that is nested or new to it, cssmin would turn `.a :is(.b)` into `.a:is(.b)`."""
    return str(cssmin(re.sub(r"\s:", "\ue000:", style))).replace("\ue000", " ")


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
