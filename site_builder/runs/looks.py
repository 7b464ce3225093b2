"""The moments of a run that a table can list: each pass, each correction, or each look."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from site_builder.runs.orders import SEEKING
from site_builder.runs.run import Run


class Look(NamedTuple):
    pass_number: int
    point: int
    corrected: bool
    corrections: int  # So far, with this one.
    looks: int  # Likewise.


def count_of(run: Run, by: str) -> int:
    if by == "look":
        return int(run.looks_before[-1])
    return run.passes if by == "pass" else run.corrections


def looks(run: Run, wanted: range) -> Iterator[Look]:
    done, corrections = 0, 0
    for number, points, mistakes in run.visits():
        if done >= wanted.stop:
            return
        for place in range(max(0, wanted.start - done), min(len(points), wanted.stop - done)):
            before, after = np.searchsorted(mistakes, [place, place + 1]).tolist()
            yield Look(
                number, int(points[place]), after > before, corrections + after, done + place + 1
            )
        done, corrections = done + len(points), corrections + len(mistakes)


def corrections(run: Run, wanted: range) -> Iterator[Look]:
    for k in wanted:
        yield Look(int(run.pass_of[k]), int(run.corrected[k]), True, k + 1, run.looks_before[k] + 1)


def ends_of_passes(run: Run, wanted: range) -> Iterator[Look]:
    """These are not about any one point."""
    totals = list(accumulate(run.mistakes_per_pass))
    for index in wanted:
        done = (index + 1) * run.points
        if run.options.order in SEEKING:
            clean = not run.mistakes_per_pass[index]
            done = run.looks_before[-1] if clean else run.looks_before[totals[index] - 1] + 1
        yield Look(index + 1, -1, False, totals[index], done)


MOMENTS = {"pass": ends_of_passes, "correction": corrections, "look": looks}
