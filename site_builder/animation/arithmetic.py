"""A correction's arithmetic, set out as a column sum that can be checked by hand."""

import math
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.history import State, Weights
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.plot.marks import LINE, STYLES, TEXT, Box, Lines, Mark, Text
from site_builder.plot.text import Swatch, dot_swatch, fit, line_swatch
from site_builder.plot.typeface import text_width
from site_builder.runs.report import formula
from site_builder.runs.working import weight_names
from site_builder.theme import text_colour
from site_builder.words.numbers import (
    bracketed,
    equals,
    is_short,
    number,
    shared_decimals,
    spelling,
    with_marks,
)
from site_builder.words.sentences import say

SWATCH = 44
RING = dot_swatch("ring", "ring", 9)
SOLID, DASHED = line_swatch("line"), line_swatch("line", 2.4, dashed=True)


class Row(NamedTuple):
    name: str
    values: Floats  # The weights, then the bias.
    swatch: Swatch
    colour: str = "ink"
    is_sum: bool = False  # Of the two rows above it.


def mistake(run: Perceptron, count: int) -> str:
    """Why the point behind correction `count` was wrong."""
    (point, own, changes), names = run.correction(count), run.class_names
    scores = np.atleast_1d(run.states.score(count - 1, point)).tolist()
    usual = spelling(run.states[count].both.ravel().tolist())

    def spelled(value: float) -> str:
        return usual(value) if is_short(value) or abs(value) < 1000 else number(value)

    score, rival = scores[changes[0][0]], changes[-1][0]
    return say(
        f"film.mistake.{'band' if run.band and run.has_line else run.task.data.form}",
        name=names[own],
        formula=formula(run),
        equals=equals(score),
        score=spelled(score),
        rival=names[rival],
        other=spelled(scores[rival]),
    )


def sums_of(run: Perceptron, count: int) -> list[Row]:
    """A sum to each set of weights that correction `count` changes."""
    point, own, changes = run.correction(count)
    name = say("film.point") if run.eta == 1 else say("film.scaled", eta=run.eta)
    before = rows_of(run, run.states[count - 1], say("film.before"), DASHED, "muted")
    after, rows = run.states[count].sets, []
    for place, adds in changes:
        rows += [
            before[place],
            Row(f"{'−+'[adds]} {name}", run.vectors[point] * run.eta, RING, STYLES[own][0]),
            Row(say("film.after"), after[place], SOLID, is_sum=True),
        ]
    return rows


def rows_of(
    run: Run, state: State, name: str = "", swatch: Swatch = SOLID, colour: str = "ink"
) -> list[Row]:
    """A row to each set of weights. Where the classes have one each, it has their name and look."""
    if not isinstance(state, Weights):
        return []
    if run.task.data.many:
        each = zip(run.class_names, state.sets, STYLES, strict=False)
        return [Row(name, values, dot_swatch(*style), style[0]) for name, values, style in each]
    return [Row(name, state.both, swatch, colour)]


def equations(run: Run, values: Floats) -> list[str]:
    """What w is, and b if there is one."""
    (*weights, bias), spelled = values.tolist(), spelling(values.tolist())
    both = (
        f"w {equals(*weights)} {bracketed(weights, spelled)}",
        f"b {equals(bias)} {spelled(bias)}",
    )
    return [*both[: 1 + run.options.bias]]


def told(run: Run, row: Row) -> str:
    """A row as a line of text."""
    (*weights, bias), spelled = row.values.tolist(), spelling(row.values.tolist())
    w = f"{equals(*weights)} {bracketed(weights, spelled)}".removeprefix("= ")
    key = "film.row" if run.options.bias else "film.row_unbiased"
    return say(key, name=row.name, w=w, equals=equals(bias), b=spelled(bias))


