"""Mastery: the chance of getting an average question on a concept right, if asked next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.records.answer_log import NO_QUESTION, AnswerLog, owners_of
from core.tracing.model import TracingModel
from core.tracing.prediction import histories_of, predictor_of, student_blocks
from core.tracing.rasch import rate
from core.tracing.steps import Codebook, Histories, Items, Probes, Steps, look_up

MASTERED = 0.8
MOST_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Mastery:
    """Students by concepts. For a model without concepts, the columns are questions."""

    students: list[str]
    concepts: list[str]
    chance: np.ndarray
    answers: np.ndarray
    right: np.ndarray
    by_question: bool

    def concept_means(self) -> np.ndarray:
        """Over the students who have answers on the concept."""
        return self._means(axis=0)

    def student_means(self) -> np.ndarray:
        """Over the concepts that the student has answers on."""
        return self._means(axis=1)

    def weakest_concepts(self) -> np.ndarray:
        return _ascending(self.concept_means())

    def neediest_students(self) -> np.ndarray:
        return _ascending(self.student_means())

    def _means(self, axis: int) -> np.ndarray:
        practised = self.answers > 0
        with np.errstate(invalid="ignore"):
            return self.chance.sum(axis, where=practised) / practised.sum(axis)


def _ascending(means: np.ndarray) -> np.ndarray:
    return np.argsort(means, kind="stable")[: np.count_nonzero(~np.isnan(means))]


@dataclass(frozen=True, eq=False)
class MasteryCurve:
    """Mastery after `steps` of the student's answers: before the first answer on the concept,
    just after each of its `answers` (rows of the log), and now."""

    concept: str
    steps: np.ndarray
    chance: np.ndarray
    answers: np.ndarray
    correct: np.ndarray


@dataclass(frozen=True)
class AttendedAnswer:
    answer: int
    weight: float


def class_mastery(model: TracingModel, log: AnswerLog, progress: Progress | None = None) -> Mastery:
    """Every student now, on every concept that the log has answers on."""
    progress = progress or Progress()
    codebook = Codebook(model.syllabus, log)
    histories = histories_of(codebook)
    items, lengths = histories.steps.items, np.diff(histories.starts)
    concepts, columns = np.unique(items.concept_codes, return_inverse=True)
    shape = (len(log.students), len(concepts))
    if shape[0] * shape[1] > MOST_CELLS:
        raise UserError(
            "A table of {students:,} students by {columns:,} concepts or questions is too large "
            "to show. Group the questions into fewer concepts, or load fewer students.",
            students=shape[0],
            columns=shape[1],
        )
    answers, right = np.zeros((2, *shape), np.int32)
    cells = (log.student_codes[items.tagged], columns)
    np.add.at(answers, cells, 1)
    np.add.at(right, cells, log.correct[items.tagged])

    predictor, average = predictor_of(model, progress), _average_questions(model, concepts)
    chance = np.zeros(shape, np.float32)
    for block in student_blocks(lengths + shape[1], Message("Estimating mastery"), progress):
        rows, asked = np.indices((len(block), shape[1])).reshape(2, -1)
        probes = Probes(rows, lengths[block][rows], average.take(asked))
        chance[block[rows], asked] = predictor.mastery(histories.of_students(block), probes)
    names = list(codebook.concepts)
    shown = [names[concept] for concept in concepts]
    return Mastery(log.students, shown, chance, answers, right, codebook.by_question)


def mastery_curves(model: TracingModel, log: AnswerLog, student: int) -> list[MasteryCurve]:
    """A curve for each concept that the student has practised."""
    codebook, history = _one_student(model, log, student)
    items = history.steps.items
    concepts = np.unique(items.concept_codes)
    if not len(concepts):
        return []
    practised = [items.tagged[items.concept_codes == concept] for concept in concepts]
    steps = [np.concatenate([own[:1], own + 1, [len(items)]]) for own in practised]
    bounds = np.cumsum([0, *map(len, steps)])
    positions = np.concatenate(steps)
    order = np.argsort(positions, kind="stable")
    asked = _average_questions(model, concepts[owners_of(bounds)[order]])
    probes = Probes(np.zeros_like(order), positions[order], asked)
    chances = predictor_of(model).mastery(history, probes)[np.argsort(order)]
    names, first = list(codebook.concepts), log.student_starts[student]
    return [
        MasteryCurve(names[concept], at, chance, first + own, history.correct[own])
        for concept, at, chance, own in zip(
            concepts, steps, np.split(chances, bounds[1:-1]), practised, strict=True
        )
    ]


def question_chances(
    model: TracingModel, log: AnswerLog, student: int, questions: Sequence[str]
) -> np.ndarray:
    """The student's chance on each of these questions, were it the next."""
    codebook, history = _one_student(model, log, student)
    probes = _asked_now(history, _named_questions(codebook, questions))
    return predictor_of(model).probe_chances(history, probes)


def attended_answers(
    model: TracingModel,
    log: AnswerLog,
    student: int,
    question: str = "",
    concept: str = "",
    count: int = 10,
) -> list[AttendedAnswer]:
    """The recent answers that the retriever weighs most for a question, or else for a concept."""
    codebook, history = _one_student(model, log, student)
    if question:
        asked = _named_questions(codebook, [question])
    else:
        code = codebook.concepts.get(concept, len(codebook.concepts))
        asked = _average_questions(model, np.array([code]))
    weights = predictor_of(model).attention(history, _asked_now(history, asked))
    heaviest = np.argsort(-weights, kind="stable")[: min(count, np.count_nonzero(weights))]
    first = log.student_starts[student]
    return [AttendedAnswer(int(first + step), float(weights[step])) for step in heaviest]


def _one_student(model: TracingModel, log: AnswerLog, student: int) -> tuple[Codebook, Histories]:
    codebook = Codebook(model.syllabus, log)
    return codebook, histories_of(codebook).of_students(np.array([student]))


def _asked_now(history: Histories, asked: Steps) -> Probes:
    students = np.zeros(len(asked.items), np.int64)
    return Probes(students, students + len(history.correct), asked)


def _named_questions(codebook: Codebook, questions: Sequence[str]) -> Steps:
    for question in questions:
        if question not in codebook.questions:
            raise UserError(
                "Neither the log nor the model has a question “{question}”. Choose another.",
                question=question,
            )
    codes = np.array([codebook.questions[question] for question in questions], np.int64)
    return rate(codebook.syllabus.difficulties, codebook.question_items().take(codes))


def _average_questions(model: TracingModel, concepts: np.ndarray) -> Steps:
    syllabus = model.syllabus
    # Where questions stand for concepts, the only question on a concept is that question.
    questions = np.full(len(concepts), NO_QUESTION) if syllabus.concepts else concepts
    base = syllabus.difficulties.base
    difficulty = base + look_up(syllabus.average_difficulty - base, concepts)
    return Steps(
        Items(questions, np.arange(len(concepts) + 1), concepts),
        difficulty.astype(np.float32),
        look_up(syllabus.average_evidence, concepts).astype(np.float32),
    )


def rows_of(mastery: Mastery, rows: list[int]) -> Mastery:
    return replace(
        mastery,
        students=[mastery.students[row] for row in rows],
        chance=mastery.chance[rows],
        answers=mastery.answers[rows],
        right=mastery.right[rows],
    )
