"""Which column is the label, judged by its values, its name and its place."""

from typing import NamedTuple

from site_builder.options import RunOptions
from site_builder.tables.cells import key_of
from site_builder.tables.profiles import Profile

PICTURE = 25  # Among so many columns, one with two values may well be a pixel.


class Guess(NamedTuple):
    label: Profile
    is_clear: bool
    rivals: list[Profile]


def guess_label(table: list[Profile], free: list[Profile], options: RunOptions) -> Guess:
    """`free` are the columns that are not already taken as numbers."""
    worded = [column for column in free if column.is_text]
    if worded and not options.columns and len(free) - len(worded) < 3:
        free = worded  # The numbers are all needed.
    usual = worded[0] if len(worded) == 1 else None
    if not usual and (len(table) == 3 or len(free) == 1):
        usual = free[-1]
    # Many a pixel has few values too.
    able = [c for c in free if not options.shape or c.is_at_edge or c.is_named_label or c.is_text]
    wanted = set(map(key_of, options.classes or ()))
    holding = [column for column in able if wanted and wanted <= set(column.classes)]
    fitting = holding or [column for column in able if column.could_be_label]
    named = [column for column in free if column.is_named_label]
    if not fitting or (usual and usual.is_constant and named in ([], [usual])):
        return Guess(usual or free[-1], usual is not None, [])
    is_gate = len(table) == 3 and all(column.is_binary for column in table)

    def rank(column: Profile) -> tuple[int, ...]:
        return (
            column.is_named_label,
            is_gate and follows_from_the_rest(column, table),
            column is usual and (column.is_binary or bool(holding)),
            column.is_text + column.is_binary + column.is_at_edge,
            column.is_binary and len(table) < PICTURE,
            column.is_at_edge,
            column.place,
        )

    best = max(fitting, key=rank)
    rivals = [column for column in dict.fromkeys(fitting + named * (not holding)) if column != best]
    by_name = named == [best] and usual not in fitting
    return Guess(best, best is usual or by_name or not rivals, rivals)


def follows_from_the_rest(column: Profile, table: list[Profile]) -> bool:
    """In a truth table every column has two values, but the others settle only the output."""
    rest = [other.cells for other in table if other is not column]
    return len(set(zip(*rest, strict=True))) == len(set(zip(*rest, column.cells, strict=True)))
