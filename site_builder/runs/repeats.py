"""The same experiment on one seed after another, and what its runs come to."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

from site_builder import limits
from site_builder.advice import option, setting
from site_builder.errors import UserError
from site_builder.learners.run import Run
from site_builder.runs.facts import MEASURES, REPEATED, SUMMARIES
from site_builder.runs.trace import aligned
from site_builder.terminal import note, with_progress
from site_builder.words.numbers import counted
from site_builder.workers import in_parallel

BATCHES = 100
SECONDS_A_RUN = 0.001  # At the least.


@lru_cache(maxsize=8)
def numbers_of(first: Run, measures: tuple[str, ...] = MEASURES) -> dict[str, Any]:
    """What `trace --repeat N --json` prints: the summaries, and a list to each measure."""
    count, seed = first.options.repeat, first.options.seed
    if first.options.history:
        raise UserError("repeat: a history is one run, and cannot be made again.")
    if count > (most := limits.REPEATED_CHECKS // (first.passes * first.points)):
        raise UserError(
            f"repeat: {count:,} runs like the first, of {counted(first.passes, 'pass')} "
            f"over {first.points:,} points, go past the limit of {limits.REPEATED_CHECKS:,} looks. "
            f"Give at most {most:,}, or fewer {option('passes')}."
        )
    seeds, size = range(seed, seed + count), -(-count // BATCHES)
    batches = [seeds[start : start + size] for start in range(0, count, size)]
    done = in_parallel(partial(measured, first, measures), batches, SECONDS_A_RUN * count)
    rows = with_progress(chain.from_iterable(done), "runs", count)
    converged, *columns = map(list, zip(*rows, strict=True))
    lists = dict(zip(measures, columns, strict=True))
    summaries = {
        f"{name}_{measure}": None if None in values else summary(getattr(np, name), values)
        for measure, values in lists.items()
        for name in SUMMARIES
    }
    if count > 1 and len({*lists["corrections"]}) == 1 and first.options.order == "file":
        note(
            f"Every run is as long as the first. {setting(order='cycle')} gives each its own order."
        )
    return {"runs": count, "stopped": converged.count(False), **summaries, **lists}


def summary(function: Callable[[Any], Any], values: list[float]) -> float:
    """Without the last bits of a float's sum, by which a mean could lie outside its values."""
    found: float = function(values).item()
    return round(found, 12)


def measured(first: Run, measures: tuple[str, ...], seeds: range) -> list[list[float | None]]:
    rows = []
    for seed in (each % 2**32 for each in seeds):
        try:
            run = type(first)(first.task.reseeded(seed))
            ended = run.converged or run.unit == "step"  # A descent waits for no clean pass.
            rows.append([ended, *(getattr(run, measure) for measure in measures)])
        except UserError as error:
            raise UserError(f"with seed {seed}, {error}") from None
    return rows


def quotable(run: Run, name: str) -> Any:
    """One of the facts, of the run or of its repeats. Not every learner has them all."""
    return numbers_of(run)[name] if name in REPEATED else getattr(run, name, None)


def as_text(first: Run) -> str:
    numbers, seed = numbers_of(first), first.options.seed
    rows = [
        [measure, *(f"{numbers[f'{name}_{measure}']:,.7g}" for name in SUMMARIES)]
        for measure in MEASURES
        if None not in numbers[measure]
    ]
    _, table = aligned(iter([["", *SUMMARIES], *rows]))
    runs = f"{counted(numbers['runs'], 'run')} on {first.points:,} points, from seed {seed} up."
    stopped = f" Stopped before a clean pass: {numbers['stopped']:,}." * bool(numbers["stopped"])
    return "\n".join([*map("  ".join, table), "", runs + stopped])
