"""A sortable grid of shaded cells, with an overview of all its rows beside it."""

import re
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QImage, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from core.tracing.grids import ShareGrid
from ui.knowledge.heat_cells import LOOKUP, SMALL_TYPE, CellPainter, HeatCells
from ui.knowledge.page import picture_of
from ui.language import tr
from ui.widgets.basics import column, label, panel, row
from ui.widgets.charts import chart
from ui.widgets.theme import colours

_PICTURE_ROWS, _PICTURE_COLUMNS, _PICTURE_CELLS = 400, 41, 4000
_HEADING_PADDING = 8
_UNBREAKABLE = re.compile(r"[A-Za-z0-9_]+")


class _HeatTable(QTableView):
    def __init__(self, cells: HeatCells) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setModel(cells)
        self.setItemDelegate(CellPainter(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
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

    def fit_columns(self, cells: HeatCells) -> None:
        """Equal columns, as narrow as lets most headings fit on two lines."""
        metrics, header, headings = self.fontMetrics(), self.horizontalHeader(), cells.headings

        def room_for(answers: np.ndarray) -> int:
            most = int(answers.max(initial=0))
            words = tr("{right:,} of {answers:,}", right=most, answers=most) * cells.with_evidence
            return (
                metrics.horizontalAdvance("100%")
                + round(SMALL_TYPE * metrics.horizontalAdvance(words))
                + 12
            )

        needed = [metrics.horizontalAdvance(heading) for heading in headings[:200]] or [0]
        narrowest, widest = room_for(cells.grid.answers[:, 1:]), metrics.horizontalAdvance("0" * 18)
        halved = min(round(0.6 * np.quantile(needed, 0.8)) + _HEADING_PADDING, widest)
        width = max(
            narrowest, halved, min(self.viewport().width() // max(len(headings), 1) - 1, widest)
        )
        header.setDefaultSectionSize(width)
        for number, heading in enumerate(headings[:200]):
            word = max(map(metrics.horizontalAdvance, _UNBREAKABLE.findall(heading)), default=0)
            self.setColumnWidth(number, max(width, min(word + _HEADING_PADDING, widest)))
        self.setColumnWidth(0, max(width, room_for(cells.grid.answers) + 4))
        lines = 2 if max(needed) + _HEADING_PADDING > width else 1
        header.setFixedHeight(lines * metrics.lineSpacing() + 8)


class HeatMap(QWidget):
    row_opened = Signal(int)

    def __init__(self, with_evidence: bool = True) -> None:
        super().__init__()
        self.cells = HeatCells(with_evidence)
        self._wanted = np.zeros(0, np.intp)
        self.grid = _HeatTable(self.cells)
        self.grid.setAccessibleName(tr("Mastery"))
        header = self.grid.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda *_: self.show_rows(self._wanted))
        self.grid.activated.connect(lambda index: self._open(index.row()))
        self.grid.verticalHeader().sectionDoubleClicked.connect(self._open)
        self.grid.verticalScrollBar().valueChanged.connect(self._mark_place)
        self.grid.verticalScrollBar().rangeChanged.connect(self._mark_place)

        self.overview = chart()
        self.overview.setFixedWidth(44)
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
        self.overview.setVisible(with_evidence)
        self.setLayout(row((self.grid, 1), self.overview))

    def show_grid(self, names: list[str], grid: ShareGrid) -> None:
        """No row is shown until `show_rows`."""
        self._wanted = np.zeros(0, np.intp)
        self.cells.fill(names, grid)
        if self.grid.horizontalHeader().sortIndicatorSection() > len(grid.headings):
            self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def show_rows(self, rows: np.ndarray) -> None:
        """In the order given, unless a column is sorted. Cells without answers sort last."""
        header, cells = self.grid.horizontalHeader(), self.cells
        self._wanted = rows
        if 0 <= header.sortIndicatorSection() < len(cells.headings):
            sign = 1 if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -1
            keys = sign * cells.grid.values[rows, header.sortIndicatorSection()]
            rows = rows[np.argsort(keys, kind="stable")]
        cells.show_rows(rows)
        self.grid.updateGeometries()
        self.grid.fit_columns(cells)
        shares = cells.grid.values[rows[:: len(rows) // 2000 + 1], 1:]
        self._image.setVisible(bool(shares.size))
        if shares.size:
            pixels = LOOKUP[np.rint(np.nan_to_num(shares) * 100).astype(int)]
            pixels[np.isnan(shares)] = QColor(colours().border).getRgb()
            self._image.setImage(pixels, levels=(0, 255), rect=(0, 0, 1, len(rows)))
            self.overview.setRange(xRange=(0, 1), yRange=(0, len(rows)), padding=0.004)
        self._mark_place()

    def picture(self) -> QImage:
        """The grid as sorted, with as many rows and columns as a picture can hold."""
        cells, grid = self.cells, _HeatTable(self.cells)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.horizontalHeader().setFixedHeight(self.grid.horizontalHeader().height())
        columns = min(cells.columnCount(), _PICTURE_COLUMNS)
        rows = min(cells.rowCount(), _PICTURE_ROWS, _PICTURE_CELLS // max(columns, 1))
        for number in range(columns):
            grid.setColumnWidth(number, self.grid.columnWidth(number))
        grid.setFixedSize(
            self.grid.verticalHeader().width() + sum(map(grid.columnWidth, range(columns))) + 2,
            self.grid.horizontalHeader().height() + rows * grid.rowHeight(0) + 2,
        )
        caption = tr(
            "{rows:,} of {all_rows:,} rows, {columns:,} of {all_columns:,} columns.",
            rows=rows,
            all_rows=len(cells.names),
            columns=columns,
            all_columns=cells.columnCount(),
        )
        sheet = panel(column(label(caption, "muted"), grid, margin=8))
        sheet.resize(sheet.sizeHint())
        sheet.deleteLater()
        return picture_of(sheet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.grid.fit_columns(self.cells)

    def _open(self, line: int) -> None:
        if 0 <= line < len(self.cells.rows):
            self.row_opened.emit(int(self.cells.rows[line]))

    def _mark_place(self, *_: object) -> None:
        bar = self.grid.verticalScrollBar()
        self._place.setOpts(x1=1, y0=bar.value(), y1=bar.value() + bar.pageStep())
        self._place.setVisible(bar.maximum() > 0)

    def _jump(self, click: Any) -> None:
        line = self.overview.getViewBox().mapSceneToView(click.scenePos()).y()
        bar = self.grid.verticalScrollBar()
        bar.setValue(round(line - bar.pageStep() / 2))
