"""A page's columns of results, as marks and full marks."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.base.messages import Message, UserError
from core.importing.quizzes.cells import cell_fault, combinations, read_full_marks
from core.importing.quizzes.headings import counts_marks_lost, is_remark, meaning_of
from core.importing.quizzes.layout import LogLayout, LogRole
from core.importing.quizzes.page import LogPage
from core.importing.quizzes.results import (
    UNMARKED,
    Result,
    matches_key,
    read_result,
)
from core.tables.blanks import is_unmarked, says_not_done
from core.tables.text import folded

_BLANK_ANSWERS = ("", "-", "(空)")


class ResultGrid(NamedTuple):
    """Rows by columns, and NaN where there are none."""

    marks: np.ndarray
    full_marks: np.ndarray
    notices: list[Message]


def read_results(
    page: LogPage, layout: LogLayout, columns: list[int], used: np.ndarray
) -> ResultGrid:
    """Only the `used` rows are checked."""
    key_column, full_column = layout.column(LogRole.KEY), layout.column(LogRole.FULL_MARKS)
    keyed = columns if key_column is not None else _holding_chosen_answers(page, columns, used)
    stated = math.nan if full_column is None else read_full_marks(page, full_column, used)
    shape = (len(page.table), len(columns))
    marks, full, unreadable = np.empty(shape), np.empty(shape), np.empty(shape, bool)
    for index, column in enumerate(columns):
        heading, found = page.headings[column], combinations(page, [column, key_column])
        read = [
            _marked(text, key or heading.key)
            if column in keyed and (key or heading.key)
            else read_result(text)
            for text, key in found.texts
        ]
        earned, out_of = np.array([mark or UNMARKED for mark in read])[found.codes].T
        for fallback in (stated, heading.full_marks, layout.full_marks or math.nan):
            out_of = np.where(np.isnan(out_of), fallback, out_of)
        impossible = (earned < 0) | (_is_right_or_wrong(page, column) & (earned > 1 + 1e-9))
        unreadable[:, index] = np.array([mark is None for mark in read])[found.codes]
        unreadable[:, index] |= impossible & np.isnan(out_of)
        marks[:, index], full[:, index] = earned, out_of
    _refuse_marks_lost(page, columns, marks[used & ~unreadable.any(axis=1)])
    if (faults := np.argwhere(unreadable & used[:, None])).size:
        raise cell_fault(page, faults[0][0], columns[faults[0][1]], _not_a_result())
    # A question worth nothing, such as a survey item, has no right answer.
    marks[full <= 0] = np.nan
    notices = _clear_unearned_zeros(page, layout, columns, marks, used)
    if keyed:
        notices.append(Message("The chosen answers were marked against the answer key."))
    return ResultGrid(marks, full, notices)


def _is_right_or_wrong(page: LogPage, column: int) -> bool:
    meaning = meaning_of(page.table.headings[column])
    return bool(meaning and (meaning.is_right_or_wrong or meaning.is_chosen_answer))


def _holding_chosen_answers(page: LogPage, columns: list[int], used: np.ndarray) -> list[int]:
    """Under a row with the answer key are either the answers, or marks already given for them."""
    chosen, marked, doubtful = [], [], []
    for column in (column for column in columns if page.headings[column].key):
        key = page.headings[column].key
        codes = np.unique(page.table.cells[used, column]).tolist()
        texts = {folded(page.table.sheet.texts[code]) for code in codes}
        marks = {read_result(text) for text in texts} - {UNMARKED}
        if None in marks:
            chosen.append(column)
        elif read_result(key) is None or (folded(key) not in texts and _look_earned(marks)):
            marked += [column] if marks else []
        else:
            # 对 under the key 对, or 2 under the key 2.
            doubtful.append(column)
    return chosen + (doubtful if chosen or len(doubtful) > len(marked) else [])


def _look_earned(marks: set[Result | None]) -> bool:
    """Someone got nothing, or everyone got 1."""
    figures = {mark.marks for mark in marks if mark}
    return 0 in figures or figures == {1}


def _marked(chosen: str, key: str) -> Result:
    if is_unmarked(key) or (is_unmarked(chosen) and chosen != key):
        return UNMARKED
    return Result(float(matches_key(chosen, key)), 1.0)


def _refuse_marks_lost(page: LogPage, columns: list[int], marks: np.ndarray) -> None:
    """Read as marks earned, deductions would turn every result round."""
    lost = [column for column in columns if counts_marks_lost(page.title(column))]
    if (marks < 0).any() and not (marks > 0).any():
        lost.append(columns[(marks < 0).any(axis=0).argmax()])
    if lost:
        raise UserError(
            "{place}: column “{column}” seems to hold mistakes or marks lost. Give the marks "
            "earned, or 1 for right and 0 for wrong.",
            place=page.table.sheet.place,
            column=page.title(lost[0]),
        )


def _clear_unearned_zeros(
    page: LogPage, layout: LogLayout, columns: list[int], marks: np.ndarray, used: np.ndarray
) -> list[Message]:
    """Platforms give 0 for a question left blank, and teachers for a student who was absent."""
    unearned = np.zeros(marks.shape, bool)
    for index, column in enumerate(columns):
        if (written := _answer_column(page, layout, column)) is not None:
            blank = _rows_where(page, written, _BLANK_ANSWERS.__contains__)
            # Where a blank has earned marks, the answers were given elsewhere, as on paper.
            blank &= not (marks[blank & used, index] > 0).any()
            unearned[:, index] = blank | _rows_where(page, written, says_not_done)
    for column in layout.columns(LogRole.IGNORE):
        if is_remark(page.table.headings[column]):
            unearned[_rows_where(page, column, says_not_done) & ~(marks > 0).any(axis=1)] = True
    unearned &= (marks == 0) & used[:, None]
    marks[unearned] = np.nan
    notice = Message(
        "{count:,} {count:zero stands|zeros stand} beside a blank answer, or a note such as "
        "“absent”, and {count:counts|count} as unanswered.",
        count=int(unearned.sum()),
    )
    return [notice] if unearned.any() else []


def _answer_column(page: LogPage, layout: LogLayout, column: int) -> int | None:
    """Where the student's own answer stands. A log that says “wrong” outright is believed."""
    written = page.headings[column].answer_column
    if layout.roles[column] is LogRole.RESULT and not _is_right_or_wrong(page, column):
        meanings = {c: meaning_of(page.table.headings[c]) for c in layout.columns(LogRole.IGNORE)}
        written = next((c for c, m in meanings.items() if m and m.is_chosen_answer), None)
    return written if written is not None and page.sample(written) else None


def _rows_where(page: LogPage, column: int, holds: Callable[[str], bool]) -> np.ndarray:
    texts, codes = page.table.distinct(column)
    return np.array(list(map(holds, texts)))[codes]


def _not_a_result() -> Message:
    return Message(
        "is not a result. Accepted are 1 or 0, 对 or 错, √ or ×, true or false, yes or no, marks "
        "with their full marks, and blank for unanswered. Mark chosen options first, or add the "
        "answer key as a 正确答案 (correct answer) column or row."
    )
