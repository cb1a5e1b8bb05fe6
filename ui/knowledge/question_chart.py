"""How hard each question is, as a dot in its concept's row."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.tracing.questions import QuestionAnalysis
from ui.knowledge.page import name_rows, show_shares
from ui.language import tr
from ui.widgets.basics import column, tooltip
from ui.widgets.charts import SERIES, chart
from ui.widgets.theme import colours

_CONCEPTS_CHARTED = 14


class DifficultyChart(QWidget):
    question_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._plot = chart()
        self._plot.invertY()
        show_shares(self._plot, "bottom")
        self.setLayout(column(self._plot))

    def draw(self, questions: Sequence[QuestionAnalysis], shown: list[int]) -> str:
        """Returns the words to stand under it."""
        difficulty = np.array([question.difficulty for question in questions])
        found, nothing = defaultdict(list), (tr("No concept"),)
        for line in shown:
            for concept in questions[line].concepts or nothing:
                found[concept].append(line)
        hardest = sorted(found, key=lambda name: -difficulty[found[name]].mean())[
            :_CONCEPTS_CHARTED
        ]
        self._plot.clear()
        for place, concept in enumerate(hardest):
            lines = np.array(found[concept])
            # Spread by the golden ratio, so that dots of like difficulty do not hide one another.
            spread = (np.arange(len(lines)) * 0.618 + 0.5) % 1 * 0.44 - 0.22
            dots = pg.ScatterPlotItem(
                difficulty[lines],
                place + spread,
                data=lines,
                size=10 if len(lines) < 60 else 5,
                brush=f"{SERIES[0]}AA",
                pen=None,
                hoverable=True,
                tip=lambda x, y, data: tooltip(f"{questions[data].question}: {x:.0%}"),
            )
            dots.sigClicked.connect(
                lambda _, points, *__: self.question_clicked.emit(int(points[0].data()))
            )
            self._plot.addItem(dots)
            mean, pen = difficulty[lines].mean(), pg.mkPen(colours().text, width=2)
            self._plot.plot([mean] * 2, [place - 0.32, place + 0.32], pen=pen)
        name_rows(self._plot, hardest)
        self._plot.setXRange(0, 1, padding=0.06)
        notes = [tr("Each dot is a question, and each bar a concept's average.")]
        if len(found) > len(hardest):
            notes.append(tr("The {count} hardest concepts are drawn.", count=len(hardest)))
        return " ".join(notes)
