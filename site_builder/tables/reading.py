"""A file's bytes to a grid, and a grid to labelled points."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder import limits
from site_builder.data.points import Floats, Points
from site_builder.files import decode
from site_builder.options import RunOptions
from site_builder.tables.cells import MISSING, is_extreme, key_of, plain_numbers, read_numbers
from site_builder.tables.classes import OTHER, choose_classes, commonest_pair, labels_for
from site_builder.tables.columns import choose_columns
from site_builder.tables.grid import Grid, read_grid, too_many_points
from site_builder.tables.messages import Fix, Question, complaint, for_terminal
from site_builder.tables.workbook import SIGNATURE, read_workbook


class Table(NamedTuple):
    points: Points
    left_out: int  # Rows with a missing value in a used column.
    notes: tuple[str, ...] = ()  # How it was read, where it could have been read otherwise.


def read_table(data: bytes, options: RunOptions) -> Table:
    text, notes = text_of(data)
    grid = read_grid(text, options.label)
    return points_in(grid._replace(notes=notes + grid.notes), options)


def text_of(data: bytes) -> tuple[str, tuple[str, ...]]:
    if data.startswith(SIGNATURE):
        return read_workbook(data)
    text, encoding = decode(data)
    if "\0" in text:
        raise complaint("tables.not_text")
    sure = encoding.startswith("utf")
    return text, () if sure else (for_terminal("tables.note.encoding", encoding=encoding.title()),)


def points_in(grid: Grid, options: RunOptions) -> Table:
    used, label, notes = choose_columns(grid, options)
    plain = {place: plain_numbers(grid.columns[place], grid.delimiter) for place in used}
    present = np.array([presence(grid.columns[place], plain[place]) for place in used])
    column, cells, wanted = grid.names[label], list(grid.columns[label]), options.classes
    if not wanted:
        # A footnote in the label's column is not a third class.
        of_points = np.where(present.any(axis=0), np.array(cells, object), "").tolist()
        # Another column may hold the same classes, so advice names the label too.
        guessed = {} if options.label else {"label": column}
        if column.startswith("column ") and all(grid.columns[p][0].isdigit() for p in used):
            check_first_is_no_header(of_points, grid.lines[0], guessed)
        wanted = choose_classes(column, of_points, None, guessed).names
    classes = choose_classes(column, cells, wanted)
    places = np.array(classes.places)
    whole = (places >= 0) & present.all(axis=0)
    if whole.sum() > limits.POINTS:
        raise too_many_points(int(whole.sum()))
    for place, name in enumerate(classes.names):
        if place not in places[whole]:
            raise complaint("tables.classes.all_missing", name=name)
    names, values = [grid.names[place] for place in used], values_in(grid, plain, whole)
    labels = labels_for(classes.places, len(classes.names))[whole]
    points = Points(values, labels, tuple(names), classes.names, column)
    return Table(points, int((~whole & (places != OTHER)).sum()), (*grid.notes, *notes))


def values_in(grid: Grid, plain: dict[int, Floats | None], rows: NDArray[np.bool]) -> Floats:
    """`plain` has each used column's numbers, if they could be read the quick way."""
    if len(ready := [column for column in plain.values() if column is not None]) == len(plain):
        values = np.array(ready).T[rows] + 0.0
        if not is_extreme(values).any():  # Or else the long way finds the cell to complain of.
            return values
    names, keep = [grid.names[place] for place in plain], rows.tolist()
    cells = [list(compress(grid.columns[place], keep)) for place in plain]
    return read_numbers(names, cells, list(compress(grid.lines, keep)), grid.delimiter)


def presence(cells: Sequence[str], numbers: Floats | None) -> NDArray[np.bool]:
    if numbers is not None:
        return ~np.isnan(numbers)
    gaps = {cell for cell in set(cells) if cell.lower() in MISSING}
    return np.array([cell not in gaps for cell in cells]) if gaps else np.ones(len(cells), bool)


def check_first_is_no_header(labels: list[str], line: int, guessed: Fix) -> None:
    """A row of whole numbers may be one, if its label is a third class with no other member."""
    others = set(map(key_of, set(labels[1:]))) - MISSING
    if len(others) == 2 and key_of(labels[0]) not in others | MISSING:
        raise Question(
            f'line {line} alone has the label "{labels[0]}".',
            ("If it is the header, pass {}.", {"label": labels[0]}),
            ("To leave it out, pass {}.", {**guessed, "classes": commonest_pair(labels[1:])}),
        )
