"""The table in a text: named columns of cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from site_builder import limits
from site_builder.errors import UserError
from site_builder.tables.cells import unguarded, unquoted
from site_builder.tables.complaints import complaint
from site_builder.tables.dialects import plain_table
from site_builder.tables.header import find_header
from site_builder.tables.rows import Rows, split

MOST_ROWS = 10 * limits.POINTS  # Rows of other classes, or with gaps, make no points.


class Grid(NamedTuple):
    names: list[str]
    columns: Sequence[Sequence[str]]
    lines: list[int]  # Each row's line in the file.
    delimiter: str
    notes: tuple[str, ...] = ()  # How it was read, where it could have been read otherwise.


def read_grid(text: str, label: str | None = None) -> Grid:
    if text.count("\n") > MOST_ROWS:
        raise too_many_points(text.count("\n"))
    text, delimiter = plain_table(text)
    rows, lines = split(text, delimiter)
    names, start, notes = find_header(rows, lines, label)
    rows, lines = rows[start:], lines[start:]
    if not rows:
        raise complaint("tables.no_rows")
    if names and has_row_names(names, rows, delimiter, text.count('\n"')):
        rows = [row[1:] for row in rows]
    width = len(names) or len(rows[0])
    for row, line in zip(rows, lines, strict=True):
        if len(row) > width and "".join(row[width:]).strip():
            raise complaint(
                "tables.long_row", line=str(line), cells=len(row), width=width, delimiter=delimiter
            )
    kept, columns, has_quotes = [], [], "'" in text
    for place, cells in enumerate(islice(zip_longest(*rows, fillvalue=""), width)):
        name = unquoted(" ".join(names[place].split())) if names else ""
        column = list(map(str.strip, cells))
        if (name or any(column)) and not (names and is_row_numbers(name, place, column)):
            kept.append(unguarded(name) or f"column {place + 1}")
            columns.append(list(map(unquoted, column)) if has_quotes else column)
    return Grid(told_apart(kept), columns, lines, delimiter, notes)


def too_many_points(count: int) -> UserError:
    return complaint("tables.too_many_rows", rows=count, limit=limits.POINTS)


def has_row_names(names: list[str], rows: Rows, delimiter: str, quoted_starts: int) -> bool:
    """R starts each row with its name, and gives that column no heading at all."""
    if not all(len(row) == len(names) + 1 and row[-1].strip() for row in rows):
        return False
    firsts = {row[0] for row in rows}
    numbered = delimiter != "," and all(map(str.isdigit, firsts))  # A comma may be decimal.
    return len(firsts) == len(rows) and (numbered or quoted_starts >= len(rows))


def is_row_numbers(name: str, place: int, column: list[str]) -> bool:
    """The nameless first column that R and pandas write."""
    return place == 0 and not name and all(map(str.isdigit, column))


def told_apart(names: list[str]) -> list[str]:
    """A name that stands twice gets the number of its column, so that each can be chosen."""
    counts = Counter(names)
    return [f"{name} ({i})" if counts[name] > 1 else name for i, name in enumerate(names, 1)]
