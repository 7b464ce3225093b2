"""The table of `trace --by`. A page and a slide get a real table, and a file gets its picture."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from site_builder.learners.history import Weights
from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing, Tabular
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import LINE, TEXT, Box, Lines, Mark, Text
from site_builder.plot.text import fit, paragraph, wrap
from site_builder.plot.typeface import text_width
from site_builder.runs.report import outcome, story
from site_builder.runs.steps import MOMENTS, Row, Style, Table, tabulate
from site_builder.values import Option
from site_builder.words.numbers import is_short, mark, printable, spelling
from site_builder.words.sentences import say

MOST_INPUTS = 6
GUTTER, PITCH = 1, 1.5  # In sizes of the text.
OPTIONS = {
    "by": Option("choice", say("steps.by"), choices=tuple(MOMENTS)),
    "rows": Option("integer", say("steps.rows"), 3, 200),
}


@kind(say("steps.about"), shows=["run"], options=OPTIONS, controls="table")
def steps(layout: Layout, run: Run, by: str = "correction", rows: int = 12) -> Drawing:
    spelled = spelling([float(np.abs(run.vectors).max()) * min(1, run.eta)])
    table = tabulate(run, by, Style(spelled, together, MOST_INPUTS, terse=True))
    form = "counts" if run.keeps_counts else "descent" if run.descends else table.by
    alt = f"{say(f'steps.alt.{form}')} {story(run)}"
    return Drawing(alt, picture(layout.box, table, rows), table=excerpt(table, rows))


def is_exact(run: Run) -> bool:
    """Whether the points and the answer are short enough to be printed whole."""
    answer = run.answer.both.ravel().tolist() if isinstance(run.answer, Weights) else []
    return all(map(is_short, [*run.vectors[:100].ravel(), *answer]))


def together(cells: Sequence[str]) -> str:
    return f"({mark('separator').join(cells)})" if cells else ""


def excerpt(table: Table, most: int) -> Tabular:
    rows = [row if row[1:] else ["…"] * len(table.heading) for row in table.rows(most)]
    notes = [
        outcome(table.run),
        table.run.about_answer(),
        "" if table.whole else say("steps.no_weights"),
        "" if is_exact(table.run) else say("steps.rounded"),
    ]
    if table.count > most:
        notes.insert(0, say(f"steps.left_out.{table.by}", count=table.count - most + 1))
    cells = [[*map(printable, row)] for row in (table.heading, *rows)]
    return Tabular(cells, " ".join(filter(None, notes)))


def picture(box: Box, table: Table, most: int) -> list[Mark]:
    """As many rows and columns as fit. Its note tells of the others."""
    most = min(most, max(3, table.count), int(box.height / TEXT / PITCH))
    while True:
        rows, note = narrowed(excerpt(table, most), box.width)
        lines = wrap(note, TEXT, box.width)
        spare = box.height - (len(lines) + 0.6) * LINE
        if spare >= len(rows) * TEXT * PITCH or most == 3:
            break
        most -= 1
    across = sum(widths_of(rows))
    size = max(TEXT, min(30, spare / len(rows) / PITCH, box.width / across))
    pitch = max(size * 1.2, min(size * 2, spare / len(rows)))
    marks = grid(box._replace(bottom=box.top + pitch * len(rows)), rows, size)
    under = paragraph(box.left, box.top + pitch * len(rows) + LINE / 2, lines, "muted")
    return marks + [line for line in under if line.at[1] + TEXT / 2 < box.bottom + 4]


def widths_of(rows: Sequence[Row]) -> list[float]:
    """In sizes of the text."""
    return [
        max(text_width(cell, 1, bold=not k) for k, cell in enumerate(column)) + GUTTER
        for column in zip(*rows, strict=True)
    ]


def narrowed(whole: Tabular, width: float) -> Tabular:
    """Without the columns that matter least, until the rest fit."""
    rows, gone = whole.rows, []
    spare = [say(f"steps.heading.{name}") for name in ("result", "pass", "point", "inputs")]
    while len(rows[0]) > 2 and sum(widths_of(rows)) * TEXT > width:
        place = next(
            (rows[0].index(name) for name in spare if name in rows[0][1:]), len(rows[0]) - 1
        )
        gone.append(rows[0][place])
        rows = [row[:place] + row[place + 1 :] for row in rows]
    missing = say("steps.no_room", columns=mark("separator").join(gone)) if gone else ""
    return Tabular(rows, f"{whole.note} {missing}")


def grid(box: Box, rows: Sequence[Row], size: float) -> list[Mark]:
    shares = widths_of(rows)
    widths = [share * box.width / sum(shares) for share in shares]
    rules = [[box.at(0, k / len(rows)), box.at(1, k / len(rows))] for k in range(1, len(rows) + 1)]
    marks: list[Mark] = [Lines(rules[1:], "grid", 1.2), Lines(rules[:1], "muted", 1.5)]
    for k, row in enumerate(rows):
        quiet = say("steps.result.right") in row  # The eye should go to the corrections.
        for cell, width, right in zip(row, widths, accumulate(widths), strict=True):
            at = box.left + right - size * GUTTER / 2, box.at(0, (k + 0.5) / len(rows))[1]
            text = fit(cell, size, width - size * GUTTER * 0.6, bold=not k)
            marks.append(Text(at, text, "muted" if quiet else "ink", size, align=1, bold=not k))
    return marks
