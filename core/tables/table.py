"""A sheet cut down to its headings and records, without titles, totals and notes."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, UserError
from core.tables.header import Header, find_header, is_label
from core.tables.non_records import find_non_records
from core.tables.persons import is_person_heading
from core.tables.sheet import Sheet, column_letter, some_of
from core.tables.text import heading_key, tidy

_DITTOS = frozenset(("同上", "同前", "〃", "″", "ditto", "Ditto", "same as above", "Same as above"))


@dataclass(frozen=True, eq=False)
class Table:
    """Only columns that have a heading or a value are kept."""

    sheet: Sheet
    header: Header
    # The lowest heading over each column, or "". They may repeat.
    headings: list[str]
    # The headings above that one, from the top.
    above: list[tuple[str, ...]]
    # Where each column is in the sheet, from 0.
    positions: list[int]
    # Records by columns, as indexes into `sheet.texts`.
    cells: NDArray[np.int32]
    rows: NDArray[np.int32]
    # Numbers of the rows that are neither headings nor records.
    skipped: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def groups(self) -> list[str]:
        """The headings above each column's own as one text, or ""."""
        return [" ".join(levels) for levels in self.above]

    def column(self, column: int) -> list[str]:
        return list(map(self.sheet.texts.__getitem__, self.cells[:, column].tolist()))

    def distinct(self, column: int) -> tuple[list[str], NDArray[np.intp]]:
        """A column's distinct texts, "" among them if a cell is blank, and each row's index."""
        codes, inverse = np.unique(self.cells[:, column], return_inverse=True)
        return [self.sheet.texts[code] for code in codes.tolist()], inverse

    def letter(self, column: int) -> str:
        return column_letter(self.positions[column])

    @property
    def notices(self) -> list[Message]:
        return [*self.sheet.notices, *skipped_rows_notice(self.sheet, self.skipped)]


def cut_table(sheet: Sheet, header: Header | None = None) -> Table:
    """The table under a header, which is found if it is not given."""
    header = header or find_header(sheet)
    top, start = header_indexes(sheet, header)
    headings, above = _read_headings(sheet, top, start)
    cells, rows = sheet.cells[start:], sheet.rows[start:]
    is_record = ~find_non_records(sheet, top, start, headings)
    skipped = (*sheet.rows[:top].tolist(), *rows[~is_record].tolist())
    if not is_record.all():
        cells, rows = cells[is_record], rows[is_record]
    check_complete(sheet, rows)
    _check_alignment(sheet, headings, cells, rows)
    if any(map(is_person_heading, headings)):
        cells = _without_dittos(sheet, cells)
    filled = np.asarray(cells.any(axis=0))
    used = [column for column in range(sheet.width) if headings[column] or filled[column]]
    table = Table(
        sheet,
        header,
        [headings[column] for column in used],
        [above[column] for column in used],
        used,
        cells if len(used) == sheet.width else cells[:, used],
        rows,
        skipped,
    )
    return _stack_side_by_side(table)


def header_indexes(sheet: Sheet, header: Header) -> tuple[int, int]:
    """Where in the grid the header starts, and where the records do."""
    if not header.row:
        return 0, 0
    top, start = np.searchsorted(sheet.rows, [header.row, header.row + header.height]).tolist()
    return top, start


def check_complete(sheet: Sheet, records: NDArray[np.int32]) -> None:
    if sheet.cut_off and len(records) and records[-1] == sheet.rows[-1]:
        raise UserError(
            "“{file}” seems to be cut off: it stops in the middle of row {row}. Export it again, "
            "or complete or delete that row.",
            file=sheet.file,
            row=int(records[-1]),
        )


def skipped_rows_notice(sheet: Sheet, skipped: tuple[int, ...]) -> list[Message]:
    if not skipped:
        return []
    return [
        Message(
            "{place}: skipped {count:,} {count:row that is not a record|rows that are not records}"
            ", such as titles, totals and notes: {count:row|rows} {rows}.",
            place=sheet.place,
            count=len(skipped),
            rows=some_of(skipped, 20),
        )
    ]


