"""A file's bytes to a grid, and a grid to labelled points."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder import limits
from site_builder.data.points import Floats, Points
from site_builder.errors import listing
from site_builder.files import decode
from site_builder.options import RunOptions
from site_builder.tables.cells import is_extreme, is_filled, loose, plain_numbers, read_numbers
from site_builder.tables.columns import as_input, choose_columns
from site_builder.tables.grid import Grid, read_grid, too_many_points
from site_builder.tables.labels import OTHER, Profile, choose_classes, names_in, only_pair
from site_builder.tables.messages import complaint, for_terminal
from site_builder.tables.workbook import SIGNATURE, read_workbook, without_sheets


class Table(NamedTuple):
    points: Points
    left_out: int  # Rows with a missing value in a used column.
    notes: tuple[str, ...] = ()  # How it was read, where it could have been read otherwise.


def read_table(data: bytes, options: RunOptions, like: Points | None = None) -> Table:
    """A table that is `like` some points may lack a class, and its words mean what theirs do."""
    text, notes = text_of(data, options.sheet)
    grid = read_grid(text, options.label)
    return points_in(grid._replace(notes=notes + grid.notes), options, like)


def text_of(data: bytes, sheet: str | None = None) -> tuple[str, tuple[str, ...]]:
    if data.startswith(SIGNATURE):
        return read_workbook(data, sheet)
    text, encoding = decode(data)
    if "\0" in text:
        raise complaint("tables.not_text")
    notes = without_sheets(sheet)
    if not encoding.startswith("utf"):
        notes += (for_terminal("tables.note.encoding", encoding=encoding.title()),)
    return text, notes


def points_in(grid: Grid, options: RunOptions, like: Points | None = None) -> Table:
    inputs, label, ones, notes = choose_columns(grid, options)
    words = like.words if like else {loose(c.name): c.two_words for c in inputs if c.two_words}
    used = {c.name: as_input(c, words.get(loose(c.name), ())) for c in inputs}
    plain = [plain_numbers(cells, grid.delimiter) for cells in used.values()]
    present = np.array([*map(presence, used.values(), plain)])
    column, cells, wanted = label.name, list(label.cells), options.classes
    if not wanted:
        # A footnote in the label's column is not a third class.
        of_points = np.where(present.any(axis=0), np.array(cells, object), "").tolist()
        # Another column may hold the same classes, so advice names the label too.
        guessed = {} if options.label else {"label": column}
        wanted = only_pair(column, of_points, **guessed)
    classes = choose_classes(cells, wanted, may_lack=bool(like))
    places = np.array(classes.places)
    whole = (places >= 0) & present.all(axis=0)
    if whole.sum() > limits.POINTS:
        raise too_many_points(int(whole.sum()))
    for place, name in enumerate(classes.names):
        if place not in places[whole] and not (like and whole.any()):
            raise complaint("tables.classes.all_missing", name=name)
    values = values_in(grid, used, plain, whole)
    points = Points(values, classes.labels[whole], tuple(used), classes.names, column, words=words)
    notes += [*classes.notes, *notes_on_words(inputs)]
    if ones:
        points = points._replace(ones=sum(each.place < ones.place for each in inputs))
        notes.append(for_terminal("tables.note.ones", column=ones.name))
    return Table(points, int((~whole & (places != OTHER)).sum()), (*grid.notes, *notes))


def notes_on_words(inputs: list[Profile]) -> Iterator[str]:
    """Which word is 0 and which is 1, once for all the columns that have the same two."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for column in inputs:
        if column.two_words:
            words = tuple(map(names_in(column.cells).__getitem__, column.two_words))
            alike.setdefault(words, []).append(column.name)
    for (zero, one), names in alike.items():
        yield for_terminal("tables.note.two_words", columns=listing(names), zero=zero, one=one)


def values_in(
    grid: Grid, used: dict[str, Sequence[str]], plain: list[Floats | None], rows: NDArray[np.bool]
) -> Floats:
    """`plain` has each used column's numbers, if they could be read the quick way."""
    if len(ready := [column for column in plain if column is not None]) == len(plain):
        values = np.array(ready).T[rows] + 0.0
        if not is_extreme(values).any():  # Or else the long way finds the cell to complain of.
            return values
    keep = rows.tolist()
    cells = [list(compress(column, keep)) for column in used.values()]
    return read_numbers([*used], cells, list(compress(grid.lines, keep)), grid.delimiter)


def presence(cells: Sequence[str], numbers: Floats | None) -> NDArray[np.bool]:
    if numbers is not None:
        return ~np.isnan(numbers)
    gaps = {cell for cell in set(cells) if not is_filled(cell)}
    return np.array([cell not in gaps for cell in cells]) if gaps else np.ones(len(cells), bool)
