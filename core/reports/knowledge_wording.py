"""Words that the Knowledge tab, its workbook and its printed pages share."""

import math

from core.base.messages import Message
from core.tracing.advice import WeaknessCause
from core.tracing.class_view import ClassView, Grouping
from core.tracing.grids import GridMeasure, ShareGrid
from core.tracing.questions import QuestionAnalysis
from core.tracing.report import HeldOutReport, PredictionScores

MEASURE_NAMES = {
    GridMeasure.MASTERY: Message("Mastery"),
    GridMeasure.NEXT_CHANCE: Message("Next question (AKT)"),
    GridMeasure.MEAN_MARK: Message("Mean mark"),
    GridMeasure.BY_QUIZ: Message("Marks by quiz"),
}
MEASURE_MEANINGS = {
    GridMeasure.MASTERY: Message(
        "Mastery is the share of the marks to expect on an average question. It is an estimate, "
        "not a grade."
    ),
    GridMeasure.NEXT_CHANCE: Message(
        "The model's chance of a right answer, were an average question asked next. It follows "
        "recent answers closely."
    ),
    GridMeasure.MEAN_MARK: Message("The plain mean of the marks, with each answer counted once."),
    GridMeasure.BY_QUIZ: Message(
        "The plain mean of the marks in each quiz, or in each week from that date."
    ),
}
CAUSES = {
    WeaknessCause.PERSONAL: Message("A personal weak spot"),
    WeaknessCause.CLASS: Message("Hard for the whole class"),
    WeaknessCause.OVERALL: Message("In line with overall level"),
}


def compared_methods(report: HeldOutReport) -> list[tuple[Message, PredictionScores]]:
    return [
        (Message("This model"), report.model),
        (Message("Neural network alone (AKT)"), report.akt),
        (Message("Simple model (logistic)"), report.logistic),
        (Message("Each question's average"), report.question_mean),
    ]


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.0%}"


def points(change: float) -> str:
    """A change of share, in percentage points."""
    return "–" if math.isnan(change) else f"{round(100 * change):+d}".replace("+0", "0")


def evidence(grid: ShareGrid, row: int, column: int) -> Message:
    right, answers = int(grid.right[row, column]), int(grid.answers[row, column])
    return Message("{right:,} of {answers:,}", right=right, answers=answers)


def grouping_title(grouping: Grouping) -> Message:
    return Message("{name}", name=grouping.name) if grouping.name else Message("Section")


def absence(view: ClassView, student: int) -> Message | None:
    if not (missed := int(view.attendance.missed[student])):
        return None
    if not view.attendance.stopped[student]:
        return Message("Missed the latest quiz")
    last = view.log.quizzes[view.attendance.last_quiz[student]]
    return Message("No answers since {quiz} ({count:,} missed)", quiz=last, count=missed)


def id_warning(view: ClassView, student: int) -> Message | None:
    if student not in view.shared_ids:
        return None
    return Message("Nearly every question was answered twice, so these figures may mix two people.")


def key_warning(question: QuestionAnalysis) -> Message | None:
    if question.likely_key:
        return Message(
            "Check the key: stronger students chose {option}", option=question.likely_key
        )
    return (
        Message("Check the key: stronger students did worse") if question.key_looks_wrong else None
    )
