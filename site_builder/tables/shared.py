"""The constants that the page's reader of tables gets as data."""

from typing import Any

from site_builder.tables import classes, grid, numbers


def shared_with_page() -> dict[str, Any]:
    """templates/js/tables/types.d.ts gives its shape."""
    return {
        "sample": grid.SAMPLE,
        "delimiters": grid.DELIMITERS,
        "missing": sorted(numbers.MISSING),
        "spellings": numbers.SPELLINGS,
        "selfNamed": classes.SELF_NAMED,
    }
