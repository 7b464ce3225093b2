"""One build at a time. The system frees the lock if its holder is killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from site_builder.files import shown
from site_builder.progress import note

LOCK = ".only-when-wrong.lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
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
