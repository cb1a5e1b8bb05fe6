"""A list of names to tick."""

from collections.abc import Container, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class Checklist(QListWidget):
    def __init__(self, names: Iterable[str], ticked: Container[str]) -> None:
        super().__init__()
        self.show_names(names, ticked)

    def show_names(self, names: Iterable[str], ticked: Container[str]) -> None:
        self.clear()
        for name in names:
            state = Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
            item = QListWidgetItem(name)
            item.setCheckState(state)
            self.addItem(item)

    @property
    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
