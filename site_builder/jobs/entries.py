"""One value in a file of the cache: a header, the value pickled, then the bytes of its blobs."""

import io
import os
import pickle
import struct
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from site_builder.jobs.blob import Blob, UnreadBlob

HEADER = struct.Struct("<II")  # The pickle's checksum and its length. A blob has its own.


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
        return UnreadBlob(*name, partial(read_part, self.path, start, name[0]))


def read_part(path: Path, start: int, size: int) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(start)
        return file.read(size)
    return b""
