"""Locking the project, changing its password, and taking the password off."""

from PySide6.QtWidgets import QFormLayout, QWidget

from ui.language import tr
from ui.session import Session
from ui.widgets.basics import label
from ui.widgets.dialogs import Dialog
from ui.widgets.password import PasswordQuestion, password_box

_ADVISED_LENGTH = 10


class PasswordDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        locked = session.is_locked
        super().__init__(parent, tr("Change the password") if locked else tr("Set a password"))
        self._session = session
        self.present, self.new, self.again = password_box(), password_box(), password_box()
        self.problem = label(role="warning", wrap=True)
        form = QFormLayout()
        form.addRow(tr("Present password"), self.present)
        form.setRowVisible(0, locked)
        form.addRow(tr("New password"), self.new)
        form.addRow(tr("Type it again"), self.again)
        reach = tr(
            "The project's file is encrypted, and opens only with the password. Your Excel files, "
            "exports and copies saved earlier stay as they are."
        )
        loss = tr("A lost password cannot be recovered by anyone. Keep it somewhere safe.")
        self.lay_out(
            label(reach, wrap=True),
            label(loss, "strong", wrap=True),
            form,
            self.problem,
            None,
            accept=tr("Save"),
        )
        self.accept_button.setDefault(True)
        for box in (self.present, self.new, self.again):
            box.textChanged.connect(self._check)
        self._check()
        (self.present if locked else self.new).setFocus()
        self.fit(500, 300)

    def accept(self) -> None:
        project = self._session.project
        if project and project.has_password(self.present.text()):
            self._session.set_password(self.new.text())
            super().accept()
        else:
            self.problem.setText(tr("That is not the project's password."))
            self.present.selectAll()
            self.present.setFocus()

    def _check(self) -> None:
        new, again = self.new.text(), self.again.text()
        self.accept_button.setEnabled(bool(new) and new == again)
        if not new.startswith(again):
            self.problem.setText(tr("The two passwords differ."))
        elif 0 < len(new) < _ADVISED_LENGTH:
            advice = tr(
                "A short password is easy to guess. Use {count} characters or more.",
                count=_ADVISED_LENGTH,
            )
            self.problem.setText(advice)
        else:
            self.problem.clear()


def ask_to_remove_password(session: Session, parent: QWidget) -> None:
    question = tr(
        "Without a password, anyone who gets the project's file can read all of it. Type the "
        "present password to remove it."
    )
    if project := session.project:
        PasswordQuestion(
            parent, question, lambda _: session.set_password(""), project.has_password
        ).open()
