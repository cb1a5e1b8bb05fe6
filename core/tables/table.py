"""A sheet cut down to its headings and records, without titles, totals and notes."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.messages import Message, UserError
from core.tables.header import Header, find_header, is_id_heading, is_label, is_person_heading
from core.tables.sheet import Sheet, column_letter
from core.tables.text import is_number, shape, tidy

_TOTAL = re.compile(
    r"(?i)(.{0,20}(合计|小计|总计|汇总|合計|小計|總計)|共计|总人数|总数|(.{1,30} )?(grand |sub-? ?)?totals?)"
    r"( ?[:：(（].*| ?\d+ ?\w{0,8}| for .*| students)?|共 ?\d+ ?[人名条].{0,6}"
)
_STATISTIC = re.compile(
    r"(?i)((班级|年级|总)?(平均|均)[分值数]?|最[高低大小][分值]|人数|计数|及格率|标准差"
    r"|(overall |class |group )?(average|mean)|avg|sum|count|median|max(imum)?|min(imum)?)[:：]?"
)
_NOTE = re.compile(
    r"(?i)(注|注意|备注|说明|(填表|制表|填报|审核|审批|负责|经办|联系|打印|导出|统计)(人|单位|日期|时间|电话)?"
    r"|.{0,8}(签字|签名|盖章)[)）]?|notes?|source|date|signature|signed"
    r"|(prepared|approved|checked|generated|printed|exported)( \w+)?) ?\d? ?[:：].*"
)
_SAMPLE = 2000


@dataclass(frozen=True, eq=False)
class Table:
    """Only columns that have a heading or a value are kept."""

    sheet: Sheet
    header: Header
    # The lowest heading over each column, or "". They may repeat.
    headings: list[str]
    # The headings above that one, or "".
    groups: list[str]
    # Where each column is in the sheet, from 0.
    positions: list[int]
    # Records by columns, as indexes into `sheet.texts`.
    cells: NDArray[np.int32]
    rows: NDArray[np.int32]
    # Numbers of the rows that are neither headings nor records.
    skipped: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.rows)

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
    headings, groups = _read_headings(sheet, top, start)
    cells, rows = sheet.cells[start:], sheet.rows[start:]
    is_record = ~_find_asides(sheet, top, start, headings)
    skipped = (*sheet.rows[:top].tolist(), *rows[~is_record].tolist())
    if not is_record.all():
        cells, rows = cells[is_record], rows[is_record]
    check_complete(sheet, rows)
    _check_alignment(sheet, headings, cells, rows)
    filled = cells.any(axis=0)
    used = [column for column in range(sheet.width) if headings[column] or filled[column]]
    table = Table(
        sheet,
        header,
        [headings[column] for column in used],
        [groups[column] for column in used],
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


def some_of(items: list[str] | list[int] | tuple[int, ...], most: int = 8) -> str:
    """The first few of a list, for a message."""
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def skipped_rows_notice(sheet: Sheet, skipped: tuple[int, ...]) -> list[Message]:
    if not skipped:
        return []
    return [
        Message(
            "{place}: skipped {count:,} {count:row that is not a record|rows that are not records}, "
            "such as titles, totals and notes: {count:row|rows} {rows}.",
            place=sheet.place,
            count=len(skipped),
            rows=some_of(skipped, 20),
        )
    ]


def _read_headings(sheet: Sheet, top: int, start: int) -> tuple[list[str], list[str]]:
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
    return [stack[-1] if stack else "" for stack in stacks], [" ".join(s[:-1]) for s in stacks]


def _find_asides(sheet: Sheet, top: int, start: int, headings: list[str]) -> NDArray[np.bool_]:
    """The rows below the header that are totals, notes, or the titles and headings again."""
    cells = sheet.cells[start:]
    aside = np.zeros(len(cells), np.bool_)
    if not len(cells):
        return aside
    for repeated in sheet.cells[max(top - 5, 0) : start]:
        column = int(repeated.argmax())
        alike = np.flatnonzero(cells[:, column] == repeated[column])
        aside[alike[(cells[alike] == repeated).all(axis=1)]] = True
    own = cells != 0
    if sheet.merged.size:
        own &= ~sheet.merged[start:]
    people = [column for column, heading in enumerate(headings) if is_person_heading(heading)]
    key = next((c for c in people if is_id_heading(headings[c])), people[0] if people else None)
    first_column = own.argmax(axis=1)
    first = cells[np.arange(len(cells)), first_column]
    lone = own.sum(axis=1) == 1
    judge = _RowJudge(sheet, start, key, cells[~lone][:_SAMPLE])
    leading = np.column_stack([first, cells[:, people]])
    suspect = np.zeros(len(sheet.texts), np.bool_)
    suspect[leading] = True
    for code in np.flatnonzero(suspect).tolist():
        text = sheet.texts[code]
        suspect[code] = not text.isdecimal() and _is_aside_word(tidy(text))
    doubtful = suspect[leading].any(axis=1) | lone
    if key is not None:
        doubtful |= cells[:, key] == 0
    for index in np.flatnonzero(doubtful & ~aside).tolist():
        aside[index] = judge.is_aside(index, people)
    return aside


def is_total(text: str) -> bool:
    """Whether a cell starts a row of totals or averages, as 合计 and “Overall average” do."""
    return bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text))


def _is_aside_word(text: str) -> bool:
    return is_total(text) or is_label(text)


class _RowJudge:
    """Looks closely at a row that may not be a record."""

    def __init__(
        self, sheet: Sheet, start: int, key: int | None, sample: NDArray[np.int32]
    ) -> None:
        self.sheet, self.start, self.key, self.sample = sheet, start, key, sample
        self._kinds: dict[int, tuple[set[str], int]] = {}

    def is_aside(self, index: int, people: list[int]) -> bool:
        row = [tidy(text) for text in self.sheet.row(self.start + index)]
        merged = self.sheet.merged_in(self.start + index)
        own = [column for column, text in enumerate(row) if text and not merged[column]]
        if not own:
            return False
        first, others = row[own[0]], [row[column] for column in own[1:]]
        if any(is_total(row[c]) for c in people):
            return True
        if _NOTE.fullmatch(first):
            return True
        if not others:
            spreads = own[0] + 1 < len(row) and merged[own[0] + 1] and row[own[0] + 1] == first
            return spreads or _is_aside_word(first) or not self._fits(first, own[0])
        nobody = self.key is not None and not any(row[column] for column in people)
        if nobody:
            return any(_is_aside_word(row[column]) for column in own)
        only_figures = all(is_number(text) or _is_aside_word(text) for text in others)
        at_end = index >= len(self.sheet) - self.start - 5
        if _STATISTIC.fullmatch(first):
            return only_figures and at_end and self.key is None
        if _TOTAL.fullmatch(first):
            return only_figures
        return is_label(first) and all(map(is_label, others))

    def _fits(self, text: str, column: int) -> bool:
        """Whether a text that is alone in its row looks like the others in its column."""
        if not len(self.sample):
            return True
        if column not in self._kinds:
            texts = [self.sheet.texts[code] for code in set(self.sample[:, column].tolist())]
            self._kinds[column] = {shape(tidy(text)) for text in texts}, max(map(len, texts))
        shapes, longest = self._kinds[column]
        return shape(text) in shapes and len(text) <= longest + 2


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
                groups=table.groups[: len(headings)],
                positions=table.positions[: len(headings)],
                cells=cells[filled],
                rows=np.repeat(table.rows, blocks)[filled],
            )
    return table
