"""A project's content at one moment, safe to hand to any thread."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Generic, TypeVar
from uuid import uuid4

from core.base.messages import Message, UserError
from core.storage.codec import digest, plain_data, typed
from core.storage.upgrades import Upgrade, upgraded

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Part(Generic[Value]):
    """One named thing that a project stores, such as its sources or its rulebook."""

    name: str
    hint: Any
    default: Value
    # By the format version that each reads.
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)


@dataclass(frozen=True)
class Edit:
    """New values for some parts: one transaction and, if it has a name, one undo step."""

    name: Message | None
    values: Mapping[Part[Any], Any]
    # For erasing personal data, which earlier steps and older copies would otherwise still hold.
    erases_history: bool = False


@dataclass
class Version:
    """One value of one part. It is decoded when it is first asked for."""

    revision: str
    blobs: Mapping[str, bytes] | None = None
    value: Any = None


@dataclass(frozen=True)
class Snapshot:
    versions: Mapping[str, Version] = field(default_factory=dict)
    # Shared by the snapshots of one project; see `derived`.
    memo: dict[object, tuple[str, Any]] = field(default_factory=dict)

    def __getitem__(self, part: Part[Value]) -> Value:
        version = self.versions.get(part.name)
        if version is None:
            return part.default
        if (blobs := version.blobs) is not None:
            try:
                stored = plain_data(version.revision, blobs)
                version.value = typed(part.hint, upgraded(stored, part.upgrades))
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise UserError(
                    "The project holds data that this release cannot read. Install the latest "
                    "release of StudentLens, or open a saved copy of the project."
                ) from error
            version.blobs = None
        return version.value

    def after(self, edit: Edit | None) -> "Snapshot":
        """As it would be with the edit, in memory only."""
        values = edit.values if edit else {}
        fresh = {part.name: Version(uuid4().hex, value=value) for part, value in values.items()}
        return Snapshot({**self.versions, **fresh}, self.memo)

    def holds(self, part: Part[Any], value: object) -> bool:
        """Whether this very object is the part's stored value."""
        version = self.versions.get(part.name)
        return version is not None and version.blobs is None and version.value is value

    def revision(self, *parts: Part[Any]) -> str:
        """Equal whenever these parts are. A result keeps it, to know when it is out of date."""
        revisions = (
            p.name + self.versions[p.name].revision for p in parts if p.name in self.versions
        )
        return digest(" ".join(revisions).encode())


def derived(
    *parts: Part[Any],
) -> Callable[[Callable[[Snapshot], Value]], Callable[[Snapshot], Value]]:
    """Remember a function of a snapshot until one of these parts changes."""

    def decorate(compute: Callable[[Snapshot], Value]) -> Callable[[Snapshot], Value]:
        @wraps(compute)
        def remembered(snapshot: Snapshot) -> Value:
            revision = snapshot.revision(*parts)
            known = snapshot.memo.get(compute)
            if known is None or known[0] != revision:
                known = snapshot.memo[compute] = revision, compute(snapshot)
            return known[1]

        return remembered

    return decorate
