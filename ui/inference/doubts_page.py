"""Recorded facts that look wrong, each with its reason and its source cell."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message
from core.inference.result import RecordsToCheck
from core.project import decisions
from core.project.inference import Inferred
from core.project.worklist import Filter, fact_decision, open_doubts
from core.reports.wording import source_of
from core.storage.snapshot import Snapshot
from ui.inference.columns import fact_columns
from ui.inference.worklist_page import WorklistPage
from ui.language import say, tr, translate
from ui.session import Session
from ui.student.correction import CorrectionDialog
from ui.widgets.basics import button, card, column, label, row
from ui.widgets.table import Column


class DoubtsPage(WorklistPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, with_scores=False)
        self.table.empty_text = tr("No record contradicts a strong approved rule.")
        self.reason = label(wrap=True)
        self.correct = button(tr("Correct…"), self._correct, primary=True)
        self.keep = button(tr("The record is right"), self._keep)
        self.need_selection(self.correct, self.keep)
        self.table.row_chosen.connect(self._show_reason)
        actions = row((self.count, 1), self.correct, self.keep)
        self.setLayout(
            column(card(self.filters, self.masked, (self.table, 1), self.reason, actions))
        )

    def open_rows(self, snapshot: Snapshot, inferred: Inferred, wanted: Filter) -> NDArray[np.intp]:
        return open_doubts(snapshot, inferred.to_check, wanted)

    def describe(self, inferred: Inferred) -> tuple[NDArray, NDArray, NDArray]:
        records = inferred.to_check
        facts = records.facts
        return facts.subject[records.fact], facts.relation[records.fact], records.sensitive

    def columns(self, inferred: Inferred) -> list[Column]:
        from core.evaluation.suspects import doubt_reasons

        records, facts = inferred.to_check, inferred.to_check.facts
        subject, relation, _ = self.describe(inferred)
        self._reason = cache(lambda r: doubt_reasons(records, np.array([r]), translate)[0])
        return [
            *fact_columns(facts, subject, relation, facts.object[records.fact]),
            Column(tr("Other value"), lambda r: self._expected(records, r) or "–"),
            Column(tr("Reason"), self._reason, records.score.__getitem__, stretch=True),
            Column(
                tr("Source"),
                lambda r: say(source_of(facts, records.fact[r])),
                lambda rows: facts.row[records.fact[rows]],
            ),
        ]

    @staticmethod
    def _expected(records: RecordsToCheck, row: int) -> str | None:
        """The value that the rules give instead, or that is recorded as well."""
        facts = records.facts
        same_subject = records.other_subject[row] == facts.subject[records.fact[row]]
        return facts.entities[records.other_object[row]] if same_subject else None

    def _show_reason(self, chosen: int) -> None:
        self.reason.setText(self._reason(chosen) if chosen >= 0 else "")

    def _keep(self) -> None:
        assert self.shown
        records = self.shown.to_check
        right = [fact_decision(records.facts, fact) for fact in records.fact[self.take_selected()]]
        self.session.edit(
            self, Message("Saving"), lambda s, _: decisions.find_right(s, right), ended=self.refresh
        )

    def _correct(self) -> None:
        assert self.shown
        records, chosen = self.shown.to_check, self.table.selected_rows[0]
        wrong = fact_decision(records.facts, records.fact[chosen])
        CorrectionDialog(self.session, self, wrong, self._expected(records, chosen)).open()
