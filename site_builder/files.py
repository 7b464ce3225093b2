"""Finding and reading what people save, and writing a file whole or not at all."""

import os
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from site_builder import limits
from site_builder.errors import UserError

STANDARD_INPUT = Path("-")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    elif path.exists():
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    else:
        raise UserError(f"{shown(path)}: there is no such file.")
    if len(data) > limits.FILE_BYTES:
        raise UserError(
            f"{shown(path)}: the limit for a file is {limits.FILE_BYTES // 10**6} MB. "
            "Keep only the rows and columns that you need."
        )
    return data


def decoded(data: bytes, path: Path) -> str:
    text, _ = decode(data)
    if "\0" in text:
        raise UserError(f"{shown(path)}: this is not a text file. Save it as UTF-8 text.")
    return text


def decode(data: bytes) -> tuple[str, str]:
    """The text, with plain line ends, and the encoding that it was read in."""
    from bs4.dammit import UnicodeDammit

    if not data:  # It would log that it could not decode them.
        return "", "utf-8"
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = (found.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    return text, found.original_encoding or "utf-8"


def files_in(folder: Path) -> Iterator[str]:
    """Their paths from the folder, with forward slashes. Without what is hidden."""
    for parent, folders, names in os.walk(folder):
        if len(way := Path(parent).parts[len(folder.parts) :]) > limits.NESTING:
            raise UserError(
                f"{shown(folder / way[0])}: its folders go past the limit of {limits.NESTING} deep."
            )
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from ("/".join([*way, name]) for name in names if not name.startswith("."))


def inside(folder: Path, name: str) -> Path:
    """The file that content names, provided that it really lies in the content's folder."""
    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        path /= as_stored(path, part)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise UserError(
            f'"{name}" lies outside {shown(folder)}, so it may not be published. '
            "Copy it into that folder."
        )
    return path


def as_stored(folder: Path, name: str) -> str:
    """macOS may store é as an e and an accent, however it was typed."""
    if name.isascii() or not folder.is_dir():
        return name
    alike = [path.name for path in folder.iterdir() if composed(path.name) == composed(name)]
    return alike[0] if alike and name not in alike else name


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def shown(path: Path) -> str:
    """A path as a message gives it: from the working folder, where it lies below that."""
    if path == STANDARD_INPUT:
        return "standard input"
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes a failed write name its file. A full disk would name none, a move a scratch one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), shown(path)) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path that takes the place of `path` only if the block finishes."""
    path = path.resolve()
    with scratch_beside(path) as folder:
        yield folder / path.name
        put_in_place(folder / path.name, path)


def put_in_place(new: Path, path: Path) -> None:
    """A file that was private stays so."""
    if path.exists():
        shutil.copymode(path, new)
    new.replace(path)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder on the same disk as `path`, so that a move from it is atomic."""
    # Not from tempfile: on Windows a file made in its folders stays private to its owner.
    folder = path.with_name(f".writing-{os.urandom(6).hex()}")
    with naming(path):
        try:
            folder.mkdir(parents=True)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
