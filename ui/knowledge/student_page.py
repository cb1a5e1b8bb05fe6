"""One student: mastery over time, what to practise, and the chance on any question."""

import re
from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QStackedLayout

from core.base.messages import Message
from core.base.progress import Progress
from core.reports.knowledge import KnowledgeWorkbook
from core.storage.snapshot import Snapshot
from core.tracing.advice import Practice, practise_next
from core.tracing.class_view import ClassView
from core.tracing.mastery import MASTERED, MasteryCurve, mastery_curves
from ui.knowledge.forecast import Forecast
from ui.knowledge.page import (
    Page,
    chart_card,
    count_column,
    matching_students,
    share_column,
    show_shares,
    tall,
)
from ui.language import tr, translate
from ui.session import Session
from ui.widgets.basics import (
    EmptyState,
    button,
    card,
    column,
    label,
    panel,
    row,
    search_box,
    split,
)
from ui.widgets.charts import SERIES, chart, plain
from ui.widgets.dialogs import file_to_save
from ui.widgets.table import Column, RowsTable
from ui.widgets.theme import colours

_CURVES_AT_FIRST = 3


class StudentPage(Page):
    def __init__(self, session: Session, train: Callable[[], None]) -> None:
        super().__init__(session)
        self._student = ""
        self._curves: list[MasteryCurve] = []
        self._advice: list[Practice] = []
        self.search = search_box(tr("Find a student"), self._list_students)
        self.students = RowsTable(tr("No student matches."))
        self.students.row_chosen.connect(self._load)
        self.name = label(role="heading")
        self.concepts = RowsTable()
        self.concepts.setToolTip(tr("Click concepts to draw them. Hold Ctrl for several."))
        self.concepts.selection_changed.connect(self._draw)
        self.plot = chart(tr("Answers so far (● right, × wrong)"))
        self.plot.addLegend(offset=(4, 1), labelTextColor=colours().text, colCount=3)
        show_shares(self.plot, "left")
        self.plot.setYRange(0, 1.25, padding=0.01)
        self.practice = RowsTable()
        self.practice.row_chosen.connect(self._ask_advised)
        self.forecast = Forecast(session)
        self.export = button(tr("Export this student…"), self._export)
        record = button(
            tr("Open in the records"), lambda: session.student_requested.emit(self._student)
        )

        curves = chart_card(
            session,
            Message("Mastery over time"),
            (split((self.concepts, 9), (self.plot, 13)), 1),
        )
        practice = card(label(tr("Practise next"), "strong"), (self.practice, 1))
        below = split((practice, 4), (self.forecast, 5))
        self._details = panel(
            column(
                row(self.name, None, record, self.export),
                (tall(split((curves, 6), (below, 5), vertical=True), 24), 1),
            )
        )
        self.train = button(tr("Train"), train, primary=True)
        untrained = EmptyState(
            tr("Train the model first"),
            tr("It then shows how each student's mastery grew, and what to practise next."),
            self.train,
        )
        self._states = QStackedLayout(self)
        self._states.addWidget(untrained)
        self._states.addWidget(
            split((panel(column(self.search, (self.students, 1))), 7), (self._details, 26))
        )

    def choose(self, student: str) -> None:
        self._student = student
        self.search.clear()
        self._list_students()

    def show_view(self, view: ClassView) -> None:
        self._states.setCurrentIndex(view.model is not None)
        self.forecast.offer(view)
        self._list_students()

    def _list_students(self) -> None:
        if not (view := self.view) or not view.model:
            return
        means, wanted = view.mastery.student_means(), self._student
        shown = matching_students(view, np.argsort(means, kind="stable"), self.search.text())
        columns = [
            Column(tr("Student"), view.label, stretch=True),
            share_column(tr("Average"), means),
        ]
        self.students.blockSignals(True)
        self.students.show_rows(columns, shown)
        known = wanted in view.log.students and self.students.choose(
            view.log.students.index(wanted)
        )
        if not known and len(shown):
            self.students.selectRow(0)
        self.students.blockSignals(False)
        self._load(self.students.current_row)

    def _load(self, student: int) -> None:
        self._details.setEnabled(False)
        if student < 0 or not (view := self.view) or not (model := view.model):
            return
        self._student = view.log.students[student]

        def work(_: Snapshot, progress: Progress) -> tuple[list[MasteryCurve], list[Practice]]:
            curves = mastery_curves(model, view.log, student)
            progress.check()
            return curves, practise_next(model, view.log, student)

        self.session.look_up(self.students, work, lambda found: self._show(view, student, *found))

    def _show(
        self, view: ClassView, student: int, curves: list[MasteryCurve], advice: list[Practice]
    ) -> None:
        if view is not self.view:
            return
        self._details.setEnabled(True)
        self.name.setText(view.label(student))
        for table in (self.concepts, self.practice):
            table.show_rows([], [])
        self._curves, self._advice = curves, advice
        now = np.array([curve.chance[-1] for curve in curves])
        topic = tr("Question") if view.mastery.by_question else tr("Concept")
        columns = [
            Column(topic, lambda line: curves[line].concept, stretch=True),
            share_column(tr("Mastery"), now),
            count_column(tr("Answers"), [len(curve.answers) for curve in curves]),
        ]
        self.concepts.show_rows(columns, np.argsort(now, kind="stable"))
        self._draw()
        columns = [
            Column(topic, lambda line: advice[line].concept, stretch=True),
            Column(tr("Try"), lambda line: advice[line].question),
            share_column(tr("Chance of right"), [each.chance for each in advice]),
        ]
        self.practice.empty_text = tr(
            "Everything answered so far is mastered ({share:.0%} or more).", share=MASTERED
        )
        has_questions = view.log.questions and not view.mastery.by_question
        self.practice.show_rows(columns if has_questions else columns[::2], range(len(advice)))
        self.forecast.ask(student, advice[0].question or advice[0].concept if advice else "")

    def _draw(self) -> None:
        self.plot.clear()
        chosen = self.concepts.selected_rows
        lines = chosen[: len(SERIES)] if len(chosen) else self.concepts.rows[:_CURVES_AT_FIRST]
        dashed = pg.mkPen(colours().muted, dash=[4, 4])
        self.plot.addItem(pg.InfiniteLine(MASTERED, 0, dashed))
        for line, colour in zip(lines, SERIES, strict=False):
            curve = self._curves[line]
            pen, name = pg.mkPen(colour, width=2), plain(curve.concept[:24])
            self.plot.plot(curve.steps, curve.chance, pen=pen, name=name, antialias=True)
            for right, symbol, size in ((True, "o", 9), (False, "x", 13)):
                marked = np.flatnonzero(curve.correct == right) + 1
                places = curve.steps[marked], curve.chance[marked]
                self.plot.addItem(
                    pg.ScatterPlotItem(*places, symbol=symbol, size=size, brush=colour, pen=None)
                )

    def _ask_advised(self, line: int) -> None:
        if line >= 0:
            advised = self._advice[line]
            self.forecast.ask(self.students.current_row, advised.question or advised.concept)

    def _export(self) -> None:
        view, student = self.view, self.students.current_row
        if not view or student < 0:
            return
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", view.label(student))
        target = file_to_save(self, self.session.preferences, f"{name}.xlsx", "Excel (*.xlsx)")
        if target:

            def write(_: Snapshot, progress: Progress) -> None:
                KnowledgeWorkbook(view, translate).write_student(target, student, progress)

            self.session.export(target, Message("One student's mastery"), False, write)
