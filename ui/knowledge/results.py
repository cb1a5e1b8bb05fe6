"""The tab once it has results: its actions, its news and its pages."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from core.project.knowledge import LOGS, SENT, TRAINED, model_is_out_of_date, sent_is_out_of_date
from ui.knowledge.accuracy_page import AccuracyPage
from ui.knowledge.class_page import ClassPage
from ui.knowledge.dialogs import ExportDialog, SendDialog
from ui.knowledge.logs_page import LogsPage
from ui.knowledge.questions_page import QuestionsPage
from ui.knowledge.student_page import StudentPage
from ui.language import say, tr
from ui.session import Session
from ui.widgets.basics import Banner, button, column, panel, restyle, row
from ui.widgets.tab import Tab


class Results(Tab):
    def __init__(self, session: Session, choose_files: Callable[[], None]) -> None:
        super().__init__(session)
        self.train = button(tr("Train"), self._train)
        self.send = button(tr("Send to records…"), lambda: SendDialog(session, self).open())
        self.export = button(tr("Export…"), lambda: ExportDialog(session, self).open())
        self.banner = Banner()
        self.whole_class, self.student = ClassPage(session), StudentPage(session, self._train)
        self.questions, self.logs = QuestionsPage(session), LogsPage(session)
        self.accuracy = AccuracyPage(session, self._announce_model)
        self.whole_class.student_opened.connect(self._open_student)
        self.pages = QTabWidget()
        self.pages.setStyleSheet("QTabWidget::pane { margin-top: 8px; }")
        for page, title in (
            (self.whole_class, tr("Whole class")),
            (self.student, tr("One student")),
            (self.questions, tr("Questions")),
            (self.accuracy, tr("Accuracy")),
            (self.logs, tr("Logs")),
        ):
            self.pages.addTab(page, title)
        actions = row(button(tr("Add results…"), choose_files), self.train, self.send, self.export)
        self.pages.setCornerWidget(panel(actions))
        self.setLayout(column(self.banner, (self.pages, 1), margin=12))
        session.jobs.busy_changed.connect(self._allow_actions)

    def refresh(self) -> None:
        snapshot = self.session.snapshot
        is_trained = snapshot[TRAINED] is not None
        self.train.setText(tr("Train again") if is_trained else tr("Train"))
        restyle(
            self.train, "primary", str(not is_trained or model_is_out_of_date(snapshot)).lower()
        )
        self._allow_actions()
        self.banner.announce(*self._news())

    def _news(self) -> tuple[str, str]:
        snapshot = self.session.snapshot
        trained, news = snapshot[TRAINED], []
        if not snapshot[LOGS].sheets:
            news.append(tr("There are no answers yet. Add the students' results."))
        elif trained is None:
            advice = tr(
                "Train the model to estimate each student's mastery and foresee answers. It "
                "usually takes about a minute."
            )
            return advice, "info"
        elif trained.model.report.too_small:
            news.append(say(trained.model.report.notices()[0]))
        if model_is_out_of_date(snapshot):
            news.append(
                tr(
                    "The results have changed since training. The estimates already follow them; "
                    "train again so that the model also learns the new questions."
                )
            )
        if sent_is_out_of_date(snapshot):
            news.append(tr("Out of date: the records hold an earlier mastery. Send it again."))
        return "\n".join(news), "warning"

    def _allow_actions(self) -> None:
        snapshot, is_idle = self.session.snapshot, self.session.jobs.current is None
        has_answers = bool(snapshot[LOGS].sheets)
        for each in (self.train, self.student.train):
            each.setEnabled(has_answers and is_idle)
        self.export.setEnabled(has_answers)
        self.send.setEnabled(bool(snapshot[TRAINED] or snapshot[SENT]))

    def _train(self) -> None:
        self.accuracy.train()
        self.pages.setCurrentWidget(self.accuracy)

    def _announce_model(self) -> None:
        self.session.announced.emit(
            tr("The model is trained. See “Whole class” and “One student”.")
        )

    def _open_student(self, student: str) -> None:
        self.student.choose(student)
        self.pages.setCurrentWidget(self.student)
