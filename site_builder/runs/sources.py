"""Where points come from. Importing this costs nothing; loading them does."""

from collections.abc import Callable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from site_builder.files import STANDARD_INPUT, read_bytes
from site_builder.options import GENERATORS, RunOptions
from site_builder.tables.folders import packed


class Snapshot:
    """A file or folder at one moment. A job reads this, never the disk, and is keyed by it."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_folder = path, path != STANDARD_INPUT and path.is_dir()
        self.data = packed(path) if self.is_folder else read_bytes(path)

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    def __repr__(self) -> str:
        return f"<{self.path.name} {self.digest}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and (self.path, self.data) == (other.path, other.data)

    def __hash__(self) -> int:
        return hash(self.digest)


class Source(NamedTuple):
    """All that a run depends on."""

    options: RunOptions
    file: Snapshot | None  # None for a generator.
    title: str = ""
    history: Snapshot | None = None
    test: Snapshot | None = None

    def __repr__(self) -> str:
        """Without the file's folder, so that a project can move and keep its cache."""
        files = {"points": repr(self.file or self.options.points), "history": repr(self.history)}
        return repr((self.options._asdict() | files | {"test": repr(self.test)}, self.title))


def source_of(
    options: RunOptions, title: str = "", read: Callable[[Path], Snapshot] = Snapshot
) -> Source:
    file = None if options.points in GENERATORS else read(Path(options.points))
    history, test = (read(Path(path)) if path else None for path in (options.history, options.test))
    return Source(options, file, title, history, test)
