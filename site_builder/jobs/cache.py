"""Keeps what is slow to make, under a key of everything that shapes it."""

import hashlib
import json
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from site_builder import bundled

Files = dict[str, bytes]
LIBRARIES = ["matplotlib", "numpy", "PIL", "imageio", "pptx", "charset_normalizer"]
LIBRARIES += ["jinja2", "markdown", "latex2mathml"]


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
    return digest(repr((maker(), inputs)).encode())[:32]


def seal(key: str, index: bytes, files: Files) -> bytes:
    checksum = zlib.crc32(key.encode() + index)
    for data in files.values():
        checksum = zlib.crc32(data, checksum)
    return b"%08x\n" % checksum


class Cache:
    """An entry is a checksum, a list of names and lengths, then the files end to end."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: dict[str, Files] = {}
        self.earlier: dict[str, Files] = {}  # What the last build used, when serving.

    def get(self, key: str) -> Files | None:
        found = self.used.get(key) or self.earlier.get(key) or self.read(key)
        if found:
            self.used[key] = found
        return found

    def remember(self, function: Callable[..., str], *arguments: object) -> str:
        """For a pure function whose library is slow to import."""
        key = key_of(function.__name__, arguments)
        if not (found := self.get(key)):
            self.put(key, found := {"text": function(*arguments).encode()})
        return found["text"].decode()

    def read(self, key: str) -> Files | None:
        with suppress(OSError, ValueError, TypeError, OverflowError, MemoryError):
            with self.path(key).open("rb") as file:
                checksum, index = file.readline(), file.readline()
                files = {name: file.read(length) for name, length in json.loads(index)}
            if checksum == seal(key, index, files):
                return files
        return None

    def put(self, key: str, files: Files) -> None:
        self.used[key] = files
        index = json.dumps([(name, len(data)) for name, data in files.items()]).encode() + b"\n"
        # A write that is cut short fails its checksum, so it needs no scratch file.
        self.path(key).unlink(missing_ok=True)
        self.path(key).write_bytes(b"".join([seal(key, index, files), index, *files.values()]))

    def prune(self) -> None:
        """Call after a good build: drops the entries that it did not use."""
        for path in self.folder.glob("[0-9a-f]" * 32 + ".entry"):
            if path.stem not in self.used:
                path.unlink()
        self.earlier, self.used = self.used, {}

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"
