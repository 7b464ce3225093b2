"""A run as a table, a pass to a row: for the terminal, and for a notebook."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate

from site_builder.learning.features import FEATURES
from site_builder.runs.report import outcome, shape
from site_builder.runs.run import Run
from site_builder.words.numbers import number, percent

MOST_ROWS, END_ROWS = 30, 10
Row = list[str]


def rows_of(run: Run) -> list[Row]:
    """The heading first. A row of one cell stands for the passes left out."""
    totals = list(accumulate(run.mistakes_per_pass))
    inputs = [*run.data.columns, *FEATURES[run.options.features]]

    def row(index: int) -> Row:
        counts = index + 1, run.mistakes_per_pass[index], totals[index]
        state = run.states[totals[index]]
        return [*(f"{n:,}" for n in counts), *(f"{w:.6g}" for w in (*state.weights, state.bias))]

    heading = ["pass", "mistakes", "corrections", *(f"w({name})" for name in inputs), "bias"]
    passes = range(run.passes)
    if run.passes <= MOST_ROWS:
        return [heading, *map(row, passes)]
    gap = [f"{run.passes - 2 * END_ROWS:,} more passes"]
    return [heading, *map(row, passes[:END_ROWS]), gap, *map(row, passes[-END_ROWS:])]


def findings(run: Run) -> Iterator[str]:
    violet, pink = run.data.classes
    yield outcome(run)
    yield f"{run.points:,} points, {violet} as -1 and {pink} as +1; {percent(run.accuracy)} right."
    if run.margin is None or run.bound is None:
        yield f"Not separable: the classes' hulls overlap, so no {shape(run)} exists."
    else:
        sizes = f"radius {run.radius:.6g}, margin {run.margin:.6g}"
        yield f"Separable: {sizes}, bound {number(run.bound, 6)} corrections."


def as_text(run: Run) -> str:
    rows = rows_of(run)
    widths = [max(map(len, column)) for column in zip(*(r for r in rows if r[1:]), strict=True)]
    lines = [
        "  ".join(map(str.rjust, row, widths)) if row[1:] else f"{'...':>{widths[0]}}  {row[0]}"
        for row in rows
    ]
    return "\n".join([*lines, "", *findings(run)])


def as_html(run: Run) -> str:
    heading, *rows = rows_of(run)

    def line(row: Row, tag: str = "td") -> str:
        span = "" if row[1:] else f' colspan="{len(heading)}"'
        return f"<tr>{''.join(f'<{tag}{span}>{escape(cell)}</{tag}>' for cell in row)}</tr>"

    table = f"<thead>{line(heading, 'th')}</thead><tbody>{''.join(map(line, rows))}</tbody>"
    return f"<table>{table}</table><p>{'<br>'.join(map(escape, findings(run)))}</p>"
