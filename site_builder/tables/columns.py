"""Which columns hold the numbers, and which the label. Where that is in doubt, it asks."""

import math
import re
from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from site_builder import limits
from site_builder.errors import UserError, listing, unknown
from site_builder.options import RunOptions
from site_builder.tables.cells import Key, is_filled, key_of, loose, read_numbers, unquoted
from site_builder.tables.grid import Grid
from site_builder.tables.labels import (
    PICTURE,
    Guess,
    Profile,
    choose_classes,
    commonest_pair,
    guess_label,
    only_pair,
)
from site_builder.tables.messages import Advice, Fix, Question, complaint

SHORTEST_RANGE = 6


class Choice(NamedTuple):
    columns: list[Profile]
    label: Profile
    ones: Profile | None  # A column of ones that is left out, since the bias does its work.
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
    rest = [column for column in table if column is not label]
    inputs = [table[place] for place in used] or default_columns(rest, options)
    if len(inputs) < 2:
        raise complaint("tables.columns.few_numbers", names=listing(grid.names))
    if not (guess.is_clear and (options.columns or options.shape or len(inputs) == 2)):
        raise which_columns(grid, table, guess, inputs, options)
    check_width(len(inputs), options)
    unused = (column for column in rest if column not in inputs and column.is_ones)
    ones = next(unused, None) if options.bias and not options.shape else None
    return Choice(inputs, label, ones, [] if options.columns else notes_on(table, inputs, guess))


def default_columns(rest: list[Profile], options: RunOptions) -> list[Profile]:
    """The numbers. Columns of two words make up for a lack of them."""
    if len(rest) == 2:
        return rest
    numbers = [column for column in rest if not column.is_text]
    if sum(not (column.is_named_id or column.is_ones) for column in numbers) < 2:
        numbers = [column for column in rest if not column.is_text or column.two_words]
    without_ids = [column for column in numbers if not column.is_named_id]
    return without_ones(without_ids if len(without_ids) > 1 else numbers, options)


def without_ones(inputs: list[Profile], options: RunOptions) -> list[Profile]:
    """The perceptron brings its own, unless the options count on the one in the table."""
    has_weight = isinstance(options.start, tuple) and len(options.start) > len(inputs)
    if options.shape or has_weight or not options.bias:
        return inputs
    ones = [column for column in inputs if column.is_ones]
    return [c for c in inputs if c not in ones] if len(ones) == 1 and len(inputs) > 2 else inputs


def as_input(column: Profile, words: Sequence[Key]) -> Sequence[str]:
    """Its cells, with 0 and 1 in place of two words."""
    if not words:
        return column.cells
    digits = {cell: str(words.index(k)) for cell in column.distinct if (k := key_of(cell)) in words}
    return [digits.get(cell, "") for cell in column.cells]


def check_width(count: int, options: RunOptions) -> None:
    if count > limits.COLUMNS:
        raise UserError(f"{count:,} columns are past the limit of {limits.COLUMNS:,}. Use fewer.")
    if options.shape and count != (pixels := math.prod(options.shape)):
        width, height = options.shape
        raise UserError(
            f"shape: {width}x{height} needs {pixels:,} columns, but there are {count:,}. "
            "Mend the shape, or name the columns."
        )


def notes_on(table: list[Profile], inputs: list[Profile], guess: Guess) -> list[str]:
    """A table of three columns is taken as it stands, but not in silence if that looks wrong."""
    notes = [
        f'"{column.name}" is used as a measurement, but seems only to number the rows.'
        for column in inputs
        if column.is_named_id
    ]
    first = table[0]
    by_place = len(table) == 3 and not (guess.label.is_text or guess.label.is_named_label)
    if by_place and first in guess.rivals and first.is_binary and not table[1].is_binary:
        notes.append(f'the label is the last column, though "{first.name}" has two values too.')
    return notes


# Advice


