"""Keeps what is slow to make, under a key of everything that shapes it."""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from site_builder import bundled
from site_builder.files import naming
from site_builder.words.catalogue import spoken

Result = TypeVar("Result")
Files = dict[str, bytes]
LIBRARIES = ["matplotlib", "numpy", "PIL", "imageio", "pptx", "ziamath", "bs4"]
LIBRARIES += ["jinja2", "markdown", "pygments", "yaml", "pybtex", "lxml"]
LIBRARIES += ["python_calamine", "babel", "math_core"]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def maker() -> str:
    """This package's code, words and figure fonts, and the libraries as installed."""
    sources = [*bundled.PACKAGE.rglob("*.py"), *(bundled.TEMPLATES / "fonts").glob("*.ttf")]
    sources += (bundled.PACKAGE / "words").rglob("*.toml")
    code = b"".join(path.read_bytes() for path in sorted(sources, key=str))
    # An upgrade rewrites a library's files. Looking at one is far quicker than asking its version.
    specs = filter(None, map(find_spec, LIBRARIES))
    installed = [Path(str(spec.origin)).stat().st_mtime_ns for spec in specs]
    return digest(code + repr((installed, sys.version)).encode())


def key_of(*inputs: object) -> str:
    """Whatever is made may hold words, so the catalogue is part of every key."""
    return digest(repr((maker(), spoken(), inputs)).encode())[:32]


def seal(key: str, data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data, zlib.crc32(key.encode()))


class Cache:
    """An entry is a checksum, then a pickled value that is not None."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: dict[str, Any] = {}
        self.earlier: dict[str, Any] = {}  # What the last build used, when serving.

    def get(self, key: str) -> Any:
        if key not in self.used:
            if (found := self.earlier[key] if key in self.earlier else self.read(key)) is None:
                return None
            self.used[key] = found
        return self.used[key]

    def remember(self, function: Callable[..., Result], *arguments: object) -> Result:
        """For a quick, pure function whose library is slow to import."""
        key = key_of(function.__name__, arguments)
        if (found := self.get(key)) is None:
            self.put(key, found := function(*arguments))
        return cast(Result, found)

    def read(self, key: str) -> Any:
        with suppress(OSError), self.path(key).open("rb") as file:
            checksum, data = file.read(8), file.read()
            if checksum == seal(key, data):
                return pickle.loads(data)
        return None

    def put(self, key: str, value: object) -> None:
        self.used[key] = value
        data = pickle.dumps(value)
        # A write that is cut short fails its checksum, so it needs no scratch file.
        self.path(key).unlink(missing_ok=True)
        with naming(self.path(key)):
            self.path(key).write_bytes(seal(key, data) + data)

    def prune(self) -> None:
        """Call after a good build: drops the entries that it did not use."""
        for path in self.folder.glob("[0-9a-f]" * 32 + ".entry"):
            if path.stem not in self.used:
                path.unlink()
        self.earlier, self.used = self.used, {}

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"
