"""Brings each way of writing a table to plain delimited text, with every row on its old line."""

import re
from itertools import islice

from site_builder.tables.cells import is_number
from site_builder.tables.messages import complaint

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
QUOTED_ROW = r'^"([^"\n]*(?:""[^"\n]*)*)" *$'
ATTRIBUTE = r"""^\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)"""


def plain_table(text: str) -> tuple[str, str]:
    """The text, and its delimiter."""
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, text[:SAMPLE_SIZE].lstrip(), re.IGNORECASE):
            raise complaint("tables.other_format", format=name)
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', text, re.IGNORECASE):
        return text[declared.end() :], declared[1]
    if re.match(r"\s*(%.*\n\s*)*@relation\s", text, re.IGNORECASE):
        return from_arff(text), ","
    lines = lines_with_digits(text)
    if 2 * sum(bool(re.match(QUOTED_ROW, line)) for line in lines) > len(lines):
        # A spreadsheet opened the file as one column, and saved it again.
        text = re.sub(QUOTED_ROW, lambda row: row[1].replace('""', '"'), text, flags=re.MULTILINE)
    rule = re.search(RULE, "\n".join(text.split("\n", SAMPLE)[:SAMPLE]), re.MULTILINE)
    if rule:
        text = re.sub(RULE, "", text, flags=re.MULTILINE)
    lines = lines_with_digits(text)
    delimiter = "|" if rule and "|" in rule[0] else likeliest_delimiter(lines)
    if delimiter == " " or (delimiter == "\t" and all(map(has_spaces_then_tab, lines))):
        return text.replace("\t", " "), " "
    return without_padding_tabs(text) if delimiter == "\t" else text, delimiter


def from_arff(text: str) -> str:
    """Weka's format, with the names of its attributes in place of the line @data."""
    head, *data = re.split(r"^ *@data\b.*", text, maxsplit=1, flags=re.IGNORECASE | re.MULTILINE)
    names = ",".join(re.findall(ATTRIBUTE, head, re.IGNORECASE | re.MULTILINE))
    rows = re.sub(r"\n *%.*", "\n", "".join(data))
    table = "\n" * head.count("\n") + names + (rows if "," in rows else rows.replace("\t", ","))

    def requoted(cell: re.Match[str]) -> str:
        return '"' + re.sub(r"\\(.)", r"\1", cell[0][1:-1]).replace('"', '""') + '"'

    return re.sub(r"""(['"])(\\.|(?!\1)[^\\\n])*\1""", requoted, table)


def lines_with_digits(text: str) -> list[str]:
    lines = (line for line in text[:SAMPLE_SIZE].split("\n") if re.search("[0-9]", line))
    return list(islice(lines, SAMPLE))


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
