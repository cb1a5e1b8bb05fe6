"""A sheet's table, and what its headings and extra rows say about each column's question."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.messages import UserError
from core.importing.quizzes.headings import (
    is_canvas_question,
    is_question_note,
    meaning_of,
    question_number,
    shortened,
    split_full_marks,
)
from core.importing.quizzes.layout import LogRole
from core.importing.quizzes.results import read_result
from core.importing.quizzes.sheets import Place
from core.tables import Header, Sheet, Table, cut_table, find_header
from core.tables.blanks import is_unmarked
from core.tables.table import header_indexes
from core.tables.text import is_number

_EDGE_ROWS = 12
_SAMPLE_ROWS = 2000
_DESCRIBING = (LogRole.CONCEPT, LogRole.FULL_MARKS, LogRole.KEY, LogRole.IGNORE)
_IN_HEADER = (LogRole.STUDENT, LogRole.NAME, LogRole.RESULT)
_SCORE_AFFIX = re.compile(
    r"(?i)^(points|score|marks?) ?[-:] |[ _-]?(得分|\[score\]|(?<=[ _-])score)$"
)
_ANSWER_AFFIX = re.compile(r"(?i)[ _-]?(答案|作答|选项|answer|response)$")
_BRACKETED_NUMBER = re.compile(r"(.+?) ?[(（](\d{1,2}|100)[)）]")
_SECTION = re.compile(
    r"(?i)题|卷|部分|得分|成绩|答题|作答|^[一二三四五六七八九十]+$|"
    r"\b(part|section|questions?|items?|scores?|marks?|results?|answers?)\b"
)
_QUIZ = re.compile(
    r"(?i)[周次]$|测|考试|作业|练习|期[中末]|\b(quiz|test|exam|week|homework|hw)(\b|\d)"
)


@dataclass(frozen=True)
class Heading:
    """What a column is about, if it holds one question's results."""

    question: str
    quiz: str = ""
    concepts: tuple[str, ...] = ()
    full_marks: float = math.nan
    key: str = ""
    # The heading says that this is a question's score, as opposed to the answer beside it.
    is_score: bool = False
    answer_column: int | None = None

    @property
    def is_described(self) -> bool:
        return bool(self.concepts or self.key) or not math.isnan(self.full_marks)


