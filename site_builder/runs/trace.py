"""What `trace` prints: a run's table as text, Markdown, CSV, LaTeX or HTML, and its JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import chain, islice

from site_builder.advice import audience
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.runs.facts import RECORDED, RECORDED_OF_SOME
from site_builder.runs.report import outcome
from site_builder.runs.steps import Row, Style, Table, tabulate
from site_builder.tables.writing import guarded
from site_builder.terminal import note
from site_builder.words.numbers import number, percent


def findings(run: Run) -> Iterator[str]:
    classes = run.data.classes
    labels = f"{classes[0]} as -1 and {classes[1]} as +1"
    if classes == ("−1", "+1"):
        labels = "labelled −1 and +1"
    if run.data.many:
        labels = f"of the classes {', '.join(classes)}"
    yield outcome(run)
    yield f"{run.points:,} points, {labels}; {percent(run.accuracy)} right."
    yield from filter(None, [run.about_answer()])
    if isinstance(run, Perceptron):
        yield geometry(run)


def geometry(run: Run) -> str:
    if run.margin is not None and run.bound is not None:
        sizes = f"radius {run.radius:.6g}, margin {run.margin:.6g}"
        where = "" if run.options.bias else " through the origin"
        return f"Separable{where}: {sizes}, bound {number(run.bound, 6)} corrections."
    if run.task.separable is None:
        known = "Separable, but its margin" if run.separable else "Whether it is separable"
        return f"{known} takes too long to work out."
    if run.data.many:
        return "Not separable: no weights put every point's own class strictly highest."
    if not run.options.bias:
        return (
            f"Not separable: no {run.boundary} through the origin has the classes strictly apart."
        )
    return f"Not separable: the classes' hulls overlap, so no {run.boundary} exists."


def as_json(run: Run) -> Iterator[str]:
    """In pieces, so that a million steps are never in memory as text."""
    names = *RECORDED, *(name for name in RECORDED_OF_SOME if getattr(run, name) is not None)
    yield json.dumps({name: getattr(run, name) for name in names})[:-1] + ', "steps": ['
    for batch, steps in enumerate(run.steps_in_batches()):
        yield (", " if batch else "") + json.dumps(steps)[1:-1]
    yield "]}\n"


MOST_PASSES, END_PASSES = 30, 10
MOST_INPUTS = 100
MEASURED_ROWS = 2000  # These settle the columns' widths, so that the rest need not wait.


def spelled(value: int | float) -> str:
    """All of a number that is short enough to have been worked out by hand."""
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.10g}" if float(f"{value:.10g}") == value else f"{value:.6g}"


def bracketed(cells: Sequence[str]) -> str:
    return f"({', '.join(cells)})"


def table_of(run: Run, by: str) -> Table:
    pictures = run.options.shape is not None
    return tabulate(run, by, Style(spelled, bracketed, 0 if pictures else MOST_INPUTS))


def remarks(table: Table) -> Iterator[str]:
    yield from findings(table.run)
    if not table.whole:
        by_flags = audience.get().spelling == "flags"
        others = "--format csv and --json" if by_flags else "Its `weights` and `steps`"
        yield f"The weights are too many to print. {others} have them."


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def aligned(rows: Iterator[Row]) -> tuple[list[int], Iterator[Row]]:
    first = [*islice(rows, MEASURED_ROWS)]
    widths = [max(map(len, column)) for column in zip(*(r for r in first if r[1:]), strict=True)]
    return widths, ([*map(str.rjust, r, widths)] if r[1:] else r for r in chain(first, rows))


def as_text(run: Run) -> str:
    return "\n".join(as_columns(run, "pass"))


def as_columns(run: Run, by: str) -> Iterator[str]:
    table = table_of(run, by)
    rows = table.rows(MOST_PASSES, END_PASSES) if by == "pass" else table.rows()
    widths, rows = aligned(chain([table.heading], rows))
    for row in rows:
        yield one_line("  ".join(row if row[1:] else ["...".rjust(widths[0]), *row]))
    yield from ["", *remarks(table)]


def as_markdown(run: Run, by: str) -> Iterator[str]:
    def plain(text: str) -> str:
        # An underscore inside a word is no markup.
        return re.sub(
            r"[][\\`*|<>&$~@{}]|\b_|_\b", lambda sign: f"&#{ord(sign[0])};", one_line(text)
        )

    table = table_of(run, by)
    widths, rows = aligned([*map(plain, row)] for row in chain([table.heading], table.rows()))
    lines = chain([next(rows), [":".rjust(max(2, width), "-") for width in widths]], rows)
    yield from (f"| {' | '.join(row)} |" for row in lines)
    yield from ["", *map(plain, remarks(table))]


def as_latex(run: Run, by: str) -> Iterator[str]:
    def plain(cell: str) -> str:
        if not re.fullmatch(r"[-+\d.,e() ]*\d\)?", cell):
            return "".join(map(latex_letter, one_line(cell)))
        cell = re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", cell)
        return "$" + re.sub(r",(?=\d)", "{,}", cell) + "$"

    table = table_of(run, by)
    _, rows = aligned([*map(plain, row)] for row in chain([table.heading], table.rows()))
    lines = (" & ".join(row) + r" \\" for row in rows)
    yield from [rf"\begin{{tabular}}{{{'r' * len(table.heading)}}}", r"\hline", next(lines)]
    yield from chain([r"\hline"], lines, [r"\hline", r"\end{tabular}"])
    yield from (f"% {one_line(remark)}" for remark in remarks(table))


@cache
def latex_letter(letter: str) -> str:
    """Other scripts stay as typed: Cyrillic's commands need a package, just as its letters do."""
    from pylatexenc.latexencode import unicode_to_latex

    if "\u0400" <= letter <= "\u04ff":
        return letter
    unusual = {"|": r"\ensuremath{|}", "\u2011": "-"}  # It leaves the bar, which prints as a dash.
    return unusual.get(letter) or str(unicode_to_latex(letter, unknown_char_warning=False))


def as_csv(run: Run, by: str) -> Iterator[str]:
    """Every digit, a number to a cell. The findings go to standard error."""
    table = tabulate(run, by, Style(lambda value: repr(value).removesuffix(".0"), None, math.inf))
    for row in chain([table.heading], table.rows()):
        csv.writer(line := io.StringIO()).writerow(map(guarded, row))
        yield line.getvalue().removesuffix("\r\n")
    note("\n".join(findings(run)))


def as_html(run: Run) -> str:
    """For a notebook."""
    table = table_of(run, "pass")

    def line(row: Row, tag: str = "td") -> str:
        span = "" if row[1:] else f' colspan="{len(table.heading)}"'
        return f"<tr>{''.join(f'<{tag}{span}>{escape(cell)}</{tag}>' for cell in row)}</tr>"

    head, body = line(table.heading, "th"), "".join(map(line, table.rows(MOST_PASSES, END_PASSES)))
    notes = "<br>".join(map(escape, remarks(table)))
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{notes}</p>"


FORMATS = {"text": as_columns, "markdown": as_markdown, "csv": as_csv, "latex": as_latex}
