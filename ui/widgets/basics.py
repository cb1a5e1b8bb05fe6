"""Small building blocks. Labels are plain text, so users' text can never act as markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)
# In a row or column, None is a stretch, and (item, factor) lets that item take the spare room.
Item = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
_FIELDS = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """`role` is one of title, heading, strong, muted, good, warning and bad."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet reads, such as a label's role."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so users' text must be escaped."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """Qt takes a single & in a button or a menu for a shortcut."""
    return text.replace("&", "&&")


def button(text: str, action: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def shortcut(key: str, within: QWidget, action: Callable[[], object]) -> None:
    """A key that acts once per press: held down, it would decide rows that nobody has read."""
    made = QShortcut(QKeySequence(key), within, action)
    made.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    made.setAutoRepeat(False)


def choice(options: dict[str, object], changed: Callable[[], object] | None = None) -> QComboBox:
    """A drop-down of texts and their values. `changed` is called only when the user picks."""
    made = QComboBox()
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    set_options(made, options)
    if changed:
        made.activated.connect(lambda _: changed())
    return made


def set_options(box: QComboBox, options: dict[str, object]) -> None:
    """Replace the options, keeping the current one if it is still there."""
    current = box.currentText()
    box.clear()
    for text, value in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findText(current), 0))


class SearchBox(QLineEdit):
    """The window empties every one of these when another project is opened."""

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(placeholder)
        self.setTextMargins(4, 2, 4, 2)


def search_box(placeholder: str, changed: Callable[[], object] | None = None) -> QLineEdit:
    made = SearchBox(placeholder)
    if changed:
        made.textChanged.connect(lambda _: changed())
    return made


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    caption = ""
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        # As in a form, a label names the field that follows it.
        if isinstance(part, _FIELDS) and not part.accessibleName():
            part.setAccessibleName(caption)
        caption = part.text() if isinstance(part, QLabel) and not part.wordWrap() else ""
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(*items: Item) -> QFrame:
    made = QFrame()
    made.setObjectName("card")
    made.setLayout(column(*items, margin=12))
    return made


class _NeverClipped(QScrollArea):
    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show) and (
            held := self.widget()
        ):
            bar = self.verticalScrollBar().sizeHint().width()
            self.setMinimumWidth(held.minimumSizeHint().width() + bar)
        return super().event(event)


def scrolling(content: QWidget, sideways: bool = True) -> QScrollArea:
    """For a form that a small or scaled screen cannot show whole.

    Unless it may scroll `sideways`, it stays as wide as the form needs in any language.
    """
    area = (QScrollArea if sideways else _NeverClipped)(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    area.viewport().setAutoFillBackground(False)
    content.setAutoFillBackground(False)
    return area


def split(*shares: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(10)
    for index, (widget, share) in enumerate(shares):
        made.addWidget(widget)
        made.setStretchFactor(index, share)
    made.setSizes([share * 1000 for _, share in shares])
    return made


class Banner(QFrame):
    """A line of news above a result, hidden while there is none."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.setLayout(row((self.text, 1), *buttons, margin=7))
        self.hide()

    def announce(self, text: str, tone: str = "warning") -> None:
        """`tone` is one of info, good, warning and bad. No text hides the banner."""
        self.text.setText(text)
        restyle(self, "tone", tone)
        self.setVisible(bool(text))


class EmptyState(QWidget):
    """What an empty page shows: what to do first, and the buttons for it."""

    def __init__(self, title: str, advice: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.title, self.advice = label(title, "title", wrap=True), label(advice, "muted", True)
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(None, self.title, self.advice, row(None, *buttons, None), None, spacing=16)
        self.setLayout(row(None, (middle, 2), None, margin=16))
