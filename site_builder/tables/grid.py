"""The table in a text: its dialect, its rows, its header, and its named columns of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, compress, islice, zip_longest
from typing import NamedTuple

from site_builder import limits
from site_builder.errors import UserError
from site_builder.tables.cells import is_filled, is_label_name, is_number, unguarded, unquoted
from site_builder.tables.messages import complaint, for_terminal

MOST_ROWS = 10 * limits.POINTS  # Rows of other classes, or with gaps, make no points.
DELIMITERS = "\t;,| "  # On a tie the earlier wins: commas inside a semicolon file are decimal.
SAMPLE, SAMPLE_SIZE = 50, 100_000  # The lines, and the characters, that a format is judged by.
# The page uses these patterns too.
OTHER_FORMATS = {
    "LIBSVM": r"(#.*\n\s*)*[-+.0-9]+([ \t]+(qid|[0-9]+):[-+.0-9e]+)+[ \t]*(#|\n|$)",
    "JSON": r'\[\s*[\[{]|\{\s*"',
    "HTML / XML": r"<(!doctype|\?xml|html|table)\b",
    "sparse ARFF": r"[\s\S]*\n@data\s+(%.*\s+)*\{",
}
RULE = r"^(?=.*(---|===|\| ?:?-))[-=+:| \t]+$"
# A spreadsheet opened the file as one column, and saved it again.
QUOTED_ROW = r'^"([^"\n]*(?:""[^"\n]*)*)" *$'
# As a textbook writes a point and its label: (1, 2), +1
BRACKETED_ROW = r"^ *[(\[]+ *([^()\[\]\n,; ]+[,; ][^()\[\]\n]*)[)\]][ \t,;:]*(?:->|→)?(.*)"
COMMENT = "^# (?!of )"
ATTRIBUTE = r"""^\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)"""

Rows = list[list[str]]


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
    rows, lines, comments = split(text, delimiter)
    names, top, start, notes = find_header(rows, lines, label)
    passed_over = dict(zip(lines[:top], rows, strict=False)) | comments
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
    # A title or a comment that is as wide as the table may have been meant as a row.
    if wide := [n for n, row in passed_over.items() if len(row) >= width and filled(row) > 1]:
        notes += (for_terminal("tables.note.skipped", count=len(wide), line=str(min(wide))),)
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


# Dialects


def plain_table(text: str) -> tuple[str, str]:
    """Any dialect as delimited text, with every row on its old line; and its delimiter."""
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, text[:SAMPLE_SIZE].lstrip(), re.IGNORECASE):
            raise complaint("tables.other_format", format=name)
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', text, re.IGNORECASE):
        return text[declared.end() :], declared[1]
    if re.match(r"\s*(%.*\n\s*)*@relation\s", text, re.IGNORECASE):
        return from_arff(text), ","
    text = re.sub("^```.*", "", text, flags=re.MULTILINE)  # As copied from Markdown.
    text = rewritten(text, QUOTED_ROW, lambda row: row[1].replace('""', '"'))
    text = rewritten(text, BRACKETED_ROW, without_brackets)
    rule = re.search(RULE, "\n".join(text.split("\n", SAMPLE)[:SAMPLE]), re.MULTILINE)
    if rule:
        text = re.sub(RULE, "", text, flags=re.MULTILINE)
    lines = sample_of(text)
    delimiter = "|" if rule and "|" in rule[0] else likeliest_delimiter(lines)
    if delimiter == " " or (delimiter == "\t" and all(map(has_spaces_then_tab, lines))):
        return text.replace("\t", " "), " "
    return without_padding_tabs(text) if delimiter == "\t" else text, delimiter


def rewritten(text: str, form: str, plain: Callable[[re.Match[str]], str]) -> str:
    """With its rows of this form made plain, if most rows have it."""
    lines = sample_of(text)
    most = 2 * sum(bool(re.match(form, line)) for line in lines) > len(lines)
    return re.sub(form, plain, text, flags=re.MULTILINE) if most else text


def without_brackets(row: re.Match[str]) -> str:
    delimiter = next(mark for mark in ";, " if mark in row[1])
    return row[1] + delimiter + row[2].rstrip(")], ")


def from_arff(text: str) -> str:
    """Weka's format, with the names of its attributes in place of the line @data."""
    head, *data = re.split(r"^ *@data\b.*", text, maxsplit=1, flags=re.IGNORECASE | re.MULTILINE)
    names = ",".join(re.findall(ATTRIBUTE, head, re.IGNORECASE | re.MULTILINE))
    rows = re.sub(r"\n *%.*", "\n", "".join(data))
    table = "\n" * head.count("\n") + names + (rows if "," in rows else rows.replace("\t", ","))

    def requoted(cell: re.Match[str]) -> str:
        return '"' + re.sub(r"\\(.)", r"\1", cell[0][1:-1]).replace('"', '""') + '"'

    return re.sub(r"""(['"])(\\.|(?!\1)[^\\\n])*\1""", requoted, table)


