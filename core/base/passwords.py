"""What locked projects and protected workbooks have in common."""

import os
from pathlib import Path

from core.base.messages import UserError

VARIABLE = "STUDENTLENS_PASSWORD"


class PasswordNeeded(UserError):
    """The window answers it by asking. A command names the variable to set."""


def password_needed(path: Path, tried: bool) -> PasswordNeeded:
    if tried:
        return PasswordNeeded("That is not the password of “{file}”.", file=path.name)
    return PasswordNeeded("“{file}” is locked with a password.", file=path.name)


def environment_password() -> str:
    """For commands and scripts. The window never reads it."""
    return os.environ.get(VARIABLE, "")
