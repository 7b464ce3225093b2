"""The constants that the page's reader of tables gets as data."""

from typing import Any

from site_builder.tables import cells, classes, dialects, label, workbook


def shared_with_page() -> dict[str, Any]:
    """templates/js/tables/types.d.ts gives its shape."""
    return {
        "sample": dialects.SAMPLE,
        "sampleSize": dialects.SAMPLE_SIZE,
        "delimiters": dialects.DELIMITERS,
        "otherFormats": dialects.OTHER_FORMATS,
        "rule": dialects.RULE,
        "quotedRow": dialects.QUOTED_ROW,
        "attribute": dialects.ATTRIBUTE,
        "missing": sorted(cells.MISSING),
        "labelName": cells.LABEL_NAME,
        "numericLabel": cells.NUMERIC_LABEL,
        "idName": label.ID_NAME,
        "mostNumbered": label.MOST_NUMBERED,
        "mostWorded": label.MOST_WORDED,
        "picture": label.PICTURE,
        "spellings": cells.SPELLINGS,
        "money": cells.MONEY,
        "selfNamed": classes.SELF_NAMED,
        "mostUnpacked": workbook.MOST_UNPACKED,
    }
