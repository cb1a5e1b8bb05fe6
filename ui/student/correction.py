"""Changing or striking out one recorded fact."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QComboBox, QRadioButton, QWidget

from core.base.messages import Message
from core.facts.decision import Decision
from core.project.decisions import correct
from core.project.evidence import all_facts
from core.rules.sentence import fact_sentence
from ui.language import in_order, tr, translate
from ui.session import Session
from ui.widgets.basics import label, row
from ui.widgets.dialogs import Dialog

_VALUES_OFFERED = 2000


class CorrectionDialog(Dialog):
    def __init__(
        self, session: Session, parent: QWidget, wrong: Decision, proposal: str | None = None
    ) -> None:
        super().__init__(parent, tr("Correct a record"))
        self._session, self._wrong = session, wrong
        facts = all_facts(session.snapshot)
        self.value = QComboBox(editable=True)
        if (relation := facts.relation_code(wrong.relation)) is not None:
            values = np.unique(facts.object[facts.span(relation)])[:_VALUES_OFFERED]
            self.value.addItems(in_order(facts.entities[value] for value in values))
        self.value.setCurrentText(proposal or wrong.object)
        self.change = QRadioButton(tr("The right value is"))
        self.remove = QRadioButton(tr("Strike this record out"))
        self.change.setChecked(True)
        self.change.toggled.connect(self.value.setEnabled)
        subject = facts.entity_code(wrong.subject)
        who = wrong.subject if subject is None else facts.label(subject)
        note = tr(
            "The correction is kept in this project, through later imports too. Your Excel file "
            "is not changed."
        )
        self.lay_out(
            label(fact_sentence(who, wrong.relation, wrong.object, translate), "strong", wrap=True),
            row(self.change, (self.value, 1)),
            self.remove,
            label(note, "muted", wrap=True),
            None,
            accept=tr("Save"),
        )
        self.fit(460, 230)

    def accept(self) -> None:
        wrong, typed = self._wrong, self.value.currentText().strip()
        right = replace(wrong, object=typed) if self.change.isChecked() else None
        self._session.edit(self._session, Message("Saving"), lambda s, _: correct(s, wrong, right))
        super().accept()
