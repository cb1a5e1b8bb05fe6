"""The rows among the records that are not records: totals, notes, and the headings again."""

import re

import numpy as np
from numpy.typing import NDArray

from core.tables.header import is_label, is_name_heading, is_person_heading
from core.tables.sheet import Sheet
from core.tables.text import is_number, shape, tidy

_TOTAL = re.compile(
    r"(?i)(.{0,20}(合计|小计|总计|汇总|合計|小計|總計)|共计|总人数|总数"
    r"|(.{1,30} )?(grand |sub-? ?)?totals?)"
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
# How a form marks its filled-in example.
_EXAMPLES = ("例", "示例", "样例", "范例", "例如", "Example", "e.g.")
_ALSO_NAMES = ("max", "min", "sum")
_SAMPLE = 2000
# Titles lie this near the header, and statistics this near the end.
_NEAR = 5


def is_total(text: str) -> bool:
    """Whether a cell starts a row of totals or averages, as 合计 and “Overall average” do."""
    return bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text))


def find_asides(sheet: Sheet, top: int, start: int, headings: list[str]) -> NDArray[np.bool_]:
    """For each row from `start` on. The header begins at `top`."""
    cells = sheet.cells[start:]
    aside = np.zeros(len(cells), np.bool_)
    if not len(cells):
        return aside
    for repeated in sheet.cells[max(top - _NEAR, 0) : start]:
        column = int(repeated.argmax())
        alike = np.flatnonzero(cells[:, column] == repeated[column])
        aside[alike[(cells[alike] == repeated).all(axis=1)]] = True
    own = cells != 0
    if sheet.merged.size:
        own &= ~sheet.merged[start:]
    people = [column for column, heading in enumerate(headings) if is_person_heading(heading)]
    first = cells[np.arange(len(cells)), own.argmax(axis=1)]
    leading = np.column_stack([first, cells[:, people]])
    suspect = np.zeros(len(sheet.texts), np.bool_)
    suspect[leading] = True
    for code in np.flatnonzero(suspect).tolist():
        text = sheet.texts[code]
        suspect[code] = not text.isdecimal() and _is_aside_word(tidy(text))
    doubtful = suspect[leading].any(axis=1) | (own.sum(axis=1) == 1)
    if people:
        doubtful |= ~cells[:, people].any(axis=1)
    judge = _RowJudge(sheet, headings, cells[np.flatnonzero(~doubtful & ~aside)[:_SAMPLE]])
    for index in np.flatnonzero(doubtful & ~aside).tolist():
        aside[index] = judge.is_aside(start + index)
    return aside


def _is_aside_word(text: str) -> bool:
    return is_total(text) or is_label(text) or is_person_heading(text) or text in _EXAMPLES


class _RowJudge:
    """Looks closely at a row that may not be a record."""

    def __init__(self, sheet: Sheet, headings: list[str], sample: NDArray[np.int32]) -> None:
        self.sheet, self.headings, self.sample = sheet, headings, sample
        self.people = [c for c, heading in enumerate(headings) if is_person_heading(heading)]
        self.ids = [column for column in self.people if not is_name_heading(headings[column])]
        self._kinds: dict[int, tuple[set[str], int]] = {}

    def is_aside(self, index: int) -> bool:
        row, merged = [tidy(text) for text in self.sheet.row(index)], self.sheet.merged_in(index)
        own = [column for column, text in enumerate(row) if text and not merged[column]]
        if not own:
            return False
        first, others = row[own[0]], [row[column] for column in own[1:]]
        repeats_heading = any(row[c].casefold() == self.headings[c].casefold() for c in self.people)
        if repeats_heading or _NOTE.fullmatch(first) or self._names_a_total(index, row):
            return True
        if first in _EXAMPLES and self.people:
            return True
        if not others:
            spreads = own[0] + 1 < len(row) and merged[own[0] + 1] and row[own[0] + 1] == first
            return spreads or is_label(first) or not self._fits(first, own[0])
        if self.people and not any(row[column] for column in self.people):
            return any(is_total(row[column]) or is_label(row[column]) for column in own)
        only_figures = all(is_number(text) or is_total(text) for text in others)
        if _STATISTIC.fullmatch(first):
            return only_figures and not self.people and index >= len(self.sheet) - _NEAR
        if _TOTAL.fullmatch(first):
            return only_figures
        return is_label(first) and all(map(is_label, others))

    def _names_a_total(self, index: int, row: list[str]) -> bool:
        for column in (column for column in self.people if is_total(row[column])):
            if column in self.ids or row[column].lower() not in _ALSO_NAMES:
                return True
            # Max is a student, unless Min or Average stands next to him and he has no id.
            beside = self.sheet.cells[max(index - 1, 0) : index + 2, column].tolist()
            in_a_run = sum(is_total(self.sheet.texts[code]) for code in set(beside)) > 1
            return in_a_run and not any(row[column] for column in self.ids)
        return False

    def _fits(self, text: str, column: int) -> bool:
        """Whether a text that is alone in its row looks like the others in its column."""
        if not len(self.sample):
            return True
        if column not in self._kinds:
            texts = [self.sheet.texts[code] for code in set(self.sample[:, column].tolist())]
            self._kinds[column] = {shape(tidy(text)) for text in texts}, max(map(len, texts))
        shapes, longest = self._kinds[column]
        return shape(text) in shapes and len(text) <= longest + 2 and not _TOTAL.fullmatch(text)
