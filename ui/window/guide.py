"""The user guide, shown in the program so that it needs neither a browser nor a network."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from resources import RESOURCES
from ui.language import tr
from ui.widgets.basics import row
from ui.widgets.dialogs import Dialog

GUIDE = RESOURCES / "guide"


class _Chapter(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """The only resources are screenshots, which are fitted to the page."""
        image, ratio = QImage(str(GUIDE / QUrl(name).path())), self.devicePixelRatioF()
        width = min(round((self.viewport().width() - 56) * ratio), image.width())
        fitted = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted


class Guide(Dialog):
    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent, tr("User guide"))
        self._chapters = (GUIDE / f"{language}.md").read_text(encoding="utf-8").split("\n## ")[1:]
        self.contents, self.text = QListWidget(), _Chapter()
        self.contents.addItems([chapter.partition("\n")[0] for chapter in self._chapters])
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.text.setOpenLinks(False)
        self.lay_out((row(self.contents, (self.text, 1)), 1))
        self.fit(1120, 700)
        self.show()
        self.contents.setCurrentRow(0)

    def _turn_to(self, chapter: int) -> None:
        self.text.setMarkdown(f"## {self._chapters[chapter]}")
        self.text.document().setDocumentMargin(16)
