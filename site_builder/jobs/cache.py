"""Keeps what is slow to make, under a key of everything that shapes it."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from site_builder import bundled
from site_builder.files import naming
from site_builder.jobs.blob import digest
from site_builder.jobs.entries import read_entry, write_entry
from site_builder.words.catalogue import spoken

Result = TypeVar("Result")
LIBRARIES = ["matplotlib", "numpy", "PIL", "imageio", "pptx", "ziamath", "bs4"]
LIBRARIES += ["jinja2", "markdown", "pygments", "yaml", "pybtex", "lxml"]
LIBRARIES += ["python_calamine", "babel", "math_core"]


@cache
def maker() -> str:
    """This package's code, words and figure fonts, and the libraries as installed."""
    ours = [
        f"{folder}/{name}"
        for top in (bundled.PACKAGE, bundled.TEMPLATES / "fonts")
        for folder, _, names in os.walk(top)
        for name in names
        if name.endswith((".py", ".toml", ".ttf"))
    ]
    theirs = [str(spec.origin) for spec in map(find_spec, LIBRARIES) if spec]
    # An edit or an upgrade rewrites a file. Its date is far quicker to get than a version.
    dates = [(found.st_size, found.st_mtime_ns) for found in map(os.stat, sorted(ours) + theirs)]
    return digest(repr((dates, sys.version)).encode())


def key_of(*inputs: object) -> str:
    """Whatever is made may hold words, so the catalogue is part of every key."""
    return digest(repr((maker(), spoken(), inputs)).encode())[:32]


class Cache:
    """It holds any value that can be pickled, but None."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: dict[str, Any] = {}
        self.earlier: dict[str, Any] = {}  # What the last build used, when serving.

    def get(self, key: str) -> Any:
        if key not in self.used:
            found = self.earlier[key] if key in self.earlier else read_entry(self.path(key))
            if found is None:
                return None
            self.used[key] = found
        return self.used[key]

    def remember(self, function: Callable[..., Result], *arguments: object) -> Result:
        """For a quick, pure function whose library is slow to import."""
        key = key_of(function.__name__, arguments)
        if (found := self.get(key)) is None:
            self.put(key, found := function(*arguments))
        return cast(Result, found)

    def put(self, key: str, value: object) -> None:
        self.used[key] = value
        with naming(self.path(key)):
            write_entry(self.path(key), value)

    def prune(self) -> None:
        """Call after a good build: drops the entries that it did not use."""
        for path in self.folder.glob("[0-9a-f]" * 32 + ".entry"):
            if path.stem not in self.used:
                path.unlink()
        self.earlier, self.used = self.used, {}

    def clear(self) -> None:
        self.used = {}
        self.prune()

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"