def _read_headings(sheet: Sheet, top: int, start: int) -> tuple[list[str], list[tuple[str, ...]]]:
    levels = [[tidy(text) for text in sheet.row(index)] for index in range(top, start)]
    for depth in range(len(levels) - 2, -1, -1):
        upper, lower = levels[depth], levels[depth + 1]
        if any(sheet.merged_in(top + depth)):
            continue
        # Without merged cells, as in a CSV file, a group is written over its first column only.
        for column in range(1, sheet.width):
            starts_anew = any(level[column] for level in levels[:depth])
            if not upper[column] and lower[column] and lower[column - 1] and not starts_anew:
                upper[column] = upper[column - 1]
    stacks = [
        list(dict.fromkeys(level[column] for level in levels if level[column]))
        for column in range(sheet.width)
    ]
    return [stack[-1] if stack else "" for stack in stacks], [tuple(s[:-1]) for s in stacks]


def _without_dittos(sheet: Sheet, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """同上 and 〃 stand for the cell above."""
    codes = [code for code, text in enumerate(sheet.texts) if text in _DITTOS]
    if not codes:
        return cells
    own_rows = np.where(np.isin(cells, codes), 0, np.arange(len(cells))[:, None])
    return np.take_along_axis(cells, np.maximum.accumulate(own_rows), axis=0)


def check_one_table(table: Table) -> None:
    """Records under a second, different row of headings would be read into the wrong columns."""
    sheet = table.sheet
    top, start = header_indexes(sheet, table.header)
    known = [
        {"", *(heading_key(sheet.texts[code]) for code in codes)}
        for codes in sheet.cells[top:start].T
    ]
    for row in table.skipped:
        if not len(table) or not table.rows[0] < row < table.rows[-1]:
            continue
        texts = [tidy(text) for text in sheet.row(int(np.searchsorted(sheet.rows, row)))]
        is_header = len(set(texts) - {""}) > 1 and any(
            is_person_heading(text) and not is_label(text) for text in texts
        )
        if is_header and any(
            heading_key(t) not in same for t, same in zip(texts, known, strict=True)
        ):
            raise UserError(
                "{place} holds another table, with other headings, from row {row}. Put each table "
                "on a sheet of its own.",
                place=sheet.place,
                row=row,
            )


def _check_alignment(
    sheet: Sheet, headings: list[str], cells: NDArray[np.int32], rows: NDArray[np.int32]
) -> None:
    if not sheet.overlong or not any(headings):
        return
    end = max(column for column, heading in enumerate(headings) if heading) + 1
    shifted = rows[np.isin(rows, sheet.overlong) & cells[:, end:].any(axis=1)]
    if len(shifted):
        raise too_many_cells(sheet, int(shifted[0]))


def too_many_cells(sheet: Sheet, row: int) -> UserError:
    return UserError(
        "“{file}”: row {row} has more cells than the others, so its values may be in the wrong "
        "columns. Put quotation marks around any value that holds the separator, or add the "
        "missing heading.",
        file=sheet.file,
        row=row,
    )


def _stack_side_by_side(table: Table) -> Table:
    """A list printed in two or three blocks across the page is one list."""
    width = len(table.headings)
    for blocks in (4, 3, 2):
        headings = table.headings[: width // blocks]
        repeats = headings * blocks == table.headings and not any(table.groups)
        if repeats and len(headings) > 1 and any(map(is_person_heading, headings)):
            cells = table.cells.reshape(-1, len(headings))
            filled = cells.any(axis=1)
            return replace(
                table,
                headings=headings,
                above=table.above[: len(headings)],
                positions=table.positions[: len(headings)],
                cells=cells[filled],
                rows=np.repeat(table.rows, blocks)[filled],
            )
    return table
