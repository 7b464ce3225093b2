"""Which columns hold the numbers, and which the label."""

from site_builder.errors import UserError, listing, unknown
from site_builder.options import as_text
from site_builder.tables.complaints import complaint
from site_builder.tables.grid import SAMPLE, Grid, loose
from site_builder.tables.numbers import MISSING, is_number


def choose_columns(
    grid: Grid, columns: tuple[str, ...] | None, label: str | None
) -> tuple[list[int], int]:
    if len(grid.names) < 3:
        raise complaint("tables.columns.too_few", names=listing(grid.names))
    used = [find(grid, "columns", name) for name in columns or ()]
    rest = [place for place in range(len(grid.names)) if place not in used]
    worded = [place for place in rest if is_text(grid.columns[place])]
    if label is not None:
        labels = [find(grid, "label", label)]
    elif len(grid.names) == 3 and len(worded) != 1:
        # The last, unless another is named "label": then it is not clear.
        labels = [p for p in rest if p == rest[-1] or grid.names[p].lower() == "label"]
    else:
        labels = rest if len(rest) == 1 else worded
    if not used:
        used = [p for p in rest if p not in labels and (p not in worded or len(grid.names) == 3)]
    if len(labels) != 1 or (not columns and len(used) != 2):
        guess = (labels or rest or [0])[-1 if not labels else 0]
        numbers = tuple(grid.names[place] for place in used if place != guess)[:2]
        raise complaint(
            "tables.columns.unclear",
            f'Name them, as in --columns "{as_text(numbers) or "A,B"}" '
            f'--label "{grid.names[guess]}".',
            names=listing(grid.names),
        )
    if len({*used, *labels}) <= len(used):
        raise complaint("tables.columns.same")
    return used, labels[0]


def find(grid: Grid, option: str, name: str) -> int:
    def bare(text: str) -> str:
        return loose(text).removeprefix("# ")

    places = [place for place, found in enumerate(grid.names) if found == name] or [
        place for place, found in enumerate(grid.names) if bare(found) == bare(name)
    ]
    if not places:
        raise UserError(f"{option}: {unknown('column', name, grid.names)}")
    if len(places) > 1:
        raise complaint("tables.columns.twice", count=len(places), name=name)
    return places[0]


def is_text(column: list[str]) -> bool:
    """Judged by the majority, so that one typo gets its own error."""
    sample = [cell for cell in column[: 20 * SAMPLE] if cell.lower() not in MISSING]
    return 2 * sum(map(is_number, sample)) < len(sample)
