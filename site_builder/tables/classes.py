"""Which label is violet and which is pink."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.errors import UserError, listing, unknown
from site_builder.tables.cells import MISSING, Key, key_of, unguarded
from site_builder.tables.messages import Fix, Question, complaint

SELF_NAMED = [("violet", "pink"), ("-", "+")]
GAP, OTHER = -1, -2


class Classes(NamedTuple):
    names: tuple[str, ...]
    places: list[int]  # For each cell: the place of its class among the names, GAP or OTHER.


def choose_classes(
    column: str, cells: Sequence[str], wanted: tuple[str, ...] | None, also: Fix | None = None
) -> Classes:
    """`also` goes into any advice on which classes to name."""
    names = names_in(cells)
    chosen = named_classes(names, wanted) if wanted else only_pair(column, cells, also or {})
    places: dict[Key, int] = dict.fromkeys(MISSING, GAP)
    places |= {key: place for place, key in enumerate(chosen)}
    by_cell = {cell: places.get(key_of(cell), OTHER) for cell in set(cells)}
    return Classes(tuple(names[key] for key in chosen), [by_cell[cell] for cell in cells])


def names_in(cells: Sequence[str]) -> dict[Key, str]:
    """Each label as it is first spelled, but for numpy's 1.000000000000000000e+00."""
    names: dict[Key, str] = {}
    for cell in filter(None, dict.fromkeys(cells)):
        key = key_of(cell)
        padded = isinstance(key, float) and key.is_integer() and "e" in cell.lower()
        names.setdefault(key, str(int(key)) if padded else unguarded(cell))
    return names


def classes_among(keys: Collection[Key]) -> list[Key]:
    found = [key for key in keys if key not in MISSING]
    # Beside a single other label, "-" or "none" is a class and not a gap.
    return found + [key for key in keys if key in ("-", "none") and len(found) == 1]


def named_classes(names: dict[Key, str], wanted: tuple[str, ...]) -> list[Key]:
    for name in wanted:
        if key_of(name) not in names:
            raise UserError(f"classes: {unknown('class', name, names.values())}")
        if len(same := [other for other in wanted if key_of(other) == key_of(name)]) > 1:
            raise complaint("tables.classes.same", names=listing(same))
    return [key_of(name) for name in wanted]


def only_pair(column: str, cells: Sequence[str], also: Fix) -> list[Key]:
    names = names_in(cells)
    found = classes_among(names)
    shown = listing(names[key] for key in found)
    if len(found) < 2:
        cause = "tables.classes.single" if found else "tables.classes.none"
        raise complaint(cause, column=column, names=shown)
    if len(found) > 2:
        cause = f'"{column}" holds {len(found):,} classes: {shown}.'
        raise Question(
            cause,
            (
                "Choose two, as in {}. Up to ten may be named.",
                {**also, "classes": commonest_pair(cells)},
            ),
        )
    return in_order(found)


def commonest_pair(cells: Sequence[str]) -> tuple[str, ...]:
    names, counts = names_in(cells), Counter(map(key_of, cells))
    pair = sorted(classes_among(names), key=lambda key: -counts[key])[:2]
    return tuple(names[key] for key in in_order(pair))


def in_order(pair: list[Key]) -> list[Key]:
    for known in SELF_NAMED:
        if set(known) == set(pair):
            return list(known)
    return sorted(pair, key=float if all(isinstance(key, float) for key in pair) else str)


def labels_for(places: list[int], classes: int) -> Floats:
    """Two classes are −1 and +1. More are numbered from 0."""
    numbers = np.array(places, float)
    return 2 * numbers - 1 if classes == 2 else numbers
