"""Charts in the look of the rest of the window."""

import html

import pyqtgraph as pg

from ui.widgets.theme import colours

# From the Okabe-Ito palette, which colour-blind readers can tell apart.
SERIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")


def plain(text: str) -> str:
    """pyqtgraph reads titles, axis labels and legends as markup."""
    return html.escape(text)


def chart(x_label: str = "", y_label: str = "") -> pg.PlotWidget:
    """A plot without pyqtgraph's menu, which is untranslated, and without panning or zooming."""
    made = pg.PlotWidget(background=colours().surface, enableMenu=False)
    made.setAntialiasing(True)
    made.setMouseEnabled(x=False, y=False)
    made.hideButtons()
    made.getPlotItem().layout.setContentsMargins(2, 10, 14, 2)
    for side, text in (("bottom", x_label), ("left", y_label)):
        axis = made.getAxis(side)
        axis.setPen(colours().border)
        axis.setTextPen(colours().muted)
        axis.enableAutoSIPrefix(False)
        if text:
            axis.setLabel(plain(text), color=colours().muted)
    return made
