"""How hard each question is, by concept."""

from collections import defaultdict

import numpy as np
import pyqtgraph as pg

from core.base.messages import Message
from core.project.class_view import difficulties
from core.tracing.advice import QuestionDifficulty
from ui.knowledge.page import chart_card, count_column, name_rows, share_column, show_shares
from ui.language import tr
from ui.session import Session
from ui.widgets.basics import card, choice, column, label, row, set_options, split, tooltip
from ui.widgets.charts import SERIES, chart
from ui.widgets.tab import Tab
from ui.widgets.table import Column, RowsTable
from ui.widgets.theme import colours

_CONCEPTS_CHARTED = 20


class QuestionsPage(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._questions: list[QuestionDifficulty] = []
        # The hardest concept first.
        self._by_concept: dict[str, list[int]] = {}
        self.concept = choice({}, self._draw)
        self.concept.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 36))
        self.table = RowsTable(tr("The logs name no questions."))
        self.plot = chart(tr("Difficulty"))
        self.plot.invertY()
        show_shares(self.plot, "bottom")
        self.key = label(role="muted", wrap=True)
        listed = card(row(label(tr("Questions"), "strong"), None, self.concept), (self.table, 1))
        drawn = chart_card(session, Message("Question difficulty"), (self.plot, 1), self.key)
        self.setLayout(column(split((drawn, 1), (listed, 1))))

    def refresh(self) -> None:
        self.session.look_up(self, lambda snapshot, _: difficulties(snapshot), self._take)

    def _take(self, questions: list[QuestionDifficulty]) -> None:
        self._questions = questions
        self._difficulty = np.array([question.difficulty for question in questions])
        found, nothing = defaultdict(list), (tr("No concept"),)
        for line, question in enumerate(questions):
            for concept in question.concepts or nothing:
                found[concept].append(line)
        hardest = sorted(found, key=lambda concept: -self._difficulty[found[concept]].mean())
        self._by_concept = {concept: found[concept] for concept in hardest}
        set_options(self.concept, {tr("All concepts"): None, **{name: name for name in hardest}})
        self._draw()

    def _draw(self) -> None:
        questions, chosen = self._questions, self.concept.currentData()
        meaning = tr(
            "Difficulty is the chance that an average student gets the question wrong. It allows "
            "for who answered it."
        )
        columns = [
            Column(tr("Question"), lambda line: questions[line].question),
            Column(tr("Concept"), lambda line: "; ".join(questions[line].concepts), stretch=True),
            share_column(tr("Difficulty"), self._difficulty, meaning),
            share_column(tr("Share right"), [question.share_right for question in questions]),
            count_column(tr("Answers"), [question.answers for question in questions]),
        ]
        self.table.show_rows(columns, self._by_concept.get(chosen, range(len(questions))))
        concepts = [chosen] if chosen else list(self._by_concept)[:_CONCEPTS_CHARTED]
        notes = [meaning, tr("Each dot is a question, and each bar a concept's average.")]
        if not chosen and len(self._by_concept) > len(concepts):
            notes.append(tr("The {count} hardest concepts are drawn.", count=len(concepts)))
        self.key.setText(" ".join(notes))
        self._draw_concepts(concepts)

    def _draw_concepts(self, concepts: list[str]) -> None:
        self.plot.clear()
        tint = pg.mkColor(SERIES[0])
        tint.setAlpha(170)
        for place, concept in enumerate(concepts):
            lines = np.array(self._by_concept[concept])
            # Spread by the golden ratio, so that dots of like difficulty do not hide one another.
            spread = (np.arange(len(lines)) * 0.618 + 0.5) % 1 * 0.44 - 0.22
            dots = pg.ScatterPlotItem(
                self._difficulty[lines],
                place + spread,
                data=lines,
                size=10 if len(lines) < 60 else 5,
                brush=tint,
                pen=None,
                hoverable=True,
                tip=lambda x, y, data: tooltip(f"{self._questions[data].question}: {x:.0%}"),
            )
            dots.sigClicked.connect(lambda _, points, *__: self.table.choose(points[0].data()))
            self.plot.addItem(dots)
            mean = self._difficulty[lines].mean()
            self.plot.plot(
                [mean] * 2, [place - 0.32, place + 0.32], pen=pg.mkPen(colours().text, width=2)
            )
        name_rows(self.plot, concepts)
        self.plot.setXRange(0, 1, padding=0.06)
