"""Which columns hold the numbers, and which the label. Where that is in doubt, it asks."""

import math
from typing import NamedTuple

from site_builder import limits
from site_builder.errors import UserError, listing
from site_builder.options import RunOptions
from site_builder.tables.complaints import complaint
from site_builder.tables.grid import Grid
from site_builder.tables.label import Guess, guess_label
from site_builder.tables.names import find, find_all
from site_builder.tables.profiles import Profile
from site_builder.tables.suggestion import which_columns


class Choice(NamedTuple):
    columns: list[int]
    label: int
    notes: list[str]


def choose_columns(grid: Grid, options: RunOptions) -> Choice:
    if len(grid.names) < 3:
        raise complaint("tables.columns.too_few", names=listing(grid.names))
    table = [Profile(grid, place) for place in range(len(grid.names))]
    named = None if options.label is None else find(grid.names, "label", options.label)
    used = [place for text in options.columns or () for place in find_all(grid.names, text, named)]
    taken = set(used)
    free = [column for column in table if column.place not in taken]
    if len(taken) < len(used) or named in taken or not free:
        raise complaint("tables.columns.same")
    guess = guess_label(table, free, options) if named is None else Guess(table[named], True, [])
    label = guess.label
    if named is None and not (options.classes or label.can_give_classes):
        raise complaint("tables.columns.no_label", names=listing(grid.names))
    if not options.columns:
        used = [column.place for column in default_columns(table, label, options)]
    if len(used) < 2:
        raise complaint("tables.columns.few_numbers", names=listing(grid.names))
    if not (guess.is_clear and (options.columns or options.shape or len(used) == 2)):
        raise which_columns(grid, guess, [table[place] for place in used], options)
    check_width(len(used), options)
    return Choice(used, label.place, [] if options.columns else notes_on(table, used, guess))


def default_columns(table: list[Profile], label: Profile, options: RunOptions) -> list[Profile]:
    rest = [column for column in table if column is not label]
    if len(rest) == 2:
        return rest
    numbers = [column for column in rest if not column.is_text]
    without_ids = [column for column in numbers if not column.is_named_id]
    return without_ids if len(without_ids) > 1 else numbers


def check_width(count: int, options: RunOptions) -> None:
    if count > limits.COLUMNS:
        raise UserError(f"{count:,} columns are past the limit of {limits.COLUMNS:,}. Use fewer.")
    if options.shape and count != (pixels := math.prod(options.shape)):
        width, height = options.shape
        raise UserError(
            f"shape: {width}x{height} needs {pixels:,} columns, but there are {count:,}. "
            "Mend the shape, or name the columns."
        )


def notes_on(table: list[Profile], used: list[int], guess: Guess) -> list[str]:
    """A table of three columns is taken as it stands, but not in silence if that looks wrong."""
    notes = [
        f'"{table[place].name}" is used as a measurement, but seems only to number the rows.'
        for place in used
        if table[place].is_named_id
    ]
    first = table[0]
    by_place = len(table) == 3 and not (guess.label.is_text or guess.label.is_named_label)
    if by_place and first in guess.rivals and first.is_binary and not table[1].is_binary:
        notes.append(f'the label is the last column, though "{first.name}" has two values too.')
    return notes
