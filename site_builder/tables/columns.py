"""Which columns hold the numbers, and which the label. Where that is in doubt, it asks."""

import math
import re
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from site_builder import limits
from site_builder.errors import UserError, listing, unknown
from site_builder.options import RunOptions
from site_builder.tables.cells import MISSING, loose, read_numbers, unquoted
from site_builder.tables.classes import choose_classes, commonest_pair
from site_builder.tables.grid import Grid
from site_builder.tables.label import PICTURE, Guess, Profile, guess_label
from site_builder.tables.messages import Advice, Fix, Question, complaint

SHORTEST_RANGE = 6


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
