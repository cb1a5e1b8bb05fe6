"""The SQLite file under a project: its schema, its lock, and its failures in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.base.files import replacing, write_failure
from core.base.messages import UserError
from core.storage.upgrades import FORMAT_VERSION

APPLICATION_ID = int.from_bytes(b"SLns")

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE blob (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE uses (document TEXT NOT NULL, blob TEXT NOT NULL, PRIMARY KEY (document, blob));
CREATE TABLE part (name TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE step (id INTEGER PRIMARY KEY, name TEXT NOT NULL, undone INTEGER NOT NULL);
CREATE TABLE change (step INTEGER NOT NULL, part TEXT NOT NULL, before TEXT, after TEXT NOT NULL);
"""

# The lock is held until the file is closed, and nothing that was deleted stays in file or journal.
_SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA trusted_schema = OFF;
PRAGMA secure_delete = ON;
PRAGMA journal_size_limit = 0;
PRAGMA synchronous = FULL;
BEGIN EXCLUSIVE;
COMMIT;
"""


def create(path: Path) -> None:
    with new_file(path) as connection:
        connection.executescript(_SCHEMA)


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the path, unless a window has it open, once it is complete."""
    if path.is_file():
        _refuse_if_open(path)
    with replacing(path) as scratch, explained(path):
        scratch.touch()
        with closing(sqlite3.connect(scratch)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            yield connection
        # A journal left by a crash would be played back into the new file.
        Path(f"{path}-journal").unlink(missing_ok=True)


def connect(path: Path) -> sqlite3.Connection:
    """Open and lock a project, or refuse it without writing to it."""
    try:
        is_there = path.is_file()
    except OSError as error:
        raise UserError(
            "“{file}” could not be opened, because its folder denies access or cannot be reached.",
            file=str(path),
        ) from error
    if not is_there:
        raise UserError(
            "“{file}” was not found. It may have been moved or renamed.", file=str(path)
        )
    with explained(path):
        connection = sqlite3.connect(
            path, timeout=0.2, isolation_level=None, check_same_thread=False
        )
        try:
            _check(connection, path)
            connection.executescript(_SETTINGS)
        except BaseException:
            connection.close()
            raise
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def _check(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise damaged(path)
    if format_of(connection) > FORMAT_VERSION:
        raise UserError(
            "“{file}” was saved by a newer release of StudentLens. Install that release to open "
            "it. The file was not changed.",
            file=path.name,
        )
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise damaged(path)


def _refuse_if_open(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise _in_use(path) from error


def damaged(path: Path) -> UserError:
    return UserError(
        "“{file}” is damaged or is not a StudentLens project. Open a saved copy instead. The file "
        "was not changed.",
        file=path.name,
    )


def _in_use(path: Path) -> UserError:
    return UserError(
        "“{file}” is open in a StudentLens window. Work in that window, or close it first.",
        file=path.name,
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                raise _in_use(path) from error
            case sqlite3.SQLITE_FULL:
                raise write_failure(path, OSError(errno.ENOSPC, "")) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                raise UserError(
                    "The project “{file}” could not be saved: its folder is read-only, full or no "
                    "longer there. Earlier work is kept. Use File > Save a copy to put it in "
                    "another folder, and open that copy.",
                    file=path.name,
                ) from error
            case _:
                raise damaged(path) from error
