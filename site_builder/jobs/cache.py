"""Keeps what is slow to make, under a key of everything that shapes it.

An entry is one file: a header, a pickle, and then the bytes of each `Blob` in it. Those are read
only when they are wanted, so a rebuild never reads a picture that is already in place.
"""

import hashlib
import io
import os
import pickle
import struct
import sys
import zlib
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

from site_builder import bundled
from site_builder.files import naming
from site_builder.words.catalogue import spoken

Files = dict[str, bytes]
Result = TypeVar("Result")
HEADER = struct.Struct("<II")  # The pickle's checksum and its length. A blob has its own.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def maker() -> str:
    """This package's code, words and figure fonts, and every library that is installed."""
    ours = [
        f"{folder}/{name}"
        for top in (bundled.PACKAGE, bundled.TEMPLATES / "fonts")
        for folder, _, names in os.walk(top)
        for name in names
        if name.endswith((".py", ".toml", ".ttf"))
    ]
    # Each library's metadata. Reading ours to pick them would add a tenth to a rebuild.
    theirs = {str(path) for folder in sys.path for path in Path(folder).glob("*.*-info")}
    # An edit or an upgrade rewrites a file. Its date is far quicker to get than its text.
    dates = [(found.st_size, found.st_mtime_ns) for found in map(os.stat, sorted({*ours, *theirs}))]
    return digest(repr((dates, sys.version)).encode())


def key_of(*inputs: object) -> str:
    """Whatever is made may hold words, so the catalogue is part of every key."""
    return digest(repr((maker(), digest_of(spoken()), inputs)).encode())[:32]


@lru_cache(maxsize=256)
def digest_of(value: Hashable) -> str:
    """For what is long to spell out, and goes into many keys."""
    return digest(repr(value).encode())


class DamagedError(Exception):
    """The cache no longer holds what it was given."""


class Blob:
    def __init__(self, data: bytes) -> None:
        self.data, self.size, self.digest = data, len(data), digest(data)

    def __repr__(self) -> str:
        """It stands for its bytes in a key of the cache."""
        return f"<{self.digest}>"


class UnreadBlob(Blob):
    def __init__(self, size: int, checksum: str, path: Path, start: int) -> None:
        self.size, self.digest, self.path, self.start = size, checksum, path, start

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self.start)
            if digest(data := file.read(self.size)) == self.digest:
                return data
        raise DamagedError


Blobs = dict[str, Blob]


def as_blobs(files: Mapping[str, bytes]) -> Blobs:
    return {name: Blob(data) for name, data in files.items()}


class Cache:
    """It holds any value that can be pickled, but None."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: dict[str, Any] = {}
        self.earlier: dict[str, Any] = {}  # What the last build used, when serving.
        self.spared: set[str] = set()  # Unused, but not to be dropped.

    def get(self, key: str) -> Any:
        if key not in self.used:
            found = self.earlier[key] if key in self.earlier else read_entry(self.path(key))
            if found is None:
                return None
            self.used[key] = found
        return self.used[key]

    def remember(self, function: Callable[..., Result], *arguments: object) -> Result:
        """For a pure function that is too quick to be worth a job."""
        return self.made_once(key_of(function.__name__, arguments), partial(function, *arguments))

    def made_once(
        self, key: str, make: Callable[[], Result], is_sound: Callable[[], bool] = lambda: True
    ) -> Result:
        """The entries that it was the first to use are kept with it, for when it is made again."""
        if (found := self.get(key)) is None:
            before = len(self.used)
            found = make(), [*islice(self.used, before, None)]
            if is_sound():
                self.put(key, found)
        self.spared.update(found[1])
        return cast(Result, found[0])

    def put(self, key: str, value: object) -> None:
        self.used[key] = value
        with naming(self.path(key)):
            write_entry(self.path(key), value)

    def prune(self) -> None:
        """Call after a good build: drops the entries that it did not use."""
        found = {path.stem for path in self.folder.glob("[0-9a-f]" * 32 + ".entry")}
        for key in found - self.used.keys() - self.spared:
            self.path(key).unlink()
        self.earlier, self.used, self.spared = self.used, {}, set()
        digest_of.cache_clear()  # Or `serve` would hold on to every version of a table.

    def clear(self) -> None:
        self.used, self.spared = {}, set()
        self.prune()

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"


def checksum(path: Path, pickled: bytes) -> int:
    """With the name, so that no entry can pass for another."""
    return zlib.crc32(pickled, zlib.crc32(path.name.encode()))


def write_entry(path: Path, value: object) -> None:
    """A write that is cut short fails a checksum, so it needs no scratch file."""
    pickler = BlobPickler(head := io.BytesIO())
    pickler.dump(value)
    pickled = head.getvalue()
    path.unlink(missing_ok=True)
    with path.open("wb") as file:
        file.write(HEADER.pack(checksum(path, pickled), len(pickled)))
        file.writelines([pickled, *(blob.data for blob in pickler.blobs)])


def read_entry(path: Path) -> Any:
    """None if it is missing or damaged."""
    with suppress(OSError, struct.error), path.open("rb") as file:
        expected, length = HEADER.unpack(file.read(HEADER.size))
        pickled = file.read(min(length, os.fstat(file.fileno()).st_size))
        if checksum(path, pickled) == expected:
            return BlobUnpickler(pickled, path).load()
    return None


class BlobPickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.blobs: list[Blob] = []

    def persistent_id(self, value: object) -> tuple[int, str] | None:
        if not isinstance(value, Blob):
            return None
        self.blobs.append(value)
        return value.size, value.digest


class BlobUnpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, path: Path) -> None:
        super().__init__(io.BytesIO(pickled))
        self.path, self.offset = path, HEADER.size + len(pickled)

    def persistent_load(self, name: tuple[int, str]) -> Blob:
        """They come in the order in which they were written."""
        start, self.offset = self.offset, self.offset + name[0]
        return UnreadBlob(*name, self.path, start)
