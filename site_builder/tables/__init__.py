"""Tables, as people save them, to labelled points and back.

Bytes become text (`workbook`), text a `grid` of `cells`, and a grid points (`reading`), once its
`labels` and `columns` are chosen. templates/js/tables is the page's twin, file for file.
"""

from typing import Any


def shared_with_page() -> dict[str, Any]:
    """The constants that the twin gets as data. Its types.d.ts gives their shape."""
    # Not at the top: a build with nothing to do imports this package, and must not load numpy.
    from site_builder.tables import cells, grid, labels, workbook

    return {
        "sample": grid.SAMPLE,
        "sampleSize": grid.SAMPLE_SIZE,
        "delimiters": grid.DELIMITERS,
        "otherFormats": grid.OTHER_FORMATS,
        "rule": grid.RULE,
        "quotedRow": grid.QUOTED_ROW,
        "bracketedRow": grid.BRACKETED_ROW,
        "comment": grid.COMMENT,
        "attribute": grid.ATTRIBUTE,
        "missing": sorted(cells.MISSING),
        "yes": sorted(cells.YES),
        "labelName": cells.LABEL_NAME,
        "numericLabel": cells.NUMERIC_LABEL,
        "idName": labels.ID_NAME,
        "resultName": labels.RESULT_NAME,
        "mostNumbered": labels.MOST_NUMBERED,
        "mostWorded": labels.MOST_WORDED,
        "picture": labels.PICTURE,
        "spellings": cells.SPELLINGS,
        "money": cells.MONEY,
        "selfNamed": labels.SELF_NAMED,
        "mostUnpacked": workbook.MOST_UNPACKED,
    }
