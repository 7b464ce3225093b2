"""A correction's arithmetic, set out as a column sum that can be checked by hand."""

from typing import NamedTuple

from site_builder.data.points import Floats
from site_builder.learners.history import State, Weights
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.options import GENERATORS
from site_builder.plot.marks import STYLES, TEXT, Box, Lines, Mark, Text
from site_builder.plot.text import Swatch, dot_swatch, fit, line_swatch
from site_builder.plot.typeface import text_width
from site_builder.runs.report import formula
from site_builder.theme import text_colour
from site_builder.words.numbers import bracketed, number
from site_builder.words.sentences import say

SWATCH = 44
SUBSCRIPTS = "₁₂₃₄₅"


class Row(NamedTuple):
    name: str
    values: Floats  # The weights, then the bias.
    swatch: Swatch
    colour: str = "ink"


def digits_for(run: Run) -> int:
    """Typed numbers are shown whole more often than not; generated ones never could be."""
    return 3 if run.options.points in GENERATORS else 4


def mistake(run: Perceptron, count: int) -> str:
    """Why the point behind correction `count` was wrong."""
    point, names = int(run.corrected[count - 1]), run.data.classes
    own, score = int(run.data.class_of[point]), run.states.score(count - 1, point)
    if not run.data.many:
        key = "film.mistake.band" if run.band else "film.mistake.two"
        return say(key, name=names[own], formula=formula(run), score=number(score, digits_for(run)))
    rival = int(run.rivals[count - 1])
    ours, theirs = (number(score[each], digits_for(run)) for each in (own, rival))
    return say("film.mistake.many", name=names[own], score=ours, rival=names[rival], other=theirs)


def rows_of(run: Perceptron, count: int) -> list[Row]:
    """The sum that correction `count` works, its result last."""
    point, after = int(run.corrected[count - 1]), run.states[count].both
    own, step = int(run.data.class_of[point]), run.vectors[point] * run.eta
    name = say("film.point") if run.eta == 1 else say("film.scaled", eta=run.eta)
    ring = dot_swatch("ring", "ring", 9)
    if after.ndim > 1:
        changed = (class_row(run, after, row, "−+"[adds]) for row, adds in run.changes(count))
        return [Row(name, step, ring), *changed]
    before = run.states[count - 1].both
    return [
        Row(say("film.before"), before, line_swatch("line", 2.4, dashed=True), "muted"),
        Row(f"{'−+'[own]} {name}", step, ring, text_colour(STYLES[own][0])),
        Row(say("film.after"), after, line_swatch("line")),
    ]


def class_row(run: Run, weights: Floats, place: int, sign: str = "") -> Row:
    colour, shape = STYLES[place]
    name = f"{sign} {run.data.classes[place]}".strip()
    return Row(name, weights[place], dot_swatch(colour, shape), text_colour(colour))


def rows_at_rest(run: Run, state: State, name: str, colour: str = "line") -> list[Row]:
    if not isinstance(state, Weights):
        return []
    if state.vector.ndim > 1:
        return [class_row(run, state.both, place) for place in range(len(run.data.classes))]
    return [Row(name, state.both, line_swatch(colour))]


def told(run: Run, row: Row) -> str:
    """A row as a line of text."""
    weights = bracketed(row.values[:-1], lambda value: number(value, digits_for(run), False))
    bias = number(row.values[-1], digits_for(run))
    return say(
        "film.row" if run.options.bias else "film.row_unbiased", name=row.name, w=weights, b=bias
    )


class SumTable:
    """A heading and three rows. Their swatches make it the key to the plane as well."""

    def __init__(self, box: Box, run: Run) -> None:
        self.box, self.run, inputs = box, run, run.vectors.shape[1] - 1
        self.headings = [f"w{SUBSCRIPTS[k]}" for k in range(inputs)] + ["b"] * run.options.bias
        self.has_heading = box.height >= 4 * 1.3 * TEXT
        self.pitch = box.height / (3 + self.has_heading)
        self.size = 24 if self.pitch >= 34 and box.width / len(self.headings) > 140 else TEXT
        room = box.width - SWATCH
        self.column = min(4.3 * self.size, room / len(self.headings))
        self.names = room - self.column * len(self.headings)

    def cell(self, column: int, row: int) -> tuple[float, float]:
        across = self.box.right - (len(self.headings) - 1 - column) * self.column
        return across, self.box.top + (row + self.has_heading + 0.5) * self.pitch

    def marks(self, rows: list[Row], worked: bool = True) -> list[Mark]:
        """Until it is `worked`, the sum's result is left blank."""
        if len(rows) > 3:
            return []
        box, marks = self.box, self.heading()
        is_sum = len(rows) == 3 and not self.run.data.many
        if is_sum:
            down = self.cell(0, 2)[1] - self.pitch / 2
            marks.append(Lines([[(box.left, down), (box.right, down)]], "faint", 1.5))
        for place, row in enumerate(rows):
            down, bold = self.cell(0, place)[1], is_sum and place == 2
            marks.append(row.swatch((box.left + 16, down)))
            if self.names > 50:
                room = (
                    self.names
                    + self.column
                    - text_width(self.spelled(row.values[0]), self.size, True)
                )
                name = fit(row.name, self.size, room - 10)
                marks.append(Text((box.left + SWATCH, down), name, row.colour, self.size))
            elif row.name[0] in "+−":
                marks.append(Text((box.left + 36, down), row.name[0], row.colour, align=0.5))
            if worked or place < (2 if is_sum else 1):
                marks += [
                    Text(self.cell(k, place), self.spelled(value), row.colour, self.size, 1, bold)
                    for k, value in enumerate(row.values[: len(self.headings)].tolist())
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

    def spelled(self, value: float) -> str:
        """To as many digits as the column has room for."""
        for digits in range(digits_for(self.run), 0, -1):
            text = number(value, digits, grouped=False).replace(" × ", "×")
            if text_width(text, self.size, bold=True) <= self.column - 6:
                return text
        return fit(text, self.size, self.column - 6, bold=True)
