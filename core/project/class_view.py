"""A project's class as the Knowledge tab and its workbook show it."""

from collections.abc import Collection

import numpy as np

from core.facts import Basis
from core.project.evidence import FACT_PARTS, all_facts
from core.project.knowledge import LOGS, MASTERY, TRAINED, combined_log
from core.records.answer_log import AnswerLog
from core.storage.snapshot import Snapshot, derived
from core.tracing.advice import QuestionDifficulty, question_difficulty
from core.tracing.class_view import ClassView, shares_right
from core.tracing.mastery import MOST_CELLS, Mastery, rows_of


@derived(LOGS, TRAINED, MASTERY, *FACT_PARTS)
def class_view(snapshot: Snapshot) -> ClassView:
    log, trained, recorded = (
        combined_log(snapshot).log,
        snapshot[TRAINED],
        all_facts(snapshot).names,
    )
    names = [
        name or recorded.get(student, "")
        for student, name in zip(log.students, log.student_names, strict=True)
    ]
    mastery = snapshot[MASTERY]
    if trained is None or mastery is None:
        return ClassView(log, names, None, shares_right(_counted(log)))
    return ClassView(log, names, trained.model, _in_order(mastery, log.students))


@derived(LOGS)
def difficulties(snapshot: Snapshot) -> list[QuestionDifficulty]:
    return question_difficulty(combined_log(snapshot).log)


def recorded_students(snapshot: Snapshot, students: Collection[str]) -> int:
    """How many of them the records know, apart from any mastery that was sent there."""
    facts = all_facts(snapshot)
    from_files = np.array([origin.basis is not Basis.MASTERY for origin in facts.origins], bool)
    subjects = np.unique(facts.subject[from_files[facts.origin]])
    return len({facts.entities[subject] for subject in subjects.tolist()}.intersection(students))


def _counted(log: AnswerLog) -> Mastery:
    if log.concepts:
        columns, answers, codes = log.concepts, log.tagged_answers, log.concept_codes
    else:
        answers = np.flatnonzero(log.question_codes >= 0)
        columns, codes = log.questions, log.question_codes[answers]
    # A class with more cells than this is shown by its first columns until it is grouped.
    width = min(len(columns), MOST_CELLS // max(len(log.students), 1))
    answers, codes = answers[codes < width], codes[codes < width]
    counts = np.zeros((2, len(log.students), width), np.int32)
    np.add.at(counts, (log.correct[answers].astype(int), log.student_codes[answers], codes), 1)
    total = counts.sum(axis=0, dtype=np.int32)
    return Mastery(log.students, columns[:width], total, total, counts[1], not log.concepts)


def _in_order(mastery: Mastery, students: list[str]) -> Mastery:
    if mastery.students == students:
        return mastery
    row_of = {student: row for row, student in enumerate(mastery.students)}
    return rows_of(mastery, [row_of[student] for student in students])
