"""Students by concepts: a sortable grid of shaded cells, with the whole class beside it."""

import re
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from core.tracing.class_view import ClassView
from core.tracing.mastery import Mastery
from ui.knowledge.page import picture_of
from ui.language import tr
from ui.widgets.basics import column, label, panel, row, tooltip
from ui.widgets.charts import chart
from ui.widgets.table import Index
from ui.widgets.theme import LIGHT, colours

# Orange to blue differs in hue for every kind of colour blindness, and each cell has its figure.
_SHADES = pg.ColorMap([0, 0.3, 0.6, 1], ["#E07B22", "#F5BC7E", "#F6F4F0", "#5B9FD6"])
_LOOKUP = _SHADES.getLookupTable(nPts=101, alpha=True)
_PICTURE_ROWS, _PICTURE_COLUMNS, _PICTURE_CELLS = 400, 41, 4000
_HEADING_PADDING = 8
_UNBREAKABLE = re.compile(r"[A-Za-z0-9_]+")
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


def shade(chance: float) -> QColor:
    return QColor(*_LOOKUP[round(chance * 100)].tolist())


class _Cells(QAbstractTableModel):
    """The first column is each student's average."""

    def __init__(self) -> None:
        super().__init__()
        self.students = np.zeros(0, np.intp)
        self.headings: list[str] = []

    def fill(self, view: ClassView, mastery: Mastery, concepts: np.ndarray) -> None:
        self.beginResetModel()
        self.view, self.students = view, np.zeros(0, np.intp)
        self.headings = [tr("Average"), *(mastery.concepts[c] for c in concepts)]
        self.answers, self.right = (
            np.column_stack([counts.sum(axis=1), counts[:, concepts]])
            for counts in (mastery.answers, mastery.right)
        )
        chance = np.column_stack([mastery.student_means(), mastery.chance[:, concepts]])
        self.chance = np.where(self.answers > 0, chance, np.nan)
        self.endResetModel()

    def show_students(self, students: np.ndarray) -> None:
        self.beginResetModel()
        self.students = students
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.students)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        text = self.headings[section] if across else self.view.label(self.students[section])
        return text if role == _Role.DisplayRole else tooltip(text)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        cell = student, concept = self.students[index.row()], index.column()
        figures = tr("No answers yet")
        if self.answers[cell]:
            figures = tr(
                "{chance:.0%}; {right:,} of {answers:,} {answers:answer|answers} right",
                chance=float(self.chance[cell]),
                right=int(self.right[cell]),
                answers=int(self.answers[cell]),
            )
        text = f"{self.view.label(student)}\n{self.headings[concept]}\n{figures}"
        return tooltip(text) if role == _Role.ToolTipRole else text


class _CellPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells: Any = index.model()
        cell = cells.students[index.row()], index.column()
        style: Any = option
        area: QRect = style.rect.adjusted(0, 0, -1 if index.column() else -5, -1)
        painter.save()
        if answers := int(cells.answers[cell]):
            painter.fillRect(area, shade(cells.chance[cell]))
            middle, centred = area.width() // 2 + 6, Qt.AlignmentFlag.AlignVCenter
            painter.setPen(QColor(LIGHT.text))
            left = area.adjusted(0, 0, middle - area.width(), 0)
            painter.drawText(
                left, centred | Qt.AlignmentFlag.AlignRight, f"{cells.chance[cell]:.0%}"
            )
            small = QFont(style.font)
            small.setPointSizeF(small.pointSizeF() * 0.78)
            painter.setFont(small)
            painter.drawText(area.adjusted(middle + 3, 1, 0, 0), centred, f"({answers})")
        else:
            painter.fillRect(area, QBrush(QColor(colours().border), Qt.BrushStyle.BDiagPattern))
        if style.state & QStyle.StateFlag.State_Selected:
            painter.setPen(pg.mkPen(colours().accent, width=2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))
        painter.restore()


