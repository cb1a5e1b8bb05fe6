"""One student's concepts: how each one went, and what to practise next."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.base.progress import Progress
from core.records.answer_log import AnswerLog
from core.tracing.class_view import ClassView
from core.tracing.mastery import MASTERED, Mastery

QUESTIONS_OFFERED = 3
# A concept this far below the class's overall mastery is hard for everyone.
HARD_FOR_CLASS = 0.05


class WeaknessCause(Enum):
    """Why a concept is low, as far as the answers can tell."""

    PERSONAL = "personal"
    CLASS = "class"
    OVERALL = "overall"


@dataclass(frozen=True, eq=False)
class ConceptMastery:
    concept: str
    # Its column in `Mastery`.
    column: int
    level: float
    low: float
    high: float
    answers: int
    right: int
    mean_mark: float
    # By answer on the concept: its place among the student's answers, from 1, its mark, and the
    # level just before and just after it.
    steps: np.ndarray
    marks: np.ndarray
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True)
class Practice:
    """Where no concept is weak, or there are none, one without a concept lists the lost marks."""

    concept: ConceptMastery | None
    cause: WeaknessCause
    # Both easiest first: where marks were lost at the latest try, and what was never answered.
    to_redo: tuple[str, ...]
    to_try: tuple[str, ...]


def student_concepts(log: AnswerLog, mastery: Mastery, student: int) -> list[ConceptMastery]:
    """The concepts that the student has answers on, weakest first."""
    own = log.answers_of(student)
    tags = np.arange(log.concept_starts[own.start], log.concept_starts[own.stop])
    found = []
    for column in np.flatnonzero(~np.isnan(mastery.level[student])).tolist():
        these = tags[log.concept_codes[tags] == column]
        answers = log.tagged_answers[these]
        level, low, high = (
            float(cells[student, column]) for cells in (mastery.level, mastery.low, mastery.high)
        )
        marks = log.marks[answers]
        evidence = len(answers), int(log.correct[answers].sum()), float(marks.mean())
        steps = answers - own.start + 1, marks, mastery.before[these], mastery.after[these]
        name = mastery.concepts[column]
        found.append(ConceptMastery(name, column, level, low, high, *evidence, *steps))
    return sorted(found, key=lambda concept: concept.level)


class Adviser:
    """Never offers a question whose key looks wrong."""

    def __init__(self, view: ClassView, progress: Progress) -> None:
        self._view = view
        self._difficulty: dict[str, float] = {}
        self._bank: dict[str, list[str]] = defaultdict(list)
        for question in sorted(view.course_questions(progress), key=lambda q: q.difficulty):
            if not question.key_looks_wrong:
                self._difficulty[question.question] = question.difficulty
                for concept in question.concepts:
                    self._bank[concept].append(question.question)

    def practise_next(self, student: int, count: int = 5) -> list[Practice]:
        """The weakest concepts that are not mastered, and on which the student has lost marks."""
        log, mastery = self._view.log, self._view.mastery
        latest = {log.question_of(answer): log.marks[answer] for answer in log.answers_of(student)}
        concepts = student_concepts(log, mastery, student)
        advice = []
        for concept in [c for c in concepts if c.level < MASTERED and c.mean_mark < 1][:count]:
            bank = self._bank[concept.concept]
            redo = [q for q in bank if latest.get(q, 1) < 1][:QUESTIONS_OFFERED]
            new = [q for q in bank if q not in latest][: QUESTIONS_OFFERED - len(redo)]
            advice.append(Practice(concept, self._cause(student, concept), tuple(redo), tuple(new)))
        lost = (q for q, mark in latest.items() if mark < 1 and q in self._difficulty)
        redo = sorted(lost, key=self._difficulty.__getitem__)[: count * QUESTIONS_OFFERED]
        return (
            [Practice(None, WeaknessCause.OVERALL, tuple(redo), ())]
            if redo and not advice
            else advice
        )

    def _cause(self, student: int, concept: ConceptMastery) -> WeaknessCause:
        view = self._view
        if view.mastery.personal_weakness[student, concept.column]:
            return WeaknessCause.PERSONAL
        is_hard = view.concept_means[concept.column] < view.mastery.overall.mean() - HARD_FOR_CLASS
        return WeaknessCause.CLASS if is_hard else WeaknessCause.OVERALL
