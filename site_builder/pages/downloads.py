"""Lets a download save its file from disk too.

There a browser opens a link to a picture or a text instead, and a page may read no file but a
script. So each such file gets a script that holds it, which templates/js/page/downloads.js loads.
"""

import gzip
from collections.abc import Collection

from site_builder.jobs.cache import Blob, Blobs, Cache
from site_builder.pages.links import ends_of

SAVED_ANYWAY = ".pptx", ".zip", ".xlsx", ".docx"  # No browser opens these, so they need no script.
SCRIPT = b'document.currentScript.saved="%b";'
ESCAPES = {b"\\": rb"\\", b'"': rb"\"", b"\n": rb"\n", b"\r": rb"\r"}


def download_scripts(files: Blobs, store: Cache) -> Blobs:
    pages = [name for name in files if name.endswith(".html") and b"download" in files[name].data]
    waiting = [n for page in pages for n in store.remember(ends_of, page, files[page]).downloads]
    scripts: Blobs = {}
    for name in waiting:  # It grows, by what a PNG is drawn from.
        if source := drawn_from(name, files):
            scripts[f"{name}.saved.js"] = Blob(SCRIPT % b"")
            waiting.append(source)
        elif name in files and not name.lower().endswith(SAVED_ANYWAY):
            scripts[f"{name}.saved.js"] = store.remember(script_of, files[name])
    return scripts


def drawn_from(name: str, files: Collection[str]) -> str | None:
    """The page makes a figure's PNG from its SVG, which spares the site a second copy of each."""
    base = name.removesuffix(".png")
    is_figure = base != name and f"{base}-tall.svg" in files  # And not an author's own picture.
    return f"{base}.svg" if is_figure else None


def script_of(file: Blob) -> Blob:
    """A byte to a letter, which is how the page has it read. Base64 would add a third."""
    letters = gzip.compress(file.data, 6, mtime=0)
    for letter, escaped in ESCAPES.items():
        letters = letters.replace(letter, escaped)
    return Blob(SCRIPT % letters)
