"""The terminal: notes and progress bars on standard error, and command lines to copy into it."""

import re
import shlex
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


def quoted(text: str) -> str:
    """cmd.exe knows only double quotes, but inside those sh would act on a few signs."""
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def command_line(words: list[str]) -> str:
    return " ".join(word if re.fullmatch(r"[\w./=:,+-]+", word) else quoted(word) for word in words)