class _Grid(QTableView):
    def __init__(self, cells: _Cells) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setModel(cells)
        self.setItemDelegate(_CellPainter(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setStyleSheet("QHeaderView::section { padding: 0 6px; }")
        self.verticalHeader().setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 28))
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 4px 2px; }")
        top_centre = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        wrapped = top_centre.value | Qt.TextFlag.TextWordWrap.value
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag(wrapped))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)

    def fit_columns(self, headings: list[str]) -> None:
        """Equal columns, as narrow as lets most headings fit on two lines."""
        metrics, header = self.fontMetrics(), self.horizontalHeader()
        needed = [metrics.horizontalAdvance(heading) for heading in headings[:200]] or [0]
        narrowest, widest = (metrics.horizontalAdvance(text) for text in ("100% (100)", "0" * 18))
        halved = min(round(0.6 * np.quantile(needed, 0.8)) + _HEADING_PADDING, widest)
        width = max(narrowest, halved, self.viewport().width() // max(len(headings), 1))
        header.setDefaultSectionSize(width)
        for number, heading in enumerate(headings[:200]):
            word = max(map(metrics.horizontalAdvance, _UNBREAKABLE.findall(heading)), default=0)
            self.setColumnWidth(number, max(width, min(word + _HEADING_PADDING, widest)))
        lines = 2 if max(needed) + _HEADING_PADDING > width else 1
        header.setFixedHeight(lines * metrics.lineSpacing() + 8)


class HeatMap(QWidget):
    student_opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cells = _Cells()
        self._wanted = np.zeros(0, np.intp)
        self.grid = _Grid(self.cells)
        header = self.grid.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda *_: self.show_students(self._wanted))
        self.grid.activated.connect(lambda index: self._open(index.row()))
        self.grid.verticalHeader().sectionDoubleClicked.connect(self._open)
        self.grid.verticalScrollBar().valueChanged.connect(self._mark_place)
        self.grid.verticalScrollBar().rangeChanged.connect(self._mark_place)

        self.overview = chart()
        self.overview.setFixedWidth(64)
        self.overview.setToolTip(tr("The whole class. Click to go there."))
        self.overview.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)
        self.overview.getPlotItem().showAxes(False)
        self.overview.invertY()
        self._image = pg.ImageItem(axisOrder="row-major")
        frame = pg.mkPen(colours().text, width=2)
        self._place = pg.BarGraphItem(x0=0, x1=0, y0=0, y1=0, pen=frame, brush=(0, 0, 0, 0))
        for item in (self._image, self._place):
            self.overview.addItem(item)
        self.overview.scene().sigMouseClicked.connect(self._jump)
        self.setLayout(row((self.grid, 1), self.overview))

    def show_mastery(self, view: ClassView, mastery: Mastery, concepts: np.ndarray) -> None:
        self.cells.fill(view, mastery, concepts)
        if self.grid.horizontalHeader().sortIndicatorSection() > len(concepts):
            self._wanted = np.zeros(0, np.intp)
            self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def show_students(self, students: np.ndarray) -> None:
        """In the order given, unless a column is sorted. Cells without answers sort last."""
        header, cells = self.grid.horizontalHeader(), self.cells
        self._wanted = students
        if 0 <= header.sortIndicatorSection() < len(cells.headings):
            sign = 1 if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -1
            keys = sign * cells.chance[students, header.sortIndicatorSection()]
            students = students[np.argsort(keys, kind="stable")]
        cells.show_students(students)
        self.grid.updateGeometries()
        self.grid.fit_columns(cells.headings)
        chance = cells.chance[students[:: len(students) // 2000 + 1], 1:]
        self._image.setVisible(bool(chance.size))
        if chance.size:
            pixels = _LOOKUP[np.rint(np.nan_to_num(chance) * 100).astype(int)]
            pixels[np.isnan(chance)] = QColor(colours().border).getRgb()
            self._image.setImage(pixels, levels=(0, 255), rect=(0, 0, 1, len(students)))
            self.overview.setRange(xRange=(0, 1), yRange=(0, len(students)), padding=0.004)
        self._mark_place()

    def picture(self) -> QImage:
        """The grid as sorted, with as many rows and columns as a picture can hold."""
        cells, grid = self.cells, _Grid(self.cells)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.horizontalHeader().setFixedHeight(self.grid.horizontalHeader().height())
        columns = min(cells.columnCount(), _PICTURE_COLUMNS)
        rows = min(cells.rowCount(), _PICTURE_ROWS, _PICTURE_CELLS // columns)
        for number in range(columns):
            grid.setColumnWidth(number, self.grid.columnWidth(number))
        grid.setFixedSize(
            self.grid.verticalHeader().width() + sum(map(grid.columnWidth, range(columns))) + 2,
            self.grid.horizontalHeader().height() + rows * grid.rowHeight(0) + 2,
        )
        caption = tr(
            "{rows:,} of {students:,} students, {columns:,} of {concepts:,} columns. The number "
            "of answers is in brackets.",
            rows=rows,
            students=len(cells.view.log.students),
            columns=columns - 1,
            concepts=cells.columnCount() - 1,
        )
        sheet = panel(column(label(caption, "muted"), grid, margin=8))
        sheet.resize(sheet.sizeHint())
        sheet.deleteLater()
        return picture_of(sheet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.grid.fit_columns(self.cells.headings)

    def _open(self, line: int) -> None:
        self.student_opened.emit(int(self.cells.students[line]))

    def _mark_place(self, *_: object) -> None:
        bar = self.grid.verticalScrollBar()
        self._place.setOpts(x1=1, y0=bar.value(), y1=bar.value() + bar.pageStep())
        self._place.setVisible(bar.maximum() > 0)

    def _jump(self, click: Any) -> None:
        line = self.overview.getViewBox().mapSceneToView(click.scenePos()).y()
        bar = self.grid.verticalScrollBar()
        bar.setValue(round(line - bar.pageStep() / 2))
