"""The templates folder: the user's own files first, then the bundled ones."""

import re
import traceback
import unicodedata
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup, escape

from site_builder import bundled
from site_builder.errors import UserError
from site_builder.files import files_in, inside, read_text, shown
from site_builder.jobs.cache import Cache, digest, key_of
from site_builder.words.numbers import number
from site_builder.words.sentences import say

ESCAPED_PAIR = re.compile(r"&lt;(\w+)&gt;(.*?)&lt;/\1&gt;", re.DOTALL)


def marked(sentence: str, **links: str) -> Markup:
    """Makes a key of <kbd>…</kbd>, and a link of <name>…</name> for each address given."""

    def element(pair: re.Match[str]) -> str:
        name, text = pair.groups()
        if name in links:
            return f'<a href="{escape(links[name])}">{text}</a>'
        return f"<kbd>{text}</kbd>" if name == "kbd" else pair[0]

    return Markup(ESCAPED_PAIR.sub(element, str(escape(sentence))))


def bibtex_key(title: str) -> str:
    """What others cite this site by: its title's first word, in letters that any BibTeX takes."""
    unaccented = unicodedata.normalize("NFKD", title.encode().lower().decode().replace("ß", "ss"))
    word = re.search(r"\w[\w.-]*", unaccented.encode("ascii", "ignore").decode())
    return word[0] if word else "essay"


class Compiled(BytecodeCache):
    """Compiling the templates takes longer than rendering the site."""

    def __init__(self, store: Cache) -> None:
        self.store = store

    def load_bytecode(self, bucket: Bucket) -> None:
        if found := self.store.get(key_of(bucket.key, bucket.checksum)):
            bucket.bytecode_from_string(found)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.store.put(key_of(bucket.key, bucket.checksum), bucket.bytecode_to_string())


class Templates:
    def __init__(self, own: Path, store: Cache, **shared: Any) -> None:
        self.own, self.store = own, store
        found = [] if own.resolve() == bundled.TEMPLATES else files_in(own)
        self.overrides = {name for name in found if (own / name).is_file()}
        self.text = cache(self.read)
        self.jinja = jinja2.Environment(
            loader=jinja2.FunctionLoader(lambda n: (self.text(n), str(self.find(n)), None)),
            bytecode_cache=Compiled(store),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.jinja.filters["marked"] = marked
        self.jinja.filters["bibtex_key"] = bibtex_key
        self.jinja.globals |= {"say": say, "number": number} | shared

    def find(self, name: str) -> Path:
        """`bundled/NAME` skips the user's folder, so an override can extend the original."""
        if name in self.overrides:
            return inside(self.own, name)
        if not (path := bundled.TEMPLATES / name.removeprefix("bundled/")).is_file():
            raise UserError(f'templates/ has no file "{name}".')
        return path

    def fonts(self) -> list[str]:
        ours = [f"fonts/{path.name}" for path in (bundled.TEMPLATES / "fonts").iterdir()]
        return sorted({*ours, *(name for name in self.overrides if name.startswith("fonts/"))})

    @cached_property
    def key(self) -> str:
        """Changes with any template or script, bundled or the user's."""
        ours = [name for name in files_in(bundled.TEMPLATES) if name.endswith((".js", ".html"))]
        files = [(bundled.TEMPLATES, name) for name in sorted(ours)]
        files += [(self.own, name) for name in sorted(self.overrides)]
        return key_of([(name, digest((folder / name).read_bytes())) for folder, name in files])

    def read(self, name: str) -> str:
        path = self.find(name)
        return read_text(path) if name in self.overrides else path.read_text("utf-8")

    def render(self, name: str, **values: Any) -> str:
        try:
            return self.jinja.get_template(name).render(**values)
        except Exception as error:  # A user's template can raise anything.
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if frame.filename.endswith((".html", ".svg"))]
            if not ours:
                raise
            raise UserError(
                f"{shown(Path(ours[-1].filename))}:{ours[-1].lineno}: {error}"
            ) from None
