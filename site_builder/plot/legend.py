"""The key to the classes, in as many rows as their names need."""

from site_builder.learners.run import Run
from site_builder.plot.marks import STYLES, TEXT, Dots, Mark, Text
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.theme import text_colour

LEGEND = 30


def legend(rows: list[list[str]], left: float, lowest: float, right: float) -> list[Mark]:
    marks: list[Mark] = []
    styles = iter(STYLES)
    for row, names in enumerate(rows, 1 - len(rows)):
        x, y = min(left, right - row_width(names)), lowest + row * LEGEND
        for name, (colour, shape) in zip(names, styles, strict=False):
            marks.append(Dots([(x + 9, y)], colour, 8, shape))
            marks.append(Text((x + 25, y), name, text_colour(colour), bold=True))
            x += text_width(name, TEXT, bold=True) + 48
    return marks


def legend_rows(run: Run, width: float) -> list[list[str]]:
    classes = run.class_names
    rows: list[list[str]] = [[]]
    for name in classes:
        text = fit(name, TEXT, width / (2 if len(classes) < 5 else 3) - 40, bold=True)
        if row_width([*rows[-1], text]) > width:
            rows.append([])
        rows[-1].append(text)
    return rows


def row_width(names: list[str]) -> float:
    return sum(text_width(name, TEXT, bold=True) + 48 for name in names) - 23