def which_columns(
    grid: Grid, table: list[Profile], guess: Guess, numbers: list[Profile], options: RunOptions
) -> Question:
    """The advice is whole, so that following it leads to no second question."""
    label = guess.label
    classes = options.classes or (None if len(label.classes) < 3 else commonest_pair(label.cells))
    places = choose_classes(label.cells, classes or only_pair(label.name, label.cells)).places
    fix: Fix = {} if options.label else {"label": label.name}
    if classes and not options.classes:
        fix = {**fix, "classes": classes}
    if options.columns or options.shape:
        names = listing(column.name for column in [label, *guess.rivals])
        return Question(f"the label may be any of {names}.", ("Name it, as in {}.", fix))
    switches = [c for c in table if c.is_switch and c is not label and c not in numbers]
    worth = {column: usefulness(grid, column, places) for column in numbers + switches}
    # Where the inputs come first, what follows the label was worked out from it.
    if sum(worth[c] >= 0 for c in numbers if c.place < label.place) > 1:
        worth |= {column: -1 for column in worth if column.place > label.place}
    ranked = sorted(numbers, key=lambda column: -worth[column])
    others = [c for c in ranked[2:] + switches if worth[c] >= 0 or (c.is_ones and not options.bias)]
    useful = (ranked[:2] + others)[: limits.COLUMNS]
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
    cells = as_input(column, column.two_words)
    keep = [place in (0, 1) and is_filled(cell) for place, cell in zip(places, cells, strict=True)]
    pink = np.array(list(compress(places, keep))) == 1
    if pink.all() or not pink.any():
        return -1
    try:
        cells, lines = list(compress(cells, keep)), list(compress(grid.lines, keep))
        values = read_numbers([column.name], [cells], lines, grid.delimiter)[:, 0]
    except UserError:
        return 0  # If it is used, the error will name the cell.
    if values.min() == values.max():
        return -1
    # Rounded, so that the page breaks ties in the same way.
    return round(float(abs(values[pink].mean() - values[~pink].mean()) / values.std()), 6)


# Names and ranges


def find(names: list[str], option: str, name: str) -> int:
    places = places_of(names, name)
    if not places:
        raise UserError(f"{option}: {unknown('column', name, names)}")
    if len(places) > 1:
        raise complaint("tables.columns.twice", count=len(places), name=name)
    return places[0]


def places_of(names: list[str], name: str) -> list[int]:
    def bare(text: str) -> str:
        return unquoted(loose(text)).removeprefix("# ")

    return [place for place, found in enumerate(names) if found == name] or [
        place for place, found in enumerate(names) if bare(found) == bare(name)
    ]


def find_all(names: list[str], text: str, label: int | None) -> list[int]:
    """The column of that name, or those of that range, without the label."""
    if ".." not in text or places_of(names, text):
        return [find(names, "columns", text)]
    # A name may hold dots of its own, as R's do.
    splits = [
        (text[: dots.start()], text[dots.start() + 2 :]) for dots in re.finditer(r"(?=\.\.)", text)
    ]
    ends = next((pair for pair in splits if all(places_of(names, end) for end in pair)), splits[0])
    first, last = (find(names, "columns", end) for end in ends)
    places = numbered_range(names, first, last) or between(first, last)
    return [place for place in places if place != label]


def numbered_range(names: list[str], first: int, last: int) -> list[int] | None:
    """x1..x3 means x1, x2 and x3, wherever they stand."""
    start, end = (re.fullmatch(r"(.*?)([0-9]{1,4})", names[place]) for place in (first, last))
    if not (start and end and start[1] == end[1]):
        return None
    places = {name: place for place, name in enumerate(names)}
    wanted = [f"{start[1]}{number}" for number in between(int(start[2]), int(end[2]))]
    return [places[name] for name in wanted] if places.keys() >= set(wanted) else None


def between(first: int, last: int) -> list[int]:
    step = 1 if first <= last else -1
    return list(range(first, last + step, step))


def abridged(names: list[str], places: list[int]) -> tuple[str, ...]:
    """The names of these columns, with ranges for long runs of neighbours."""
    short: list[str] = []
    for _, pairs in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0]):
        run = [place for _, place in pairs]
        span = f"{names[run[0]]}..{names[run[-1]]}"
        fits = len(run) >= SHORTEST_RANGE and find_all(names, span, None) == run
        short += [span] if fits else [names[place] for place in run]
    return tuple(short)
