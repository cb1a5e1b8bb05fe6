"""Finding the headings under any titles, and the columns that say who a row is about."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.tables.sheet import Sheet
from core.tables.text import heading_key, is_number

_SEARCHED_ROWS = 60
_MAX_HEIGHT = 4
_STUDENT = "(student|stu|stud|pupil|learner|candidate|matric|matriculation|roll|enrol+ment|admission|registration|reg)"
_ID_HEADING = re.compile(
    r"(学生|学员)?(学号|學號|学籍号|学籍号码|学工号)( .*)?|(学生|学员) ?(编号|编码|代码|证号|id|号)"
    rf"|{_STUDENT} ?(id|no|num|nr|number|code|id number|identifier)( .*)?|id ?{_STUDENT}|sid|sis (user )?id"
)
_OTHER_ID_HEADING = re.compile(
    "考生号|考号|准考证号|工号|职工号|教工号|教师编号|编号|一卡通号|账号|用户 ?id|用户名"
    "|id|id no|id number|uid|user ?id|user ?name|person id|staff id|employee id|identifier"
)
_NAME_HEADING = re.compile(
    r"(学生|学员|考生)?(姓名|名字)( [a-z ]+| ?必填)?|姓|名|学生|学员|student|pupil|learner"
    r"|((student|pupil|stu)( s)? ?)?(full|first|last|given|family|sur|fore)? ?name( [姓名]+)?"
)
_LABEL = re.compile(r"[^\d:：]{1,20}[:：]")


@dataclass(frozen=True)
class Header:
    # The number of its first row as the spreadsheet shows it; 0 if there are no headings.
    row: int = 0
    height: int = 1


def is_id_heading(heading: str) -> bool:
    return bool(_ID_HEADING.fullmatch(heading_key(heading)))


def may_be_id_heading(heading: str) -> bool:
    return bool(_OTHER_ID_HEADING.fullmatch(heading_key(heading)))


def is_name_heading(heading: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(heading_key(heading)))


def is_person_heading(heading: str) -> bool:
    return is_id_heading(heading) or may_be_id_heading(heading) or is_name_heading(heading)


def is_label(text: str) -> bool:
    """Such as “填表人：周岚” or “Date:”."""
    return bool(_LABEL.match(text))


def find_header(sheet: Sheet) -> Header:
    """The rows that head the table. Assumes that it has headings unless the sheet is empty."""
    if not len(sheet):
        return Header()
    top = bottom = _main_row(sheet)
    while bottom - top + 1 < _MAX_HEIGHT and _continues_below(sheet, bottom):
        bottom += 1
    while bottom - top + 1 < _MAX_HEIGHT and _has_groups_above(sheet, top):
        top -= 1
    return Header(int(sheet.rows[top]), int(sheet.rows[bottom] - sheet.rows[top]) + 1)


def _own_texts(sheet: Sheet, index: int) -> list[str]:
    """A row's texts, each merged cell once."""
    cells = zip(sheet.row(index), sheet.merged_in(index), strict=True)
    return [text for text, merged in cells if text and not merged]


def _main_row(sheet: Sheet) -> int:
    rows = [_own_texts(sheet, index) for index in range(min(len(sheet), _SEARCHED_ROWS))]
    filled = np.count_nonzero(sheet.cells[: 4 * _SEARCHED_ROWS], axis=1)
    usual = Counter(filled[filled > 1].tolist()).most_common(1)
    width = usual[0][0] if usual else 1

    def is_wide(texts: list[str], share: float) -> bool:
        labels = sum(map(is_label, texts))
        is_form = labels * 2 >= len(texts) and len(texts) < width
        return len(texts) >= max(min(2, width), share * width) and not is_form

    full_rows = 0
    for index, texts in enumerate(rows):
        names_people = any(is_person_heading(text) and not is_label(text) for text in texts)
        if (
            names_people
            and len(texts) > 1
            and (is_wide(texts, 0.5) or _continues_below(sheet, index))
        ):
            return index
        # Below a few full rows, a cell that says “student” is a value.
        full_rows += len(texts) >= width
        if full_rows > 2 or (full_rows and len(texts) > 2 and is_wide(texts, 1) and index == 0):
            break
    for index, texts in enumerate(rows):
        if is_wide(texts, 0.75) or (is_wide(texts, 0) and _continues_below(sheet, index)):
            return index
    return 0


def _continues_below(sheet: Sheet, index: int) -> bool:
    """Whether the next row holds the lower headings under this row's groups."""
    if index + 2 >= len(sheet) or sheet.rows[index + 1] != sheet.rows[index] + 1:
        return False
    upper, lower = sheet.row(index), sheet.row(index + 1)
    beside, beneath = sheet.merged_in(index), sheet.merged_in(index + 1)
    if any(
        merged and upper[column] == lower[column]
        for column, merged in enumerate(beneath)
        if column == 0 or lower[column - 1] != lower[column]
    ):
        return True
    grouped = [
        text
        for column, text in enumerate(lower)
        if text
        and (
            not upper[column] or (beside[column] and column and upper[column - 1] == upper[column])
        )
    ]
    repeated = any(text and text == upper[column] for column, text in enumerate(lower))
    if repeated and lower != upper and len(set(upper)) < len(upper):
        return any(is_person_heading(a) and a == b for a, b in zip(upper, lower, strict=True))
    if not grouped:
        return False
    people = [column for column, text in enumerate(upper) if is_person_heading(text)]
    if people:
        return not any(lower[column] for column in people)
    if any(map(is_person_heading, lower)):
        return False
    has_gap = any(above and not below for above, below in zip(upper, lower, strict=True))
    later = sheet.cells[index + 2 : index + 2 + _SEARCHED_ROWS]
    recurs = ((later == sheet.cells[index + 1]) & (later != 0)).any()
    return (has_gap or any(beside)) and not recurs and not any(map(is_number, lower))


def _has_groups_above(sheet: Sheet, index: int) -> bool:
    """Whether the row above groups these headings, rather than being a title."""
    if index == 0 or sheet.rows[index - 1] != sheet.rows[index] - 1:
        return False
    texts, upper = _own_texts(sheet, index - 1), sheet.row(index - 1)
    if not texts or any(is_label(text) or is_number(text) or len(text) > 30 for text in texts):
        return False
    first = next(column for column, text in enumerate(sheet.row(index)) if text)
    if any(sheet.merged_in(index - 1)):
        return len(texts) > 1 or not upper[first]
    return not upper[first]
