"""Writes a site into its folder without ever harming a file that is not the build's own.

A record in the folder lists each file that a build wrote, with its checksum. New files are
staged whole, then recorded, then moved into place, so a build may die at any point. One that
merely fails puts everything back.
"""

import json
import os
import shutil
from collections.abc import Container
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from site_builder.advice import option
from site_builder.errors import Problems, UserError, listing
from site_builder.files import composed, files_in, naming, shown
from site_builder.jobs.cache import Blob, Blobs, digest
from site_builder.terminal import note
from site_builder.words.numbers import counted

LOCK, STAGE, RECORD = ".only-when-wrong.lock", ".only-when-wrong.stage", ".only-when-wrong.json"
Record = dict[str, list[str]]
Stamp = tuple[str, int, int, int, int]  # A checksum, and what any change to its file would change.


def publish(files: Blobs, out: Path, known: Container[Stamp] = ()) -> set[Stamp]:
    """Given the stamps that it returned last time, it need not read the files that bear them."""
    out = out.resolve()
    with locked(out), Moves(out) as moves:
        before = read_record(out)
        # First, since one may stand where a new file goes, as on a disk that ignores case.
        for name in before.keys() - files:
            if is_as_written(out / name, before[name], out):
                moves.remove(name)
        changed = [n for n, blob in files.items() if not is_in_place(blob, f"{out}/{n}", known)]
        check_way_is_clear(changed, before, out)
        # A file that was there already, with the very same bytes, is still not ours.
        ours = {name: [files[name].digest] for name in {*changed, *(before.keys() & files)}}
        staged = {name: moves.staged(name, files[name].data) for name in changed}
        either = before | {name: [*before.get(name, []), *ours[name]] for name in changed}
        moves.put(RECORD, moves.staged(RECORD, as_json(either)))
        for name in sorted(changed, key=lambda name: name.endswith(".html")):
            moves.put(name, staged[name])
        moves.put(RECORD, moves.staged(RECORD, as_json(ours)))
        stamps = {stamp_of(f"{out}/{name}", blob) for name, blob in files.items()}
    name_strangers(files, out)
    return stamps


def locked(folder: Path) -> AbstractContextManager[object]:
    lock = FileLock(folder / LOCK)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        note(f"Waiting for another build to finish with {shown(folder)}.")
        return lock.acquire()


class Moves:
    """All or nothing. What is replaced or removed is kept in the stage, and put back on failure."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.stage = folder, folder / STAGE
        self.spare = (self.stage / str(number) for number in count())
        self.done: list[tuple[Path, Path | None]] = []  # Each path, and what was there.

    def __enter__(self) -> "Moves":
        shutil.rmtree(self.stage, ignore_errors=True)
        with naming(self.folder):
            self.stage.mkdir()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self.undo()
        shutil.rmtree(self.stage, ignore_errors=True)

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


def name_strangers(files: Blobs, out: Path) -> None:
    """One may be a withdrawn page, edited since or with its record lost, and still be public."""
    found: list[str] = []
    with suppress(UserError):  # Folders too deep to follow are none of ours.
        found += files_in(out)
    found = [name for name in found if name not in files and composed(name) not in files]
    if found:
        pages = sorted(name for name in found if name.endswith(".html"))
        names = listing([*pages, *sorted(set(found) - set(pages))], len(pages) + 12)
        note(
            f"{shown(out)} also holds {counted(len(found), 'file')} that this site does not: "
            f"{names}. Delete any that should not be public."
        )


def stamp_of(path: str, blob: Blob) -> Stamp:
    found = os.stat(path)  # noqa: PTH116  # Making a Path would take longer.
    return blob.digest, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def is_in_place(blob: Blob, path: str, known: Container[Stamp]) -> bool:
    with suppress(OSError):
        if stamp_of(path, blob) in known:
            return True
        return Path(path).is_file() and digest(Path(path).read_bytes()) == blob.digest
    return False


def check_way_is_clear(names: list[str], ours: Record, out: Path) -> None:
    problems = Problems()
    for name in names:
        path = out / name
        above = [out / parent for parent in Path(name).parents[:-1]]
        blockers = [each for each in above if each.is_symlink() or each.is_file()]
        if path.is_symlink() or path.is_dir() or (path.exists() and name not in ours):
            blockers.append(path)
        for blocker in blockers:
            advice = f"Move it, or choose another folder with {option('out')}."
            problems.add(
                shown(blocker), f"the build did not write this, and will not replace it. {advice}"
            )
    problems.raise_any()


def is_as_written(path: Path, checksums: list[str], out: Path) -> bool:
    """Whether it still is what a build wrote, where that build wrote it."""
    if path.resolve() != path or not path.is_relative_to(out) or not path.is_file():
        return False
    return digest(path.read_bytes()) in checksums


def read_record(out: Path) -> Record:
    """Without a sound record nothing counts as ours, which errs on the safe side."""
    with suppress(FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        files = json.loads((out / RECORD).read_bytes())["files"]
        return {name: list(checksums) for name, checksums in files.items()}
    return {}


def as_json(record: Record) -> bytes:
    return json.dumps({"files": record}, sort_keys=True).encode()
