"""Changes to a folder that are made all together, or else undone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from site_builder.writing import naming

STAGE = ".only-when-wrong.stage"


class Moves:
    """Whatever is replaced or removed is kept in the stage, from where it can be put back."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.stage = folder, folder / STAGE
        self.spare = (self.stage / str(number) for number in count())
        self.done: list[tuple[Path, Path | None]] = []  # Each path, and what was there.

    def staged(self, name: str, data: bytes) -> Path:
        with naming(self.folder / name):
            (path := next(self.spare)).write_bytes(data)
        return path

    def put(self, name: str, staged: Path) -> None:
        path, old = self.folder / name, None
        with naming(path):
            if path.exists():  # It stays in place, so that it is never missing.
                shutil.copy2(path, old := next(self.spare))
            self.done.append((path, old))
            path.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(path)

    def remove(self, name: str) -> None:
        path, old = self.folder / name, next(self.spare)
        self.done.append((path, old))
        with naming(path):
            path.replace(old)
        self.prune(path)

    def undo(self) -> None:
        """The latest first. A move that failed has nothing to undo, and may fail again."""
        for path, old in reversed(self.done):
            with suppress(OSError):
                if old:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    old.replace(path)
                else:
                    path.unlink(missing_ok=True)
                    self.prune(path)

    def prune(self, gone: Path) -> None:
        with suppress(OSError):  # Stops at the first folder that holds anything else.
            for folder in gone.relative_to(self.folder).parents[:-1]:
                (self.folder / folder).rmdir()


@contextmanager
def all_or_nothing(folder: Path) -> Iterator[Moves]:
    moves = Moves(folder)
    shutil.rmtree(moves.stage, ignore_errors=True)
    with naming(folder):
        moves.stage.mkdir()
    try:
        yield moves
    except BaseException:
        moves.undo()
        raise
    finally:
        shutil.rmtree(moves.stage, ignore_errors=True)
