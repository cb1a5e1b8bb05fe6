import numpy as np
import pytest

from core.records.answer_log import AnswerLog, LogRow
from core.tracing.questions import analyse_questions


def multiple_choice(seed, students=150):
    """A is right throughout, but q0 was marked against B."""
    random = np.random.default_rng(seed)
    for student, ability in enumerate(1.3 * random.normal(size=students)):
        for question in range(20):
            knows = ability + question / 10 - 0.5 > random.logistic()
            option = "A" if knows else random.choice(list("BCD"))
            right = option == ("B" if question == 0 else "A")
            yield LogRow(str(student), f"q{question}", "", bool(right), option=str(option))


@pytest.mark.parametrize("seed", range(3))
def test_a_wrong_key_is_flagged_and_the_right_one_named(seed):
    wrong, *sound = analyse_questions(AnswerLog.from_rows(multiple_choice(seed)))
    assert (wrong.key_looks_wrong, wrong.likely_key) == (True, "A") and wrong.discrimination < 0
    assert not any(question.key_looks_wrong for question in sound)


def test_discrimination_and_options_by_brute_force():
    log = AnswerLog.from_rows(rows := list(multiple_choice(0, students=41)))
    marks, found = log.marks.reshape(41, 20), analyse_questions(log)[3]
    usual = (marks.sum(axis=0) + 0.5) / 42
    rest = np.delete(marks - usual, 3, axis=1).sum(axis=1)
    assert found.discrimination == pytest.approx(np.corrcoef(marks[:, 3], rest)[0, 1])
    chosen = [row.option for row in rows if row.question == "q3"]
    for each in found.options:
        assert each.students == chosen.count(each.option)
        assert each.students == pytest.approx(21 * each.among_stronger + 20 * each.among_weaker)


def test_a_few_answers_flag_nothing():
    found = analyse_questions(AnswerLog.from_rows(multiple_choice(0, students=3)))
    assert not any(q.key_looks_wrong for q in found) and all(
        np.isnan(q.discrimination) for q in found
    )


def test_difficulty_allows_for_who_was_asked():
    rows = []
    for student in range(40):
        strong = student < 20
        rows += [LogRow(str(student), f"q{n}", "a", strong) for n in range(6)]
        rows += [LogRow(str(student), "hard" if strong else "easy", "a", student % 2 == 0)]
    found = {each.question: each for each in analyse_questions(AnswerLog.from_rows(rows))}
    hard, easy = found["hard"], found["easy"]
    assert (hard.concepts, hard.answers, hard.share_right) == (("a",), 20, 0.5)
    assert hard.difficulty > 0.5 > easy.difficulty
