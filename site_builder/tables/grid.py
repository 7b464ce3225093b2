"""Finds the table in a file: its delimiter, its header and its rows."""

import csv
import io
import re
import unicodedata
from itertools import islice, zip_longest
from typing import NamedTuple

from site_builder import limits
from site_builder.errors import UserError
from site_builder.tables.complaints import complaint
from site_builder.tables.numbers import MISSING, is_number

DELIMITERS = "\t;,| "  # On a tie the earlier wins: commas inside a semicolon file are decimal.
SAMPLE = 50
MOST_ROWS = 10 * limits.POINTS  # Rows of other classes, or with gaps, make no points.


class Grid(NamedTuple):
    names: list[str]
    columns: list[list[str]]
    lines: list[int]  # Each row's line in the file.
    delimiter: str


def read_grid(text: str, label: str | None) -> Grid:
    declared = re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    if text.count("\n") > MOST_ROWS:
        raise too_many_points(text.count("\n"))
    delimiter = declared[1] if declared else likeliest_delimiter(text)
    rows, lines = split(text, delimiter)
    header = header_row(rows[:SAMPLE], lines)
    if header is None and rows and label in rows[0] and sum(label in row for row in rows) == 1:
        header = 0  # Its other names are numbers, such as years.
    first = header + 1 if header is not None else first_data_row(rows[:SAMPLE])
    names, rows, lines = [] if header is None else rows[header], rows[first:], lines[first:]
    if not rows:
        raise complaint("tables.no_rows")
    width = len(names) or len(rows[0])
    for row, line in zip(rows, lines, strict=True):
        if len(row) > width and "".join(row[width:]).strip():
            raise complaint(
                "tables.long_row", line=str(line), cells=len(row), width=width, delimiter=delimiter
            )
    grid = Grid([], [], lines, delimiter)
    for place, cells in enumerate(islice(zip_longest(*rows, fillvalue=""), width)):
        name = " ".join(names[place].split()) if names else ""
        column = list(map(str.strip, cells))
        if (name or any(column)) and not (names and is_row_numbers(name, place, column)):
            grid.names.append(unguarded(name) or f"column {place + 1}")
            grid.columns.append(column)
    return grid


def too_many_points(count: int) -> UserError:
    return complaint("tables.too_many_rows", rows=count, limit=limits.POINTS)


def split(text: str, delimiter: str) -> tuple[list[list[str]], list[int]]:
    """The rows that hold anything, and their lines."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    lines: list[int] = []
    comment: list[str] = []
    line, odd_quote = 1, text.count('"') % 2
    try:
        for row in reader:
            joined = "".join(row)
            if joined.startswith("# "):
                comment = row
            elif joined.strip():
                # numpy writes its header as a comment.
                if not rows and len(comment) == len(row) and is_header_of(comment, row):
                    rows, lines = [comment], [line - 1]
                rows.append(row)
                lines.append(line)
            if reader.line_num > line and odd_quote:
                raise csv.Error  # The cell has swallowed the rows below it.
            line = reader.line_num + 1
    except csv.Error:
        raise complaint("tables.open_quote", line=str(line)) from None
    return rows, lines


def is_header_of(names: list[str], row: list[str]) -> bool:
    return sum(map(is_number, row)) > 1 and not any(map(is_number, names))


def likeliest_delimiter(text: str) -> str:
    sample = [re.sub(r'"[^"]*"', without_marks, line) for line in text.split("\n", SAMPLE)[:SAMPLE]]

    def score(delimiter: str) -> int:
        return sum(min(line.count(delimiter), 2) ** 3 for line in sample if re.search(r"\d", line))

    best = max(DELIMITERS[:-1], key=score)
    # Spaces stand in titles and after commas too, so they divide only what nothing else does.
    return best if 8 * score(best) >= score(" ") else " "


def without_marks(quoted: re.Match[str]) -> str:
    return "0" if re.search(r"\d", quoted[0]) else "q"


def first_data_row(rows: list[list[str]]) -> int:
    """The first row with two numbers and a third cell; else the first with any number."""
    numbers = [sum(map(is_number, row)) for row in rows]
    full = (i for i, row in enumerate(rows) if numbers[i] > 1 and filled(row) > 2)
    return next(full, next((i for i, count in enumerate(numbers) if count), len(rows)))


def header_row(rows: list[list[str]], lines: list[int]) -> int | None:
    """Of the rows of words above the data, the fullest. The others are titles."""
    data = first_data_row(rows)
    worded = [i for i in range(data) if filled(rows[i]) > 1 and not any(map(is_number, rows[i]))]

    def rank(i: int) -> tuple[int, bool]:
        return filled(rows[i]), i + 1 < len(rows) and lines[i + 1] == lines[i] + 1

    return max(worded, key=rank, default=None)


def filled(row: list[str]) -> int:
    return sum(cell.strip().lower() not in MISSING for cell in row)


def is_row_numbers(name: str, place: int, column: list[str]) -> bool:
    """The nameless first column that R and pandas write."""
    return place == 0 and not name and all(map(str.isdigit, column))


def loose(text: str) -> str:
    """Equal for spellings that differ only in case, spaces or how an accent is stored."""
    return unicodedata.normalize("NFC", " ".join(text.split())).lower()


def unguarded(cell: str) -> str:
    """Drops the apostrophe that keeps a spreadsheet from reading text as a formula."""
    return re.sub(r"^'(?=[-+=@])", "", cell)
