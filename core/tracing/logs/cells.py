"""A page's cells under a layout: results and concepts, worked out once per distinct text."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.messages import Message, UserError
from core.tables.text import tidy
from core.tracing.logs.headings import meaning_of
from core.tracing.logs.layout import LogLayout, Role
from core.tracing.logs.page import LogPage
from core.tracing.logs.results import UNMARKED, Mark, is_unmarked, matches_key, read_mark


class Combinations(NamedTuple):
    """The distinct tuples of texts in some columns, and which one each row holds."""

    texts: list[tuple[str, ...]]
    codes: np.ndarray


def combinations(page: LogPage, columns: Sequence[int | None]) -> Combinations:
    """A column that is None reads as blank."""
    table = page.table
    codes, count = np.zeros(len(table), np.int64), 1
    for column in columns:
        if column is not None:
            cells = table.cells[:, column]
            codes, count = renumbered(
                codes * len(table.sheet.texts) + cells if count > 1 else cells
            )
    first = np.zeros(count, np.intp)
    first[codes] = np.arange(len(codes))
    texts = [
        [""] * count
        if column is None
        else [table.sheet.texts[code] for code in table.cells[first, column].tolist()]
        for column in columns
    ]
    return Combinations(list(zip(*texts, strict=True)) if texts else [()], codes)


def renumbered(codes: np.ndarray) -> tuple[np.ndarray, int]:
    """Codes from 0 with no gaps, in the same order, and how many there are."""
    if codes.max(initial=0) > 8 * len(codes):
        distinct, inverse = np.unique(codes, return_inverse=True)
        return inverse, len(distinct)
    used = np.bincount(codes) > 0
    return (np.cumsum(used) - 1)[codes], int(used.sum())


def concepts_in(texts: Sequence[str], separators: str) -> list[str]:
    if separators:
        texts = [part for text in texts for part in re.split(f"[{re.escape(separators)}]", text)]
    return list(dict.fromkeys(text.strip() for text in texts if not _is_placeholder(text)))


def _is_placeholder(text: str) -> bool:
    # “Na” is sodium, and “null” or “missing” may be what a programming course teaches.
    return not re.search(r"\w", text) or tidy(text) in (
        "无",
        "暂无",
        "N/A",
        "n/a",
        "#N/A",
        "NA",
        "NaN",
        "nan",
    )


def cell_fault(page: LogPage, row: int, column: int, problem: Message) -> UserError:
    table = page.table
    return UserError(
        "{place}, row {row}, column “{column}”: “{value}” {problem}",
        place=table.sheet.place,
        row=int(table.rows[row]),
        column=page.title(column),
        value=table.sheet.texts[table.cells[row, column]][:60],
        problem=problem,
    )


def read_results(
    page: LogPage, layout: LogLayout, columns: list[int], used: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Marks and full marks, rows by columns, NaN where there are none. Checks `used` rows only."""
    table = page.table
    key_column, full_column = layout.column(Role.KEY), layout.column(Role.FULL_MARKS)
    found = [combinations(page, [column, key_column]) for column in columns]
    known = {text: read_mark(text) for text in {pair[0] for pairs in found for pair in pairs.texts}}
    keyed = key_column is not None or any(
        page.headings[column].key and any(known[text] is None for text, _ in pairs.texts)
        for column, pairs in zip(columns, found, strict=True)
    )
    shape = (len(table), len(columns))
    marks, full, unreadable = np.empty(shape), np.empty(shape), np.zeros(shape, bool)
    stated = math.nan if full_column is None else read_full_marks(page, full_column, used)
    for index, (column, pairs) in enumerate(zip(columns, found, strict=True)):
        heading = page.headings[column]
        read = [
            _marked(text, key or heading.key) if keyed and (key or heading.key) else known[text]
            for text, key in pairs.texts
        ]
        unreadable[:, index] = np.array([mark is None for mark in read])[pairs.codes]
        marks[:, index], full[:, index] = np.array([mark or UNMARKED for mark in read])[
            pairs.codes
        ].T
        for fallback in (stated, heading.full_marks, layout.full_marks or math.nan):
            full[:, index] = np.where(np.isnan(full[:, index]), fallback, full[:, index])
        if heading.answer_column is not None:
            # Canvas gives 0 for a question that was left blank.
            marks[(table.cells[:, heading.answer_column] == 0) & (marks[:, index] == 0), index] = (
                np.nan
            )
        meaning = meaning_of(table.headings[column])
        strict = meaning and (meaning.is_right_or_wrong or meaning.is_chosen_answer)
        impossible = (marks[:, index] < 0) | (bool(strict) & (marks[:, index] > 1 + 1e-9))
        unreadable[:, index] |= impossible & np.isnan(full[:, index])
    if (faults := np.argwhere(unreadable & used[:, None])).size:
        raise cell_fault(page, faults[0][0], columns[faults[0][1]], _not_a_result())
    # A question worth nothing, such as a survey item, has no right answer.
    marks[full <= 0] = np.nan
    return marks, full


def _marked(chosen: str, key: str) -> Mark:
    if is_unmarked(key) or (is_unmarked(chosen) and chosen != key):
        return UNMARKED
    return Mark(float(matches_key(chosen, key)), 1.0)


def _not_a_result() -> Message:
    return Message(
        "is not a result. Accepted are 1 or 0, 对 or 错, √ or ×, true or false, yes or no, marks "
        "with their full marks, and blank for unanswered. Mark chosen options first, or add the "
        "answer key as a 正确答案 (correct answer) column or row."
    )


def read_full_marks(page: LogPage, column: int, used: np.ndarray) -> np.ndarray:
    found = combinations(page, [column])
    read = [read_mark(text) for (text,) in found.texts]
    faulty = np.array([mark is None or mark.marks < 0 for mark in read])[found.codes] & used
    if faulty.any():
        problem = Message("is not a number of marks. Correct the cell, or leave the column out.")
        raise cell_fault(page, int(faulty.argmax()), column, problem)
    return np.array([(mark or UNMARKED).marks for mark in read])[found.codes]
