"""A run as a table for the terminal."""

from collections.abc import Iterator
from itertools import accumulate

from site_builder.runs.report import input_names, shape, verdict
from site_builder.runs.run import Run
from site_builder.words.numbers import number, percent

MOST_ROWS, END_ROWS = 30, 10


def table(run: Run) -> Iterator[str]:
    totals = list(accumulate(run.mistakes_per_pass))
    passes = range(run.passes)
    shown = [*passes[:END_ROWS], *passes[-END_ROWS:]] if run.passes > MOST_ROWS else passes
    rows = [["pass", "mistakes", "corrections", *(f"w({n})" for n in input_names(run)), "bias"]]
    for index in shown:
        counts = index + 1, run.mistakes_per_pass[index], totals[index]
        weights = run.history[totals[index]] * run.options.eta
        rows.append([*(f"{count:,}" for count in counts), *(f"{w:.6g}" for w in weights)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for place, row in enumerate(rows):
        if run.passes > MOST_ROWS and place == END_ROWS + 1:
            yield f"{'...':>{widths[0]}}  {run.passes - 2 * END_ROWS:,} more passes\n"
        yield "  ".join(map(str.rjust, row, widths)) + "\n"
    headline, effort = verdict(run)
    violet, pink = run.points.classes
    radius, margin, bound, _ = run.geometry
    yield f"\n{headline}: {effort}.\n"
    yield f"{len(run.examples):,} points, {violet} as -1 and {pink} as +1; "
    yield f"{percent(run.accuracy)} right.\n"
    if margin is None:
        yield f"Not separable: the classes' hulls overlap, so no {shape(run)} exists.\n"
    else:
        yield f"Separable: radius {radius:.6g}, margin {margin:.6g}, "
        yield f"bound {number(bound or 0, 6)} corrections.\n"
