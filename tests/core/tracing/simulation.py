"""Synthetic students whose true mastery is known."""

import numpy as np

from core.records.answer_log import AnswerLog, LogRow


def simulate(students=40, answers=60, concepts=4, questions=40, seed=0):
    """Rows, and each student's final skill by concept. Every seventh question has two concepts."""
    random = np.random.default_rng(seed)
    difficulty = np.random.default_rng(0).normal(size=questions)
    skills = random.normal(size=(students, 1)) + random.normal(size=(students, concepts))
    rows = []
    for student, skill in enumerate(skills):
        for question in random.integers(questions, size=random.integers(answers // 2, answers) + 1):
            tags = [(question + extra) % concepts for extra in range(1 + (question % 7 == 0))]
            right = bool(skill[tags].mean() - difficulty[question] > random.logistic())
            skill[tags] += 0.04
            rows += [LogRow(f"s{seed}-{student}", f"q{question}", f"c{tag}", right) for tag in tags]
    return rows, skills


def simulated_log(**sizes):
    return AnswerLog.from_rows(simulate(**sizes)[0])
