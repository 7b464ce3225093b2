"""Which column is the label, judged by its values, its name and its place."""

import re
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from site_builder.options import RunOptions
from site_builder.tables.cells import MISSING, Key, is_label_name, is_number, key_of
from site_builder.tables.classes import classes_among
from site_builder.tables.dialects import SAMPLE
from site_builder.tables.grid import Grid

ID_NAME = (
    r"^(#|[Ii]ndex|[Nn][or]\.?|[Rr]ow.?(names?|number)?|Unnamed: 0)$|(\b|_)(id|ID|Id)$|[a-z]I[dD]$"
)
MOST_NUMBERED, MOST_WORDED = 10, 100  # A label has no more classes, as numbers and as text.


class Profile:
    """Each judgement is made only when asked for, since a table may have a thousand columns."""

    def __init__(self, grid: Grid, place: int) -> None:
        self.place, self.name, self.cells = place, grid.names[place], grid.columns[place]
        self.is_at_edge = place in (0, len(grid.names) - 1)
        # Beside an x, or between other columns, y is a coordinate.
        has_x = "x" in grid.names or "X" in grid.names
        is_axis = self.name in ("y", "Y") and (has_x or not self.is_at_edge)
        self.is_named_label = is_label_name(self.name) and not is_axis

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.cells)

    @cached_property
    def sampled(self) -> tuple[int, int]:
        """How many of the first cells are words, and how many numbers."""
        sample = list(islice((c for c in self.cells if c.lower() not in MISSING), SAMPLE))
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
        return counts or (self.name == "column 1" and min(map(len, self.cells)) > 3)

    @property
    def is_measurement(self) -> bool:
        gaps = {cell for cell in self.distinct if cell.lower() in MISSING}
        mostly_gaps = 2 * sum(map(self.cells.count, gaps)) > len(self.cells)
        has_words = self.sampled[0] > SAMPLE / 10  # More than typos: codes, such as tickets.
        return not (self.is_text or has_words or self.is_constant or self.is_id or mostly_gaps)


PICTURE = 25  # Among so many columns, one with two values may well be a pixel.


class Guess(NamedTuple):
    label: Profile
    is_clear: bool
    rivals: list[Profile]


def guess_label(table: list[Profile], free: list[Profile], options: RunOptions) -> Guess:
    """`free` are the columns that are not already taken as numbers."""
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
            column.is_named_label,
            is_gate and follows_from_the_rest(column, table),
            column is usual and (column.is_binary or bool(holding)),
            column.is_text + column.is_binary + column.is_at_edge,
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
