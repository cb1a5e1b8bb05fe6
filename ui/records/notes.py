"""A list of notices, wrapped to the width that there is."""

from collections.abc import Sequence

from PySide6.QtGui import QTextBlockFormat
from PySide6.QtWidgets import QTextEdit

from ui.language import tr


class Notes(QTextEdit):
    def __init__(self, empty_text: str) -> None:
        super().__init__(readOnly=True, placeholderText=empty_text)
        self.setAccessibleName(tr("Notes"))

    def show_lines(self, lines: Sequence[str]) -> None:
        self.setPlainText("\n".join(lines))
        spaced = QTextBlockFormat()
        spaced.setBottomMargin(8)
        cursor = self.textCursor()
        cursor.select(cursor.SelectionType.Document)
        if lines:
            cursor.mergeBlockFormat(spaced)
