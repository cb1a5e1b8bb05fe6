"""The few questions that the program asks, and the frame of its dialogs."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from ui.language import tr
from ui.preferences import Preferences
from ui.widgets.basics import Item, button, column, row


class Dialog(QDialog):
    """Shown with `open()`, never `exec()`, so that no event loop is nested. Deleted on closing."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, *items: Item, accept: str = "") -> None:
        """`accept` names the main button. Without it, the dialog only has Close."""
        buttons = [button(tr("Cancel") if accept else tr("Close"), self.reject)]
        if accept:
            self.accept_button = button(accept, self.accept, primary=True)
            buttons.insert(0, self.accept_button)
        self.setLayout(column(*items, row(None, *buttons), spacing=10, margin=16))

    def fit(self, width: int, height: int) -> None:
        """Take this size, or what a small screen has."""
        room = self.screen().availableSize()
        self.resize(min(width, room.width() - 30), min(height, room.height() - 50))


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, tr("StudentLens"), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def inform(parent: QWidget, text: str) -> None:
    message_box(parent, QMessageBox.Icon.Information, text).open()


def confirm(parent: QWidget, question: str, verb: str, action: Callable[[], object]) -> None:
    box = message_box(parent, QMessageBox.Icon.Question, question)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def files_to_open(
    parent: QWidget, preferences: Preferences, title: str, kinds: str, folder: Path | None = None
) -> list[Path]:
    """`kinds` is a Qt name filter, such as "Workbooks (*.xlsx)"."""
    start = str(folder or preferences.get("folder"))
    names, _ = QFileDialog.getOpenFileNames(parent, title, start, kinds)
    if names and not folder:
        preferences.set("folder", str(Path(names[0]).parent))
    return [Path(name) for name in names]


def file_to_save(
    parent: QWidget, preferences: Preferences, name: str | Path, kinds: str
) -> Path | None:
    """Ask where to save. A name typed without an ending gets that of the chosen kind.

    A bare `name` is proposed in the folder last used.
    """
    proposal = Path(preferences.get("folder", str(Path.home()))) / name
    chosen, kind = QFileDialog.getSaveFileName(parent, tr("Save as"), str(proposal), kinds)
    if not chosen:
        return None
    path = Path(chosen)
    if not Path(name).is_absolute():
        preferences.set("folder", str(path.parent))
    if path.suffix.lower() in re.findall(r"\*(\.\w+)", kinds):
        return path
    path = Path(chosen + re.findall(r"\*(\.\w+)", kind or kinds)[0])
    if path.exists():
        # The dialog checked the name as typed, so nobody has agreed to replace this file.
        return file_to_save(parent, preferences, path, kinds)
    return path


def folder_to_save_in(parent: QWidget, preferences: Preferences) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(
        parent, tr("Choose a folder"), preferences.get("folder")
    )
    return Path(chosen) if chosen else None
