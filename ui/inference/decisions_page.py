"""Everything that people have decided about single facts, and taking a decision back."""

from core.base.messages import Message
from core.project import decisions
from core.project.evidence import all_facts
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import button, card, column, label, row
from ui.widgets.tab import Tab
from ui.widgets.table import Column, RowsTable


class DecisionsPage(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._decided: list[tuple[str, decisions.Decision]] = []
        self.table = RowsTable(tr("What you confirm, dismiss or correct is listed here."))
        self.note = label(role="muted", wrap=True)
        self.take_back = button(tr("Take back"), self._take_back)
        self.take_back.setEnabled(False)
        self.table.selection_changed.connect(
            lambda: self.take_back.setEnabled(len(self.table.selected_rows) > 0)
        )
        self.table.row_opened.connect(
            lambda chosen: session.student_requested.emit(self._decided[chosen][1].subject)
        )
        self.setLayout(column(card((self.table, 1), row((self.note, 1), self.take_back))))

    def refresh(self) -> None:
        session, names = self.session, all_facts(self.session.snapshot).names
        kinds = {
            decisions.CONFIRMED: tr("Confirmed"),
            decisions.CORRECTED: tr("Corrected by hand"),
            decisions.STRUCK_OUT: tr("Struck out"),
            decisions.FOUND_RIGHT: tr("Checked and right"),
            decisions.DISMISSED: tr("Dismissed"),
        }
        everything = [(kind, v) for part, kind in kinds.items() for v in session.snapshot[part]]
        masked = session.masked_relations
        self._decided = decided = [
            (kind, decision)
            for kind, decision in everything
            if session.revealed or not (decision.sensitive or decision.relation in masked)
        ]
        notes = [tr("Decisions are kept when you import newer files or run inference again.")]
        if hidden := len(everything) - len(decided):
            notes.append(
                tr("{count:,} more involve sensitive information and are hidden.", count=hidden)
            )
        self.note.setText(" ".join(notes))
        columns = [
            Column(tr("Decision"), lambda r: decided[r][0]),
            Column(tr("ID"), lambda r: decided[r][1].subject),
            Column(tr("Name"), lambda r: names.get(decided[r][1].subject, "")),
            Column(tr("Relation"), lambda r: decided[r][1].relation),
            Column(tr("Value"), lambda r: decided[r][1].object),
        ]
        self.table.show_rows(columns, range(len(decided)))

    def _take_back(self) -> None:
        chosen = [self._decided[each][1] for each in self.table.selected_rows]
        self.session.edit(self, Message("Saving"), lambda s, _: decisions.reopen(s, chosen))
