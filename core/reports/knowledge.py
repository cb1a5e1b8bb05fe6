"""The Knowledge tab's workbooks: one for the class, and one for a single student."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.base.messages import Message, Translate
from core.base.progress import Progress
from core.facts import Facts
from core.reports.naming import Naming
from core.tables.writing import CellValue, Worksheet, WorksheetColumn, write_workbook
from core.tracing.advice import QuestionDifficulty, practise_next
from core.tracing.class_view import ClassView, weakest_of
from core.tracing.mastery import (
    MASTERED,
    attended_answers,
    mastery_curves,
    question_chances,
    rows_of,
)
from core.tracing.prediction import predict
from core.tracing.report import HeldOutReport, Scores
from core.tracing.soft_facts import WEAK

_SHEET_COLUMNS = 16_000
_WEAKEST_LISTED = 3
Headings = Sequence[Message | WorksheetColumn]
Rows = Iterable[Sequence[CellValue]]


def compared_methods(report: HeldOutReport) -> list[tuple[Message, Scores]]:
    return [
        (Message("This model"), report.model),
        (Message("Neural network alone (AKT)"), report.akt),
        (Message("Simple model (logistic)"), report.logistic),
        (Message("Each question's average"), report.question_mean),
    ]


class KnowledgeWorkbook:
    def __init__(self, view: ClassView, translate: Translate, pseudonyms: bool = False) -> None:
        self._translate = translate
        self._view = _disguised(view) if pseudonyms else view

    def write_class(
        self,
        target: Path,
        questions: Sequence[QuestionDifficulty],
        with_answers: bool,
        progress: Progress,
    ) -> None:
        view = self._view
        tables = [self._summary(), *self._grids(), self._students(), self._concepts()]
        if questions:
            tables.append(self._questions(questions))
        if view.model:
            tables += self._accuracy(view.model.report)
        if with_answers:
            tables.append(self._answers(view, progress))
        write_workbook(target, tables, progress)

    def write_student(self, target: Path, student: int, progress: Progress) -> None:
        log, model = self._view.log, self._view.model
        assert model
        advice = practise_next(model, log, student)
        concept, question = Message("Concept"), Message("Question")
        mastery, chance = self._share(Message("Mastery")), self._share(Message("Chance of right"))
        practice = self._table(
            Message("Practise next"),
            [concept, mastery, Message("Answers"), question, chance],
            [(p.concept, p.mastery, p.answers, p.question, p.chance) for p in advice],
        )
        curves = self._table(
            Message("Mastery over time"),
            [concept, Message("Answers so far"), mastery],
            [
                (curve.concept, int(step), float(level))
                for curve in mastery_curves(model, log, student)
                for step, level in zip(curve.steps, curve.chance, strict=True)
            ],
        )
        progress.check()
        chances = question_chances(model, log, student, log.questions).tolist()
        ahead = self._table(
            Message("If asked next"), [question, chance], zip(log.questions, chances, strict=True)
        )
        weighed = self._table(
            Message("Answers weighed most"),
            [concept, question, Message("Result"), self._share(Message("Attention"))],
            [
                (
                    p.concept,
                    log.question_of(a.answer),
                    self._result(log.correct[a.answer]),
                    a.weight,
                )
                for p in advice
                for a in attended_answers(model, log, student, p.question, p.concept)
            ],
        )
        own = replace(self._view, log=log.of_students(np.array([student])))
        own = replace(own, names=[self._view.names[student]])
        tables = [practice, curves, ahead, weighed, self._answers(own, progress), self._summary()]
        write_workbook(target, tables, progress)

    def _say(self, message: Message) -> str:
        return message.render(self._translate)

    def _share(self, heading: Message) -> WorksheetColumn:
        return WorksheetColumn(self._say(heading), "0%", shaded=True)

    def _result(self, correct: bool) -> str:
        return self._say(Message("right") if correct else Message("wrong"))

    def _table(self, title: Message, columns: Headings, rows: Rows, frozen: int = 0) -> Worksheet:
        made = [
            c if isinstance(c, WorksheetColumn) else WorksheetColumn(self._say(c)) for c in columns
        ]
        return Worksheet(self._say(title), made, rows, frozen)

    def _about_students(self, title: Message, columns: Headings, rows: Rows) -> Worksheet:
        return self._table(title, [Message("Student ID"), Message("Name"), *columns], rows, 2)

    def _measure(self) -> Message:
        return Message("Mastery") if self._view.model else Message("Share right")

    def _summary(self) -> Worksheet:
        log, model = self._view.log, self._view.model
        notes = [
            Message(
                "{answers:,} {answers:answer|answers} from {students:,} "
                "{students:student|students}.",
                answers=len(log),
                students=len(log.students),
            ),
            Message("An empty cell means that there are no answers, not that nothing was learnt."),
        ]
        if model:
            meaning = Message(
                "Mastery is the estimated chance of getting an average question on a concept "
                "right. It is an estimate, not a grade."
            )
            notes += [meaning, model.report.summary(), *model.report.notices()]
        table = self._table(Message("Summary"), [Message("Notes")], [[self._say(n)] for n in notes])
        return replace(table, is_summary=True)

    def _grids(self) -> Iterator[Worksheet]:
        view, mastery = self._view, self._view.mastery
        chance = np.where(mastery.answers > 0, mastery.chance.astype(float).round(4), np.nan)

        def rows(cells: np.ndarray) -> Rows:
            for student, (identifier, name) in enumerate(
                zip(view.log.students, view.names, strict=True)
            ):
                yield identifier, name, *cells[student].tolist()

        for start in range(0, len(mastery.concepts), _SHEET_COLUMNS):
            part = slice(start, start + _SHEET_COLUMNS)
            concepts = mastery.concepts[part]
            shares = [WorksheetColumn(concept, "0%", shaded=True) for concept in concepts]
            yield self._about_students(self._measure(), shares, rows(chance[:, part]))
            counts = list(map(WorksheetColumn, concepts))
            title = Message("Answers behind each cell")
            yield self._about_students(title, counts, rows(mastery.answers[:, part]))

    def _students(self) -> Worksheet:
        view, mastery = self._view, self._view.mastery
        means = mastery.student_means()

        def row(student: int) -> Sequence[CellValue]:
            own = view.log.answers_of(student)
            weakest = weakest_of(mastery, student)[:_WEAKEST_LISTED]
            share = float(view.log.correct[own.start : own.stop].mean())
            figures = float(means[student]), len(own), share
            return view.log.students[student], view.names[student], *figures, "; ".join(weakest)

        columns: Headings = [
            self._share(Message("Average")),
            Message("Answers"),
            self._share(Message("Share right")),
            Message("Practise next"),
        ]
        rows = map(row, mastery.neediest_students().tolist())
        return self._about_students(Message("Students by need"), columns, rows)

    def _concepts(self) -> Worksheet:
        mastery = self._view.mastery
        practised, means = mastery.answers > 0, mastery.concept_means()
        counts = [
            cells.sum(axis=0).tolist()
            for cells in (
                practised,
                practised & (mastery.chance < WEAK),
                practised & (mastery.chance >= MASTERED),
                mastery.answers,
            )
        ]
        columns: Headings = [
            Message("Question") if mastery.by_question else Message("Concept"),
            self._share(Message("Average")),
            Message("Students"),
            Message("Below {share:.0%}", share=WEAK),
            Message("{share:.0%} or more", share=MASTERED),
            Message("Answers"),
        ]
        rows = [
            (mastery.concepts[c], float(means[c]), *(count[c] for count in counts))
            for c in mastery.weakest_concepts().tolist()
        ]
        return self._table(Message("Weakest concepts"), columns, rows)

    def _questions(self, questions: Sequence[QuestionDifficulty]) -> Worksheet:
        columns: Headings = [
            Message("Question"),
            Message("Concept"),
            WorksheetColumn(self._say(Message("Difficulty")), "0%"),
            self._share(Message("Share right")),
            Message("Answers"),
        ]
        rows = [
            (q.question, "; ".join(q.concepts), q.difficulty, q.share_right, q.answers)
            for q in questions
        ]
        return self._table(Message("Question difficulty"), columns, rows)

    def _accuracy(self, report: HeldOutReport) -> list[Worksheet]:
        def figure(heading: Message, number_format: str = "0.000") -> WorksheetColumn:
            return WorksheetColumn(self._say(heading), number_format)

        methods = self._table(
            Message("Accuracy"),
            [
                Message("Method"),
                figure(Message("Foreseen correctly"), "0.0%"),
                WorksheetColumn("AUC", "0.000"),
            ],
            [(self._say(name), s.accuracy, s.auc) for name, s in compared_methods(report)],
        )
        shares = [
            figure(name, "0.0%") for name in (Message("Chance of right"), Message("Share right"))
        ]
        calibration = self._table(
            Message("Calibration"),
            [*shares, Message("Answers")],
            [(b.predicted, b.observed, b.answers) for b in report.calibration],
        )
        learning = self._table(
            Message("Training"),
            [
                Message("Network"),
                figure(Message("Passes over the answers (epochs)"), "0.0"),
                figure(Message("Students trained on")),
                figure(Message("Students kept out")),
                WorksheetColumn("AUC", "0.000"),
            ],
            [
                (p.network + 1, p.epoch, p.training_loss, p.held_out_loss, p.held_out_auc)
                for p in report.curve
            ],
        )
        return [methods, calibration, learning]

    def _answers(self, view: ClassView, progress: Progress) -> Worksheet:
        log = view.log
        chances = predict(view.model, log, progress) if view.model else np.full(len(log), np.nan)
        results = self._result(False), self._result(True)
        rows = (
            (
                log.students[student],
                view.names[student],
                log.question_of(answer),
                "; ".join(log.concepts_of(answer)),
                results[int(log.correct[answer])],
                round(float(chances[answer]), 4),
            )
            for answer, student in enumerate(log.student_codes.tolist())
        )
        before = self._share(Message("Chance of right, beforehand"))
        columns: Headings = [Message("Question"), Message("Concept"), Message("Result"), before]
        return self._about_students(Message("Every answer"), columns, rows)


def _disguised(view: ClassView) -> ClassView:
    """Sorted by pseudonym, since the order of the class list would give the students away."""
    naming = Naming(Facts.from_triples([]), pseudonyms=True)
    aliases = [naming.id(student) for student in view.log.students]
    order = np.argsort(aliases)
    blank = [""] * len(aliases)
    log = replace(view.log, students=aliases, student_names=blank).of_students(order)
    mastery = rows_of(replace(view.mastery, students=aliases), order.tolist())
    return ClassView(log, blank, view.model, mastery)
