"""The table in a text: its rows, its header, and its named columns of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from site_builder import limits
from site_builder.errors import UserError
from site_builder.tables.cells import MISSING, is_label_name, is_number, unguarded, unquoted
from site_builder.tables.dialects import SAMPLE, plain_table
from site_builder.tables.messages import complaint, for_terminal

Rows = list[list[str]]


def split(text: str, delimiter: str) -> tuple[Rows, list[int]]:
    """The rows that hold anything, and their lines."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    lines: list[int] = []
    comment: list[str] = []
    line, odd_quote = 1, text.count('"') % 2
    try:
        for row in reader:
            if delimiter == " " and row and not row[-1]:
                row.pop()  # Spaces at the end of a line divide nothing.
            if delimiter.join(row[:2]).startswith("# "):
                comment = row
            elif any(map(str.strip, row)):
                if not rows and (names := header_in(comment, row)):
                    rows, lines = [names], [line - 1]
                rows.append(row)
                lines.append(line)
            if reader.line_num > line and odd_quote:
                raise csv.Error  # The cell has swallowed the rows below it.
            line = reader.line_num + 1
    except csv.Error:
        raise complaint("tables.open_quote", line=str(line)) from None
    return rows, lines


def header_in(comment: list[str], row: list[str]) -> list[str] | None:
    """numpy writes its header as a comment. But "#" and "# of legs" are names too."""
    if len(comment) == len(row) + 1 and comment[0] == "#":
        comment = comment[1:]
    if len(comment) != len(row) or any(map(is_number, comment)) or sum(map(is_number, row)) < 2:
        return None
    return [re.sub("^# (?!of )", "", comment[0]), *comment[1:]]


class Header(NamedTuple):
    names: list[str]  # Empty if there are none.
    start: int  # The first row of data.
    notes: tuple[str, ...] = ()


def find_header(rows: Rows, lines: list[int], label: str | None) -> Header:
    if starts_with_its_size(rows):
        return Header([], 1)
    data = first_data_row(rows[:SAMPLE])
    worded = [i for i in range(data) if filled(rows[i]) > 1 and not any(map(is_number, rows[i]))]

    def rank(i: int) -> tuple[int, bool]:
        return filled(rows[i]), i + 1 < len(rows) and lines[i + 1] == lines[i] + 1

    if worded:  # The fullest is the header, and the others are titles.
        header = max(worded, key=rank)
        return Header(rows[header], header + 1)
    return header_with_numbers(rows, lines, data, label)


def starts_with_its_size(rows: Rows) -> bool:
    """scikit-learn and TensorFlow put the table's size and its classes' names on the first line."""
    if len(rows) < 2 or len(rows[0]) < 4 or any(map(is_number, rows[0][2:])):
        return False
    return rows[0][:2] == [str(len(rows) - 1), str(len(rows[1]) - 1)]


def header_with_numbers(rows: Rows, lines: list[int], data: int, label: str | None) -> Header:
    """Names may be years, or the 0, 1, 2 that pandas writes. They look like a point."""
    for i, row in enumerate(rows[: data + 1]):
        for place, cell in enumerate(row):
            if (cell == label or is_label_name(cell)) and filled(row) > 2:
                others = cells_at(place, rows[i + 1 :])
                if len(others) > 1 and cell not in others:
                    return Header(row, i + 1)
    if not rows or data:
        return Header([], data)
    first, below = rows[0], rows[1:]
    numbers = [cell for cell in first if is_number(cell)]
    counting = len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]
    if counting and (not first[0] or len(numbers) > 4):
        return Header(first, 1)
    last = cells_at(len(first) - 1, below)
    if counting and first[-1] not in last and 1 < len(last) <= min(10, len(below) / 2):
        return Header(first, 1, (for_terminal("tables.note.as_header", line=str(lines[0])),))
    if first[:2] == ["0", "1"] and all("." in cell for cell in cells_at(1, below)):
        return Header([], 0, (for_terminal("tables.note.as_point", line=str(lines[0])),))
    return Header([], 0)


def cells_at(place: int, rows: Rows) -> set[str]:
    return {row[place] for row in rows if place < len(row)} - MISSING


def first_data_row(rows: Rows) -> int:
    """The first row with two numbers and a third cell; else the first with any number."""
    full = (i for i, row in enumerate(rows) if sum(map(is_number, row)) > 1 and filled(row) > 2)
    some = (i for i, row in enumerate(rows) if any(map(is_number, row)))
    return next(full, next(some, min(len(rows), 1)))


def filled(row: list[str]) -> int:
    return sum(cell.strip().lower() not in MISSING for cell in row)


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
