"""A tree of sentences that wrap, each with a short note on its right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
)

from ui.language import tr
from ui.widgets.wrapping import wrap_items


@dataclass(frozen=True)
class Line:
    text: str
    note: str = ""
    colour: str | None = None
    children: Sequence["Line"] = ()
    expanded: bool = False
    # Called when the line is first opened, with the function that takes its children.
    fetch_children: Callable[[Callable[[Sequence["Line"]], None]], None] | None = None


class _Item(QTreeWidgetItem):
    line: Line


class SentenceTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setAccessibleName(tr("Reasons"))
        self.setIndentation(16)
        wrap_items(self)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemExpanded.connect(self._fetch)
        self._showing: Sequence[Line] = ()

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.clear()
        self._showing = lines
        self._add(self.invisibleRootItem(), lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def _add(self, parent: QTreeWidgetItem, lines: Sequence[Line]) -> None:
        for line in lines:
            item = _Item(parent, [line.text, line.note])
            item.line = line
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            if line.colour:
                for column in (0, 1):
                    item.setForeground(column, QColor(line.colour))
            if line.fetch_children:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._add(item, line.children)
            item.setExpanded(line.expanded)

    def _fetch(self, item: _Item) -> None:
        showing = self._showing

        def add(children: Sequence[Line]) -> None:
            if self._showing is showing and not item.childCount():
                self._add(item, children)

        if item.line.fetch_children and not item.childCount():
            item.line.fetch_children(add)
