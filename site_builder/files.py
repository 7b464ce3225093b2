"""Reading what people save, and writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from site_builder import limits
from site_builder.errors import UserError

ENCODINGS = ["utf_16", "utf_8", "cp1252"]  # The first fits only with a byte-order mark.


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    if not path.exists():
        raise UserError(f"{shown(path)}: there is no such file.")
    if path.stat().st_size > limits.FILE_BYTES:
        raise UserError(
            f"{shown(path)}: the limit for a file is {limits.FILE_BYTES // 10**6} MB. "
            "Keep only the rows and columns that you need."
        )
    return path.read_bytes()


def decoded(data: bytes, path: Path) -> str:
    # Its ranking judges text by how much it looks like prose, which tables and code do not.
    # So take the strictest encoding that fits: UTF-8 never fits by chance.
    matches = from_bytes(data, steps=1, threshold=99, cp_isolation=ENCODINGS)
    match = min(matches, key=lambda found: ENCODINGS.index(found.encoding), default=None)
    if match is None or "\0" in str(match):
        raise UserError(f"{shown(path)}: this is not a text file. Save it as UTF-8 text or CSV.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path that takes the place of `path` only if the block finishes."""
    path = path.resolve()
    with scratch_beside(path) as folder:
        yield folder / path.name
        (folder / path.name).replace(path)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder on the same disk as `path`, so that a move from it is atomic."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".writing-", dir=path.parent) as folder:
        yield Path(folder)


def inside(folder: Path, name: str) -> Path:
    """The file that content names, provided that it really lies in the content's folder."""
    path = folder / name.replace("\\", "/")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise UserError(
            f'"{name}" lies outside {shown(folder)}, so it may not be published. '
            "Copy it into that folder."
        )
    return path


def shown(path: Path) -> str:
    """A path as a message gives it: from the working folder, where it lies below that."""
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")
