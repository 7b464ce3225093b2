"""Points as a CSV file that reads back the same, and that a spreadsheet will not run."""

import csv
import io

from site_builder.data.points import Points
from site_builder.tables.cells import is_number
from site_builder.values import as_text


def as_csv(points: Points) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(guarded, [*points.columns, points.label_column]))
    names = [*map(guarded, points.classes)]
    for row, place in zip(points.values.tolist(), points.class_of.tolist(), strict=True):
        writer.writerow([*map(as_text, row), names[place]])
    return text.getvalue()


def guarded(text: str) -> str:
    return f"'{text}" if text.startswith(tuple("=+-@")) and not is_number(text) else text
