"""An Excel workbook, as the text of its first sheet with a table."""

import csv
import io
import zipfile
from collections.abc import Iterable
from contextlib import suppress

from site_builder import limits
from site_builder.errors import UserError
from site_builder.tables.grid import read_grid
from site_builder.tables.label import Profile
from site_builder.tables.messages import complaint, for_terminal
from site_builder.values import as_text

SIGNATURE = b"PK\3\4"
MOST_UNPACKED = 5 * limits.FILE_BYTES  # XML takes about five times the room of CSV.


def read_workbook(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a note of the sheet that it came from if there was a choice."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise complaint("tables.workbook.too_large", limit=MOST_UNPACKED // 10**6)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in names:
            text = as_csv(
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
            )
            if len(names) == 1:
                return text, ()
            if holds_table(text):
                return text, (for_terminal("tables.note.sheet", name=name),)
    except CalamineError as error:
        raise UserError(f"cannot read this workbook ({error}). Save its table as CSV.") from None
    except (KeyError, zipfile.BadZipFile):
        raise complaint("tables.not_text") from None
    raise complaint("tables.workbook.no_table")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """A row to a line, so that a message gives the row's own number."""
    text = io.StringIO()
    lines = [[" ".join(as_text(cell).split()) for cell in row] for row in rows]
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(lines)
    return text.getvalue()


def holds_table(text: str) -> bool:
    with suppress(UserError):
        grid = read_grid(text)
        numbers = sum(not Profile(grid, place).is_text for place in range(len(grid.names)))
        return len(grid.names) > 2 and numbers > 1 and len(grid.lines) > 1
    return False
