"""The sheets that were added, what to know about them, and every answer as it was read."""

from collections.abc import Callable
from datetime import datetime, timedelta

import numpy as np
from PySide6.QtWidgets import QPlainTextEdit, QSpinBox

from core.base.messages import Message
from core.base.progress import Progress
from core.importing.quizzes.sheets import AnswerSheet, Place
from core.project.knowledge import (
    LOGS,
    Source,
    combined_log,
    move_sheet,
    remove_source,
    set_pass_share,
)
from core.storage.snapshot import Edit, Snapshot
from core.tables.dates import TimeScale
from core.tracing.class_view import ClassView
from ui.knowledge.page import Page, concepts_text, result_column
from ui.language import say, tr
from ui.session import Session
from ui.widgets.basics import button, card, column, label, row, split
from ui.widgets.dialogs import Dialog
from ui.widgets.table import Column, RowsTable

_EPOCH = datetime(1970, 1, 1)


def pass_mark_box() -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=100, singleStep=5, suffix="%")
    box.setKeyboardTracking(False)
    box.setToolTip(tr("An answer counts as right with at least this share of its full marks."))
    return box


class LogsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sources: tuple[Source, ...] = ()
        self.sources = RowsTable()
        self.sources.row_chosen.connect(self._allow_actions)
        self.earlier = button(tr("Earlier"), lambda: self._move(-1))
        self.later = button(tr("Later"), lambda: self._move(1))
        self.pass_mark = button(tr("Pass mark…"), self._ask_pass_mark)
        self.remove = button(tr("Remove"), lambda: self._change(remove_source))
        self.notices = QPlainTextEdit(readOnly=True, placeholderText=tr("Nothing to note."))
        self.totals = label(role="strong")
        self.answers = RowsTable()
        advice = tr(
            "Sheets without times count in this order. To replace a sheet, add its file again."
        )
        sheets = card(
            row(
                label(tr("Sheets"), "strong"),
                None,
                self.earlier,
                self.later,
                self.pass_mark,
                self.remove,
            ),
            (self.sources, 3),
            label(advice, "muted", wrap=True),
            (self.notices, 2),
        )
        self.setLayout(column(split((sheets, 1), (card(self.totals, (self.answers, 1)), 1))))

    def show_view(self, view: ClassView) -> None:
        log, snapshot = view.log, self.session.snapshot
        self._show_sources(snapshot[LOGS].sources)
        self.session.look_up(
            self.notices,
            lambda current, _: combined_log(current).notices,
            lambda notices: self.notices.setPlainText("\n".join(map(say, notices))),
        )
        self.totals.setText(
            tr(
                "{answers:,} {answers:answer|answers} from {students:,} "
                "{students:student|students}.",
                answers=len(log),
                students=len(log.students),
            )
        )
        students = log.student_codes
        columns = [Column(tr("Student"), lambda r: view.label(students[r]), students.__getitem__)]
        if log.questions:
            columns.append(Column(tr("Question"), log.question_of, log.question_codes.__getitem__))
        if log.concepts:
            firsts = np.append(log.concept_codes, -1)[log.concept_starts[:-1]]
            columns.append(
                Column(tr("Concept"), lambda r: concepts_text(log, r), firsts.__getitem__)
            )
        columns.append(result_column(log.correct))
        if {sheet.time_scale for sheet in snapshot[LOGS].sheets} == {TimeScale.DATES}:
            columns.append(
                Column(tr("Time"), lambda r: _moment(log.times[r]), log.times.__getitem__)
            )
        self.answers.show_rows(columns, np.arange(len(log)))

    def _show_sources(self, sources: tuple[Source, ...]) -> None:
        self._sources = sources

        def content(line: int) -> str:
            if not isinstance(source := sources[line], AnswerSheet):
                return tr(
                    "Concepts of {count:,} {count:question|questions}", count=len(source.entries)
                )
            return tr(
                "{count:,} {count:result|results}, pass mark {share:.0%}",
                count=len(source),
                share=source.pass_share,
            )

        columns = [
            Column(tr("File"), lambda line: sources[line].place.file, stretch=True),
            Column(tr("Sheet"), lambda line: sources[line].place.sheet),
            Column(tr("Content"), content),
        ]
        self.sources.show_rows(columns, range(len(sources)))
        self._allow_actions(self.sources.current_row)

    def _allow_actions(self, line: int) -> None:
        sheets = sum(isinstance(source, AnswerSheet) for source in self._sources)
        self.remove.setEnabled(line >= 0)
        self.pass_mark.setEnabled(0 <= line < sheets)
        self.earlier.setEnabled(0 < line < sheets)
        self.later.setEnabled(0 <= line < sheets - 1)

    def _change(self, change: Callable[[Snapshot, Place, Progress], Edit]) -> None:
        place = self._sources[self.sources.current_row].place
        self.session.edit(
            self,
            Message("Updating the logs"),
            lambda snapshot, progress: change(snapshot, place, progress),
        )

    def _move(self, steps: int) -> None:
        self._change(lambda snapshot, place, progress: move_sheet(snapshot, place, steps, progress))
        self.sources.choose(self.sources.current_row + steps)

    def _ask_pass_mark(self) -> None:
        sheet = self._sources[self.sources.current_row]
        assert isinstance(sheet, AnswerSheet)
        dialog, box = Dialog(self, tr("Pass mark")), pass_mark_box()
        box.setValue(round(100 * sheet.pass_share))
        dialog.lay_out(label(box.toolTip(), wrap=True), box, accept=tr("Change"))

        def change() -> None:
            share = box.value() / 100
            self._change(
                lambda snapshot, place, progress: set_pass_share(snapshot, place, share, progress)
            )

        dialog.accepted.connect(change)
        dialog.open()


def _moment(seconds: float) -> str:
    return (_EPOCH + timedelta(seconds=float(seconds))).isoformat(" ", "minutes")
