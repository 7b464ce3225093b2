"""Finds kinds of figure, and runs their files: the bundled ones and a project's own alike."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from site_builder import bundled
from site_builder.drawing.kind import Kind
from site_builder.errors import UserError, unknown
from site_builder.files import decoded, shown
from site_builder.progress import note
from site_builder.runs.sources import Snapshot
from site_builder.words.catalogue import Catalogue, speaking

BUNDLED = bundled.PACKAGE / "figures"
FILM = "animation"  # The kind that `animate` draws.


def kind_files(own: Path) -> dict[str, Path]:
    """By name. Nothing is run until it is asked for, as `own` may hold other scripts too."""
    files: dict[str, Path] = {}
    for folder in (BUNDLED, own):
        for path in sorted(folder.glob("[!_.]*.py")):
            files.setdefault(path.stem.lower(), path)
    return files


def kind_file(name: str, own: Path) -> Snapshot:
    files = kind_files(own)
    if (path := files.get(name.lower())) is None:
        raise UserError(unknown("figure", name, files))
    if (hidden := own / path.name).is_file() and not hidden.samefile(path):
        note(f"{shown(hidden)} is not used: a bundled kind has that name. Rename it to use it.")
    return Snapshot(path.absolute())


@lru_cache(maxsize=64)
def load_kind(file: Snapshot, words: Catalogue) -> Kind:
    module = ModuleType(f"figures.{file.path.stem}.{file.digest[:8]}")
    module.__file__ = str(file.path)
    sys.modules[module.__name__] = module  # A dataclass looks its module up.
    with speaking(words), blaming(file):
        exec(compile(decoded(file.data, file.path), file.path, "exec"), vars(module))
    kinds = [found for found in vars(module).values() if isinstance(found, Kind)]
    if not kinds:
        raise UserError(
            f"{shown(file.path)}:1: this file makes no kind of figure. "
            'Put @kind("what it shows") above the function that draws it.'
        )
    return kinds[-1]  # Any before it were imported.


def is_own(file: Snapshot) -> bool:
    return file.path.parent != BUNDLED


@contextmanager
def blaming(file: Snapshot) -> Iterator[None]:
    """Turns whatever goes wrong in an author's file into a message with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file.path)]
        cause = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == str(file.path):
            lines, cause = [error.lineno], error.msg
        if not is_own(file):
            raise
        line = lines[-1] if lines else next(numbered_lines(file, "@kind"), 1)
        raise UserError(f"{shown(file.path)}:{line}: {cause}") from error


def numbered_lines(file: Snapshot, *texts: str) -> Iterator[int]:
    """The lines that hold any of these texts."""
    lines = enumerate(decoded(file.data, file.path).split("\n"), 1)
    return (number for number, line in lines if any(text in line for text in texts))
