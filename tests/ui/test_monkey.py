"""Random use of the real window. For a long run: --monkey-steps 5000 --monkey-seed N."""

import shutil
import sys
from contextlib import closing
from itertools import cycle
from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog

from core.storage.store import SUFFIX, Project
from resources import RESOURCES
from tests import college
from tests.conftest import ROOT
from tests.ui.monkey import PASSWORD, RULES, Monkey
from ui.printing.preview import PrintPreview

STEPS_PER_PROJECT = 250


@pytest.fixture
def monkey(window, session, errors, request, monkeypatch, tmp_path):
    """Whatever it opens or saves lies in the test's own folder, and it starts no other program."""
    made = Monkey(window, request.config.getoption("--monkey-seed"))
    session.failed.disconnect(errors.append)
    session.failed.connect(made.note)
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: made.note(error))
    files = tmp_path / "files"
    shutil.copytree(RESOURCES / "sample" / "quizzes" / "zh_CN", files)
    college.write_roster(files / "名册.csv")
    college.write_roster(files / "新名册.csv", blank_counsellors=range(60))
    (files / "空.csv").touch()
    (files / "规则.psl").write_text(f"1: {RULES[0]}\n{RULES[3]}", encoding="utf-8")

    def to_open(_parent, _title, _folder, kinds):
        fitting = [path for path in sorted(tmp_path.rglob("*.*")) if f"*{path.suffix}" in kinds]
        count = min(len(fitting), made.dice.randint(0, 3))
        return [str(path) for path in made.dice.sample(fitting, count)], ""

    def to_save(_parent, _title, proposal, _kinds):
        return str(tmp_path / Path(proposal).name), ""

    monkeypatch.setattr(QFileDialog, "getOpenFileNames", to_open)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", to_save)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.setattr(QDialog, "exec", lambda _: QDialog.Rejected)
    monkeypatch.setattr(PrintPreview, "_choose_printer", lambda _: None)
    return made


@pytest.mark.qt_no_exception_capture
@pytest.mark.usefixtures("quick_keys")
def test_random_use_meets_no_unexpected_error(monkey, session, finished_term, request, tmp_path):
    steps = request.config.getoption("--monkey-steps")
    first, second = (ROOT / f"tests/data/version-{n}/project.studentlens" for n in (1, 2))
    projects = cycle([(second, PASSWORD), (finished_term, ""), (second, ""), (first, "")])
    for step in range(steps):
        if step % STEPS_PER_PROJECT == 0:
            # It soon undoes or deletes what makes the deeper pages worth visiting.
            monkey.wait()
            original, password = next(projects)
            copy = shutil.copy(original, tmp_path / f"{step}{SUFFIX}")
            if password:
                with closing(Project(copy)) as project:
                    project.set_password(password)
            session.open_project(copy, password=password)
            monkey.wait()
        monkey.step()
    session.jobs.cancel()
    monkey.wait()
    print(f"{steps} steps, {len(monkey.visits)} different moves")
    assert not monkey.faults, monkey.report()
    assert len(monkey.visits) > 40
