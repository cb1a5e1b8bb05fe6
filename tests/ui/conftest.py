import gc

import pytest
from PySide6.QtWidgets import QFileDialog

from ui.language import use_language
from ui.preferences import Preferences
from ui.window.main_window import MainWindow


@pytest.fixture
def preferences(tmp_path):
    made = Preferences(tmp_path / "preferences.ini")
    made.set("language", "en")
    made.set("author", "王老师")
    made.set("projects_folder", str(tmp_path / "projects"))
    return made


@pytest.fixture
def errors():
    """What the window has reported. A test that expects a failure must take it out."""
    reported = []
    yield reported
    if reported:
        raise reported[0]


@pytest.fixture
def window(qtbot, preferences, errors):
    # As in the program, garbage is collected on the window's thread alone.
    gc.disable()
    made = MainWindow(preferences)
    made.session.failed.connect(errors.append)
    made.resize(1366, 728)
    made.show()
    yield made
    made.close()
    qtbot.waitUntil(lambda: not made.isVisible(), timeout=120_000)
    made.deleteLater()
    qtbot.wait(1)
    use_language("en")
    gc.collect(1)
    gc.enable()


@pytest.fixture
def session(window):
    return window.session


@pytest.fixture
def settle(qtbot, session):
    """Wait until every job and look-up has been delivered."""
    return lambda: qtbot.waitUntil(lambda: session.jobs.idle, timeout=240_000)


@pytest.fixture
def pick(monkeypatch):
    """Answer the next file dialogs with these paths."""

    def answer(*paths):
        names = [str(path) for path in paths]
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: names[0])

    return answer
