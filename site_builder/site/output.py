"""Writes a site into its folder without ever harming a file that is not the build's own.

A record in the folder lists each file that a build wrote, with its checksum. New files are
staged whole, then recorded, then moved into place, so a build may die at any point.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from site_builder.errors import Problems
from site_builder.files import shown
from site_builder.jobs.cache import Files, digest
from site_builder.progress import note

RECORD, STAGE, LOCK = ".only-when-wrong.json", ".only-when-wrong.stage", ".only-when-wrong.lock"
Record = dict[str, list[str]]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One build at a time. The system frees the lock if its holder is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        note(f"Waiting for another build to finish with {shown(folder)}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def publish(files: Files, out: Path) -> None:
    out = out.resolve()
    with locked(out):
        before = read_record(out)
        changed = [name for name, data in files.items() if not holds(out / name, data)]
        check_way_is_clear(changed, before, out)
        ours = record_after(files, set(changed), before)
        stage = out / STAGE
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir()
        try:
            for place, name in enumerate(changed):
                (stage / str(place)).write_bytes(files[name])
            write_record(before | {n: [*before.get(n, []), *ours[n]] for n in changed}, out)
            for name in before.keys() - files:
                remove_stale(out / name, before[name], out)
            for place, name in sorted(enumerate(changed), key=lambda p: p[1].endswith(".html")):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / str(place)).replace(out / name)
            write_record(ours, out)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def record_after(files: Files, changed: set[str], before: Record) -> Record:
    """A file that was there already, with the very same bytes, is still not ours."""
    record = {}
    for name in changed | (before.keys() & files):
        # A build that died may have left a file with two checksums.
        settled = name not in changed and len(before[name]) == 1
        record[name] = before[name] if settled else [digest(files[name])]
    return record


def holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def check_way_is_clear(names: list[str], ours: Record, out: Path) -> None:
    problems = Problems()
    for name in names:
        path = out / name
        above = [out / parent for parent in Path(name).parents[:-1]]
        blockers = [each for each in above if each.is_symlink() or each.is_file()]
        if path.is_symlink() or path.is_dir() or (path.exists() and name not in ours):
            blockers.append(path)
        for blocker in blockers:
            advice = "Move it, or choose another folder with --out."
            problems.add(
                shown(blocker), f"the build did not write this, and will not replace it. {advice}"
            )
    problems.raise_any()


def remove_stale(path: Path, checksums: list[str], out: Path) -> None:
    """Only if it still is what a build wrote, where that build wrote it."""
    if path.resolve() != path or not path.is_relative_to(out) or not path.is_file():
        return
    if digest(path.read_bytes()) in checksums:
        path.unlink()
        with suppress(OSError):  # Stops at the first folder that holds anything else.
            for folder in path.relative_to(out).parents[:-1]:
                (out / folder).rmdir()


def read_record(out: Path) -> Record:
    """Without a sound record nothing counts as ours, which errs on the safe side."""
    with suppress(FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        files = json.loads((out / RECORD).read_bytes())["files"]
        return {name: list(checksums) for name, checksums in files.items()}
    return {}


def write_record(record: Record, out: Path) -> None:
    staged = out / STAGE / RECORD
    staged.write_bytes(json.dumps({"files": record}, indent=0, sort_keys=True).encode())
    staged.replace(out / RECORD)
