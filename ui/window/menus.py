"""The menu bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from core import __version__
from core.base.messages import Message
from core.storage.store import SUFFIX
from ui.language import LANGUAGES, say, tr
from ui.session import Session
from ui.widgets.dialogs import file_to_save, files_to_open, inform
from ui.window.guide import Guide


class Menus(QMenuBar):
    look_changed = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._language = session.preferences.language
        self._add_file_menu()
        edit = self.addMenu(tr("&Edit"))
        self.undo = _add(edit, "", session.undo, "Ctrl+Z")
        self.redo = _add(edit, "", session.redo, "Ctrl+Y")
        privacy = self.addMenu(tr("&Privacy"))
        _add(privacy, tr("Sensitive information and export log…"), session.consent_requested.emit)
        self.reveal = _add(
            privacy, tr("Show sensitive values"), lambda: session.reveal(not session.revealed)
        )
        self.reveal.setCheckable(True)
        view = self.addMenu(tr("&View"))
        # Named in both languages, so that it can be found from either.
        self.languages = self._add_options(view.addMenu("语言 / Language"), "language", LANGUAGES)
        self.languages[self._language].setChecked(True)
        looks = {"system": tr("Follow the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.themes = self._add_options(view.addMenu(tr("Appearance")), "theme", looks)
        self.themes[session.preferences.get("theme", "system")].setChecked(True)
        help_menu = self.addMenu(tr("&Help"))
        _add(help_menu, tr("User guide"), self._open_guide, "F1")
        _add(help_menu, tr("About StudentLens"), self._show_about)
        session.changed.connect(self._refresh)
        session.jobs.busy_changed.connect(self._refresh)
        self._refresh()

    def _add_file_menu(self) -> None:
        menu = self.addMenu(tr("&File"))
        self.new = _add(menu, tr("New project…"), self._new, "Ctrl+N")
        self.open = _add(menu, tr("Open project…"), self._open, "Ctrl+O")
        self.recent = menu.addMenu(tr("Recent projects"))
        self.recent.aboutToShow.connect(self._list_recent)
        self.sample = _add(menu, tr("Open the sample"), self._session.sample_requested.emit)
        menu.addSeparator()
        self.save_copy = _add(menu, tr("Save a copy…"), self._save_copy, "Ctrl+S")
        menu.addSeparator()
        _add(menu, tr("Quit"), lambda: self.window().close(), "Ctrl+Q")

    def _add_options(self, menu: QMenu, name: str, texts: dict[str, str]) -> dict[str, QAction]:
        group = QActionGroup(menu)
        actions = {
            value: _add(menu, text, partial(self._prefer, name, value))
            for value, text in texts.items()
        }
        for action in actions.values():
            action.setCheckable(True)
            group.addAction(action)
        return actions

    def _prefer(self, name: str, value: str) -> None:
        self._session.preferences.set(name, value)
        self.look_changed.emit()

    def _refresh(self) -> None:
        project, free = self._session.project, not self._session.jobs.current
        undo, redo = (project.undo_name, project.redo_name) if project else (None, None)
        self.undo.setText(_literal(tr("Undo: {step}", step=say(undo))) if undo else tr("Undo"))
        self.redo.setText(_literal(tr("Redo: {step}", step=say(redo))) if redo else tr("Redo"))
        self.undo.setEnabled(free and bool(undo))
        self.redo.setEnabled(free and bool(redo))
        self.save_copy.setEnabled(free and bool(project))
        for action in (self.new, self.open, self.sample, self.recent.menuAction()):
            action.setEnabled(free)
        self.reveal.setChecked(self._session.revealed)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._session.preferences.recent_projects:
            _add(self.recent, _literal(str(path)), partial(self._session.open_project, path))

    def _ask_for_project(self, name: str) -> Path | None:
        return file_to_save(self, self._session.preferences, name + SUFFIX, _project_files())

    def _new(self) -> None:
        if path := self._ask_for_project(tr("New project")):
            self._session.open_project(path, create=True)

    def _open(self) -> None:
        preferences = self._session.preferences
        if paths := files_to_open(self, preferences, tr("Open project"), _project_files()):
            self._session.open_project(paths[0])

    def _save_copy(self) -> None:
        project = self._session.project
        if project and (path := self._ask_for_project(tr("{name} copy", name=project.path.stem))):
            self._session.run(
                self._session,
                Message("Saving a copy"),
                lambda *_: project.save_copy(path),
                lambda _: self._session.announced.emit(tr("Copy saved as {file}", file=str(path))),
            )

    def _open_guide(self) -> None:
        Guide(self.window(), self._language)

    def _show_about(self) -> None:
        about = tr(
            "StudentLens {version}\n\nFinds rules in student records, suggests missing facts, and "
            "traces what students know. It works offline: your data never leaves this computer.",
            version=__version__,
        )
        inform(self, about)


def _add(menu: QMenu, text: str, action: Callable[[], object], shortcut: str = "") -> QAction:
    made = menu.addAction(text)
    made.setShortcut(shortcut)
    made.triggered.connect(lambda: action())
    return made


def _literal(text: str) -> str:
    return text.replace("&", "&&")


def _project_files() -> str:
    return f"{tr('StudentLens projects')} (*{SUFFIX})"
