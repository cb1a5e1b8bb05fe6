"""A tree of sentences that wrap, each with a short note on its right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ui.widgets.table import Index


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


class _Wrapping(QStyledItemDelegate):
    """Qt wraps a tree's text when it paints, but measures it as one line."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        depth, parent = 1, index.parent()
        while parent.isValid():
            depth, parent = depth + 1, parent.parent()
        width = self._tree.columnWidth(0) - depth * self._tree.indentation() - 14
        room = QRect(0, 0, max(width, 40), 0)
        needed = self._tree.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, needed.height() + 8)


class SentenceTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setWordWrap(True)
        self.setIndentation(16)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegateForColumn(0, _Wrapping(self))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.header().sectionResized.connect(lambda *_: self.scheduleDelayedItemsLayout())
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
