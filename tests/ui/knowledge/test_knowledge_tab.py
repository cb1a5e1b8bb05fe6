import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPushButton

from core.importing.quizzes.layout import LogRole
from core.project.knowledge import LOGS, TRAINED, combined_log
from core.tracing.model import TrainingSettings
from tests.conftest import ROOT
from tests.core.tracing.simulation import simulate
from ui.knowledge import accuracy_page
from ui.knowledge.dialogs import ExportDialog, SendDialog
from ui.knowledge.import_dialog import ImportDialog


@pytest.fixture
def tab(window, monkeypatch):
    quick = partial(TrainingSettings, epochs=1, networks=1)
    monkeypatch.setattr(accuracy_page, "TrainingSettings", quick)
    window.show_tab("knowledge")
    return window.tabs["knowledge"]


@pytest.fixture
def preview(tab, settle, tmp_path):
    def opened(text, name="log.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        tab.add_files([tmp_path / name])
        settle()
        return shown(tab, ImportDialog)

    return opened


def shown(tab, kind):
    return next(dialog for dialog in tab.findChildren(kind) if dialog.isVisible())


def pick_option(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def simulated(*columns):
    rows = [row._replace(correct=int(row.correct)) for row in simulate(12, 30)[0]]
    lines = [columns, *([str(getattr(row, name)) for name in columns] for row in rows)]
    return "\n".join(map(",".join, lines))


def test_the_sample_is_six_quizzes_about_the_sample_college(tab, session, settle):
    from installer.sample_college import students

    tab.sample.click()
    settle()
    shown(tab, ImportDialog).accept_button.click()
    settle()
    log = combined_log(session.snapshot).log
    assert set(log.students) == {student.id for student in students()}
    assert (len(log.questions), len(log.concepts), log.questions[0]) == (60, 8, "Week 1/Q1")
    assert tab.results.whole_class.heat_map.cells.rowCount() == len(log.students)


def test_columns_and_the_pass_mark_are_corrected_in_the_preview(preview, session, settle):
    dialog = preview("who,question,score,max\na,Q1,5,10\nb,Q1,2,10")
    assert not dialog.accept_button.isEnabled()
    assert "No column of students" in dialog.summary.text()
    dialog.preview.grid.selectColumn(0)
    pick_option(dialog.form.role, LogRole.STUDENT)
    dialog.form.pass_mark.setValue(50)
    settle()
    assert "at least 50%" in dialog.notices.toPlainText()
    dialog.accept_button.click()
    settle()
    assert combined_log(session.snapshot).log.correct.tolist() == [True, False]


def test_the_preview_asks_whether_q1_is_the_known_q1(preview, session, settle):
    first = preview("学号,Q1\n1,1\n2,0", "week1.csv")
    assert not first.form.question.isVisible()
    first.accept_button.click()
    settle()
    second = preview("学号,Q1\n1,0\n2,0", "week2.csv")
    assert second.form.question.isVisible() and second.form.quiz.text() == "week2"
    pick_option(second.form.sameness, "")
    settle()
    second.accept_button.click()
    settle()
    log = combined_log(session.snapshot).log
    assert (len(log), log.questions) == (4, ["Q1"])


def test_an_unreadable_file_is_explained_and_nothing_is_added(preview, session):
    dialog = preview("")
    assert "empty" in dialog.summary.text() and not dialog.accept_button.isEnabled()
    dialog.reject()
    assert not session.snapshot[LOGS].sources


def test_cells_without_answers_sort_last_either_way(tab, preview, settle):
    preview("student,concept,correct\n1,a,1\n2,b,1\n3,a,0").accept_button.click()
    settle()
    heat_map = tab.results.whole_class.heat_map
    column = heat_map.cells.headings.index("a")
    for order, students in (("AscendingOrder", [2, 0, 1]), ("DescendingOrder", [0, 2, 1])):
        heat_map.grid.horizontalHeader().setSortIndicator(column, Qt.SortOrder[order])
        assert heat_map.cells.students.tolist() == students
    assert "No answers" in heat_map.cells.index(2, column).data(Qt.ItemDataRole.ToolTipRole)


def test_cancelled_training_saves_nothing(tab, preview, session, settle):
    preview(simulated("student", "question", "concept", "correct")).accept_button.click()
    settle()
    tab.results.train.click()
    tab.results.accuracy.cancel.click()
    settle()
    assert session.snapshot[TRAINED] is None
    assert tab.results.train.isEnabled() and not tab.results.accuracy.is_training


@pytest.mark.parametrize("columns", [("question", "concept"), ("question",), ("concept",)])
def test_from_results_to_exports_and_records(
    tab, preview, session, settle, pick, tmp_path, columns
):
    preview(simulated("student", *columns, "correct")).accept_button.click()
    settle()
    results = tab.results
    results.train.click()
    settle()
    assert "kept out" in results.accuracy.summary.text()
    assert "too small" in results.banner.text.text()

    for number in range(results.pages.count()):
        results.pages.setCurrentIndex(number)
        settle()
        for each in results.pages.currentWidget().findChildren(QPushButton, "save picture"):
            pick(tmp_path / "chart.png")
            each.click()
            settle()
            assert QImage(str(tmp_path / "chart.png")).width() > 300
            (tmp_path / "chart.png").unlink()

    results.whole_class.needy.row_opened.emit(5)
    settle()
    page = results.student
    assert page.name.text() == "s0-5"
    view = page.view
    assert len(page.concepts.rows) == np.count_nonzero(view.mastery.answers[5])
    assert "chance of right" in page.forecast.chance.text() and len(page.forecast.weighed.rows)
    pick(tmp_path / "student.xlsx")
    page.export.click()
    settle()
    assert load_workbook(tmp_path / "student.xlsx")["Every answer"].max_row == 1 + len(
        view.log.answers_of(5)
    )

    pick(tmp_path / "class.xlsx")
    results.export.click()
    shown(tab, ExportDialog).accept_button.click()
    results.send.click()
    shown(tab, SendDialog).accept_button.click()
    settle()
    assert load_workbook(tmp_path / "class.xlsx")["Mastery"].max_row == 13
    assert {subject for subject, *_ in session.facts.triples()} == set(view.log.students)

    results.pages.setCurrentWidget(results.logs)
    settle()
    results.logs.sources.choose(0)
    results.logs.remove.click()
    settle()
    for number in range(results.pages.count()):
        results.pages.setCurrentIndex(number)
        settle()
    assert "Out of date" in results.banner.text.text() and not results.train.isEnabled()


def test_the_pages_load_without_torch():
    code = "import sys, ui.knowledge.results, ui.knowledge.import_dialog; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert b"torch" not in loaded.stdout.split()
