"""Cells to numbers, with a decimal point or a decimal comma, but never by guessing."""

import re

import numpy as np

from site_builder import limits
from site_builder.errors import UserError
from site_builder.learning.points import Floats
from site_builder.tables.complaints import complaint

MISSING = frozenset(
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."]
)
# Minus signs as typed, and the marks that only ever divide thousands.
TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "’": " ", "'": " "})


def spelling(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+)"
    return rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"


SPELLINGS = {".": spelling(".", ","), ",": spelling(",", ".")}


def is_number(cell: str) -> bool:
    return re.fullmatch("|".join(SPELLINGS.values()), cell.strip().translate(TIDY)) is not None


def read_numbers(
    names: list[str], columns: list[list[str]], lines: list[int], delimiter: str
) -> Floats:
    """All the columns follow one spelling, so that a clear cell settles the unclear ones."""
    cells = [cell for column in columns for cell in column]
    text = "\n".join(cells).translate(TIDY)

    def complain(index: int, key: str, **blanks: str | float) -> UserError:
        column, row = divmod(index, len(lines))
        return complaint(
            key, line=str(lines[row]), cell=cells[index], column=names[column], **blanks
        )

    def first(pattern: str) -> int:
        found = re.search(pattern, text, re.MULTILINE)
        return text.count("\n", 0, found.start()) if found else len(cells)

    if text.count("\n") >= len(cells):
        raise complain(
            next(i for i, cell in enumerate(cells) if "\n" in cell), "tables.cell.not_a_number"
        )
    misfit = {mark: first(f"^(?!{pattern}$)") for mark, pattern in SPELLINGS.items()}
    usual, other = ",." if delimiter == ";" else ".,"
    mark = max(usual, other, key=misfit.__getitem__)
    if misfit[mark] < len(cells):
        mixed = is_number(cells[misfit[mark]])
        raise complain(
            misfit[mark], "tables.cell.other_mark" if mixed else "tables.cell.not_a_number"
        )
    if misfit[other] == len(cells) and mark == usual and other in text:
        raise complain(first(f"[{other}]"), "tables.cell.two_ways", mark=other)
    plain = text.replace(" ", "").replace(".,".replace(mark, ""), "").replace(mark, ".")
    values = np.array(list(map(float, plain.split("\n")))) + 0.0  # Adding zero turns −0 into 0.
    sizes = np.abs(values)
    extreme = (sizes > limits.LARGEST_VALUE) | ((sizes > 0) & (sizes < limits.SMALLEST_VALUE))
    if extreme.any():
        raise complain(
            int(extreme.argmax()),
            "tables.cell.extreme",
            smallest=limits.SMALLEST_VALUE,
            largest=limits.LARGEST_VALUE,
        )
    return np.reshape(values, (len(columns), -1)).T
