"""What a newer copy of a source adds, changes and removes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from core.records.kinds import Role, TableKind
from core.records.ledger import Ledger, group_codes
from core.records.sheet_facts import People, SheetFacts


@dataclass(frozen=True, eq=False)
class Changes:
    """One entry for each difference. The arrays index `texts`, whose first is the empty text."""

    texts: list[str]
    subject: NDArray[np.int32]
    relation: NDArray[np.int32]
    # Empty for a fact that was added.
    before: NDArray[np.int32]
    # Empty for a fact that was removed.
    after: NDArray[np.int32]
    # A column that the newer copy dropped is still a secret.
    sensitive: tuple[str, ...] = ()
    # Of the students whom the newer copy dropped, by id, so that they can be found and erased.
    names: dict[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.subject)

    @property
    def added(self) -> int:
        return int(np.count_nonzero(self.before == 0))

    @property
    def removed(self) -> int:
        return int(np.count_nonzero(self.after == 0))

    @property
    def changed(self) -> int:
        return len(self) - self.added - self.removed

    def without(self, is_unwanted: Callable[[str], bool]) -> "Changes":
        """Without the entries that have such a subject or value, and without their texts."""
        entries = np.column_stack([self.subject, self.relation, self.before, self.after])
        unwanted = np.array([bool(text) and is_unwanted(text) for text in self.texts])
        kept = entries[~unwanted[entries[:, [0, 2, 3]]].any(axis=1)]
        names = {known: name for known, name in self.names.items() if not is_unwanted(known)}
        return replace(_compact(self.texts, kept, self.sensitive), names=names)


def compare(old: Sequence[SheetFacts], new: Sequence[SheetFacts]) -> Changes:
    """A fact has changed when its subject and relation lose one value and gain another."""
    codes: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    before, after = _coded(old, codes), _coded(new, codes)
    both = np.concatenate([before, after])
    size = np.int64(len(codes))
    cells, cell = np.unique(both[:, 0] * size + both[:, 1], return_inverse=True)
    keys = cell * size + both[:, 2]
    was, now = np.unique(keys[: len(before)]), np.unique(keys[len(before) :])
    lost, gained = np.setdiff1d(was, now, True), np.setdiff1d(now, was, True)
    swapped = np.ones(len(cells), np.bool_)
    for side in (lost, gained):
        swapped &= np.bincount(side // size, minlength=len(cells)) == 1
    replaced, replacing = swapped[lost // size], swapped[gained // size]
    successor = np.zeros(len(lost), np.int64)
    successor[replaced] = gained[replacing] % size
    gained = gained[~replacing]
    where = cells[np.concatenate([lost, gained]) // size]
    entries = np.column_stack(
        [
            where // size,
            where % size,
            np.concatenate([lost % size, np.zeros(len(gained), np.int64)]),
            np.concatenate([successor, gained % size]),
        ]
    )
    sensitive = {r.name for facts in old for r in facts.relations if r.sensitive}
    sensitive -= {r.name for facts in new for r in facts.relations}
    if any(
        f.ledger.sensitive or f.ledger.field(Role.TYPE).sensitive
        for f in (*old, *new)
        if f.ledger is not None
    ):
        texts = list(codes)
        sensitive |= {texts[code] for code in np.unique(entries[:, 1]).tolist()}
    staying = {known for facts in new for known in facts.people.ids}
    dropped = {
        known: name
        for facts in old
        for _, _, known, name in facts.people.each()
        if known and name and known not in staying and facts.kind is not TableKind.LOOKUP
    }
    entries = entries[np.argsort(where, kind="stable")]
    return replace(_compact(list(codes), entries, tuple(sorted(sensitive))), names=dropped)


def _coded(sheets: Sequence[SheetFacts], codes: dict[str, int]) -> NDArray[np.int32]:
    """Subject, relation and object of every fact."""
    parts = [np.zeros((0, 3), np.int32)]
    for facts in sheets:
        if facts.ledger is not None:
            parts.append(_coded_rows(facts.ledger, facts.people, codes))
            continue
        # A row without an id is still the same student after rows were inserted above it.
        rows = facts.people.each()
        steady = {subject: name or f"#{row}" for row, subject, known, name in rows if not known}
        text = np.array([codes[steady.get(text, text)] for text in facts.texts], np.int32)
        relation = np.array([codes[relation.name] for relation in facts.relations], np.int32)
        objects = text[facts.object]
        for index in np.flatnonzero(facts.truth != 1).tolist():
            objects[index] = codes[f"{facts.texts[facts.object[index]]} ({facts.truth[index]:g})"]
        parts.append(np.column_stack([text[facts.subject], relation[facts.relation], objects]))
    return np.concatenate(parts)


def _coded_rows(ledger: Ledger, people: People, codes: dict[str, int]) -> NDArray[np.int32]:
    """Whom each row is about, its term or day and its item, and its mark or type."""
    about = [f for f in ledger.fields if f.role in (Role.TERM, Role.DATE, Role.ITEM, Role.SITTING)]
    key = group_codes(np.zeros(len(ledger), np.int32), *(field.codes for field in about))
    _, first, which = np.unique(key, return_index=True, return_inverse=True)
    names = (" ".join(filter(None, (f.text(row) for f in about))) for row in first.tolist())
    relation = np.array([codes[name or ledger.name] for name in names], np.int32)[which]
    value = ledger.field(Role.MARK if ledger.having(Role.MARK) else Role.TYPE)
    who = np.array([codes[known or name] for _, _, known, name in people.each()], np.int32)
    return np.column_stack(
        [who[ledger.person], relation, value.each((codes[t or "–"] for t in value.texts), np.int32)]
    )


def _compact(texts: list[str], entries: NDArray[np.integer], sensitive: tuple[str, ...]) -> Changes:
    used = np.union1d(entries, [0])
    subject, relation, before, after = np.searchsorted(used, entries).astype(np.int32).T.copy()
    kept = [texts[code] for code in used.tolist()]
    return Changes(kept, subject, relation, before, after, sensitive)
