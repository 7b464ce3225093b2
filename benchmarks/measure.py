"""Times whole processes."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
OURS = Path(sys.executable).with_name("only-when-wrong")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest single process.


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool = True


def once(words: list[object]) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*map(str, words)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if status:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(time.perf_counter() - start, usage.ru_maxrss / unit)


def race(*commands: list[object], rounds: int = 3, before=lambda: None) -> list[Cost]:
    """The median of each. They take turns, so that a busy moment falls on all of them."""
    results = []
    for _ in range(rounds):
        before()
        results.append([once(words) for words in commands])
    return [
        Cost(*map(statistics.median, zip(*each, strict=True)))
        for each in zip(*results, strict=True)
    ]


def faster(work: str, ours: float, theirs: float, name: str, least: float | None = None) -> Row:
    text = f"{theirs / ours:.1f}× as fast as {name} ({ours:.2f} s, {theirs:.2f} s)"
    return (
        Row(work, text, f"at least {least:g}×", theirs / ours >= least)
        if least
        else Row(work, text)
    )


def within(
    work: str, ours: float, theirs: float, name: str, most: float | None, unit: str = "s"
) -> Row:
    digits = {"s": 2, "ms": 1}.get(unit, 0)
    text = f"{ours / theirs:.2f}× {name} ({ours:,.{digits}f} {unit}, {theirs:,.{digits}f} {unit})"
    return (
        Row(work, text, f"at most {most:.3g}×", ours / theirs <= most) if most else Row(work, text)
    )
