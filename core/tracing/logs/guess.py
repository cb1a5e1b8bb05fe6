"""Proposes a role for each column, from its heading and its values."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from core.progress import Progress
from core.tracing.logs.headings import (
    Meaning,
    could_name_question,
    meaning_of,
    question_number,
    squeezed,
)
from core.tracing.logs.layout import LogLayout, Role, TimeScale
from core.tracing.logs.page import LogPage
from core.tracing.logs.results import UNMARKED, Mark, read_mark
from core.tracing.logs.times import TimeError, read_times

_TIME_WORD = re.compile(r"(?i)时间|日期|time|date|when|_at$")
_OTHER_TIME = re.compile(
    r"(?i)出生|入学|截止|导出|更新|批改|birth|enrol|due|export|update|access|grad"
)
_DURATION = re.compile(r"(?i)秒|分钟|\b(ms|s|secs?|seconds?|mins?|minutes?)\b")
_AT_MOST_ONE = (Role.STUDENT, Role.QUESTION, Role.RESULT, Role.FULL_MARKS, Role.ORDER, Role.QUIZ)
# A question has few concepts, whereas a class gets about half of its answers right.
_DENSEST_CONCEPT_GRID = 0.4


def guess_layout(page: LogPage, picked: Mapping[int, Role] | None = None) -> LogLayout:
    """`picked` are the columns whose roles the user has already given."""
    return LogLayout(_Guess(page, picked or {}).roles())


def guess_concept_table(page: LogPage) -> LogLayout:
    """For a sheet that the user says is a table of questions and their concepts."""
    kept = (Role.QUESTION, Role.CONCEPT, Role.FULL_MARKS, Role.QUIZ, Role.ONE_CONCEPT)
    guessed = guess_layout(page)
    if guessed.roles and Role.QUESTION not in guessed.roles:
        guessed = guess_layout(page, {0: Role.QUESTION})
    grid = Role.IGNORE if Role.CONCEPT in guessed.roles else Role.ONE_CONCEPT
    roles = [
        role if role in kept else grid if role is Role.ONE_STUDENT else Role.IGNORE
        for role in guessed.roles
    ]
    if len(roles) == 2 and Role.IGNORE in roles:
        roles[roles.index(Role.IGNORE)] = Role.CONCEPT
    return LogLayout(tuple(roles))


class _Guess:
    def __init__(self, page: LogPage, picked: Mapping[int, Role]) -> None:
        self.page, self.table = page, page.table
        self.given = dict(picked)
        self.meanings = [meaning_of(heading) for heading in self.table.headings]
        self.filled = np.count_nonzero(self.table.cells, axis=0)
        self.candidates: dict[Role, list[tuple[int, Meaning]]] = defaultdict(list)
        for column, meaning in enumerate(self.meanings):
            if meaning and column not in picked and not page.headings[column].is_score:
                self.candidates[meaning.role].append((column, meaning))
        for found in self.candidates.values():
            found.sort(key=lambda pair: (self._is_mostly_blank(pair[0]), pair[1].rank))

    def roles(self) -> tuple[Role, ...]:
        self._drop_row_counters()
        for role in _AT_MOST_ONE:
            self._take(role, [column for column, _ in self.candidates[role][:1]])
        self._take(Role.CONCEPT, self._concept_columns())
        self._take(Role.NAME, self._name_columns())
        self._take(Role.TIME, self._time_columns())
        if self._has(Role.QUESTION) and not self._has(Role.RESULT) and self.page.descriptions:
            # The corner of a score sheet says 题号 of the headings to its right.
            self._recast(Role.QUESTION, Role.IGNORE if self._has(Role.STUDENT) else Role.STUDENT)
        if not self._has(Role.QUESTION):
            self._spread_questions()
        elif not (self._has(Role.STUDENT) or self._has(Role.NAME)):
            self._spread_students()
        self._settle_result()
        return tuple(self.given.get(column, Role.IGNORE) for column in range(len(self.meanings)))

    def _has(self, role: Role) -> bool:
        return role in self.given.values()

    def _take(self, role: Role, columns: list[int]) -> None:
        if not self._has(role):
            self.given |= {column: role for column in columns if column not in self.given}

    def _recast(self, old: Role, new: Role) -> None:
        self.given = {column: new if role is old else role for column, role in self.given.items()}

    def _free(self) -> list[int]:
        return [column for column in range(len(self.meanings)) if column not in self.given]

    def _is_mostly_blank(self, column: int) -> bool:
        return bool(self.filled[column] * 2 <= len(self.table))

    def _marks(self, column: int) -> list[Mark | None]:
        marks = map(read_mark, set(self.page.sample(column)))
        return [mark for mark in marks if mark is not UNMARKED]

    def _holds_marks(self, column: int) -> bool:
        marks = self._marks(column)
        return marks.count(None) * 2 < len(marks)

    def _holds_right_or_wrong(self, column: int) -> bool:
        marks = self._marks(column)
        return bool(marks) and all(mark and (mark.full > 0 or mark.marks <= 1) for mark in marks)

    def _drop_row_counters(self) -> None:
        is_long = self.candidates[Role.QUESTION] or self.candidates[Role.CONCEPT]
        self.candidates[Role.STUDENT] = [
            (column, meaning)
            for column, meaning in self.candidates[Role.STUDENT]
            if self.filled[column]
            and not (meaning.may_count_rows and self._counts_rows(column, bool(is_long)))
        ]
        for role in (Role.ORDER, Role.QUIZ, Role.TIME, Role.FULL_MARKS, Role.NAME):
            self.candidates[role] = [pair for pair in self.candidates[role] if self.filled[pair[0]]]

    def _counts_rows(self, column: int, is_long: bool) -> bool:
        sample = self.page.sample(column)
        if is_long:
            return len(np.unique(self.table.cells[:, column])) == len(self.table) > 1
        return bool(self.candidates[Role.NAME]) and sample == [
            str(number + 1) for number in range(len(sample))
        ]

    def _concept_columns(self) -> list[int]:
        """The best one, with its numbered siblings: 知识点1 and 知识点2."""
        found = self.candidates[Role.CONCEPT]
        return [column for column, meaning in found if meaning == found[0][1]]

    def _name_columns(self) -> list[int]:
        found = [column for column, _ in self.candidates[Role.NAME]]
        found += [
            column
            for column, _ in self.candidates[Role.STUDENT]
            if column not in self.given
            and squeezed(self.table.headings[column]) in ("学生", "student")
        ]
        parts = [column for column in found if is_part_of_name(self.table.headings[column])]
        return parts if len(parts) == 2 and found[0] in parts else found[:1]

    def _time_columns(self) -> list[int]:
        """A date and time, or else a column of dates and a column of clock times."""
        named = [column for column, _ in self.candidates[Role.TIME]]
        hinted = [
            column
            for column in self._free()
            if _TIME_WORD.search(heading := self.table.headings[column])
            and not _OTHER_TIME.search(heading)
            and not self.meanings[column]
        ]
        scales = {column: self._time_scale(column) for column in named + hinted}
        usable = [column for column in named if not self._is_duration(column, scales[column])]
        usable += [
            column
            for column in hinted
            if scales[column] in (TimeScale.DATES, None) and self._is_dated(column)
        ]
        clocks = [column for column in named if scales[column] is TimeScale.CLOCK]
        days = [column for column in usable if column not in clocks]
        if not days:
            return usable[:1]
        has_clock = any(
            ":" in text and not text.endswith("00:00:00") for text in self.page.sample(days[0])
        )
        return days[:1] + ([] if has_clock else clocks[:1])

    def _time_scale(self, column: int) -> TimeScale | None:
        try:
            return read_times(self.page.sample(column)[:200], None, Progress()).scale
        except TimeError:
            return None

    def _is_dated(self, column: int) -> bool:
        sample = self.page.sample(column)
        return bool(sample) and bool(re.search(r"\d{4}\W\d|\d\W\d{4}|\d年|^1\d{9}", sample[0]))

    def _is_duration(self, column: int, scale: TimeScale | None) -> bool:
        """答题时间 can be how long an answer took: then it jumps about in a log that is in order."""
        meaning, sample = self.meanings[column], self.page.sample(column)
        if not meaning or not meaning.may_be_duration or scale is TimeScale.DATES:
            return False
        if scale is None:
            return ":" not in sample[0] and bool(
                _DURATION.search(re.sub(r"\d", " ", sample[0]).replace("分", "秒"))
            )
        if _DURATION.search(self.table.headings[column]):
            return True
        if scale is TimeScale.CLOCK:
            return all(re.match("0?0:", text) for text in sample)
        owners = [c for c, role in self.given.items() if role is Role.STUDENT]
        if scale is not TimeScale.NUMBERS or not owners:
            return False
        texts, codes = self.table.distinct(column)
        values = read_times(texts, None, Progress()).values[codes]
        same = np.diff(self.table.cells[:, owners[0]]) == 0
        steps = np.diff(values)[same]
        jumps = min((steps < 0).sum(), (steps > 0).sum()) > 0.3 * len(steps)
        repeats = len(texts) * 2 < len(codes) and np.nanmin(values) > 1
        return bool(same.mean() > 0.5 and jumps and (repeats or np.nanmedian(values) < 600))

    def _spread_questions(self) -> None:
        headings = self.page.headings
        free = self._free()
        scores = [
            c for c in free if headings[c].is_score and could_name_question(headings[c].question)
        ]
        possible = [c for c in free if could_name_question(headings[c].question)]
        numbered = [c for c in possible if question_number(headings[c].question)]
        if len(scores) > 1 or (scores and headings[scores[0]].answer_column is not None):
            questions = scores
        else:
            holding = [c for c in possible if self._holds_marks(c)]
            questions = [
                column
                for column in possible
                if column in numbered
                or (headings[column].is_described and (column in holding or headings[column].key))
                or (column in holding and re.search(r"\d|题", headings[column].question))
                or (column in holding and not numbered and self._holds_right_or_wrong(column))
            ]
            if not questions and len(holding) > 2 and not self._has(Role.RESULT):
                questions = holding
        results = [column for column, role in self.given.items() if role is Role.RESULT]
        is_long = results and (self._has(Role.CONCEPT) or self._holds_right_or_wrong(results[0]))
        if not questions or (is_long and len(numbered) < 2 and len(scores) < 2):
            return
        for role in (Role.RESULT, Role.FULL_MARKS, Role.ORDER):
            self._recast(role, Role.IGNORE)
        self.given |= dict.fromkeys(questions, Role.ONE_QUESTION)
        if not self._has(Role.STUDENT) and not self.table.headings[0]:
            self._take(Role.STUDENT, [0])

    def _spread_students(self) -> None:
        """Questions run down the sheet: across it are students, or concepts with ticks."""
        columns = [
            column
            for column in self._free()
            if could_name_question(self.table.headings[column]) and self._holds_marks(column)
        ]
        has_ids = [
            c
            for c in columns
            if re.search(r"\d{3}|^[a-z]{1,7}\d+$", squeezed(self.table.headings[c]))
        ]
        if len(columns) < 2 or (self._has(Role.CONCEPT) and not has_ids and len(columns) < 5):
            return
        marks = [read_mark(text) for column in columns for text in self.page.sample(column)]
        density = (
            sum(bool(mark and mark.marks > 0) for mark in marks) / len(columns) / len(self.table)
        )
        named_concepts = any(self.meanings[c] for c in columns)
        is_grid = not self._has(Role.CONCEPT) and (
            named_concepts
            or (not has_ids and density <= max(_DENSEST_CONCEPT_GRID, 1.5 / len(columns)))
        )
        self._recast(Role.RESULT, Role.IGNORE)
        self.given |= dict.fromkeys(columns, Role.ONE_CONCEPT if is_grid else Role.ONE_STUDENT)

    def _settle_result(self) -> None:
        results = [column for column, role in self.given.items() if role is Role.RESULT]
        if not results:
            return
        meaning = self.meanings[results[0]]
        if not (self._has(Role.STUDENT) or self._has(Role.NAME)) and self._has(Role.CONCEPT):
            texts, questions = (
                self.table.distinct(results[0])[0],
                [c for c, r in self.given.items() if r is Role.QUESTION],
            )
            # In a list of questions, 分数 or “marks” is what each is worth.
            if (
                questions
                and meaning
                and not meaning.is_right_or_wrong
                and len(self.table.distinct(questions[0])[0]) * 2 > len(self.table)
                and texts
            ):
                self.given[results[0]] = (
                    Role.IGNORE
                    if meaning.is_chosen_answer or self._has(Role.FULL_MARKS)
                    else Role.FULL_MARKS
                )
        elif meaning and meaning.is_right_or_wrong and self._holds_right_or_wrong(results[0]):
            self._recast(Role.FULL_MARKS, Role.IGNORE)
        elif not self._holds_marks(results[0]) or (meaning and meaning.is_chosen_answer):
            self._take(Role.KEY, [column for column, _ in self.candidates[Role.KEY][:1]])


def is_part_of_name(heading: str) -> bool:
    return bool(re.fullmatch("姓氏?|名字?|(last|sur|family|first|given)name", squeezed(heading)))
