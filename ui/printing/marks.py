"""Ink on a page, in points, and the measuring of text. It needs no widget, so a job may use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from core.reports.pages import Tone
from ui.widgets.theme import LIGHT

INKS = {
    Tone.PLAIN: LIGHT.text,
    Tone.MUTED: LIGHT.muted,
    Tone.GOOD: LIGHT.good,
    Tone.WARNING: LIGHT.warning,
    Tone.BAD: LIGHT.bad,
}
# Fonts come in whole pixels, so they are made this much too large and painted smaller.
_FINENESS = 10


class TextStyle(NamedTuple):
    size: float = 9.5
    bold: bool = False
    colour: str = LIGHT.text

    @property
    def leading(self) -> float:
        return 1.45 * self.size


class TextMark(NamedTuple):
    """One line, from its top left corner."""

    x: float
    y: float
    text: str
    style: TextStyle


class BoxMark(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class LineMark(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 0.5
    dashed: bool = False
    filled: bool = False


Mark = TextMark | BoxMark | LineMark


@dataclass
class Strip:
    """As wide as its column, and never split between pages."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    keeps_with_next: bool = False
    # Drawn again above it when it opens a page.
    heading: "Strip | None" = None


def moved(marks: Iterable[Mark], right: float, down: float) -> list[Mark]:
    return [
        mark._replace(points=tuple((x + right, y + down) for x, y in mark.points))
        if isinstance(mark, LineMark)
        else mark._replace(x=mark.x + right, y=mark.y + down)
        for mark in marks
    ]


def stacked(strips: Iterable[Strip]) -> Strip:
    whole = Strip(0)
    for strip in strips:
        whole.marks += moved(strip.marks, 0, whole.height)
        whole.height += strip.height
    return whole


class Typesetter:
    """Measures and paints unhinted, so that lines break alike on screen, in a PDF and on paper.

    Qt's fonts belong to the thread that uses them, so each job makes a typesetter of its own.
    """

    def __init__(self, families: list[str]) -> None:
        self._families = families
        self._font = lru_cache(None)(self._make_font)
        self.width = lru_cache(20_000)(self._width)

    def lines(self, text: str, style: TextStyle, width: float) -> list[str]:
        return [line for part in text.splitlines() for line in self._wrapped(part, style, width)]

    def elided(self, text: str, style: TextStyle, width: float) -> str:
        metrics = self._font(style.size, style.bold)[1]
        return metrics.elidedText(
            " ".join(text.split()), Qt.TextElideMode.ElideMiddle, width * _FINENESS + 1
        )

    def aligned(self, x: float, y: float, text: str, style: TextStyle, anchor: float) -> TextMark:
        """An `anchor` of 0 starts the text at x, 0.5 centres it there, and 1 ends it there."""
        return TextMark(x - anchor * self.width(text, style), y, text, style)

    def glyph(self, letter: str) -> tuple[object, ...]:
        """Equal for letters that are drawn with the very same shape."""
        layout = QTextLayout(letter, self._font(TextStyle().size, False)[0])
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        runs = layout.glyphRuns()
        # Its header tells a font apart. Asking for its name crashes Qt if it has none.
        return tuple((run.rawFont().fontTable("head").data(), *run.glyphIndexes()) for run in runs)

    def paint(self, painter: QPainter, marks: Iterable[Mark]) -> None:
        painter.save()
        painter.scale(1 / _FINENESS, 1 / _FINENESS)
        for mark in marks:
            if isinstance(mark, TextMark):
                style = mark.style
                painter.setFont(self._font(style.size, style.bold)[0])
                painter.setPen(QColor(style.colour))
                painter.drawText(_fine(mark.x, mark.y + 1.08 * style.size), mark.text)
            elif isinstance(mark, BoxMark):
                area = QRectF(*(side * _FINENESS for side in mark[:4]))
                painter.fillRect(area, QColor(mark.colour))
            else:
                _paint_line(painter, mark)
        painter.restore()

    def _make_font(self, size: float, bold: bool) -> tuple[QFont, QFontMetricsF]:
        font = QFont(self._families)
        font.setPixelSize(round(size * _FINENESS))
        font.setBold(bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # A search of the PDF finds neither ligatures nor Noto's other forms of the digits.
        for feature in ("liga", "locl"):
            font.setFeature(QFont.Tag(feature), 0)
        return font, QFontMetricsF(font)

    def _width(self, text: str, style: TextStyle) -> float:
        return self._font(style.size, style.bold)[1].horizontalAdvance(text) / _FINENESS

    def _wrapped(self, text: str, style: TextStyle, width: float) -> list[str]:
        if self.width(text, style) <= width + 0.01:
            return [text]
        layout, option = QTextLayout(text, self._font(style.size, style.bold)[0]), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        # Qt counts in UTF-16 units, and rare characters in names take two.
        units, lines = text.encode("utf-16-le"), []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width * _FINENESS)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines


def _fine(x: float, y: float) -> QPointF:
    return QPointF(x * _FINENESS, y * _FINENESS)


def _paint_line(painter: QPainter, mark: LineMark) -> None:
    dashes = Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(mark.colour), mark.width * _FINENESS, dashes))
    points = [_fine(*point) for point in mark.points]
    if mark.filled:
        painter.setBrush(QColor(mark.colour))
        painter.drawPolygon(points)
    else:
        painter.drawPolyline(points)
