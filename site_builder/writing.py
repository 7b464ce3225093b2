"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from site_builder.files import shown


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
        (folder / path.name).replace(path)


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
