"""Arrays, lists and data frames. They are read as a file's table is, and give the same run."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import UserError
from site_builder.learners.task import Task
from site_builder.options import RunOptions
from site_builder.tables.cells import NumberCells
from site_builder.tables.grid import Grid
from site_builder.tables.reading import points_in

Column = tuple[str, NDArray[Any]]
NAME = "the table"


def task_in_memory(table: Any, labels: Any, changes: Mapping[str, Any]) -> Task:
    if "points" in changes:
        raise UserError("points: the table is given already. Leave this option out.")
    if getattr(table, "ndim", 0) == 3:  # A stack of pictures.
        count, height, width = table.shape
        table, changes = table.reshape(count, height * width), {"shape": (width, height), **changes}
    columns, options = columns_of(table), RunOptions(NAME, **changes)
    if labels is not None:
        if options.label:
            raise UserError("label: the labels are given already. Leave this option out.")
        names = tuple(name for name, _ in columns)
        label = str(getattr(labels, "name", None) or "label")
        label += "_" * (label in names)
        options = options._replace(label=label, columns=options.columns or names)
        columns.append((label, np.asarray(labels if np.ndim(labels) else [labels]).squeeze()))
    count = len(columns[0][1]) if columns and columns[0][1].ndim else 0
    if not count:
        raise UserError(f"{NAME} has no rows.")
    for name, values in columns:
        if values.shape != (count,):
            raise UserError(f'there are {count:,} points, but "{name}" has {values.size:,} values.')
    cells = [as_cells(values, name in (options.columns or ())) for name, values in columns]
    grid = Grid([name for name, _ in columns], cells, [*range(1, count + 1)], ",")
    points, left_out, notes = points_in(grid, options)
    return Task(options, points, " / ".join(points.classes), left_out, notes)


def columns_of(table: Any) -> list[Column]:
    """A data frame is known by its `columns`, so that no library of them need be installed."""
    if hasattr(table, "columns") or isinstance(table, Mapping):
        return [(str(name), np.asarray(table[name])) for name in getattr(table, "columns", table)]
    try:
        rows = np.asarray(table)
    except ValueError:
        raise UserError("the points' rows differ in length.") from None
    if rows.ndim != 2:
        raise UserError(
            "give the points as a row each, as in train([[0, 1], [1, 0]], [-1, 1]); "
            "or give a data frame, a file, a scenario or a generator."
        )
    names = ["x", "y"] if rows.shape[1] == 2 else [f"x{n + 1}" for n in range(rows.shape[1])]
    return [*zip(names, rows.T, strict=True)]


def as_cells(values: NDArray[Any], is_input: bool) -> Sequence[str]:
    shown = values.astype(int) if is_input and values.dtype == bool else values
    if shown.dtype.kind in "iuf":
        return NumberCells(shown)
    return [cell.strip() for cell in shown.astype(str).tolist()]
