"""Telling the user about a failure, and logging an unexpected one without any student data."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from core import __version__
from core.base.files import user_folder
from core.base.messages import UserError
from ui.language import say, tr
from ui.widgets.dialogs import message_box


def describe(error: BaseException) -> str:
    """Where it happened and its type. Its text is left out, since that may quote a record."""
    lines = [f"StudentLens {__version__}, {platform.platform()}, {datetime.now():%Y-%m-%d %H:%M}"]
    for frame in traceback.extract_tb(error.__traceback__):
        lines.append(f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} {frame.name}")
    return "\n".join([*lines, type(error).__name__])


def show_error(parent: QWidget, error: BaseException) -> None:
    if isinstance(error, UserError):
        message_box(parent, QMessageBox.Icon.Warning, say(error.message)).open()
    elif isinstance(error, MemoryError):
        advice = tr(
            "The computer ran out of memory. Nothing was changed. Close other programs or choose "
            "lighter settings, then try again."
        )
        message_box(parent, QMessageBox.Icon.Warning, advice).open()
    else:
        _show_unexpected(parent, describe(error))


def _show_unexpected(parent: QWidget, details: str) -> None:
    # A fault in painting or in a timer repeats; one dialog is enough.
    if parent.findChild(QMessageBox, "unexpected"):
        return
    log = user_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{details}\n\n")
    text = tr(
        "Something unexpected went wrong. Your project is safe: it holds everything up to your "
        "last completed step.\n\nIf it happens again, send the details to whoever supports this "
        "program. They contain no student data, and are also kept in {file}.",
        file=str(log),
    )
    box = message_box(parent, QMessageBox.Icon.Critical, text)
    box.setObjectName("unexpected")
    box.setDetailedText(details)
    copy = box.addButton(tr("Copy the details"), QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.addButton(QMessageBox.StandardButton.Close)
    box.open()