@dataclass(frozen=True, eq=False)
class LogPage:
    table: Table
    # The 知识点, 满分, answer-key and quiz rows, each with a cell for every column of the sheet.
    descriptions: tuple[tuple[LogRole, list[str]], ...] = ()

    @property
    def place(self) -> Place:
        return Place(self.table.sheet.file, self.table.sheet.name)

    def sample(self, column: int) -> list[str]:
        """The filled cells of a column among rows spread over the table."""
        codes = self.table.cells[:: len(self.table) // _SAMPLE_ROWS + 1, column]
        return [self.table.sheet.texts[code] for code in codes.tolist() if code]

    def title(self, column: int) -> str:
        """A column as messages name it."""
        return self.table.headings[column] or self.table.letter(column)

    @cached_property
    def headings(self) -> list[Heading]:
        table = self.table
        repeats = Counter(table.headings)
        worths = _bracketed_marks(table.headings)
        headings = []
        for column, (text, group) in enumerate(zip(table.headings, table.groups, strict=True)):
            if column and is_number(text) and is_canvas_question(table.headings[column - 1]):
                question, full = shortened(table.headings[column - 1]), _full_marks(text)
                heading = Heading(
                    question, full_marks=full, is_score=True, answer_column=column - 1
                )
            else:
                heading = _under_group(worths.get(text, text), group, repeats[text] > 1)
            headings.append(self._described(heading, table.positions[column]))
        return _with_answer_columns(headings)

    def _described(self, heading: Heading, position: int) -> Heading:
        for role, cells in self.descriptions:
            if role is LogRole.QUIZ:
                # A quiz is named over its first question.
                heading = replace(heading, quiz=next(filter(None, cells[position::-1]), ""))
                continue
            if is_unmarked(text := cells[position]):
                continue
            if role is LogRole.CONCEPT:
                heading = replace(heading, concepts=(*heading.concepts, text))
            elif role is LogRole.KEY:
                heading = replace(heading, key=text)
            elif role is LogRole.FULL_MARKS:
                heading = replace(heading, full_marks=_full_marks(text))
        return heading


def open_page(sheet: Sheet, header: Header | None = None) -> LogPage:
    if _is_sideways_concept_table(sheet):
        cells = sheet.cells.T[sheet.cells.any(axis=0)]
        rows = np.arange(1, len(cells) + 1, dtype=np.int32)
        return LogPage(
            cut_table(Sheet(sheet.file, sheet.name, sheet.texts, cells, rows), Header(1))
        )
    found = header or find_header(sheet)
    top = min(header_indexes(sheet, found)[0], len(sheet) - 1)
    roles = [meaning and meaning.role for meaning in map(meaning_of, sheet.row(top))]
    if len(set(roles) & {LogRole.QUESTION, LogRole.CONCEPT, LogRole.RESULT}) > 1:
        return LogPage(cut_table(sheet, found))
    people = [
        column for column, role in enumerate(roles) if role in (LogRole.STUDENT, LogRole.NAME)
    ]
    _refuse_second_table(sheet, top, people)
    edges = {*range(min(len(sheet), _EDGE_ROWS)), *range(len(sheet))[-_EDGE_ROWS:]}
    described = {
        index: row for index in sorted(edges) if (row := _description(sheet, index, people, top))
    }
    if described and len(described) < len(sheet):
        cells = sheet.cells.copy()
        for index in described:
            # Each class or printed page may repeat the row.
            cells[(sheet.cells == sheet.cells[index]).all(axis=1)] = 0
        sheet = sheet.with_cells(cells)
    return LogPage(cut_table(sheet, header or _score_header(sheet)), tuple(described.values()))


def _refuse_second_table(sheet: Sheet, top: int, people: list[int]) -> None:
    """Further down, the headings may come again, but not with other questions or concepts."""
    if not people:
        return
    cells = sheet.cells
    heads = cells[:, people[0]] == cells[top, people[0]]
    starts = np.flatnonzero(heads & ~np.append(False, heads[:-1]))
    for start in starts[starts > top].tolist():
        differs = (cells[start] != cells[top]).any()
        for offset in (-1, 1, 2):
            if top + offset >= 0 and start + offset < len(sheet):
                first, later = (
                    _description(sheet, at + offset, people, top) for at in (top, start)
                )
                differs |= bool(first and later and first != later)
        if differs:
            raise UserError(
                "{place} holds another table, with other questions, from row {row}. Put each table "
                "on a sheet of its own.",
                place=sheet.place,
                row=int(sheet.rows[start]),
            )


def _score_header(sheet: Sheet) -> Header:
    """Under Q1 and Q2, a row of words that belongs to no student is a second row of headings."""
    header = find_header(sheet)
    top, start = header_indexes(sheet, header)
    if start != top + 1 or start >= len(sheet):
        return header
    below = [
        (above, text) for above, text in zip(*map(sheet.row, (top, start)), strict=True) if text
    ]
    if all(question_number(above) and _is_subheading(text) for above, text in below):
        return Header(header.row, int(sheet.rows[start]) - header.row + 1)
    return header


def _is_subheading(text: str) -> bool:
    return text.endswith("分") or (
        read_result(text) is None and not re.fullmatch("[A-Ha-h]+", text)
    )


def _is_sideways_concept_table(sheet: Sheet) -> bool:
    if not 2 <= len(sheet) <= 6:
        return False
    roles = [_row_role(next(filter(None, sheet.row(index)))) for index in range(len(sheet))]
    return {LogRole.QUESTION, LogRole.CONCEPT} <= set(roles) <= {LogRole.QUESTION, *_DESCRIBING}


def _description(
    sheet: Sheet, index: int, people: list[int], top: int
) -> tuple[LogRole, list[str]] | None:
    """A row with a label such as 知识点 in place of a student, and what it says of each column."""
    row, merged = sheet.row(index), sheet.merged_in(index)
    own = [column for column, text in enumerate(row) if text and not merged[column]]
    in_place = [column for column in own if column in people]
    if len(own) < 2 or len(in_place) > 1 or any(row[c].endswith((":", "：")) for c in own[1:]):
        return None
    for column in own[:1] + in_place:
        role = _row_role(row[column])
        others = [meaning_of(row[other]) for other in own if other != column]
        is_header = any(meaning and meaning.role in _IN_HEADER for meaning in others)
        # Max may be a student.
        is_name = in_place == people == [column] and row[column] == "Max"
        # Above the headings, “Quiz” is a title.
        describes = role in _DESCRIBING or (
            role is LogRole.QUIZ and index > top and column in people
        )
        if role and describes and not is_header and not is_name:
            return role, ["" if text == row[column] else text for text in row]
    return None


def _row_role(label: str) -> LogRole | None:
    if meaning := meaning_of(label):
        return LogRole.KEY if meaning.is_chosen_answer else meaning.role
    return LogRole.IGNORE if is_question_note(label) else None


def _full_marks(text: str) -> float:
    mark = read_result(text)
    return mark.marks if mark else math.nan


def _bracketed_marks(texts: list[str]) -> dict[str, str]:
    """Q1(5) and Q2(10) give full marks, spelt here as Q1(5分), whereas 1(1) and 1(2) are parts."""
    matches = map(_BRACKETED_NUMBER.fullmatch, dict.fromkeys(texts))
    found = [match for match in matches if match and question_number(match[1])]
    stems = {match[1] for match in found}
    if len(stems) < max(len(found), 2) or stems.intersection(texts):
        return {}
    return {match[0]: f"{match[1]}({match[2]}分)" for match in found}


def _with_answer_columns(headings: list[Heading]) -> list[Heading]:
    """Forms and exam systems put what the student wrote beside its score."""
    written = {
        (heading.quiz, _ANSWER_AFFIX.sub("", heading.question)): column
        for column, heading in enumerate(headings)
        if not heading.is_score
    }
    return [
        replace(heading, answer_column=written.get((heading.quiz, heading.question)))
        if heading.is_score and heading.answer_column is None
        else heading
        for heading in headings
    ]


def _under_group(text: str, group: str, repeats: bool) -> Heading:
    """With two rows of headings, either may be the question and the other its concept or marks."""
    question, full = split_full_marks(text)
    meaning = meaning_of(text)
    if not group:
        bare = _SCORE_AFFIX.sub("", question)
        is_score = bool(bare) and bare != question and not meaning and bare not in ["总", "total"]
        return Heading(bare if is_score else question, full_marks=full, is_score=is_score)
    upper, upper_full = split_full_marks(group)
    if meaning and meaning.role is LogRole.RESULT:
        full = upper_full if math.isnan(full) else full
        return Heading(upper, full_marks=full, is_score=not meaning.is_chosen_answer)
    if question_number(upper):
        if re.fullmatch(r"[(（]?(\d+|[a-h])[)）]|[a-h]|[①-⑩]", question):
            return Heading(upper + question, full_marks=full)
        if stated := re.fullmatch(r"[(（]?(\d+(?:\.\d+)?) ?(?:分|marks?|pts?|points?)[)）]?", text):
            return Heading(upper, full_marks=float(stated[1]))
        if is_number(text):
            return Heading(f"{upper}({text})")
        return Heading(upper, concepts=(text,), full_marks=upper_full)
    if _QUIZ.search(upper):
        return Heading(question, quiz=upper, full_marks=full)
    is_section = bool(_SECTION.search(upper)) or not question_number(question)
    return Heading(
        f"{upper} {question}" if repeats else question,
        concepts=() if is_section else (upper,),
        full_marks=full,
    )
