"""A student's chance on a chosen question, and the past answers that the model weighed for it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QStackedLayout, QWidget

from core.base.progress import Progress
from core.storage.snapshot import Snapshot
from core.tracing.advice import Practice
from core.tracing.chances import AttendedAnswer, attended_answers, question_chances
from core.tracing.class_view import ClassView
from ui.knowledge.page import concepts_text, count_column, result_column, share_column
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import button, card, label, row
from ui.widgets.table import Column, RowsTable


class NextQuestion(QWidget):
    def __init__(self, session: Session, train: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._view: ClassView | None = None
        self._student = -1
        self.question = QComboBox(editable=True, minimumContentsLength=10)
        self.question.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.question.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        if completer := self.question.completer():
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.question.activated.connect(lambda _: self.ask(self._student))
        self.chance = label(role="heading")
        self.weighed = RowsTable()
        self.weighed.setToolTip(
            tr("Attention shows where the model looked. It does not prove a cause.")
        )
        asked = row(label(tr("If asked next"), "strong"), (self.question, 1), self.chance)
        caption = label(tr("The past answers that the model weighed most:"), "muted")
        self.train = button(tr("Train"), train)
        advice = tr("Train the model (AKT) to foresee this student's chance on any question.")
        self._states = QStackedLayout(self)
        self._states.addWidget(
            card(
                label(tr("If asked next"), "strong"),
                label(advice, "muted", True),
                row(self.train, None),
                None,
            )
        )
        self._states.addWidget(card(asked, caption, (self.weighed, 1)))

    def offer(self, view: ClassView) -> None:
        """A log without questions offers its concepts."""
        self._view, self._student = view, -1
        self.question.clear()
        self.question.addItems(view.log.questions or view.log.concepts)
        self._states.setCurrentIndex(view.model is not None)

    def ask(self, student: int, advised: Practice | None = None) -> None:
        """Without advice, about the question already chosen."""
        self._student = student
        if advised:
            concept = advised.concept.concept if advised.concept else ""
            question = (*advised.to_redo, *advised.to_try, concept)[0]
            self.question.setCurrentIndex(max(self.question.findText(question), 0))
        view, line = self._view, self.question.currentIndex()
        if not view or not (model := view.model) or min(student, line) < 0:
            return
        log, asked = view.log, self.question.itemText(line)

        def work(_: Snapshot, progress: Progress) -> tuple[float, list[AttendedAnswer]]:
            if not log.questions:
                chances = view.next_chances(progress)
                columns = dict(zip(chances.concepts, chances.chance[student], strict=True))
                chance = columns.get(asked, np.nan)
                return float(chance), attended_answers(model, log, student, concept=asked)
            chance = question_chances(model, log, student, [asked])[0]
            return float(chance), attended_answers(model, log, student, question=asked)

        self._session.look_up(self, work, lambda found: self._show(view, student, *found))

    def _show(
        self, view: ClassView, student: int, chance: float, attended: list[AttendedAnswer]
    ) -> None:
        self.chance.setText(
            "–" if np.isnan(chance) else tr("{chance:.0%} chance of right", chance=chance)
        )
        log, answers = view.log, np.array([each.answer for each in attended], int)
        columns = [count_column(tr("No."), answers - log.student_starts[student] + 1)]
        if log.questions:
            columns.append(Column(tr("Question"), lambda line: log.question_of(answers[line])))
        if log.concepts:
            columns.append(Column(tr("Concept"), lambda line: concepts_text(log, answers[line])))
        weights = share_column(tr("Attention"), [each.weight for each in attended])
        columns += [result_column(log.correct[answers]), weights]
        self.weighed.show_rows(columns, range(len(attended)))
