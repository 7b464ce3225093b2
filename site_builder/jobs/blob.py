"""A file's bytes, known by their checksum. Most are never read: the site has them already."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cached_property

Files = dict[str, bytes]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class DamagedError(Exception):
    """The cache no longer holds what it was given."""


class Blob:
    def __init__(self, data: bytes = b"") -> None:
        self.data, self.size, self.digest = data, len(data), digest(data)

    def __repr__(self) -> str:
        """It stands for its bytes in a key of the cache."""
        return f"<{self.digest}>"


class UnreadBlob(Blob):
    def __init__(self, size: int, checksum: str, read: Callable[[], bytes]) -> None:
        self.size, self.digest, self.read = size, checksum, read

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        if digest(data := self.read()) != self.digest:
            raise DamagedError
        return data


Blobs = dict[str, Blob]


def as_blobs(files: Mapping[str, bytes]) -> Blobs:
    return {name: Blob(data) for name, data in files.items()}
