"""The class at a glance: the heat map, the weakest concepts, and who most needs help."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from core.base.messages import Message
from core.tracing.class_view import ClassView, shares_right
from core.tracing.mastery import Mastery
from ui.knowledge.heat_map import HeatMap, shade
from ui.knowledge.page import Page, chart_card, matching_students, name_rows, share_column, tall
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import card, choice, column, label, search_box, set_options, split
from ui.widgets.charts import chart
from ui.widgets.table import Column, RowsTable, text_ranks
from ui.widgets.theme import colours

_CONCEPTS_CHARTED = 8
_STUDENTS_LISTED = 50


class ClassPage(Page):
    student_opened = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search = search_box(tr("Find a student"), self._show_students)
        self.measure = choice({}, self._draw)
        orders = {
            tr("Weakest first"): Mastery.weakest_concepts,
            tr("In teaching order"): lambda mastery: np.arange(len(mastery.concepts)),
            tr("Most answered first"): lambda mastery: np.argsort(-mastery.answers.sum(axis=0)),
        }
        self.order = choice(dict(orders), self._draw)
        self.heat_map = HeatMap()
        self.key = label(role="muted", wrap=True)
        self.weakest = chart()
        self.weakest.invertY()
        self.weakest.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 33))
        self.weakest.hideAxis("bottom")
        self.needy = RowsTable()
        for opened in (self.heat_map.student_opened, self.needy.row_opened):
            opened.connect(self._open)
        grid = chart_card(
            session,
            Message("Heat map"),
            (self.heat_map, 1),
            self.key,
            controls=(self.search, self.measure, self.order),
            picture=self.heat_map.picture,
        )
        beside = split(
            (chart_card(session, Message("Weakest concepts"), (self.weakest, 1)), 1),
            (card(label(tr("Who most needs help"), "strong"), (self.needy, 1)), 1),
            vertical=True,
        )
        self.setLayout(column(split((grid, 10), (tall(beside, 22), 3))))

    def show_view(self, view: ClassView) -> None:
        estimated = {tr("Mastery"): True} if view.model else {}
        newly_trained = view.model and self.measure.count() < 2
        set_options(self.measure, {**estimated, tr("Share right"): False})
        if newly_trained:
            self.measure.setCurrentIndex(0)
        self._by_id = np.argsort(text_ranks(view.log.students))
        self._draw()

    def _draw(self) -> None:
        if not (view := self.view):
            return
        estimated = self.measure.currentData()
        mastery = view.mastery if estimated else shares_right(view.mastery)
        self.heat_map.show_mastery(view, mastery, self.order.currentData()(mastery))
        self._show_students()
        meaning = (
            tr("Mastery is the estimated chance of getting an average question right.")
            if estimated
            else tr("These are the shares answered right so far.")
        )
        reading = tr(
            "Orange is weak, blue is strong; (3) is the number of answers, and hatched cells have "
            "none. Click a heading to sort, or double-click a student."
        )
        self.key.setText(f"{meaning} {reading}")
        self._draw_weakest(mastery, mastery.weakest_concepts()[:_CONCEPTS_CHARTED])
        columns = [
            Column(tr("Student"), view.label, stretch=True),
            share_column(tr("Average"), mastery.student_means()),
        ]
        self.needy.show_rows(columns, mastery.neediest_students()[:_STUDENTS_LISTED])

    def _show_students(self) -> None:
        if self.view:
            wanted = self.search.text()
            self.heat_map.show_students(matching_students(self.view, self._by_id, wanted))

    def _draw_weakest(self, mastery: Mastery, concepts: np.ndarray) -> None:
        self.weakest.clear()
        means, places = mastery.concept_means()[concepts], np.arange(len(concepts))
        if len(concepts):
            brushes, edge = list(map(shade, means)), colours().muted
            bars = pg.BarGraphItem(
                x0=0, y=places, height=0.66, width=means, brushes=brushes, pen=edge
            )
            self.weakest.addItem(bars)
        for place, mean in enumerate(means):
            figure = pg.TextItem(f"{mean:.0%}", colours().text, anchor=(0, 0.5))
            figure.setPos(mean, place)
            self.weakest.addItem(figure)
        name_rows(self.weakest, [mastery.concepts[concept] for concept in concepts])
        self.weakest.setXRange(0, 1.15, padding=0)

    def _open(self, student: int) -> None:
        if self.view:
            self.student_opened.emit(self.view.log.students[student])
