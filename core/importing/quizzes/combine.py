"""Several sheets to one log: concepts from tables, marks to right or wrong, one time order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from core.base.messages import Message
from core.base.progress import Progress
from core.importing.quizzes.concepts import describe_questions
from core.importing.quizzes.marking import right_answers
from core.importing.quizzes.sheets import AnswerSheet, ConceptTable, identified
from core.records.answer_log import AnswerLog, LogRow, gather, owners_of, starts_of
from core.tables.dates import TimeScale
from core.tables.table import some_of
from core.tables.text import folded

_CHUNK = 20_000


class CombinedLog(NamedTuple):
    log: AnswerLog
    notices: tuple[Message, ...]


class _Rows(NamedTuple):
    """A row per answer and concept, in codes that all sheets share."""

    student: np.ndarray
    question: np.ndarray
    concept: np.ndarray
    correct: np.ndarray
    time: np.ndarray
    sheet: np.ndarray

    def taken(self, which: np.ndarray) -> "_Rows":
        return _Rows(*(column[which] for column in self))


class _Codes(dict[str, int]):
    def of(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([self.setdefault(text, len(self)) for text in texts], np.int32)


def combine(
    sheets: Sequence[AnswerSheet],
    tables: Sequence[ConceptTable] = (),
    progress: Progress | None = None,
) -> CombinedLog:
    """Sheets follow one another as given, except that neighbours with times merge by time."""
    progress = progress or Progress()
    if not sheets:
        return CombinedLog(AnswerLog.from_rows([]), ())
    progress.report(Message("Putting the answers in order"))
    students, questions, concepts = _Codes(), _Codes(), _Codes()
    sheets = identified(sheets)
    described, notices = describe_questions(sheets, tables)
    notices += copy_notices(sheets)
    parts = []
    for number, sheet in enumerate(described):
        correct, marking = right_answers(sheet)
        notices += [sheet.place.says(notice) for notice in marking]
        sets = [named or [""] for named in sheet.concept_sets]
        tags, bounds = gather(starts_of(np.array(list(map(len, sets)))), sheet.concept_set_codes)
        answers = owners_of(bounds)
        parts.append(
            _Rows(
                students.of(sheet.students)[sheet.student_codes[answers]],
                questions.of(sheet.question_ids)[sheet.question_codes[answers]],
                concepts.of(list(chain(*sets)))[tags],
                correct[answers],
                sheet.times[answers],
                np.full(len(answers), number, np.int32),
            )
        )
    rows, repeats = _in_time_order(parts, [sheet.time_scale for sheet in sheets])
    if repeats:
        notices.append(
            Message(
                "{count:,} {count:result is|results are} in more than one sheet, with the same "
                "student, question and time, and counted once.",
                count=repeats,
            )
        )
    for texts in (students, questions, concepts):
        notices += _look_alikes(list(texts))
    names = {
        student: name
        for sheet in sheets
        for student, name in zip(sheet.students, sheet.names, strict=True)
        if name
    }
    spelt = _spelt_out(rows, [list(students), list(questions), list(concepts)], progress)
    return CombinedLog(AnswerLog.from_rows(chain.from_iterable(spelt), names), tuple(notices))


def copy_notices(sheets: Sequence[AnswerSheet]) -> list[Message]:
    """Without dates, nothing but its marks tells a second download from a second attempt."""
    notices, first = [], dict[tuple[object, ...], AnswerSheet]()
    for sheet in sheets:
        original = first.setdefault((*sheet.students, sheet.marks.tobytes()), sheet)
        counted_once = sheet.time_scale is TimeScale.DATES and sheet.quiz == original.quiz
        if original is not sheet and not counted_once:
            notice = Message(
                "It holds the very same results as {original}, so they count twice. If it is a "
                "copy, leave it out.",
                original=original.place.message,
            )
            notices.append(sheet.place.says(notice))
    return notices


def _in_time_order(parts: list[_Rows], scales: list[TimeScale]) -> tuple[_Rows, int]:
    runs, repeats = [], 0
    for scale, group in groupby(zip(parts, scales, strict=True), key=lambda pair: pair[1]):
        run = [part for part, _ in group]
        if len(run) > 1 and scale in (TimeScale.DATES, TimeScale.NUMBERS):
            rows = _joined(run)
            rows = rows.taken(np.argsort(rows.time, kind="stable"))
            if scale is TimeScale.DATES:
                # Each export from a platform holds the attempts of the export before it.
                same = _first_alike(
                    rows.student, rows.question, rows.concept, rows.correct, rows.time
                )
                fresh = rows.sheet[same] == rows.sheet
                rows, repeats = rows.taken(fresh), repeats + int((~fresh).sum())
            run = [rows]
        runs += [_concepts_together(rows) if scale is not TimeScale.NONE else rows for rows in run]
    return _joined(runs), repeats


def _joined(parts: list[_Rows]) -> _Rows:
    return parts[0] if len(parts) == 1 else _Rows(*map(np.concatenate, zip(*parts, strict=True)))


def _concepts_together(rows: _Rows) -> _Rows:
    """In a shuffled sheet, other answers of the same minute can lie between an answer's rows."""
    pairs = np.unique(rows.question.astype(np.int64) << 32 | rows.concept)
    if (np.diff(pairs >> 32) > 0).all():
        return rows
    answer = (rows.student, rows.question, rows.correct, rows.time)
    alike = _first_alike(*answer, rows.concept)
    order = np.argsort(alike, kind="stable")
    attempt = np.empty(len(order), np.int64)
    attempt[order] = np.arange(len(order)) - np.searchsorted(alike[order], alike[order])
    return rows.taken(np.argsort(_first_alike(*answer, attempt), kind="stable"))


def _first_alike(*columns: np.ndarray) -> np.ndarray:
    """For each row, the first row that equals it in every column."""
    order = np.lexsort(columns)
    opens = np.zeros(len(order), bool)
    opens[:1] = True
    for column in columns:
        opens[1:] |= column[order][1:] != column[order][:-1]
    first = np.empty(len(order), np.intp)
    first[order] = order[opens][np.cumsum(opens) - 1]
    return first


def _spelt_out(
    rows: _Rows, tables: list[list[str]], progress: Progress
) -> Iterator[Iterator[LogRow]]:
    texts = [np.array(table, object) for table in tables]
    for start in range(0, len(rows.student), _CHUNK):
        progress.report(Message("Putting the answers in order"), start / len(rows.student))
        chunk = slice(start, start + _CHUNK)
        named = (table[codes[chunk]].tolist() for table, codes in zip(texts, rows[:3], strict=True))
        columns = (*named, rows.correct[chunk].tolist(), rows.time[chunk].tolist())
        yield zip(*columns, strict=True)


def _look_alikes(texts: list[str]) -> list[Message]:
    groups = defaultdict(list)
    for text in texts:
        groups[folded(text).replace(" ", "").lstrip("0") or text].append(text)
    alike = [" / ".join(group) for group in groups.values() if len(group) > 1]
    if not alike:
        return []
    return [
        Message(
            "These differ only in capitals, spaces or leading zeros, and are kept apart: {texts}. "
            "If they are the same, spell them alike in the files.",
            texts=some_of(alike, 3),
        )
    ]
