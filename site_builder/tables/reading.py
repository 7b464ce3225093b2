"""The text of a CSV file to labelled points."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from site_builder import limits
from site_builder.learning.points import Points
from site_builder.options import RunOptions
from site_builder.tables.classes import choose_classes, key_of
from site_builder.tables.columns import choose_columns
from site_builder.tables.complaints import complaint
from site_builder.tables.grid import Grid, read_grid, too_many_points
from site_builder.tables.numbers import MISSING, read_numbers

OTHER_CLASS = 2


class Table(NamedTuple):
    points: Points
    left_out: int  # Rows with a missing value in a used column.


def read_table(text: str, options: RunOptions) -> Table:
    return points_in(read_grid(text, options.label), options)


def points_in(grid: Grid, options: RunOptions) -> Table:
    used, label = choose_columns(grid, options.columns, options.label)
    present = np.array([[c.lower() not in MISSING for c in grid.columns[p]] for p in used])
    labels = grid.columns[label]
    if not options.classes:  # A footnote in the label's column is not a third class.
        labels = np.where(present.any(axis=0), np.array(labels, object), "").tolist()
    if not options.classes and grid.names[label].startswith("column ") and is_lone(labels):
        raise complaint(
            "tables.classes.lone",
            f'If it is the header, pass --label "{labels[0]}"; '
            "if it is a point, choose two classes with --classes.",
            line=str(grid.lines[0]),
            name=labels[0],
        )
    classes = choose_classes(grid.names[label], labels, options.classes)
    signs = np.array([classes.signs.get(cell, OTHER_CLASS) for cell in labels], float)
    wanted = signs != OTHER_CLASS
    whole = wanted & (signs != 0) & present.all(axis=0)
    if whole.sum() > limits.POINTS:
        raise too_many_points(int(whole.sum()))
    for sign, name in zip((-1, 1), classes.names, strict=True):
        if sign not in signs[whole]:
            raise complaint("tables.classes.all_missing", name=name)
    names, keep = [grid.names[place] for place in used], whole.tolist()
    cells = [list(compress(grid.columns[place], keep)) for place in used]
    values = read_numbers(names, cells, list(compress(grid.lines, keep)), grid.delimiter)
    points = Points(values, signs[whole], tuple(names), classes.names, grid.names[label])
    return Table(points, int((wanted & ~whole).sum()))


def is_lone(labels: list[str]) -> bool:
    """Whether the first label is a third class with no other member."""
    others = set(map(key_of, set(labels[1:]))) - MISSING
    return len(others) == 2 and key_of(labels[0]) not in others | MISSING
