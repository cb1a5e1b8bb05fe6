import math

import numpy as np
import pytest

from core.records.answer_log import AnswerLog, LogRow
from tests.core.tracing.simulation import simulate


def answers(*rows):
    log = AnswerLog.from_rows(LogRow(*row) for row in rows)
    return [(log.question_of(answer), log.concepts_of(answer)) for answer in range(len(log))]


def test_a_row_with_a_new_concept_joins_the_answer_before_it():
    assert answers(("s", "q", "a", True), ("s", "q", "b", True)) == [("q", ["a", "b"])]


@pytest.mark.parametrize(
    "second",
    [
        ("t", "q", "b", True, 1),
        ("s", "r", "b", True, 1),
        ("s", "q", "a", True, 1),
        ("s", "q", "b", False, 1),
        ("s", "q", "b", True, 2),
    ],
)
def test_any_difference_or_a_repeated_concept_starts_a_new_answer(second):
    assert len(answers(("s", "q", "a", True, 1), second)) == 2


def test_rows_without_questions_or_without_concepts_never_join():
    assert answers(("s", "", "a", True), ("s", "", "b", True)) == [("", ["a"]), ("", ["b"])]
    assert answers(("s", "q", "", True), ("s", "q", "", True)) == [("q", []), ("q", [])]


def test_interleaved_students_are_grouped_and_keep_their_order():
    rows = [("s", "1", "a", True), ("t", "2", "c", False), ("s", "1", "b", True)]
    assert answers(*rows, ("s", "3", "d", True)) == [("1", ["a", "b"]), ("3", ["d"]), ("2", ["c"])]


def test_rows_come_back_as_they_went_in():
    rows, _ = simulate(students=5)
    log = AnswerLog.from_rows(rows, names={"s0-1": "李雷"})
    assert [row[:4] for row in log.rows()] == [row[:4] for row in rows]
    assert all(math.isnan(row.time) for row in log.rows())
    chosen = log.of_students(np.array([3, 1]))
    assert chosen.student_names == ["", "李雷"]
    expected = [row[:4] for name in ("s0-3", "s0-1") for row in rows if row.student == name]
    assert [row[:4] for row in chosen.rows()] == expected
