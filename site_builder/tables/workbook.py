"""A sheet of an Excel workbook, as the text of its table."""

import csv
import io
import zipfile
from contextlib import suppress
from typing import TYPE_CHECKING

from site_builder import limits
from site_builder.errors import UserError, listing
from site_builder.tables.cells import loose
from site_builder.tables.grid import read_grid
from site_builder.tables.labels import Profile
from site_builder.tables.messages import complaint, for_terminal
from site_builder.values import as_text

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

SIGNATURE = b"PK\3\4"
MOST_UNPACKED = 5 * limits.FILE_BYTES  # XML takes about five times the room of CSV.


def read_workbook(data: bytes, sheet: str | None) -> tuple[str, tuple[str, ...]]:
    """The text, and a note of the sheet that it came from if that was a guess."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    check_archive(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        chosen = [name for name in names if not sheet or loose(name) == loose(sheet)]
        if sheet and not chosen:
            raise complaint("tables.workbook.no_sheet", name=sheet, names=listing(names))
        if len(chosen) == 1:
            return sheet_as_csv(book, chosen[0]), ()
        for name in chosen:
            if holds_table(text := sheet_as_csv(book, name)):
                return text, (for_terminal("tables.note.sheet", name=name, names=listing(names)),)
    except CalamineError as error:
        raise UserError(f"cannot read this workbook ({error}). Save its table as CSV.") from None
    raise complaint("tables.workbook.no_table")


def without_sheets(sheet: str | None) -> tuple[str, ...]:
    """The notes on a source that is no workbook."""
    return ('"sheet" has no effect, as this is not a workbook.',) if sheet else ()


def check_archive(data: bytes) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile:
        parts = []
    if not any(part.filename.lower() == "xl/workbook.xml" for part in parts):
        raise complaint("tables.not_text")
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise complaint("tables.workbook.too_large", limit=MOST_UNPACKED // 10**6)


def sheet_as_csv(book: "CalamineWorkbook", name: str) -> str:
    """A row to a line, so that a message gives the row's own number."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    cells = sheet.to_python(skip_empty_area=False)
    rows = [[" ".join(as_text(cell).split()) for cell in row] for row in cells]
    # A merged cell counts in each of its rows, but in one column, or a title would be a header.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def holds_table(text: str) -> bool:
    with suppress(UserError):
        grid = read_grid(text)
        table = [Profile(grid, place) for place in range(len(grid.names))]
        inputs = sum(not column.is_text or column.is_switch for column in table)
        return len(table) > 2 and inputs > 1 and len(grid.lines) > 1
    return False
