"""Lets a download save its file from disk too.

There a browser opens a link to a picture or a text instead, and a page may read no file but a
script. So each such file gets a script that holds it, which templates/js/page/downloads.js loads.
"""

import gzip
import posixpath
from base64 import b64encode
from collections.abc import Collection, Iterator
from urllib.parse import unquote, urlsplit

from site_builder.jobs.cache import Cache, Files, digest, key_of

SAVED_ANYWAY = ".pptx", ".zip", ".xlsx", ".docx"  # No browser opens these.
SCRIPT = b'document.currentScript.saved="%b";'


def download_scripts(files: Files, store: Cache) -> Files:
    pages = [name for name in files if name.endswith(".html") and b"download" in files[name]]
    offered = {name for page in pages for name in store.remember(offered_on, page, files[page])}
    names = {drawn_from(name, files) or name for name in offered if name in files}
    drawn = sorted(name for name in offered if drawn_from(name, files))
    scripts = {f"{name}.saved.js": SCRIPT % b"" for name in drawn}
    for name in sorted(name for name in names if not name.lower().endswith(SAVED_ANYWAY)):
        key = key_of("download", digest(files[name]))
        if (script := store.get(key)) is None:
            store.put(key, script := script_of(files[name]))
        scripts[f"{name}.saved.js"] = script
    return scripts


def drawn_from(name: str, files: Collection[str]) -> str | None:
    """The page makes a figure's PNG from its SVG, which spares the site a second copy of each."""
    base = name.removesuffix(".png")
    is_figure = base != name and f"{base}-tall.svg" in files  # And not an author's own picture.
    return f"{base}.svg" if is_figure else None


def offered_on(page: str, html: bytes) -> list[str]:
    from lxml.html import document_fromstring

    def targets() -> Iterator[str]:
        for address in document_fromstring(html.decode()).xpath("//a[@download]/@href"):
            path = unquote(urlsplit(address).path)
            yield posixpath.normpath(posixpath.join(posixpath.dirname(page), path))

    return [*targets()]


def script_of(data: bytes) -> bytes:
    return SCRIPT % b64encode(gzip.compress(data, 6, mtime=0))
