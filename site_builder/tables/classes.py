"""Which label is violet and which is pink."""

import re
from typing import NamedTuple

from site_builder.errors import UserError, listing, unknown
from site_builder.options import as_text
from site_builder.tables.complaints import complaint
from site_builder.tables.grid import loose, unguarded
from site_builder.tables.numbers import MISSING

SELF_NAMED = [("violet", "pink"), ("-", "+")]
Key = str | float


class Classes(NamedTuple):
    names: tuple[str, ...]
    # For each cell's text: −1 or +1, or 0 where it is missing. Other classes are absent.
    signs: dict[str, int]


def key_of(cell: str) -> Key:
    """Equal for the spellings of one label: Adelie and adelie; 1, +1 and 1.0."""
    text = loose(unguarded(cell)).replace("−", "-")
    numeric = re.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]+)?(e[-+]?[0-9]{1,2})?", text)
    return float(text.replace(",", ".")) if numeric else text


def choose_classes(column: str, cells: list[str], wanted: tuple[str, ...] | None) -> Classes:
    keys = {cell: key_of(cell) for cell in dict.fromkeys(cells)}
    names: dict[Key, str] = {}
    for cell, key in keys.items():
        if cell:
            names.setdefault(key, unguarded(cell))
    pair = named_pair(names, wanted) if wanted else only_pair(column, names)
    signs = {cell: 0 for cell, key in keys.items() if key in MISSING}
    signs |= {cell: 2 * pair.index(key) - 1 for cell, key in keys.items() if key in pair}
    return Classes(tuple(names[key] for key in pair), signs)


def named_pair(names: dict[Key, str], wanted: tuple[str, ...]) -> list[Key]:
    for name in wanted:
        if key_of(name) not in names:
            raise UserError(f"classes: {unknown('class', name, names.values())}")
    if key_of(wanted[0]) == key_of(wanted[1]):
        raise complaint("tables.classes.same", names=listing(wanted))
    return [key_of(name) for name in wanted]


def only_pair(column: str, names: dict[Key, str]) -> list[Key]:
    found = [key for key in names if key not in MISSING]
    # Beside a single other label, "-" or "none" is a class and not a gap.
    if len(found) == 1:
        found += [key for key in names if key in ("-", "none")]
    shown = [names[key] for key in found]
    if len(found) < 2:
        cause = "tables.classes.single" if found else "tables.classes.none"
        raise complaint(cause, column=column, names=listing(shown))
    if len(found) > 2:
        raise complaint(
            "tables.classes.many",
            f'Choose two, as in --classes "{as_text(tuple(shown[:2]))}", or another --label.',
            column=column,
            count=len(found),
            names=listing(shown),
        )
    for pair in SELF_NAMED:
        if set(pair) == set(found):
            return list(pair)
    return sorted(found, key=float if all(isinstance(key, float) for key in found) else str)
