"""Which columns hold the numbers, and which the label."""

from site_builder.errors import UserError, listing, unknown
from site_builder.options import as_text
from site_builder.tables.grid import SAMPLE, Grid, loose
from site_builder.tables.numbers import MISSING, is_number


def choose_columns(
    grid: Grid, columns: tuple[str, ...] | None, label: str | None
) -> tuple[list[int], int]:
    if len(grid.names) < 3:
        raise UserError(
            f"found only the columns {listing(grid.names)}. Give two number columns and a label."
        )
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
        raise UserError(
            f"it is not clear which columns to use among {listing(grid.names)}. Name them, as in "
            f'--columns "{as_text(numbers) or "A,B"}" --label "{grid.names[guess]}".'
        )
    if len({*used, *labels}) <= len(used):
        raise UserError("the label and each of the columns must be different columns.")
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
        raise UserError(f'{option}: {len(places)} columns are named "{name}". Rename one.')
    return places[0]


def is_text(column: list[str]) -> bool:
    """Judged by the majority, so that one typo gets its own error."""
    sample = [cell for cell in column[: 20 * SAMPLE] if cell.lower() not in MISSING]
    return 2 * sum(map(is_number, sample)) < len(sample)
