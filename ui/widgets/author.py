"""The name under which this user decides things."""

from PySide6.QtWidgets import QLineEdit

from ui.language import tr
from ui.session import Session


class AuthorBox(QLineEdit):
    def __init__(self, session: Session) -> None:
        super().__init__(session.preferences.author, maxLength=60)
        self._preferences = session.preferences
        self.setAccessibleName(tr("Your name"))
        self.setToolTip(tr("It is recorded with what you confirm or correct from now on."))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 18))
        self.textEdited.connect(self._keep)

    def signed(self) -> str:
        return self._preferences.author

    def show_saved(self) -> None:
        if not self.hasFocus():
            self.setText(self._preferences.author)

    def _keep(self, name: str) -> None:
        self._preferences.set("author", name.strip())
