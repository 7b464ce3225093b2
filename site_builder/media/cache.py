"""Keeps what is slow to make, under a key of everything that shapes it."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path

from site_builder import bundled

Files = dict[str, bytes]
PAINTERS = "matplotlib", "numpy", "pillow", "imageio", "python-pptx", "charset-normalizer"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def maker() -> str:
    """This package's code and figure fonts, and the versions of the libraries that draw."""
    sources = [*bundled.PACKAGE.rglob("*.py"), *(bundled.TEMPLATES / "fonts").glob("*.ttf")]
    code = b"".join(path.read_bytes() for path in sorted(sources))
    return digest(code + repr([version(name) for name in PAINTERS]).encode())


def key_of(*inputs: object) -> str:
    return digest(repr((maker(), inputs)).encode())[:32]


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

    def read(self, key: str) -> Files | None:
        with suppress(OSError):
            checksum, _, body = self.path(key).read_bytes().partition(b"\n")
            if checksum == digest(key.encode() + body).encode():
                index, _, data = body.partition(b"\n")
                return {name: data[start:end] for name, start, end in json.loads(index)}
        return None

    def put(self, key: str, files: Files) -> None:
        self.used[key] = files
        ends = list(accumulate(map(len, files.values()), initial=0))
        index = json.dumps(list(zip(files, ends, ends[1:], strict=False)))
        body = b"".join([index.encode(), b"\n", *files.values()])
        # A write that is cut short fails its checksum, so it needs no scratch file.
        self.path(key).unlink(missing_ok=True)
        self.path(key).write_bytes(digest(key.encode() + body).encode() + b"\n" + body)

    def prune(self) -> None:
        """Call after a good build: drops the entries that it did not use."""
        for path in self.folder.glob("[0-9a-f]" * 32 + ".entry"):
            if path.stem not in self.used:
                path.unlink()
        self.earlier, self.used = self.used, {}

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"
