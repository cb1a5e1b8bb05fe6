"""All that the project holds about one student."""

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from core.base.messages import Message
from core.project.erasure import erase_student
from core.project.knowledge import ConceptMastery
from core.project.student import StudentProfile, directory, student_profile
from core.project.worklist import fact_decision
from core.reports.wording import CAUTION, source_of
from ui.inference.columns import fact_columns
from ui.inference.reasons import Reasons
from ui.inference.suggestions_page import suggestion_columns
from ui.language import say, tr
from ui.session import Session
from ui.student.correction import CorrectionDialog
from ui.student.neighbourhood import neighbourhood
from ui.widgets.basics import button, card, label, row, scrolling, split
from ui.widgets.diagram import Diagram
from ui.widgets.dialogs import Dialog, confirm
from ui.widgets.table import Column, RowsTable


class StudentPage(Dialog):
    def __init__(self, session: Session, parent: QWidget, student: str) -> None:
        super().__init__(parent, tr("Student"))
        self._session, self._student = session, student
        self._profile: StudentProfile | None = None
        self.heading = label(student, "title")
        self.mask_note = label(tr("Sensitive information, if there is any, is hidden."), "muted")
        self.reveal = button("", lambda: session.reveal(not session.revealed))
        self.records = RowsTable(tr("Nothing is recorded."))
        self.correct = button(tr("Correct…"), self._correct)
        self.correct.setEnabled(False)
        self.delete = button(tr("Delete this student…"), self._ask_to_delete)
        self.suggestions = RowsTable(f"{tr('No suggestions here.')}\n{say(CAUTION)}")
        self.reasons, self.graph, self.mastery = Reasons(session), Diagram(), RowsTable()
        self.records.row_chosen.connect(lambda chosen: self.correct.setEnabled(chosen >= 0))
        self.records.row_opened.connect(self._correct)
        self.suggestions.row_chosen.connect(self._explain)
        self.pages = QTabWidget()
        for page, title in (
            (card((self.records, 1), row(self.delete, None, self.correct)), tr("Records")),
            (split((card(self.suggestions), 1), (card(self.reasons), 1)), tr("Suggestions")),
            (card(scrolling(self.graph)), tr("Graph")),
            (card(self.mastery), tr("Mastery")),
        ):
            self.pages.addTab(page, title)
        self.lay_out(row(self.heading, None, self.mask_note, self.reveal), (self.pages, 1))
        self.fit(1100, 640)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        student, revealed = self._student, self._session.revealed
        self._session.look_up(
            self,
            lambda s, _: (directory(s).get(student, ""), student_profile(s, student, revealed)),
            lambda found: self._show(*found),
        )

    def _show(self, name: str, profile: StudentProfile) -> None:
        self._profile, facts = profile, profile.facts
        revealed, has_sensitive = self._session.revealed, bool(facts.sensitive.any())
        self.heading.setText(f"{name}  {self._student}".strip()[:100])
        self.mask_note.setVisible(has_sensitive and not revealed)
        self.reveal.setVisible(has_sensitive)
        self.reveal.setText(
            tr("Hide sensitive values") if revealed else tr("Show sensitive values")
        )
        source = Column(tr("Source"), lambda r: say(source_of(facts, r)), stretch=True)
        columns = [*fact_columns(facts, facts.subject, facts.relation, facts.object), source]
        self.records.show_rows(self._trimmed(columns, profile.recorded), profile.recorded)
        if profile.inferred:
            columns = suggestion_columns(profile.inferred.result)[:-2]
            self.suggestions.show_rows(self._trimmed(columns, profile.suggested), profile.suggested)
            if self.suggestions.current_row < 0 and len(profile.suggested):
                self.suggestions.selectRow(0)
        self.pages.setTabText(1, f"{tr('Suggestions')} ({len(profile.suggested)})")
        self.graph.draw(*neighbourhood(profile))
        self.mastery.show_rows(_mastery_columns(profile.mastery), range(len(profile.mastery)))
        self.pages.setTabVisible(3, bool(profile.mastery))

    def _trimmed(self, columns: list[Column], rows: np.ndarray) -> list[Column]:
        """Without id and name, unless some fact has this student as its value."""
        if any(columns[0].text(each) != self._student for each in rows.tolist()):
            return columns
        return [each for each in columns if each.heading not in (tr("ID"), tr("Name"))]

    def _explain(self, chosen: int) -> None:
        if self._profile and self._profile.inferred and chosen >= 0:
            self.reasons.explain(self._profile.inferred.result, chosen)
        else:
            self.reasons.clear()

    def _correct(self) -> None:
        assert self._profile
        wrong = fact_decision(self._profile.facts, self.records.current_row)
        CorrectionDialog(self._session, self, wrong).open()

    def _ask_to_delete(self) -> None:
        question = tr(
            "Delete {student} from this project for good?\n\nTheir records, answers and your "
            "decisions about them are erased. The undo history and the last inference run are "
            "cleared too, because they hold copies. This cannot be undone.\n\nYour Excel files, "
            "exports and saved copies of the project are not touched.",
            student=self.heading.text(),
        )
        project = self._session.project
        if project and project.older_copies:
            question += "\n\n" + tr(
                "The copy that was kept for the older release holds them too, and is deleted: "
                "{files}",
                files=", ".join(copy.name for copy in project.older_copies),
            )
        confirm(self, question, tr("Delete"), self._delete)

    def _delete(self) -> None:
        session, student = self._session, self._student
        session.edit(session, Message("Deleting"), lambda s, p: erase_student(s, student, p))
        self.accept()


def _mastery_columns(mastery: list[ConceptMastery]) -> list[Column]:
    chances = np.array([each.level for each in mastery])
    return [
        Column(tr("Concept"), lambda r: mastery[r].concept),
        Column(tr("Mastery"), lambda r: f"{chances[r]:.0%}", chances.__getitem__, numeric=True),
        Column(tr("Right answers"), lambda r: f"{mastery[r].right} / {mastery[r].answers}"),
    ]
