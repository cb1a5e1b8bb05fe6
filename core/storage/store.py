"""An open project: every edit is saved in one transaction, and can be undone by name."""

import glob
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from core.base.files import unused_path
from core.base.messages import Message, UserError
from core.storage import database
from core.storage.codec import decode, digest, encode
from core.storage.snapshot import Edit, Snapshot, Version
from core.storage.upgrades import FORMAT_VERSION, marked

SUFFIX = ".studentlens"
UNDO_STEPS = 100
_COPY_MARK = ".format-"

_DROP_UNUSED = (
    "DELETE FROM change WHERE step NOT IN (SELECT id FROM step)",
    """DELETE FROM uses WHERE document NOT IN (
        SELECT document FROM part UNION SELECT after FROM change
        UNION SELECT before FROM change WHERE before IS NOT NULL)""",
    "DELETE FROM blob WHERE digest NOT IN (SELECT blob FROM uses)",
)


class Project:
    """Any thread may call it. `snapshot`, `undo_name` and `redo_name` never wait for a save."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.snapshot = Snapshot()
        self.undo_name: Message | None = None
        self.redo_name: Message | None = None
        self._lock = threading.RLock()
        self._database = database.connect(path)
        try:
            with self._transaction():
                pass
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path) -> Self:
        database.create(path)
        return cls(path)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def apply(self, edit: Edit, base: Snapshot | None = None) -> None:
        """Save an edit. `base` is what it was worked out from, so that it overwrites no other."""
        # An untouched part keeps its document, and so its revision, whatever its format.
        encoded = {
            part: encode(marked(value))
            for part, value in edit.values.items()
            if not self.snapshot.holds(part, value)
        }
        fresh = {
            part.name: Version(document, value=edit.values[part])
            for part, (document, _) in encoded.items()
        }
        with self._writing(fresh):
            current = self.snapshot
            if base and base.revision(*edit.values) != current.revision(*edit.values):
                raise UserError("The project changed while this was running. Please do it again.")
            changes = []
            for part, (document, blobs) in encoded.items():
                before = current.versions.get(part.name)
                if before is None or before.revision != document:
                    self._store(document, blobs)
                    self._point(part.name, document)
                    changes.append((part.name, before.revision if before else None, document))
            if edit.erases_history:
                self._database.execute("DELETE FROM step")
            elif edit.name and changes:
                self._record_step(edit.name, changes)
            for statement in _DROP_UNUSED:
                self._database.execute(statement)

    def undo(self) -> None:
        self._travel(undone=True)

    def redo(self) -> None:
        self._travel(undone=False)

    @property
    def older_copies(self) -> list[Path]:
        """The copies that were kept beside it when it was upgraded."""
        return sorted(self.path.parent.glob(f"{glob.escape(self.path.stem)}{_COPY_MARK}*{SUFFIX}"))

    def save_copy(self, path: Path) -> None:
        with self._lock, database.new_file(path) as copy:
            self._database.backup(copy)

    @contextmanager
    def _writing(self, fresh: dict[str, Version] | None = None) -> Iterator[None]:
        """The first write to an older file keeps a copy of it, and shuts older releases out."""
        with self._lock, database.explained(self.path):
            version = database.format_of(self._database)
            if version < FORMAT_VERSION:
                stem = f"{self.path.stem}{_COPY_MARK}{version}"
                self.save_copy(unused_path(self.path.parent, stem, self.path.suffix))
            with self._transaction(fresh):
                if version < FORMAT_VERSION:
                    self._database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                yield

    @contextmanager
    def _transaction(self, fresh: dict[str, Version] | None = None) -> Iterator[None]:
        """All or nothing, on disk and in memory alike."""
        with self._lock, database.explained(self.path):
            self._database.execute("BEGIN")
            try:
                yield
                versions = self._versions({**self.snapshot.versions, **(fresh or {})})
                names = [self._step_name(self._next_step(undone)) for undone in (True, False)]
                self._database.commit()
            except BaseException:
                self._database.rollback()
                raise
            self.snapshot = Snapshot(versions, self.snapshot.memo)
            self.undo_name, self.redo_name = names

    def _versions(self, known: dict[str, Version]) -> dict[str, Version]:
        return {
            name: known[name]
            if name in known and known[name].revision == document
            else Version(document, self._load(document))
            for name, document in self._database.execute("SELECT name, document FROM part")
        }

    def _load(self, document: str) -> dict[str, bytes]:
        rows = self._database.execute(
            "SELECT blob, data FROM uses LEFT JOIN blob ON blob = digest WHERE document = ?",
            [document],
        )
        try:
            blobs = {key: zlib.decompress(data) for key, data in rows}
        except (zlib.error, TypeError) as error:
            raise database.damaged(self.path) from error
        if document not in blobs or any(digest(data) != key for key, data in blobs.items()):
            raise database.damaged(self.path)
        return blobs

    def _store(self, document: str, blobs: dict[str, bytes]) -> None:
        run = self._database.execute
        for key, data in blobs.items():
            run("INSERT OR IGNORE INTO uses VALUES (?, ?)", [document, key])
            if not run("SELECT 1 FROM blob WHERE digest = ?", [key]).fetchone():
                run("INSERT INTO blob VALUES (?, ?)", [key, zlib.compress(data, 1)])

    def _point(self, part: str, document: str | None) -> None:
        if document is None:
            self._database.execute("DELETE FROM part WHERE name = ?", [part])
        else:
            self._database.execute("REPLACE INTO part VALUES (?, ?)", [part, document])

    def _record_step(self, name: Message, changes: list[tuple[str, str | None, str]]) -> None:
        run = self._database.execute
        run("DELETE FROM step WHERE undone")
        run("DELETE FROM change WHERE step NOT IN (SELECT id FROM step)")
        document, blobs = encode(name)
        step = run("INSERT INTO step VALUES (NULL, ?, 0)", [blobs[document].decode()]).lastrowid
        for change in changes:
            run("INSERT INTO change VALUES (?, ?, ?, ?)", [step, *change])
        run("DELETE FROM step WHERE id <= ? - ?", [step, UNDO_STEPS])

    def _next_step(self, undone: bool) -> int | None:
        """The step that undo, or redo, would take."""
        query = (
            "SELECT max(id) FROM step WHERE NOT undone"
            if undone
            else "SELECT min(id) FROM step WHERE undone"
        )
        return self._database.execute(query).fetchone()[0]

    def _step_name(self, step: int | None) -> Message | None:
        row = self._database.execute("SELECT name FROM step WHERE id = ?", [step]).fetchone()
        try:
            return row and decode(Message, "name", {"name": row[0]})
        except (ValueError, KeyError) as error:
            raise database.damaged(self.path) from error

    def _travel(self, undone: bool) -> None:
        run = self._database.execute
        with self._writing():
            step = self._next_step(undone)
            changes = run("SELECT part, before, after FROM change WHERE step = ?", [step])
            for part, before, after in changes.fetchall():
                self._point(part, before if undone else after)
            run("UPDATE step SET undone = ? WHERE id = ?", [undone, step])
