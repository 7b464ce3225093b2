"""Delimited text to rows of cells."""

import csv
import io
import re

from site_builder.tables.complaints import complaint
from site_builder.tables.numbers import is_number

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
