"""A label's classes, and which column is the label, judged by its values, name and place."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.errors import UserError, listing, unknown
from site_builder.options import RunOptions
from site_builder.tables.cells import (
    MISSING,
    YES,
    Key,
    is_filled,
    is_label_name,
    is_number,
    key_of,
    loose,
    unguarded,
)
from site_builder.tables.grid import SAMPLE, Grid
from site_builder.tables.messages import Fix, Question, complaint, for_terminal

SELF_NAMED = [("violet", "pink"), ("-", "+")]
GAP, OTHER = -1, -2
MOST_SHOWN = 12
ID_NAME = (
    r"^(#|[Ii]ndex|[Nn][or]\.?|[Rr]ow.?(names?|number)?|Unnamed: 0)$|(\b|_)(id|ID|Id)$|[a-z]I[dD]$"
)
RESULT_NAME = "predict(ed|ion).*|(y.?)?(pred|hat)|ŷ|guess|error|correct\\??"
MOST_NUMBERED, MOST_WORDED = 10, 100  # A label has no more classes, as numbers and as text.
PICTURE = 25  # Among so many columns, one with two values may well be a pixel.


class Classes(NamedTuple):
    names: tuple[str, ...]
    places: list[int]  # For each cell: the place of its class among the names, GAP or OTHER.
    notes: tuple[str, ...]  # Of the rows of other classes.

    @property
    def labels(self) -> Floats:
        """Two classes are −1 and +1. More are numbered from 0."""
        numbers = np.array(self.places, float)
        return 2 * numbers - 1 if len(self.names) == 2 else numbers


def choose_classes(cells: Sequence[str], wanted: Sequence[str], may_lack: bool = False) -> Classes:
    """With `may_lack`, the cells need hold only one of them."""
    names, chosen = names_in(cells), [*map(key_of, wanted)]
    if may_lack and names.keys() & chosen:
        names |= names_in(wanted)
    for name, key in zip(wanted, chosen, strict=True):
        if key not in names:
            raise UserError(f"classes: {unknown('class', name, names.values())}")
        if len(same := [other for other in wanted if key_of(other) == key]) > 1:
            raise complaint("tables.classes.same", names=listing(same))
    others = [key for key in classes_among(names) if key not in chosen]
    by_key = dict.fromkeys(others, OTHER) | {key: place for place, key in enumerate(chosen)}
    by_cell = {cell: by_key.get(key_of(cell), GAP) for cell in set(cells)}
    places = [by_cell[cell] for cell in cells]
    shown = listing((names[key] for key in others), MOST_SHOWN)
    note = for_terminal("tables.note.other_classes", count=places.count(OTHER), names=shown)
    return Classes(tuple(names[key] for key in chosen), places, (note,) if others else ())


def names_in(cells: Sequence[str]) -> dict[Key, str]:
    """Each label as it is first spelled, but for numpy's 1.000000000000000000e+00."""
    names: dict[Key, str] = {}
    for cell in filter(None, dict.fromkeys(cells)):
        key = key_of(cell)
        padded = isinstance(key, float) and key.is_integer() and "e" in cell.lower()
        names.setdefault(key, str(int(key)) if padded else unguarded(cell))
    return names


def classes_among(keys: Collection[Key]) -> list[Key]:
    found = [key for key in keys if key not in MISSING]
    # "None" is a class among words, but a gap among numbers, or beside yes and no.
    worded = found and not any(isinstance(key, float) or key in YES for key in found)
    meant = ("-", "none") if len(found) == 1 else ("none",) if worded else ()
    return found + [key for key in meant if key in keys]


def only_pair(column: str, cells: Sequence[str], **also: str) -> tuple[str, ...]:
    """The classes, where none are named. `also` goes into any advice on which to name."""
    names = names_in(cells)
    found = classes_among(names)
    shown = listing(names[key] for key in found)
    if len(found) < 2:
        cause = "tables.classes.single" if found else "tables.classes.none"
        raise complaint(cause, column=column, names=shown)
    if len(found) > 2:
        fix: Fix = {**also, "classes": commonest_pair(cells)}
        cause = f'"{column}" holds {len(found):,} classes: {shown}.'
        raise Question(cause, ("Choose two, as in {}. Up to ten may be named.", fix))
    return tuple(names[key] for key in in_order(found))


def commonest_pair(cells: Sequence[str]) -> tuple[str, ...]:
    names, counts = names_in(cells), Counter(map(key_of, cells))
    pair = sorted(classes_among(names), key=lambda key: -counts[key])[:2]
    return tuple(names[key] for key in in_order(pair))


def in_order(pair: list[Key]) -> list[Key]:
    for known in SELF_NAMED:
        if set(known) == set(pair):
            return list(known)
    return sorted(pair, key=float if all(isinstance(key, float) for key in pair) else str)


