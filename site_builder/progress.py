"""What goes to standard error: notes always, progress bars on a terminal only."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def note(message: str) -> None:
    print(message, file=sys.stderr)


def with_progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    """Shows a bar once the work has lasted half a second."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watcher thread would stop workers from being forked.
    return tqdm(items, total=total, unit=f" {unit}", delay=0.5, leave=False)
