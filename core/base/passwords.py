"""What locked projects and protected workbooks have in common."""

import os
from pathlib import Path

from core.base.messages import Message, UserError, translatable

VARIABLE = "STUDENTLENS_PASSWORD"

_PROTECTED = translatable("“{file}” is password-protected.")
_WRONG = translatable("That is not the password of “{file}”.")


class PasswordNeeded(UserError):
    """The window answers it by asking. A command names the variable to set."""


def password_needed(path: Path, tried: bool) -> PasswordNeeded:
    return PasswordNeeded(_WRONG if tried else _PROTECTED, file=path.name)


def asks_for_password(problem: Message | None) -> bool:
    """Drafts keep only the message of a failure."""
    return problem is not None and problem.template in (_PROTECTED, _WRONG)


def environment_password() -> str:
    return os.environ.get(VARIABLE, "")
