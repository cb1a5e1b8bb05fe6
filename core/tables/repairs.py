"""Repairs of a table's cells where a sheet means something other than it says.

Each gives a notice. Those that rest on an assumption can be declined, through the header.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, Values
from core.tables.blanks import is_placeholder, says_absent, says_excused
from core.tables.dates import serial_seconds
from core.tables.header import Assumption
from core.tables.ids import split_id
from core.tables.iso_dates import is_date_heading, iso_dates, iso_text
from core.tables.marks import is_grade, is_mark_heading, look_like_percentages, no_mark_codes
from core.tables.persons import PersonHeading, is_id_heading, is_person_heading, person_heading
from core.tables.sheet import Sheet, some_of
from core.tables.table import Table
from core.tables.text import heading_key, is_number, read_numbers, tidy

_SAMPLE = 200
_DITTOS = frozenset(("同上", "同前", "〃", "″", "ditto", "Ditto", "same as above", "Same as above"))
# What a list is sorted and cut into blocks by.
_BLOCK_HEADING = re.compile(
    r"(班|班级|年级|专业|学院|院系|系|宿舍|寝室|考场|小组|组别)(名称|号)?$"
    r"|\b(class|section|cohort|major|programme|program|department|school|dorm|room|group)( name)?$"
)
_DURATION = re.compile(r"(-?)(\d{1,7}):([0-5]\d)(?::([0-5]\d))?")
_DURATION_HEADING = re.compile(r"时长|时数|学时|小时|\b(hours|duration)\b")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL_COMMA = re.compile(r"\d+,\d\d")
# From 1954 to 2064.
_SERIAL = re.compile(r"[2-5]\d{4}(\.\d+)?")
_STATUS_HEADING = re.compile(
    r"标识|标志|标记|状态|备注|情况|说明|\b(status|flag|remarks?|notes?|comments?)\b"
)
_PLAIN_STATUSES = frozenset(
    ("缓考", "缺考", "旷考", "免考", "免修", "Deferred", "Excused", "Exempt")
)
_PARTICIPANT = re.compile(
    r"(人员|成员|参[加与]者|答题人|提交人|同学)$|\b(participant|person|member|candidate|respondent|who)\b"
)
_NOT_MARKS = re.compile(
    r"次数|门数|排名|名次|序号|金额|收入|费|\b(count|rank|absences|amount|income|fees?)\b"
)


class _Repairer:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = range(len(table.headings))
        self.people = [c for c in self.columns if is_person_heading(table.headings[c])]

    def sample(self, column: int) -> list[str]:
        """Distinct texts from all over a column, so that few columns need a full look."""
        codes = self.table.cells[:: len(self.table) // _SAMPLE + 1, column].tolist()
        texts = (self.table.sheet.texts[code] for code in dict.fromkeys(codes))
        return [text for text in texts if not is_placeholder(text)]

    def numbers(self, column: int) -> NDArray[np.float64]:
        """By row; NaN where there is none."""
        texts, inverse = self.table.distinct(column)
        return np.array(read_numbers(texts), np.float64)[inverse]

    def about(self, columns: Sequence[int], rows: NDArray[np.bool_] | None = None) -> Values:
        table = self.table
        values: Values = {
            "place": table.sheet.place,
            "columns": table.titles(columns),
        }
        if rows is not None:
            values |= {"count": int(rows.sum()), "rows": some_of(table.rows[rows].tolist())}
        return values

    def assume(self, assumption: Assumption) -> bool:
        """Offers it, and returns whether to act on it."""
        self.table = replace(self.table, header=self.table.header.offering(assumption))
        return assumption not in self.table.header.declined

    def tell(self, notice: Message) -> None:
        self.table = replace(self.table, repairs=(*self.table.repairs, notice))

    def put(self, column: int, codes: NDArray[np.int32]) -> None:
        cells = self.table.cells.copy()
        cells[:, column] = codes
        self.table = replace(self.table, cells=cells)

    def rewrite(self, column: int, change: Callable[[str], str]) -> None:
        texts, inverse = self.table.distinct(column)
        code_of = {text: code for code, text in enumerate(self.table.sheet.texts)}
        codes = [code_of.setdefault(change(text), len(code_of)) for text in texts]
        self.table = replace(self.table, sheet=replace(self.table.sheet, texts=list(code_of)))
        self.put(column, np.array(codes, np.int32)[inverse])


def repaired(table: Table) -> Table:
    work = _Repairer(table)
    if len(table):
        for repair in (
            _fill_down,
            _unwrap_ids,
            _clear_codes,
            _clear_zeros,
            _convert_times,
            _join_thousands,
        ):
            repair(work)
    return work.table


def written_out(table: Table, sheet: Sheet) -> Sheet:
    """The sheet with what its table takes from the row above, so that any row can be removed."""
    if len(np.unique(table.rows)) < len(table):
        return sheet
    work = _Repairer(table)
    area = np.ix_(np.searchsorted(sheet.rows, table.rows), np.array(table.positions, np.intp))
    work.table = replace(table, cells=sheet.cells[area])
    _fill_down(work)
    cells = sheet.cells.copy()
    cells[area] = work.table.cells
    return replace(sheet, cells=cells)


def _from_above(codes: NDArray[np.int32], is_gap: NDArray[np.bool_]) -> NDArray[np.int32]:
    return codes[np.maximum.accumulate(np.where(is_gap, 0, np.arange(len(codes))))]


def _fill_down(work: _Repairer) -> None:
    """同上 and 〃 stand for the cell above, and so does a blank under the start of a block."""
    if not work.people:
        return
    dittos = [code for code, text in enumerate(work.table.sheet.texts) if text in _DITTOS]
    for column in work.columns if dittos else ():
        codes = work.table.cells[:, column]
        work.put(column, _from_above(codes, np.isin(codes, dittos)))
    columns = list(_written_once(work))
    if columns and work.assume(Assumption.BLOCKS):
        for column in columns:
            codes = work.table.cells[:, column]
            work.put(column, _from_above(codes, codes == 0))
        work.tell(
            Message(
                "{place}: {columns} is written only where a block of rows starts, so the blanks "
                "below it were given the same value.",
                **work.about(columns),
            )
        )


def _written_once(work: _Repairer) -> Iterator[int]:
    """Gaps in a roster fall anywhere, and the values between them repeat. These do neither."""
    table = work.table
    filled = table.cells != 0
    sparse = [c for c in work.columns if filled[0, c] and filled[:, c].mean() <= 0.5]
    has_others = any(filled[:, column].all() for column in work.columns)
    starts = [column for column in sparse if has_others and _starts_blocks(work, column, filled)]
    # Such as the counsellor, written beside each class.
    for column in sparse:
        is_aligned = any((filled[:, column] == filled[:, other]).all() for other in starts)
        if column in starts or (is_aligned and filled[:, column].sum() > 1):
            yield column


def _starts_blocks(work: _Repairer, column: int, filled: NDArray[np.bool_]) -> bool:
    rows = np.flatnonzero(filled[:, column])
    if len(np.unique(work.table.cells[rows, column])) <= 0.9 * len(rows):
        return False
    if column in work.people:
        # In a log, the id and name may be written once, with nobody named in between.
        return len(rows) > 1 and bool((filled[:, work.people] == filled[:, [column]]).all())
    is_known = bool(_BLOCK_HEADING.search(heading_key(work.table.headings[column])))
    if column < work.people[0]:
        return is_known or len(rows) > 1
    return is_known and 1 < len(rows) <= len(filled) / 3 and np.diff(rows).min() > 1


def _unwrap_ids(work: _Repairer) -> None:
    """Such as “Anna Reed (23990101)”, 23990101张三, or 学号：23990101."""
    headings = work.table.headings
    stated = [column for column in work.columns if is_id_heading(headings[column])]
    mixed = [c for c in work.people if person_heading(headings[c]) is not PersonHeading.STAFF_ID]
    unnamed = [c for c in work.columns[:2] if _PARTICIPANT.search(heading_key(headings[c]))]
    for column in stated[:1] or mixed or unnamed:
        parts = [split_id(text, is_stated=bool(stated)) for text in work.sample(column)]
        names = [name for _, name in filter(None, parts)]
        # The 计科 of 计科230101 is part of the id.
        if not names or (any(names) and len(set(names)) * 2 <= max(len(names), 2)):
            continue
        if not stated and len(names) * 2 <= len(parts):
            continue
        texts = work.table.column(column)
        found = {text: split_id(text, bool(stated)) or (text, "") for text in set(texts)}
        work.rewrite(column, {text: id_ for text, (id_, _) in found.items()}.__getitem__)
        work.table = replace(work.table, id_column=column, names=[found[text][1] for text in texts])
        work.tell(
            Message(
                "{place}: the ids in {columns} were taken out of the text around them.",
                **work.about([column]),
            )
        )
        return


def _mark_columns(work: _Repairer) -> Iterator[tuple[int, NDArray[np.float64]]]:
    for column in work.columns:
        heading, sample = work.table.headings[column], work.sample(column)
        if column in work.people or not any(map(is_number, sample[:5])):
            continue
        numbers = np.array([n for n in read_numbers(sample) if n is not None])
        is_like_marks = look_like_percentages(numbers) and numbers[numbers < 999].max() >= 60
        if is_mark_heading(heading) or (
            is_like_marks and not _NOT_MARKS.search(heading_key(heading))
        ):
            yield column, work.numbers(column)


def _clear_codes(work: _Repairer) -> None:
    for column, numbers in _mark_columns(work):
        # A 9 among ones and zeros is left to the readers that know the question.
        codes = [code for code in no_mark_codes(numbers[~np.isnan(numbers)]) if code != 9]
        if codes and work.assume(Assumption.NO_MARK):
            rows = np.isin(numbers, codes)
            work.put(column, np.where(rows, 0, work.table.cells[:, column]))
            work.tell(
                Message(
                    "{place}: {codes} in {columns} was taken to mean that there is no mark, in "
                    "{count:row|rows} {rows}.",
                    codes=some_of(codes),
                    **work.about([column], rows),
                )
            )


def _clear_zeros(work: _Repairer) -> None:
    """A records system writes 0 beside 缓考 or 缺考. The word takes the place of the mark."""
    table = work.table
    statuses = np.zeros(len(table), np.int32)
    is_excused = np.zeros(len(table), np.bool_)
    plain = [code for code, text in enumerate(table.sheet.texts) if text in _PLAIN_STATUSES]
    for column in work.columns:
        is_headed = _STATUS_HEADING.search(heading_key(table.headings[column]))
        if not (is_headed or (plain and np.isin(table.cells[:, column], plain).any())):
            continue
        # Among another course's marks, 缺考 says nothing of this one.
        if not is_headed and any(is_number(t) or is_grade(t) for t in work.sample(column)):
            continue
        texts, inverse = table.distinct(column)
        excused = np.array(list(map(says_excused, texts)))[inverse]
        rows = excused | np.array(list(map(says_absent, texts)))[inverse]
        statuses[rows], is_excused[rows] = table.cells[rows, column], excused[rows]
    for column, numbers in list(_mark_columns(work)) if statuses.any() else ():
        # An absence fails, and so does earn no grade points.
        is_points = re.search("绩点|gpa|grade point", heading_key(table.headings[column]))
        rows = (numbers == 0) & (is_excused if is_points else statuses != 0)
        if rows.any() and work.assume(Assumption.NO_MARK):
            words = np.where(is_excused, 0, statuses)
            work.put(column, np.where(rows, words, work.table.cells[:, column]))
            work.tell(
                Message(
                    "{place}: the 0 in {columns} stands beside a note such as “deferred” or "
                    "“absent” in {count:row|rows} {rows}, and was not read as a mark.",
                    **work.about([column], rows),
                )
            )


def _convert_times(work: _Repairer) -> None:
    """Dates that have lost their format, and durations."""
    for column in work.columns:
        heading, sample = work.table.headings[column], work.sample(column)
        serials = [text for text in sample if _SERIAL.fullmatch(text)]
        durations = [found for text in sample if (found := _DURATION.fullmatch(text))]
        if serials and column not in work.people:
            others = [text for text in sample if text not in serials]
            dates = sum(map(bool, iso_dates([text[:10].strip() for text in others], heading)))
            if dates * 2 > len(others) or (not others and is_date_heading(heading)):
                work.rewrite(column, _serial_as_date)
                work.tell(
                    Message(
                        "{place}: the five-digit numbers in {columns} were read as dates.",
                        **work.about([column]),
                    )
                )
        elif len(durations) * 3 > len(sample):
            is_headed = _DURATION_HEADING.search(heading_key(heading))
            # 25:30 may be minutes and seconds, or a score.
            if any(found[4] and int(found[2]) > 24 for found in durations) or (
                is_headed and all(found[4] for found in durations)
            ):
                work.rewrite(column, _duration_as_hours)
                work.tell(
                    Message(
                        "{place}: the durations in {columns} were read as hours.",
                        **work.about([column]),
                    )
                )


def _join_thousands(work: _Repairer) -> None:
    """Where 3,5 is three and a half, 1.600 is sixteen hundred. Elsewhere it is only in doubt."""
    samples = {column: work.sample(column) for column in work.columns if column not in work.people}
    has_commas = any(_DECIMAL_COMMA.fullmatch(t) for texts in samples.values() for t in texts)
    for column, sample in samples.items():
        grouped = [text for text in sample if _THOUSANDS.fullmatch(text)]
        whole = [text for text in sample if text.isdecimal() and len(text) < 4]
        if not grouped or len(grouped) + len(whole) < len(sample):
            continue
        if has_commas:
            work.rewrite(column, lambda t: t.replace(".", "") if _THOUSANDS.fullmatch(t) else t)
            work.tell(
                Message(
                    "{place}: the sheet has decimal commas, so the points in {columns} were read "
                    "as separating thousands.",
                    **work.about([column]),
                )
            )
        elif any(len(text) == 3 for text in whole) and max(map(len, grouped)) == len("1.600"):
            work.tell(
                Message(
                    "{place}: the points in {columns} were read as decimal points. If 1.600 means "
                    "1600, remove them.",
                    **work.about([column]),
                )
            )


def _serial_as_date(text: str) -> str:
    return (
        iso_text(float(serial_seconds(np.array(float(text))))) if _SERIAL.fullmatch(text) else text
    )


def _duration_as_hours(text: str) -> str:
    if not (found := _DURATION.fullmatch(tidy(text))):
        return text
    hours = int(found[2]) + int(found[3]) / 60 + int(found[4] or 0) / 3600
    return f"{found[1]}{round(hours, 4):.12g}"
