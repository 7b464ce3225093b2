"""What a cell says: a name, a gap or a number, in all the ways that people spell them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder import limits
from site_builder.data.points import Floats
from site_builder.errors import UserError
from site_builder.tables.messages import complaint

GAPS = "", "na", "n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", "."
SPREADSHEET_ERRORS = "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"
MISSING = frozenset(GAPS + SPREADSHEET_ERRORS)
YES = frozenset(["y", "yes", "t", "true", "on", "j", "ja", "wahr", "+"])
LABEL_NAME = "labels?|class|target|y|outcome|output|category|species|diagnosis|survived|digit"
NUMERIC_LABEL = r"[-+]?[0-9]{1,15}([.,][0-9]+)?(e[-+]?[0-9]{1,2})?"
Key = str | float


def loose(text: str) -> str:
    """Equal for spellings that differ only in case, spaces, width or how an accent is stored."""
    return unicodedata.normalize("NFKC", " ".join(text.split())).lower()


def is_filled(cell: str) -> bool:
    return cell.strip().lower() not in MISSING


def unquoted(cell: str) -> str:
    """Drops the single quotes of Weka, Matlab and Python."""
    return re.sub(r"^b?'(.*)'$", r"\1", cell)


def unguarded(cell: str) -> str:
    """Drops the apostrophe that keeps a spreadsheet from reading text as a formula."""
    return re.sub(r"^'(?=[-+=@])", "", cell)


@lru_cache(4096)
def key_of(cell: str) -> Key:
    """Equal for the spellings of one label: Adelie and adelie; 1, +1 and 1.0."""
    text = loose(unguarded(unquoted(cell))).replace("−", "-")
    return float(text.replace(",", ".")) if re.fullmatch(NUMERIC_LABEL, text) else text


def is_label_name(name: str) -> bool:
    return re.fullmatch(LABEL_NAME, loose(name)) is not None


# Minus signs as typed, and the marks that only ever divide thousands.
TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "’": " ", "'": " "})
TIDY |= {code: chr(code - 0xFEE0) for code in range(0xFF0B, 0xFF1A)}  # Full-width + to 9.
MONEY = "$€£¥₹"
Complain = Callable[..., UserError]


def spelling(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+)"
    size = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    return rf"(?:[-+]?(?:[{MONEY}] ?)?|[{MONEY}] ?[-+]){size}(?: ?[{MONEY}%])?"


SPELLINGS = {".": spelling(".", ","), ",": spelling(",", ".")}
NUMBER = re.compile("|".join(SPELLINGS.values()))


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell.strip().translate(TIDY)) is not None


class NumberCells(Sequence[str]):
    """To whatever asks for its cells, each number is the shortest decimal that gives it."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return self.array[index].astype(str).tolist()

    def __iter__(self) -> Iterator[str]:
        return map(str, self.array)

    def floats(self) -> Floats:
        if self.array.dtype.kind != "f" or self.array.dtype == float:
            return self.array.astype(float)
        # In single precision 0.1 was typed as 0.1, and not as 0.10000000149.
        distinct, places = np.unique(self.array, return_inverse=True)
        return distinct.astype(str).astype(float)[places]


def read_numbers(
    names: list[str], columns: list[list[str]], lines: list[int], delimiter: str
) -> Floats:
    """All the columns follow one spelling, so that a clear cell settles the unclear ones."""
    cells = list(chain.from_iterable(columns))

    def complain(index: int, key: str, **blanks: str | float) -> UserError:
        column, row = divmod(index, len(lines))
        place = {"line": str(lines[row]), "column": names[column]}
        return complaint(key, cell=cells[index], **place, **blanks)

    values = plain_numbers(cells, delimiter)
    if values is None:
        values = spelled_numbers(cells, len(lines), delimiter, complain)
    least, most = limits.SMALLEST_VALUE, limits.LARGEST_VALUE
    if (extreme := is_extreme(values)).any():
        raise complain(int(extreme.argmax()), "tables.cell.extreme", smallest=least, largest=most)
    return np.reshape(values + 0.0, (len(columns), -1)).T  # Adding zero turns −0 into 0.


def is_extreme(values: Floats) -> NDArray[np.bool]:
    sizes = np.abs(values)
    return (sizes > limits.LARGEST_VALUE) | ((sizes > 0) & (sizes < limits.SMALLEST_VALUE))


def plain_numbers(cells: Sequence[str], delimiter: str) -> Floats | None:
    """The quick way, for numbers as programs write them. Among semicolons 1.250 is unclear."""
    if isinstance(cells, NumberCells):
        return cells.floats()
    plain = b"0123456789+-eE" + (b"" if delimiter == ";" else b".")
    with suppress(ValueError):
        if not "".join(cells).encode().translate(None, plain):
            return np.fromiter(map(float, cells), float, len(cells))
    return None


def spelled_numbers(cells: list[str], height: int, delimiter: str, complain: Complain) -> Floats:
    text = "\n".join(cells).translate(TIDY)

    def first(pattern: str) -> int:
        found = re.search(pattern, text, re.MULTILINE)
        return text.count("\n", 0, found.start()) if found else len(cells)

    if text.count("\n") >= len(cells):
        broken = next(i for i, cell in enumerate(cells) if "\n" in cell)
        raise complain(broken, "tables.cell.not_a_number")
    misfit = {mark: first(f"^(?!{pattern}$)") for mark, pattern in SPELLINGS.items()}
    usual, other = ",." if delimiter == ";" else ".,"
    mark = max(usual, other, key=misfit.__getitem__)
    if (bad := misfit[mark]) < len(cells):
        mixed = is_number(cells[bad])
        raise complain(bad, "tables.cell.other_mark" if mixed else "tables.cell.not_a_number")
    if misfit[usual] == misfit[other]:
        # $30,000 is never thirty dollars. Euros are written both ways.
        signs = MONEY.replace("€", "") if delimiter == ";" else MONEY
        if first(f"[{signs}].+,") < len(cells):
            mark = "."
        elif other in text:
            raise complain(first(f"[{other}]"), "tables.cell.two_ways", mark=other)
    if first(f"[{MONEY}%]") < len(cells):
        check_units(cells, height, complain)
    dropped = dict.fromkeys(map(ord, f" .,%{MONEY}"), "") | {ord(mark): "."}
    return np.array(list(map(float, text.translate(dropped).split("\n"))))


def check_units(cells: list[str], height: int, complain: Complain) -> None:
    """A sign is dropped, so a column may have only one. Beside 50%, 0.5 may mean the same."""
    units = [re.sub(f"[^{MONEY}%]", "", cell) for cell in cells]
    for top in range(0, len(cells), height):
        unit = next(filter(None, units[top : top + height]), "")
        for index in range(top, top + height):
            if units[index] != unit and (units[index] or (unit == "%" and cells[index] != "0")):
                raise complain(index, "tables.cell.other_unit", unit=unit)
