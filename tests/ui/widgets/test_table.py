import numpy as np
from PySide6.QtCore import Qt

from ui.widgets.table import Column, RowsTable


def test_a_million_rows_cost_only_the_cells_that_are_seen(qtbot):
    asked, values = set(), np.arange(1_000_000) % 10
    table = RowsTable()
    qtbot.addWidget(table)
    column = Column("n", lambda row: asked.add(row) or str(values[row]), values.__getitem__)
    table.show_rows([column], np.arange(len(values)))
    table.show()
    table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    table.selectAll()
    table.scrollToBottom()
    table.grab()
    assert table.rows[:3].tolist() == [9, 19, 29]
    assert len(table.selected_rows) == 1_000_000
    assert 999_990 in asked and len(asked) < 500


def test_the_place_is_kept_when_rows_leave(qtbot):
    table = RowsTable()
    qtbot.addWidget(table)
    table.show_rows([Column("n", str)], [5, 6, 7])
    table.choose(6)
    table.remove_rows([6])
    assert (table.current_row, table.selected_rows.tolist()) == (7, [7])


def test_a_tooltip_shows_markup_as_text(qtbot):
    table = RowsTable()
    qtbot.addWidget(table)
    table.show_rows([Column("n", lambda _: "<img src=x>")], [0])
    assert "&lt;img" in table.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