def sample_of(text: str) -> list[str]:
    """The first lines that seem to be rows: those with digits, if more than one has any."""
    lines = [line for line in text[:SAMPLE_SIZE].split("\n") if line.strip()]
    with_digits = [line for line in lines if re.search("[0-9]", line)]
    return (with_digits if len(with_digits) > 1 else lines)[:SAMPLE]


def likeliest_delimiter(lines: list[str]) -> str:
    bare = [re.sub(r'"[^"]*"', "q", line) for line in lines]

    def score(delimiter: str) -> int:
        return sum(min(line.count(delimiter), 2) ** 3 for line in bare)

    best = max(DELIMITERS[:-1], key=score)
    # Spaces stand in titles and after commas too, so they divide only what nothing else does.
    return best if 8 * score(best) >= score(" ") else " "


def has_spaces_then_tab(line: str) -> bool:
    """Whether one tab sets the label off from numbers that only spaces divide."""
    cells = line.strip().split("\t")
    return len(cells) < 3 and (len(line.split()) > 2 or not any(map(is_number, cells)))


def without_padding_tabs(text: str) -> str:
    """Two tabs enclose an empty cell, unless the rows are even only when they count as one."""

    def is_even(text: str) -> bool:
        return len({line.strip().count("\t") for line in text.split("\n")} - {0}) == 1

    squeezed = re.sub("\t\t+", "\t", text)
    return squeezed if squeezed != text and is_even(squeezed) and not is_even(text) else text


# Rows