class Profile:
    """What a column seems to be. Each judgement waits to be asked for: there may be a thousand."""

    def __init__(self, grid: Grid, place: int) -> None:
        self.place, self.name, self.cells = place, grid.names[place], grid.columns[place]
        self.is_result = is_result(self.name, grid.names)
        self.is_at_edge = not place or all(
            is_result(n, grid.names) for n in grid.names[place + 1 :]
        )
        # Beside an x, or between other columns, y is a coordinate.
        has_x = "x" in grid.names or "X" in grid.names
        is_axis = self.name in ("y", "Y") and (has_x or 0 < place < len(grid.names) - 1)
        self.is_named_label = is_label_name(self.name) and not is_axis

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.cells)

    @cached_property
    def sampled(self) -> tuple[int, int]:
        """How many of the first cells are words, and how many numbers."""
        sample = list(islice(filter(is_filled, self.cells), SAMPLE))
        numbers = sum(map(is_number, sample))
        return len(sample) - numbers, numbers

    @property
    def is_text(self) -> bool:
        """Judged by the majority, so that one typo gets its own error."""
        words, numbers = self.sampled
        return words > numbers

    @cached_property
    def classes(self) -> list[Key]:
        """Empty for numbers that are too many to be worth comparing."""
        many = len(self.distinct) > MOST_WORDED and not self.is_text
        return [] if many else classes_among(set(map(key_of, self.distinct)))

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def is_constant(self) -> bool:
        return len(self.classes) == 1

    @property
    def is_ones(self) -> bool:
        return key_of(self.cells[0]) == key_of(self.cells[-1]) == 1 and self.is_constant

    @property
    def is_switch(self) -> bool:
        """Whether it says yes or no."""
        return self.is_text and self.is_binary and not YES.isdisjoint(self.classes)

    @cached_property
    def two_words(self) -> list[Key]:
        """The words that stand for 0 and 1, if as an input it has just two. Otherwise empty."""
        if self.is_switch:
            return sorted(in_order(self.classes), key=YES.__contains__)
        repeat = self.is_text and self.is_binary and len(self.cells) > 2
        return in_order(self.classes) if repeat and not any(map(is_number, self.distinct)) else []

    @property
    def could_be_label(self) -> bool:
        """Two values, or a few words or whole numbers that come again."""
        rows = len(self.cells)
        numbered = min(MOST_NUMBERED, rows if self.is_named_label else max(3, rows / 4))
        most = min(rows - 1, MOST_WORDED if self.is_text else numbered)
        return self.is_binary or (
            2 < len(self.classes) <= most
            and all(isinstance(key, str) or key.is_integer() for key in self.classes)
        )

    @property
    def can_give_classes(self) -> bool:
        """Two of many numbers or dates are no classes. Too few classes get their own error."""
        few_words = self.is_text and len(self.classes) <= max(MOST_NUMBERED, len(self.cells) / 2)
        return few_words or self.could_be_label or self.is_constant or len(self.distinct) < 3

    @property
    def is_named_id(self) -> bool:
        return bool(re.search(ID_NAME, self.name))

    @property
    def is_id(self) -> bool:
        """Whether it numbers the rows. In a sorted table that would give the label away."""
        if self.is_named_id or self.place or not all(map(str.isdigit, self.cells)):
            return self.is_named_id
        start = int(self.cells[0] == "1")
        counts = all(cell == str(number) for number, cell in enumerate(self.cells, start))
        return counts or (self.name in ("column 1", "0", "1") and min(map(len, self.cells)) > 3)

    @property
    def is_measurement(self) -> bool:
        """Whether it is fit to be suggested as an input."""
        if self.is_named_label or self.is_result or self.is_constant or self.is_id:
            return False
        gaps = sum(self.cells.count(cell) for cell in self.distinct if not is_filled(cell))
        has_words = self.is_text or self.sampled[0] > SAMPLE / 10  # More than typos: codes.
        return 2 * gaps <= len(self.cells) and (not has_words or bool(self.two_words))


def is_result(name: str, names: list[str]) -> bool:
    """A sheet that was worked by hand has the learner's own answers beside the right ones."""
    beside_target = loose(name) == "output" and "target" in map(loose, names)
    return beside_target or re.fullmatch(RESULT_NAME, loose(name)) is not None


class Guess(NamedTuple):
    label: Profile
    is_clear: bool
    rivals: list[Profile]


def guess_label(table: list[Profile], free: list[Profile], options: RunOptions) -> Guess:
    """`free` are the columns that are not already taken as numbers."""
    if not options.shape:  # A remark in every row, or a column of ones, is as good as absent.
        idle = {c for c in free if c.is_constant and not c.is_named_label}
        if len(table) - len(idle) > 2 and any(c.could_be_label for c in free):
            table, free = ([c for c in each if c not in idle] for each in (table, free))
    worded = [column for column in free if column.is_text]
    if worded and not options.columns and len(free) - len(worded) < 3:
        free = worded  # The numbers are all needed.
    usual = worded[0] if len(worded) == 1 else None
    if not usual and (len(table) == 3 or len(free) == 1):
        usual = free[-1]
    # Many a pixel has few values too.
    able = [c for c in free if not options.shape or c.is_at_edge or c.is_named_label or c.is_text]
    wanted = set(map(key_of, options.classes or ()))
    holding = [column for column in able if wanted and wanted <= set(column.classes)]
    fitting = holding or [column for column in able if column.could_be_label]
    named = [column for column in free if column.is_named_label]
    if not fitting or (usual and usual.is_constant and named in ([], [usual])):
        return Guess(usual or free[-1], usual is not None, [])
    is_gate = len(table) == 3 and all(column.is_binary for column in table)

    def rank(column: Profile) -> tuple[int, ...]:
        return (
            not column.is_result or column is usual,
            column.is_named_label,
            is_gate and follows_from_the_rest(column, table),
            column is usual and (column.is_binary or bool(holding)),
            column.is_text + column.is_binary + column.is_at_edge,
            column.is_at_edge or not column.is_switch,
            column.is_binary and len(table) < PICTURE,
            column.is_at_edge,
            column.place,
        )

    best = max(fitting, key=rank)
    rivals = [column for column in dict.fromkeys(fitting + named * (not holding)) if column != best]
    by_name = named == [best] and usual not in fitting
    return Guess(best, best is usual or by_name or not rivals, rivals)


def follows_from_the_rest(column: Profile, table: list[Profile]) -> bool:
    """In a truth table every column has two values, but the others settle only the output."""
    rest = [other.cells for other in table if other is not column]
    return len(set(zip(*rest, strict=True))) == len(set(zip(*rest, column.cells, strict=True)))
