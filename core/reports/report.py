"""What goes into the workbook of an inference run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message
from core.facts.decision import Decision
from core.inference.result import InferenceResult, QualityReport, RecordsToCheck


@dataclass(frozen=True, eq=False)
class Report:
    result: InferenceResult
    # Rows of the suggestions. None is all that reach the cut-off.
    rows: NDArray[np.intp] | None = None
    to_check: RecordsToCheck | None = None
    check_rows: NDArray[np.intp] | None = None
    confirmed: Sequence[Decision] = ()
    quality: QualityReport | None = None
    # Further lines of the summary, as label and value.
    notes: Sequence[tuple[Message, Message | str]] = ()
    include_sensitive: bool = False
    pseudonyms: bool = False

    @property
    def suggestion_rows(self) -> NDArray[np.intp]:
        rows = np.arange(self.result.listed) if self.rows is None else self.rows
        return rows if self.include_sensitive else rows[~self.result.suggestions.sensitive[rows]]

    @property
    def doubt_rows(self) -> NDArray[np.intp]:
        if self.to_check is None:
            return np.zeros(0, np.intp)
        rows = np.arange(len(self.to_check)) if self.check_rows is None else self.check_rows
        return rows if self.include_sensitive else rows[~self.to_check.sensitive[rows]]

    @property
    def confirmed_facts(self) -> list[Decision]:
        return [fact for fact in self.confirmed if self.include_sensitive or not fact.sensitive]

    @property
    def is_empty(self) -> bool:
        return not (len(self.suggestion_rows) or len(self.doubt_rows) or self.confirmed_facts)

    def about(self, students: NDArray[np.int32], inside: bool = True) -> "Report":
        """The part that is, or else is not, about these students."""

        def chosen(subject: NDArray, object_: NDArray) -> NDArray[np.bool_]:
            return (np.isin(subject, students) | np.isin(object_, students)) == inside

        suggestions, rows, doubts = self.result.suggestions, self.suggestion_rows, self.doubt_rows
        if self.to_check is not None:
            facts, doubted = self.to_check.facts, self.to_check.fact[doubts]
            doubts = doubts[chosen(facts.subject[doubted], facts.object[doubted])]
        ids = {self.result.facts.entities[student] for student in students}
        return replace(
            self,
            rows=rows[chosen(suggestions.subject[rows], suggestions.object[rows])],
            check_rows=doubts,
            confirmed=[v for v in self.confirmed if bool(ids & {v.subject, v.object}) == inside],
        )