def split(text: str, delimiter: str) -> tuple[Rows, list[int], dict[int, list[str]]]:
    """The rows that hold anything, their lines, and the comments by their lines."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    lines: list[int] = []
    comments: dict[int, list[str]] = {}
    line, odd_quote = 1, text.count('"') % 2
    try:
        for row in reader:
            if delimiter == " " and row and not row[-1]:
                row.pop()  # Spaces at the end of a line divide nothing.
            if row and row[0].startswith("#") and re.match(COMMENT, delimiter.join(row)):
                comments[line] = row
            elif any(map(str.strip, row)):
                if not rows and comments and (names := header_in(comments[max(comments)], row)):
                    rows, lines = [names], [comments.popitem()[0]]
                rows.append(row)
                lines.append(line)
            if reader.line_num > line and odd_quote:
                raise csv.Error  # The cell has swallowed the rows below it.
            line = reader.line_num + 1
    except csv.Error:
        raise complaint("tables.open_quote", line=str(line)) from None
    return rows, lines, comments


def header_in(comment: list[str], row: list[str]) -> list[str] | None:
    """numpy writes its header as a comment. But "#" is a name too."""
    if len(comment) == len(row) + 1 and comment[0] == "#":
        comment = comment[1:]
    if len(comment) != len(row) or any(map(is_number, comment)) or not any(map(is_number, row)):
        return None
    return [comment[0].removeprefix("# "), *comment[1:]]


def filled(row: list[str]) -> int:
    return sum(map(is_filled, row))


def cells_at(place: int, rows: Rows) -> set[str]:
    return set(filter(is_filled, {row[place] for row in rows if place < len(row)}))


# The header


class Header(NamedTuple):
    names: list[str]  # Empty if there are none.
    top: int  # The first row that is no title.
    start: int  # The first row of data.
    notes: tuple[str, ...] = ()


def find_header(rows: Rows, lines: list[int], label: str | None) -> Header:
    if starts_with_its_size(rows):
        return Header([], 0, 1)
    data = first_data_row(rows[:SAMPLE])
    worded = [i for i in range(data) if not any(map(is_number, rows[i]))]

    def leads_on(i: int) -> bool:
        return i + 1 < len(rows) and lines[i + 1] == lines[i] + 1

    if not (full := [i for i in worded if filled(rows[i]) > 1]):
        return header_with_numbers(rows, lines, data, label)
    # The fullest is the header. The others are titles, unless they give names that it lacks.
    top = max(full, key=lambda i: (len(set(filter(is_filled, rows[i]))), leads_on(i)))
    names, start = rows[top], top + 1
    while top - 1 in worded and leads_on(top - 1) and belongs_with(rows[top - 1], names):
        names, top = overlaid(names, rows[top - 1]), top - 1
    while start in worded and belongs_with(rows[start], names):
        names = overlaid(rows[start], names) if completes(rows[start], names) else names
        start += 1
    return Header(names, top, start)


def belongs_with(row: list[str], names: list[str]) -> bool:
    """Whether both are rows of one header. A cell that is merged downwards stands in each."""
    return len(row) == len(names) and (
        completes(row, names) or any(a and a == b for a, b in zip(row, names, strict=True))
    )


def completes(row: list[str], names: list[str]) -> bool:
    """Whether it has a name where `names` has none. The first column may well be nameless."""
    pairs = list(zip(row, names, strict=True))[filled(row) < 2 :]
    return any(is_filled(a) and not b.strip() for a, b in pairs)


def overlaid(names: list[str], fallback: list[str]) -> list[str]:
    return [name.strip() or other for name, other in zip(names, fallback, strict=True)]


def starts_with_its_size(rows: Rows) -> bool:
    """scikit-learn and TensorFlow put the table's size and its classes' names on the first line."""
    if len(rows) < 2 or len(rows[0]) < 4 or any(map(is_number, rows[0][2:])):
        return False
    return rows[0][:2] == [str(len(rows) - 1), str(len(rows[1]) - 1)]


def first_data_row(rows: Rows) -> int:
    """The first with two numbers and a third cell, or one above it that has a gap or a typo."""
    full = [i for i, row in enumerate(rows) if sum(map(is_number, row)) > 1 and filled(row) > 2]

    def is_point(i: int) -> bool:
        """Whether most of its cells are numbers, or come again in the points below."""
        row = rows[i]
        below = [rows[k] for k in full or range(len(rows)) if k > i and rows[k] != row]
        usual = [is_number(cell) or cell in cells_at(k, below) for k, cell in enumerate(row)]
        return len(row) > 2 and 2 * sum(usual) > filled(row)

    some = (i for i, row in enumerate(rows) if any(map(is_number, row)))
    first = next(chain(full, filter(is_point, range(len(rows))), some), min(len(rows), 1))
    while first and is_point(first - 1):
        first -= 1
    return first


def header_with_numbers(rows: Rows, lines: list[int], data: int, label: str | None) -> Header:
    """Names may be years, or count the columns, as pandas does. They look like a point."""
    for i, row in enumerate(rows[: data + 1]):
        for place, cell in enumerate(row):
            if (cell == label or is_label_name(cell)) and filled(row) > 2:
                others = cells_at(place, rows[i + 1 :])
                if len(others) > 1 and cell not in others:
                    return Header(row, i, i + 1)
    if not rows or data:
        return Header([], data, data)
    first, below, line = rows[0], rows[1:], str(lines[0])
    numbers = [cell for cell in first if is_number(cell)]
    from_zero = len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]
    if from_zero and (not first[0] or len(numbers) > 4):
        return Header(first, 0, 1)
    if from_zero or first == [str(i + 1) for i in range(len(first))]:
        columns = [cells_at(place, below) for place in range(len(first))]
        worded = (cells and not any(map(is_number, cells)) for cells in columns)
        if any(map(is_number, compress(first, worded))):
            return Header(first, 0, 1)
        few = 1 < len(columns[-1]) <= min(10, len(below) / 2)
        if len(numbers) > 4 or (few and first[-1] not in columns[-1]):
            return Header(first, 0, 1, (for_terminal("tables.note.as_header", line=line),))
    if first[:2] == ["0", "1"] and all("." in cell for cell in cells_at(1, below)):
        return Header([], 0, 0, (for_terminal("tables.note.as_point", line=line),))
    return Header([], 0, 0)
