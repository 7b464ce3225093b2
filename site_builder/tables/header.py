"""Which row names the columns, and where the data starts."""

from typing import NamedTuple

from site_builder.tables.cells import MISSING, is_label_name
from site_builder.tables.complaints import for_terminal
from site_builder.tables.dialects import SAMPLE
from site_builder.tables.numbers import is_number
from site_builder.tables.rows import Rows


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
