"""The heat map's cells: their figures, their shade, and the evidence and range beside each."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.reports.knowledge_wording import evidence
from core.tracing.grids import GridMeasure, ShareGrid
from ui.language import say, tr
from ui.widgets.basics import tooltip
from ui.widgets.table import Index
from ui.widgets.theme import LIGHT, colours

# Orange to blue differs in hue for every kind of colour blindness, and each cell has its figure.
_SHADES = pg.ColorMap([0, 0.3, 0.6, 1], ["#E07B22", "#F5BC7E", "#F6F4F0", "#5B9FD6"])
LOOKUP = _SHADES.getLookupTable(nPts=101, alpha=True)
SMALL_TYPE = 0.78
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


def shade(share: float) -> QColor:
    return QColor(*LOOKUP[round(share * 100)].tolist())


class HeatCells(QAbstractTableModel):
    """`rows` are those of the grid that are shown, from the top."""

    def __init__(self, with_evidence: bool) -> None:
        super().__init__()
        self.with_evidence, nothing = with_evidence, np.zeros((0, 1))
        self.names: list[str] = []
        self.headings: list[str] = []
        self.grid = ShareGrid(GridMeasure.MASTERY, [], nothing, nothing, nothing)
        self.rows = np.zeros(0, np.intp)

    def fill(self, names: list[str], grid: ShareGrid) -> None:
        self.beginResetModel()
        self.names, self.grid, self.rows = names, grid, np.zeros(0, np.intp)
        self.headings = [tr("Overall"), *grid.headings]
        self.endResetModel()

    def show_rows(self, rows: np.ndarray) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        count = self.columnCount() if across else self.rowCount()
        if role not in (_Role.DisplayRole, _Role.ToolTipRole) or not 0 <= section < count:
            return None
        text = self.headings[section] if across else self.names[self.rows[section]]
        return text if role == _Role.DisplayRole else tooltip(text)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        cell = line, column = self.rows[index.row()], index.column()
        grid, lines = self.grid, [self.names[line], self.headings[column], tr("No answers yet")]
        if grid.answers[cell]:
            lines[-1] = tr(
                "{chance:.0%}; {right:,} of {answers:,} {answers:answer|answers} right",
                chance=float(grid.values[cell]),
                right=int(grid.right[cell]),
                answers=int(grid.answers[cell]),
            )
            if grid.interval:
                low, high = (float(bound[cell]) for bound in grid.interval)
                lines.append(tr("Likely between {low:.0%} and {high:.0%}", low=low, high=high))
        return tooltip("\n".join(lines)) if role == _Role.ToolTipRole else "\n".join(lines)


class CellPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells: Any = index.model()
        grid, cell = cells.grid, (cells.rows[index.row()], index.column())
        style: Any = option
        area: QRect = style.rect.adjusted(0, 0, -1 if index.column() else -5, -1)
        painter.save()
        if np.isnan(share := grid.values[cell]):
            painter.fillRect(area, QBrush(QColor(colours().border), Qt.BrushStyle.BDiagPattern))
        else:
            painter.fillRect(area, shade(share))
            painter.setPen(QColor(LIGHT.text))
            centred, words = Qt.AlignmentFlag.AlignVCenter, area.adjusted(4, 0, -4, -2)
            if cells.with_evidence:
                painter.drawText(words, centred, f"{share:.0%}")
                small = QFont(style.font)
                small.setPointSizeF(small.pointSizeF() * SMALL_TYPE)
                painter.setFont(small)
                painter.drawText(
                    words, centred | Qt.AlignmentFlag.AlignRight, say(evidence(grid, *cell))
                )
            else:
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, f"{share:.0%}")
            if grid.interval:
                low, high = (round(bound[cell] * area.width()) for bound in grid.interval)
                line = QRect(area.left() + low, area.bottom() - 2, max(high - low, 1), 2)
                painter.fillRect(line, QColor(LIGHT.muted))
        if style.state & QStyle.StateFlag.State_Selected:
            painter.setPen(pg.mkPen(colours().accent, width=2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))
        painter.restore()
