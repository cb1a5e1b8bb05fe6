"""What the lists of suggestions and of records to check share: filters, the mask, the count."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QPushButton, QSizePolicy

from core.base.progress import Progress
from core.project.inference import Inferred, last_run
from core.project.worklist import Filter
from core.storage.snapshot import Snapshot
from ui.inference.filter_bar import FilterBar, group_choices
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import Banner, button, label
from ui.widgets.tab import Tab
from ui.widgets.table import Column, RowsTable


class WorklistPage(Tab):
    def __init__(self, session: Session, with_scores: bool) -> None:
        super().__init__(session)
        self.shown: Inferred | None = None
        self._columns: list[Column] = []
        self.filters = FilterBar(self.refresh, with_scores)
        self.table = RowsTable()
        self.count = label(role="muted")
        self.count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.masked = Banner(button(tr("Show them"), lambda: session.reveal(True)))
        self._selection_buttons: tuple[QPushButton, ...] = ()
        self.table.selection_changed.connect(self._show_count)
        self.table.row_opened.connect(self._open_student)

    def open_rows(self, snapshot: Snapshot, inferred: Inferred, wanted: Filter) -> NDArray[np.intp]:
        """The rows to list, sensitive or not. It runs in a worker."""
        raise NotImplementedError

    def describe(self, inferred: Inferred) -> tuple[NDArray, NDArray, NDArray]:
        """Each row's subject, its relation, and whether it is sensitive."""
        raise NotImplementedError

    def columns(self, inferred: Inferred) -> list[Column]:
        raise NotImplementedError

    def wanted(self) -> Filter:
        return self.filters.wanted()

    def need_selection(self, *buttons: QPushButton) -> None:
        self._selection_buttons = buttons
        self._show_count()

    def take_selected(self) -> list[int]:
        """The selected rows leave at once, so that the next key press meets the next row."""
        rows = self.table.selected_rows
        self.table.remove_rows(rows)
        return rows.tolist()

    def conceal(self) -> None:
        self.table.show_rows(self._columns, [])

    def refresh(self) -> None:
        inferred = last_run(self.session.snapshot)
        if inferred is None:
            self.shown = None
            self.table.show_rows([], [])
        elif inferred is self.shown:
            wanted = self.wanted()
            self.session.look_up(self, lambda s, _: self.open_rows(s, inferred, wanted), self._show)
        else:
            self.table.show_rows(self._columns, [])

            def choices(_: Snapshot, __: Progress) -> list[tuple[str, str]]:
                return group_choices(inferred.result)

            self.session.look_up(self, choices, lambda found: self._adopt(inferred, found))

    def _adopt(self, inferred: Inferred, groups: list[tuple[str, str]]) -> None:
        self.shown, self._columns = inferred, self.columns(inferred)
        relations = inferred.result.facts.relations
        names = [relations[code].name for code in np.unique(self.describe(inferred)[1])]
        self.filters.offer(groups, names, int(inferred.result.layer.max(initial=1)))
        self.refresh()

    def _show(self, rows: NDArray[np.intp]) -> None:
        if self.shown is None:
            return
        hidden = self.describe(self.shown)[2] & (not self.session.revealed)
        # A count for one student or class would give away who has such a fact.
        narrowed = bool(self.wanted().search.strip() or self.wanted().group)
        count = int(hidden[rows].sum())
        if narrowed and hidden.any():
            self.masked.announce(
                tr("Anything that involves sensitive information is hidden."), "info"
            )
        else:
            text = tr("{count:,} more involve sensitive information and are hidden.", count=count)
            self.masked.announce(text if count else "", "info")
        self.table.show_rows(self._columns, rows[~hidden[rows]])
        if self.table.current_row < 0 and len(self.table.rows):
            self.table.selectRow(0)
        self._show_count()

    def _show_count(self) -> None:
        selected, listed = len(self.table.selected_rows), len(self.table.rows)
        for each in self._selection_buttons:
            each.setEnabled(selected > 0)
        if selected > 1:
            self.count.setText(
                tr("{selected:,} of {listed:,} selected", selected=selected, listed=listed)
            )
        else:
            self.count.setText(tr("{listed:,} listed", listed=listed))

    def _open_student(self, row: int) -> None:
        assert self.shown
        subject = self.describe(self.shown)[0][row]
        self.session.student_requested.emit(self.shown.result.facts.entities[subject])
