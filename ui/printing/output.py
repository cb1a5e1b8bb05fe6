"""Laid-out pages to a PDF file or a printer. Qt embeds the characters that they use."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from core.base.files import replacing
from core.base.messages import Message, UserError
from core.base.progress import Cancelled, Progress
from ui.printing.layout import PAPER_HEIGHT, PAPER_WIDTH, PrintedPage
from ui.printing.marks import TextMark, Typesetter

_RADICALS = range(0x2E80, 0x2FD6)


def write_pdf(
    target: Path, title: str, pages: Sequence[PrintedPage], setter: Typesetter, progress: Progress
) -> None:
    # Made in memory, because Qt does not report a write that failed.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("StudentLens")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        _paint(painter, writer, pages, setter, progress)
    with replacing(target) as scratch:
        scratch.write_bytes(_searchable(bytes(buffer.data().data()), pages, setter))


def _searchable(pdf: bytes, pages: Sequence[PrintedPage], setter: Typesetter) -> bytes:
    """Qt labels a glyph with its lowest code point, which for 王, 马 or 黄 may be that of a radical
    drawn alike. A search for the name would then fail. The labels keep their length in bytes."""
    marks = (mark for page in pages for mark in (*page.body, *page.footer))
    texts = (mark.text for mark in marks if isinstance(mark, TextMark))
    used = {
        setter.glyph(letter): letter for letter in set().union(*texts) if "一" <= letter <= "鿿"
    }
    labels = {
        b"<%04X>" % radical: b"<%04X>" % ord(letter)
        for radical in _RADICALS
        if used and (letter := used.get(setter.glyph(chr(radical))))
    }

    def relabelled(table: re.Match[bytes]) -> bytes:
        return re.sub(rb"<\w{4}>", lambda code: labels.get(code[0], code[0]), table[0])

    return re.sub(rb"(?s)beginbfrange.*?endbfrange", relabelled, pdf)


def a4_printer(title: str) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    printer.setFullPage(True)
    return printer


def print_pages(
    printer: QPrinter, pages: Sequence[PrintedPage], setter: Typesetter, progress: Progress
) -> None:
    """The pages that the print dialog chose."""
    if printer.fromPage():
        pages = [page for n, page in enumerate(pages, 1) if printer.pageRanges().contains(n)]
    if not printer.supportsMultipleCopies():
        pages = list(pages) * printer.copyCount()
    painter = QPainter()
    if painter.begin(printer):
        with painter:
            try:
                _paint(painter, printer, pages, setter, progress)
            except Cancelled:
                printer.abort()
                raise
        if printer.printerState() is not QPrinter.PrinterState.Error:
            return
    raise UserError("The printer did not take the pages. Check it, or save them as a PDF file.")


def _paint(
    painter: QPainter,
    device: QPagedPaintDevice,
    pages: Sequence[PrintedPage],
    setter: Typesetter,
    progress: Progress,
) -> None:
    scale = min(device.width() / PAPER_WIDTH, device.height() / PAPER_HEIGHT)
    painter.scale(scale, scale)
    for number, page in enumerate(pages):
        stage = Message("Page {page:,} of {pages:,}", page=number + 1, pages=len(pages))
        progress.report(stage, number / len(pages))
        if number:
            device.newPage()
        page.paint(painter, setter)