class SumTable:
    """A heading and some rows. Their swatches make it the key to the plane as well."""

    def __init__(self, box: Box, run: Run, rows: int) -> None:
        self.box, self.run, self.rows, self.headings = box, run, rows, weight_names(run)
        self.has_heading = box.height >= (rows + 1) * LINE
        self.pitch = box.height / (rows + self.has_heading)
        self.size = 24 if self.pitch > 36 and box.width / len(self.headings) > 130 else TEXT
        room = box.width - SWATCH
        self.column = min(3.9 * self.size, room / len(self.headings))
        self.names = room - self.column * len(self.headings)

    def cell(self, column: int, row: int) -> tuple[float, float]:
        across = self.box.right - (len(self.headings) - 1 - column) * self.column
        return across, self.box.top + (row + self.has_heading + 0.5) * self.pitch

    def marks(self, rows: list[Row], worked: bool = True) -> list[Mark]:
        """Until it is `worked`, a sum's result is left blank."""
        if not 0 < len(rows) <= self.rows:
            return []
        box, marks = self.box, self.heading()
        values = np.array([row.values[: len(self.headings)] for row in rows], float)
        usual = shared_decimals(np.abs(values).max())
        texts, exact = zip(*(self.aligned(each, usual) for each in values.T.tolist()), strict=True)
        for place, row in enumerate(rows):
            down, colour = self.cell(0, place)[1], text_colour(row.colour)
            marks.append(row.swatch((box.left + 16, down)))
            if row.is_sum:
                above = down - self.pitch / 2
                marks.append(Lines([[(box.left, above), (box.right, above)]], "faint", 1.5))
            rounded = " ≈" * (not all(exact) and (row.is_sum or not rows[-1].is_sum))
            if self.names > 50:
                taken = text_width(texts[0][place] + rounded, self.size, True)
                name = fit(row.name, self.size, self.names + self.column - taken - 10) + rounded
                marks.append(Text((box.left + SWATCH, down), name, colour, self.size))
            elif sign := row.name[0] if row.name[0] in "+−" else rounded.strip():
                marks.append(Text((box.left + 38, down), sign, colour, align=0.5))
            if worked or not row.is_sum:
                marks += [
                    Text(self.cell(k, place), column[place], colour, self.size, 1, row.is_sum)
                    for k, column in enumerate(texts)
                ]
        return marks

    def heading(self) -> list[Mark]:
        if not self.has_heading:
            return []
        marks: list[Mark] = [
            Text(self.cell(column, -1), name, "muted", self.size, 1)
            for column, name in enumerate(self.headings)
        ]
        if self.run.options.standardize:
            note = fit(say("film.standardized"), TEXT, self.names + SWATCH + self.column / 2)
            marks.append(Text((self.box.left, self.cell(0, -1)[1]), note, "muted"))
        return marks

    def aligned(self, values: list[float], usual: int) -> tuple[list[str], bool]:
        """A column, to one number of decimals that it has room for; and whether that is exact."""
        room, exact = self.column - 8, math.inf
        if all(map(is_short, values)):
            exact = max(len(f"{value:.9f}".rstrip("0").partition(".")[2]) for value in values)
        if 1e-4 <= (largest := max(map(abs, values))) < 1e9 or not largest:
            if largest * 10**usual < 1:  # Small beside the other columns, but not zero.
                usual = shared_decimals(largest) - 1
            for decimals in (int(min(exact, 99)), *range(usual, -1, -1)):
                texts = [with_marks(f"{value:z.{decimals}f}") for value in values]
                if all(len(t) < 12 and text_width(t, self.size, True) <= room for t in texts):
                    return texts, decimals >= exact
        return [self.shortest(value, room) for value in values], False

    def shortest(self, value: float, room: float) -> str:
        """Never cut off, since it would then read as a smaller number."""
        text = number(value, 1, grouped=False).replace(" × ", "×")
        if text_width(text, self.size, True) <= room:
            return text
        return with_marks("{}e{}".format(*map(int, f"{value:.0e}".split("e"))))
