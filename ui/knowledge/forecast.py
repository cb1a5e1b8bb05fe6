"""A student's chance on a chosen question, and the past answers that the model weighed for it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from core.base.progress import Progress
from core.storage.snapshot import Snapshot
from core.tracing.class_view import ClassView
from core.tracing.mastery import AttendedAnswer, attended_answers, question_chances
from ui.knowledge.page import concepts_text, count_column, result_column, share_column
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import card, column, label, row
from ui.widgets.table import Column, RowsTable


class Forecast(QWidget):
    def __init__(self, session: Session) -> None:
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
        self.setLayout(column(card(asked, caption, (self.weighed, 1))))

    def offer(self, view: ClassView) -> None:
        """A log without questions offers its concepts."""
        self._view, self._student = view, -1
        self.question.clear()
        self.question.addItems(view.log.questions or view.mastery.concepts)

    def ask(self, student: int, question: str = "") -> None:
        """Without a question, about the one already chosen."""
        self._student = student
        if question:
            self.question.setCurrentIndex(max(self.question.findText(question), 0))
        view, line = self._view, self.question.currentIndex()
        if not view or not (model := view.model) or min(student, line) < 0:
            return
        log, asked = view.log, self.question.itemText(line)

        def work(_snapshot: Snapshot, _: Progress) -> tuple[float, list[AttendedAnswer]]:
            if not log.questions:
                chance = view.mastery.chance[student, line]
                return float(chance), attended_answers(model, log, student, concept=asked)
            chance = question_chances(model, log, student, [asked])[0]
            return float(chance), attended_answers(model, log, student, question=asked)

        self._session.look_up(self, work, lambda found: self._show(view, student, *found))

    def _show(
        self, view: ClassView, student: int, chance: float, attended: list[AttendedAnswer]
    ) -> None:
        self.chance.setText(tr("{chance:.0%} chance of right", chance=chance))
        log, answers = view.log, np.array([each.answer for each in attended], int)
        columns = [count_column(tr("No."), answers - log.student_starts[student] + 1)]
        if log.questions:
            columns.append(Column(tr("Question"), lambda line: log.question_of(answers[line])))
        if log.concepts:
            columns.append(
                Column(tr("Concept"), lambda line: concepts_text(log, answers[line]), stretch=True)
            )
        weights = share_column(tr("Attention"), [each.weight for each in attended])
        columns += [result_column(log.correct[answers]), weights]
        self.weighed.show_rows(columns, range(len(attended)))
