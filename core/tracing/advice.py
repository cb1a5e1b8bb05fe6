"""What a student should practise next, and which questions are hard."""

from dataclasses import dataclass

import numpy as np

from core.base.progress import Progress
from core.records.answer_log import AnswerLog
from core.tracing.mastery import MASTERED, class_mastery, question_chances
from core.tracing.model import TracingModel
from core.tracing.rasch import RaschProblem, rate
from core.tracing.report import sigmoid
from core.tracing.steps import Codebook, by_question, items_of

# Hard enough to teach something, easy enough to get right more often than not.
PRACTICE_CHANCE = 0.7


@dataclass(frozen=True)
class Practice:
    """A weak concept and a question on it. Without one, the chance is the mastery."""

    concept: str
    mastery: float
    answers: int
    question: str
    chance: float


@dataclass(frozen=True)
class QuestionDifficulty:
    """`difficulty` is the chance that an average student gets it wrong. Unlike the share right,
    it allows for who was asked, and for how few."""

    question: str
    concepts: tuple[str, ...]
    answers: int
    share_right: float
    difficulty: float


def practise_next(
    model: TracingModel, log: AnswerLog, student: int, count: int = 5
) -> list[Practice]:
    """The weakest concepts that the student has begun and not mastered, with a question each.

    A question that the student has already got right is offered only for want of another.
    """
    own = log.of_students(np.array([student]))
    mastery = class_mastery(model, own)
    weak = [c for c in mastery.weakest_concepts()[:count] if mastery.chance[0, c] < MASTERED]
    codebook = Codebook(model.syllabus, log)
    names, bank = list(codebook.questions), codebook.question_items()
    offered = [
        bank.tagged[bank.concept_codes == codebook.concepts[mastery.concepts[column]]]
        for column in weak
    ]
    candidates = list(dict.fromkeys(names[code] for codes in offered for code in codes))
    chances = dict(zip(candidates, question_chances(model, log, student, candidates), strict=True))
    solved = {own.question_of(answer) for answer in np.flatnonzero(own.correct).tolist()}
    advice = []
    for column, codes in zip(weak, offered, strict=True):
        question = min(
            (names[code] for code in codes),
            key=lambda name: (name in solved, abs(chances[name] - PRACTICE_CHANCE)),
            default="",
        )
        level, answers = float(mastery.chance[0, column]), int(mastery.answers[0, column])
        chance = float(chances.get(question, level))
        advice.append(Practice(mastery.concepts[column], level, answers, question, chance))
    return advice


def question_difficulty(
    log: AnswerLog, progress: Progress | None = None
) -> list[QuestionDifficulty]:
    """Hardest first, from a Rasch fit to this log, so that new questions need no training."""
    if not log.questions:
        return []
    items, count = items_of(log), len(log.questions)
    problem = RaschProblem(
        log.student_starts, items, log.correct, count, len(log.concepts or log.questions)
    )
    fitted = problem.fit(np.arange(len(log)), progress or Progress())
    bank, answers = by_question(items, count), fitted.question_answers
    difficulty = sigmoid(rate(fitted, bank).difficulty)
    right = np.bincount(items.questions + 1, log.correct, count + 1)[1:]
    tags = np.split(bank.concept_codes, bank.concept_starts[1:-1])
    return [
        QuestionDifficulty(
            log.questions[code],
            tuple(log.concepts[tag] for tag in tags[code]) if log.concepts else (),
            int(answers[code]),
            float(right[code] / answers[code]),
            float(difficulty[code]),
        )
        for code in np.argsort(-difficulty, kind="stable")
        if answers[code]
    ]
