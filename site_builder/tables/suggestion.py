"""The columns, label and classes to suggest for a table that leaves them in doubt."""

import math
from itertools import compress

import numpy as np

from site_builder import limits
from site_builder.errors import UserError, listing
from site_builder.options import RunOptions
from site_builder.tables.advice import Advice, Fix, Question
from site_builder.tables.cells import MISSING
from site_builder.tables.classes import choose_classes, commonest_pair
from site_builder.tables.grid import Grid
from site_builder.tables.label import PICTURE, Guess
from site_builder.tables.names import abridged
from site_builder.tables.numbers import read_numbers
from site_builder.tables.profiles import Profile


def which_columns(
    grid: Grid, guess: Guess, numbers: list[Profile], options: RunOptions
) -> Question:
    """The advice is whole, so that following it leads to no second question."""
    label = guess.label
    classes = options.classes or (None if len(label.classes) < 3 else commonest_pair(label.cells))
    places = choose_classes(label.name, label.cells, classes).places
    fix: Fix = {} if options.label else {"label": label.name}
    if classes and not options.classes:
        fix = {**fix, "classes": classes}
    if options.columns or options.shape:
        names = listing(column.name for column in [label, *guess.rivals])
        return Question(f"the label may be any of {names}.", ("Name it, as in {}.", fix))
    worth = {column: usefulness(grid, column, places) for column in numbers}
    ranked = sorted(numbers, key=lambda column: -worth[column])
    useful = ranked[: min(limits.COLUMNS, max(2, sum(score >= 0 for score in worth.values())))]
    columns = abridged(grid.names, sorted(column.place for column in useful))
    advice: list[Advice] = [("Name them, as in {}.", {"columns": columns, **fix})]
    side = math.isqrt(len(numbers))
    if PICTURE <= side * side == len(numbers) <= limits.COLUMNS:
        advice.append(("If each row is a picture, use {}.", {"shape": f"{side}x{side}", **fix}))
    return Question(
        f"it is not clear which columns to use among {listing(grid.names)}.",
        *advice,
        pair=tuple(column.name for column in numbers if column in ranked[:2]),
    )


def usefulness(grid: Grid, column: Profile, places: list[int]) -> float:
    """How far apart the first two classes lie, in standard deviations; −1 for no measurement."""
    if not column.is_measurement:
        return -1
    keep = [
        p in (0, 1) and c.lower() not in MISSING for p, c in zip(places, column.cells, strict=True)
    ]
    pink = np.array(list(compress(places, keep))) == 1
    if pink.all() or not pink.any():
        return -1
    try:
        cells, lines = list(compress(column.cells, keep)), list(compress(grid.lines, keep))
        values = read_numbers([column.name], [cells], lines, grid.delimiter)[:, 0]
    except UserError:
        return 0  # If it is used, the error will name the cell.
    if values.min() == values.max():
        return -1
    # Rounded, so that the page breaks ties in the same way.
    return round(float(abs(values[pink].mean() - values[~pink].mean()) / values.std()), 6)
