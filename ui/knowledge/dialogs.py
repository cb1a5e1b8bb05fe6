"""Exporting the class, and sending its mastery to the records."""

from datetime import date

from PySide6.QtWidgets import QCheckBox, QWidget

from core.base.messages import Message
from core.base.progress import Progress
from core.project.class_view import class_view, difficulties, recorded_students
from core.project.knowledge import (
    LOGS,
    MASTERY,
    SENT,
    TRAINED,
    send_to_records,
    withdraw_from_records,
)
from core.reports.knowledge import KnowledgeWorkbook
from core.storage.snapshot import Snapshot
from core.tracing.mastery import MASTERED
from core.tracing.soft_facts import WEAK, fact_names
from ui.language import say, tr, translate
from ui.session import Session
from ui.widgets.basics import button, label, row
from ui.widgets.dialogs import Dialog, file_to_save

# Beyond this, a row for every answer makes the export slow, so it is left for the user to ask.
_ANSWERS_BY_DEFAULT = 50_000


class ExportDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Export to Excel"))
        self._session = session
        self.answers = QCheckBox(tr("Also a row for every answer, with its prediction"))
        self.answers.setChecked(sum(map(len, session.snapshot[LOGS].sheets)) <= _ANSWERS_BY_DEFAULT)
        self.pseudonyms = QCheckBox(tr("Replace ids and names by pseudonyms"))
        note = tr(
            "The workbook holds the heat map, the students by need, the weakest concepts, the "
            "questions' difficulty and the model's accuracy."
        )
        self.lay_out(
            label(note, "muted", wrap=True),
            self.answers,
            self.pseudonyms,
            None,
            accept=tr("Export…"),
        )
        self.fit(460, 200)

    def accept(self) -> None:
        name = tr("Mastery {date}", date=date.today().isoformat())
        target = file_to_save(self, self._session.preferences, f"{name}.xlsx", "Excel (*.xlsx)")
        if target is None:
            return
        answers, pseudonyms = self.answers.isChecked(), self.pseudonyms.isChecked()

        def write(snapshot: Snapshot, progress: Progress) -> None:
            workbook = KnowledgeWorkbook(class_view(snapshot), translate, pseudonyms)
            workbook.write_class(target, difficulties(snapshot), answers, progress)

        content = Message("Mastery under pseudonyms") if pseudonyms else Message("Mastery")
        self._session.export(target, content, False, write)
        super().accept()


class SendDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Send to records"))
        self._session = session
        snapshot = session.snapshot
        sent, trained, mastery = snapshot[SENT], snapshot[TRAINED], snapshot[MASTERY]
        names = sent.names if sent else fact_names(translate)
        explanation = tr(
            "Each student gets three kinds of fact, which mining and inference use beside the "
            "records:\n\n• {weak}: mastery below {low:.0%}\n• {mastered}: mastery of {high:.0%} or "
            "more\n• {standing}: {standings}\n\nThey are estimates, and are marked as such.",
            weak=names.weak,
            mastered=names.mastered,
            standing=names.standing,
            standings=" / ".join(names.standings),
            low=WEAK,
            high=MASTERED,
        )
        students = mastery.students if mastery else []
        matched = recorded_students(snapshot, students)
        self.matched = label(
            tr(
                "{matched:,} of the {students:,} students have the same id in the records.",
                matched=matched,
                students=len(students),
            ),
            "good" if matched == len(students) else "warning",
            wrap=True,
        )
        doubts = (
            trained.model.report.notices()[:1] if trained and trained.model.report.too_small else []
        )
        self.withdraw = button(tr("Take back what was sent"), self._withdraw)
        self.withdraw.setHidden(sent is None)
        self.lay_out(
            label(explanation, wrap=True),
            self.matched,
            *(label(say(doubt), "warning", wrap=True) for doubt in doubts),
            row(self.withdraw, None),
            None,
            accept=tr("Send"),
        )
        self.accept_button.setEnabled(mastery is not None)
        self.fit(520, 320)

    def accept(self) -> None:
        session, news = self._session, tr("Mastery is now among the records. Mine again to use it.")
        session.edit(
            session,
            Message("Sending mastery to the records"),
            lambda snapshot, _: send_to_records(snapshot, translate),
            lambda: session.announced.emit(news),
        )
        super().accept()

    def _withdraw(self) -> None:
        title = Message("Take mastery out of the records")
        self._session.edit(self._session, title, lambda *_: withdraw_from_records())
        self.reject()
