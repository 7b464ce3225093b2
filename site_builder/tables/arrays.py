"""Arrays, lists and data frames. They are read as a file's table is, and give the same run."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Points
from site_builder.errors import UserError
from site_builder.options import RunOptions
from site_builder.tables.cells import NumberCells
from site_builder.tables.columns import check_width, without_ones
from site_builder.tables.grid import Grid, told_apart
from site_builder.tables.labels import Profile
from site_builder.tables.reading import Table, points_in
from site_builder.tables.workbook import without_sheets

NAME = "the table"


def read_test(given: Any, options: RunOptions, like: Points | None) -> Table:
    """A table with its labels, or a pair of the two. Columns with no names go by their order."""
    table, labels = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
    changes: dict[str, Any] = {"classes": options.classes, "shape": options.shape}
    changes |= {"label": options.label} if labels is None else {}
    if labels is None or hasattr(table, "columns") or isinstance(table, Mapping):
        changes["columns"] = options.columns
    elif like and as_array(table).shape[1:] == (len(like.columns),):
        table = dict(zip(like.columns, as_array(table).T, strict=True))
        changes["columns"] = like.columns
    return read_arrays(table, labels, changes, like)[1]


def read_arrays(
    table: Any, labels: Any, changes: Mapping[str, Any], like: Points | None = None
) -> tuple[RunOptions, Table]:
    """The options come back too, since the arrays settle some. With labels, all else is input."""
    if "points" in changes:
        raise UserError("points: the table is given already. Leave this option out.")
    if getattr(table, "ndim", 0) == 3:  # A stack of pictures.
        count, height, width = table.shape
        table, changes = table.reshape(count, height * width), {"shape": (width, height), **changes}
    options = RunOptions(NAME, **changes)
    if labels is not None and options.label:
        raise UserError("label: the labels are given already. Leave this option out.")
    given_names, columns = columns_of(table, options)
    names = given_names or numbered(len(columns))
    count = len(columns[0]) if columns and columns[0].ndim else 0
    if not count:
        raise UserError(f"{NAME} has no rows.")
    lines, named = [*range(1, count + 1)], options.columns or (() if labels is None else names)
    cells = [as_cells(*each, count, each[0] in named) for each in zip(names, columns, strict=True)]
    if labels is not None:
        if not options.columns:
            inputs = [Profile(Grid(names, cells, lines, ","), k) for k in range(len(names))]
            places = [column.place for column in without_ones(inputs, options)]
            if not given_names:  # The ones are x0, as in a textbook, and shift no other's name.
                kept = dict(zip(places, numbered(len(places)), strict=True))
                names = [kept.get(place, "x0") for place in range(len(names))]
            options = options._replace(columns=tuple(names[place] for place in places))
        label = str(getattr(labels, "name", None) or "label")
        label += "_" * (label in names)
        cells.append(as_cells(label, np.atleast_1d(as_array(labels).squeeze()), count, False))
        names, options = [*names, label], options._replace(label=label)
    return options, points_in(
        Grid(names, cells, lines, ",", without_sheets(options.sheet)), options, like
    )


def columns_of(table: Any, options: RunOptions) -> tuple[list[str], list[NDArray[Any]]]:
    """The names, if it has any. A data frame is known by its `columns`, whatever its library."""
    if hasattr(table, "columns") or isinstance(table, Mapping):
        pairs = table.items() if hasattr(table, "items") else ((n, table[n]) for n in table.columns)
        named = [(str(name), as_array(column)) for name, column in pairs]
        return told_apart([name for name, _ in named]), [column for _, column in named]
    if hasattr(table, "toarray") and not options.columns:
        check_width(table.shape[-1], options._replace(shape=None))  # Before it fills the memory.
    rows = as_array(table)
    if rows.ndim != 2:
        raise UserError(
            "give the points as a row each, as in train([[0, 1], [1, 0]], [-1, 1]); "
            "or give a data frame, a file, a scenario or a generator."
        )
    return [], [*rows.T]


def numbered(count: int) -> list[str]:
    return ["x", "y"] if count == 2 else [f"x{n + 1}" for n in range(count)]


def as_array(given: Any) -> NDArray[Any]:
    """Dense, and with None for whatever is masked."""
    try:
        values = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
    except ValueError:
        raise UserError("the points' rows differ in length.") from None
    if isinstance(given, list | np.ma.MaskedArray) and (mask := np.ma.asarray(given).mask).any():
        return np.where(mask, np.array(None), values.astype(str))
    return values


def as_cells(name: str, values: NDArray[Any], count: int, is_input: bool) -> Sequence[str]:
    if values.shape != (count,):
        raise UserError(f'there are {count:,} points, but "{name}" has {values.size:,} values.')
    if values.dtype.kind in "iuf":
        return NumberCells(values)
    if is_input and values.dtype == bool and len(np.unique(values)) == 1:
        return NumberCells(values.astype(int))  # One word alone would not be read as 0 or 1.
    cells = zip(values.tolist(), values.astype(str).tolist(), strict=True)
    return ["" if value is None else cell.strip() for value, cell in cells]
