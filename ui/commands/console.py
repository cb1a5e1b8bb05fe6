"""What the commands share: the parser's type, the check of --out, and telling the user things."""

import argparse
import sys
from pathlib import Path
from typing import TypeAlias

from core.base.messages import Message, UserError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}


def warn(message: Message) -> None:
    print(message, file=sys.stderr)


def check_output(options: argparse.Namespace) -> None:
    """Refuse a bad --out before the work, not after it."""
    given = dict(vars(options))
    if (out := given.pop("out", None)) is None:
        return
    values = (
        each for value in given.values() for each in (value if type(value) is list else [value])
    )
    if any(isinstance(value, Path) and value.resolve() == out.resolve() for value in values):
        raise UserError(
            "“{file}” is one of the files to read. Choose another name for --out.", file=str(out)
        )
    if out.is_dir() or not out.parent.is_dir():
        raise UserError(
            "“{file}” is not a file in an existing folder. Choose another name or folder.",
            file=str(out),
        )
    if out.suffix.lower() in _SPREADSHEETS - set(given.get("workbook_suffixes", ())):
        raise UserError(
            "This command cannot write a {suffix} file. Its --help shows the endings for --out.",
            suffix=out.suffix,
        )
