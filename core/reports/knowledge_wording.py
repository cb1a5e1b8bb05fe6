"""Words that the Knowledge tab, its workbook and its printed pages share."""

import math

from core.base.messages import Message
from core.tracing.advice import Cause
from core.tracing.class_view import ClassView, Grouping
from core.tracing.grids import Grid, Measure
from core.tracing.questions import QuestionAnalysis
from core.tracing.report import HeldOutReport, Scores

MEASURE_NAMES = {
    Measure.MASTERY: Message("Mastery"),
    Measure.NEXT_CHANCE: Message("Next question (AKT)"),
    Measure.MEAN_MARK: Message("Mean mark"),
    Measure.BY_QUIZ: Message("Marks by quiz"),
}
MEASURE_MEANINGS = {
    Measure.MASTERY: Message(
        "Mastery is the share of the marks to expect on an average question. It is an estimate, "
        "not a grade."
    ),
    Measure.NEXT_CHANCE: Message(
        "The model's chance of a right answer, were an average question asked next. It follows "
        "recent answers closely."
    ),
    Measure.MEAN_MARK: Message("The plain mean of the marks, with each answer counted once."),
    Measure.BY_QUIZ: Message(
        "The plain mean of the marks in each quiz, or in each week from that date."
    ),
}
CAUSES = {
    Cause.PERSONAL: Message("A personal weak spot"),
    Cause.CLASS: Message("Hard for the whole class"),
    Cause.OVERALL: Message("In line with overall level"),
}


def compared_methods(report: HeldOutReport) -> list[tuple[Message, Scores]]:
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


def evidence(grid: Grid, row: int, column: int) -> Message:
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


def key_warning(question: QuestionAnalysis) -> Message | None:
    if question.likely_key:
        return Message(
            "Check the key: stronger students chose {option}", option=question.likely_key
        )
    return (
        Message("Check the key: stronger students did worse") if question.key_looks_wrong else None
    )
