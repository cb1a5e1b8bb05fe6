from collections import Counter

import numpy as np
import pytest

from core.base.messages import UserError
from core.records.answer_log import AnswerLog, LogRow
from core.tracing.advice import practise_next, question_difficulty
from core.tracing.mastery import MASTERED, Mastery, class_mastery, question_chances
from tests.core.tracing.simulation import simulate


def test_mastery_tracks_the_true_skill_and_counts_its_answers(class_model):
    rows, skills = simulate(seed=7)
    mastery = class_mastery(class_model, AnswerLog.from_rows(rows))
    true = skills[:, [int(name[1:]) for name in mastery.concepts]]
    assert np.corrcoef(mastery.chance.ravel(), true.ravel())[0, 1] > 0.75
    counts = Counter((row.student, row.concept, row.correct) for row in rows)
    for (student, concept), answers in np.ndenumerate(mastery.answers):
        cell = mastery.students[student], mastery.concepts[concept]
        assert mastery.right[student, concept] == counts[*cell, True]
        assert answers == counts[*cell, True] + counts[*cell, False]


def test_new_answers_move_mastery_without_retraining(class_model):
    rows = simulate(students=1, seed=8)[0]

    def after(results):
        more = [LogRow(rows[0].student, "q1", "c1", right) for right in results]
        mastery = class_mastery(class_model, AnswerLog.from_rows(rows + more))
        return mastery.chance[0, mastery.concepts.index("c1")]

    assert after([False] * 3) < after([False]) < after([]) < after([True]) < after([True] * 3)


def test_rankings_ignore_cells_without_answers():
    chance = np.array([[0.9, 0.1, 0.0], [0.5, 0.7, 0.0], [0.0, 0.0, 0.0]])
    answers = np.array([[1, 0, 0], [2, 3, 0], [0, 0, 0]])
    mastery = Mastery(list("abc"), list("xyz"), chance, answers, answers, False)
    assert mastery.student_means()[:2] == pytest.approx([0.9, 0.6])
    assert list(mastery.neediest_students()) == [1, 0]
    assert sorted(mastery.weakest_concepts()) == [0, 1]


def test_practice_goes_to_the_weakest_concepts_with_an_unsolved_question(class_model, class_log):
    mastery = class_mastery(class_model, class_log)
    student = mastery.neediest_students()[0]
    advice = practise_next(class_model, class_log, student, count=2)
    weakest = np.argsort(mastery.chance[student])[:2]
    assert [entry.concept for entry in advice] == [mastery.concepts[c] for c in weakest]
    own = class_log.answers_of(student)
    solved = {class_log.question_of(answer) for answer in own if class_log.correct[answer]}
    tagged = {(row.question, row.concept) for row in class_log.rows()}
    for entry in advice:
        assert entry.mastery < MASTERED and entry.question not in solved
        assert (entry.question, entry.concept) in tagged
        chance = question_chances(class_model, class_log, student, [entry.question])[0]
        assert entry.chance == pytest.approx(chance, abs=1e-5)


def test_a_student_who_has_mastered_everything_gets_no_practice(class_model):
    log = AnswerLog.from_rows(LogRow("s", f"q{n}", f"c{n % 4}", True) for n in range(40))
    assert practise_next(class_model, log, 0) == []


def test_an_unknown_question_is_named(class_model, class_log):
    with pytest.raises(UserError, match="q999"):
        question_chances(class_model, class_log, 0, ["q999"])


def test_difficulty_allows_for_who_was_asked():
    rows = []
    for student in range(40):
        strong = student < 20
        rows += [LogRow(str(student), f"q{n}", "a", strong) for n in range(6)]
        rows += [LogRow(str(student), "hard" if strong else "easy", "a", student % 2 == 0)]
    found = question_difficulty(AnswerLog.from_rows(rows))
    assert (found[0].question, found[-1].question) == ("hard", "easy")
    assert (found[0].concepts, found[0].answers, found[0].share_right) == (("a",), 20, 0.5)
    assert found[0].difficulty > 0.5 > found[-1].difficulty
