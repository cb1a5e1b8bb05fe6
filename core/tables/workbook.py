"""Excel and OpenDocument workbooks. Calamine reads the values; `display` adds what it drops."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile
from zlib import error as ZlibError

import python_calamine as calamine

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.tables.display import Display, read_displays
from core.tables.limits import check_grid_size
from core.tables.sheet import Grid, Sheet, column_letter

_DAMAGE = (
    calamine.CalamineError,
    BadZipFile,
    ZlibError,
    ParseError,
    EOFError,
    KeyError,
    ValueError,
    # An unknown way of packing, or a ZIP password
    RuntimeError,
)
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read_workbook(path: Path, progress: Progress) -> list[Sheet]:
    try:
        # First, because it refuses sizes that would exhaust the memory.
        displays = read_displays(path, progress)
        with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
            return [
                _read_sheet(
                    path.name, workbook, about, displays.get(about.name, Display()), progress
                )
                for about in workbook.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except _DAMAGE as error:
        if _has_password(path):
            raise UserError(
                "“{file}” is password-protected. Open it in Excel or WPS, save a copy without the "
                "password, and import that copy.",
                file=path.name,
            ) from error
        raise UserError(
            "“{file}” is damaged or cut off, or is not a workbook. Download or export it again, or "
            "open it in Excel or WPS and save it as .xlsx.",
            file=path.name,
        ) from error


def _has_password(path: Path) -> bool:
    # Calamine reports a password only when given a path with the true extension.
    try:
        calamine.CalamineWorkbook.from_path(path).close()
    except calamine.CalamineError as error:
        return isinstance(error, calamine.PasswordError) or _ENCRYPTED in path.read_bytes()
    return False


def _read_sheet(
    file: str,
    workbook: calamine.CalamineWorkbook,
    about: calamine.SheetMetadata,
    display: Display,
    progress: Progress,
) -> Sheet:
    source = workbook.get_sheet_by_name(about.name)
    bottom, right = source.end or (0, 0)
    check_grid_size(file, bottom + 1, right + 1)
    grid = Grid(file, _from_a1(source) if source.end else [], progress)
    for (row, column), text in display.shown.items():
        grid.put(row, column, text)
    for row, column in display.uncalculated:
        grid.put(row, column, "")
    spans = [(*start, *end) for start, end in source.merged_cell_ranges or ()]
    sheet = grid.sheet(about.name, spans + display.spans)
    return replace(
        sheet,
        hidden=about.visible != calamine.SheetVisibleEnum.Visible,
        notices=tuple(_formula_notices(sheet, display)),
    )


def _from_a1(source: calamine.CalamineSheet) -> Iterator[list[Any]]:
    """Calamine's rows start at the top of the sheet, but at the first column in use."""
    margin = [""] * (source.start or (0, 0))[1]
    for row in source.iter_rows():
        # As keys, True and 1 would be one value.
        if bool in map(type, row):
            row = [str(cell).upper() if isinstance(cell, bool) else cell for cell in row]
        yield margin + row if margin else row


def _formula_notices(sheet: Sheet, display: Display) -> Iterable[Message]:
    if display.uncalculated:
        row, column = display.uncalculated[0]
        yield Message(
            "{place}: {count:,} {count:formula has|formulas have} no saved result, starting at "
            "cell {cell}, and {count:was|were} read as blank. Open the file in Excel or WPS, save "
            "it, and import it again.",
            place=sheet.place,
            count=len(display.uncalculated),
            cell=f"{column_letter(column)}{row + 1}",
        )
