"""Decides which rows of different sheets are about one student, and who is left over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.facts import Origin, ValueKind
from core.records.sheet_facts import People, SheetFacts

# Shorter numbers, such as 7 and 007, are alike by chance.
_SHORTEST_PADDED_ID = 5


class Mismatch(Enum):
    UNKNOWN_ID = "unknown_id"
    OTHER_NAME = "other_name"
    UNKNOWN_NAME = "unknown_name"
    SHARED_NAME = "shared_name"


@dataclass(frozen=True)
class Unmatched:
    origin: Origin
    row: int
    id: str
    name: str
    why: Mismatch


class Identity:
    """The outcome does not depend on the order of the sheets."""

    def __init__(self, sheets: Sequence[tuple[Origin, SheetFacts]]) -> None:
        self._sheets = sheets
        self.spelling = _respelt_ids([facts.people for _, facts in sheets])
        self._main = _main_roster([facts for _, facts in sheets])
        self._name_of: dict[str, str] = {}
        self._ids_of: dict[str, set[str]] = defaultdict(set)
        for index in sorted(
            range(len(sheets)), key=lambda i: (i not in self._main, sheets[i][0].file)
        ):
            people = sheets[index][1].people
            for identifier, name in zip(people.ids, people.names, strict=True):
                if identifier and name:
                    identifier = self.spelling.get(identifier, identifier)
                    self._name_of.setdefault(identifier, name)
                    self._ids_of[name.casefold()].add(identifier)
        self._shared = self._find_shared_names()
        self.renames = [self._rename(facts.people) for _, facts in sheets]
        self.subjects = [
            {renames.get(subject, subject) for subject in facts.people.subjects}
            for (_, facts), renames in zip(sheets, self.renames, strict=True)
        ]
        self.students: set[str] = set().union(*(self.subjects[index] for index in self._main))

    @property
    def names(self) -> dict[str, str]:
        """By id, and by the key of a row that is a subject."""
        keyed = {
            subject: name
            for _, facts in self._sheets
            for _, subject, identifier, name in facts.people.each()
            if name and identifier and subject != identifier
        }
        return self._name_of | keyed

    def _find_shared_names(self) -> set[str]:
        shared = {name for name, ids in self._ids_of.items() if len(ids) > 1}
        # Sheets of one shape, such as one for each class, are one list.
        uses: Counter[tuple[frozenset[str], str]] = Counter()
        for _, facts in self._sheets:
            people, shape = facts.people, _shape(facts)
            if "" not in people.ids:
                continue
            rows = list(zip(map(str.casefold, people.names), people.ids, strict=True))
            bare = [name for name, identifier in rows if name and not identifier]
            uses.update((shape, name) for name in bare)
            shared.update(map(str.casefold, people.namesakes))
            # A row without an id need not be the student of that name on another row.
            shared.update({name for name, identifier in rows if identifier}.intersection(bare))
        # Only a roster with ids can vouch that a repeated name is one student.
        return shared | {n for (_, n), count in uses.items() if count > 1 and n not in self._ids_of}

    def _rename(self, people: People) -> dict[str, str]:
        renames = dict(self.spelling) if people.rows else {}
        for _, subject, identifier, name in people.each():
            if name and not identifier and name.casefold() not in self._shared:
                renames[subject] = min(self._ids_of.get(name.casefold()) or [name])
        return renames

    def unmatched(self) -> Iterator[Unmatched]:
        """Rows of the other sheets that are about nobody on the main roster, and shared names."""
        known = {
            self.spelling.get(identifier, identifier)
            for index in self._main
            for identifier in self._sheets[index][1].people.ids
        } | self.students
        others = [index for index in range(len(self._sheets)) if index not in self._main]
        if any(self._sheets[index][1].people.rows for index in others):
            known |= self._mentioned()
        for index, (origin, facts) in enumerate(self._sheets):
            people = facts.people
            if index in self._main and "" not in people.ids:
                continue
            for row, subject, given, name in people.each():
                identifier = self.spelling.get(given, given)
                if given and identifier not in known:
                    yield Unmatched(origin, row, given, name, Mismatch.UNKNOWN_ID)
                elif given and name and name.casefold() != self._name_of[identifier].casefold():
                    yield Unmatched(origin, row, given, name, Mismatch.OTHER_NAME)
                elif not given and name.casefold() in self._shared:
                    yield Unmatched(origin, row, "", name, Mismatch.SHARED_NAME)
                elif not given and name and self.renames[index][subject] not in known:
                    yield Unmatched(origin, row, "", name, Mismatch.UNKNOWN_NAME)

    def _mentioned(self) -> set[str]:
        """The teachers, classes and so on that facts point to. A list of them has matched."""
        mentioned: set[str] = set()
        for _, facts in self._sheets:
            is_link = np.array([r.kind is ValueKind.LINK for r in facts.relations], np.bool_)
            codes = facts.object[is_link[facts.relation]]
            if not facts.people.rows:
                codes = np.concatenate([codes, facts.subject])
            elif facts.people.subjects != facts.people.ids and any(facts.people.ids):
                own = set(facts.people.ids)
                codes = codes[[facts.texts[code] not in own for code in codes.tolist()]]
            mentioned.update(facts.texts[code] for code in np.unique(codes).tolist())
        return mentioned


def _shape(facts: SheetFacts) -> frozenset[str]:
    return frozenset(relation.name.casefold() for relation in facts.relations)


def _main_roster(sheets: Sequence[SheetFacts]) -> set[int]:
    """The sheets of the shape that lists the most students."""
    by_shape = defaultdict(list)
    for index, facts in enumerate(sheets):
        if facts.people.rows:
            by_shape[_shape(facts)].append(index)

    def size(shape: frozenset[str]) -> tuple[int, int, int, list[str]]:
        members = [sheets[index].people for index in by_shape[shape]]
        ids = {identifier for people in members for identifier in people.ids} - {""}
        return len(ids), sum(len(people.rows) for people in members), len(shape), sorted(shape)

    return set(by_shape[max(by_shape, key=size)]) if by_shape else set()


def _respelt_ids(sheets: Sequence[People]) -> dict[str, str]:
    """Ids that one file writes in lower case, or without the leading zeros that another keeps."""
    written = [set(people.ids) - {""} for people in sheets if people.rows]
    if len(written) < 2:
        return {}
    spellings = defaultdict(list)
    for identifier in set().union(*written):
        bare = identifier.lstrip("0") if identifier.isdecimal() else identifier.upper()
        padded = identifier.isdecimal() and bare != identifier
        if not padded or len(identifier) >= _SHORTEST_PADDED_ID:
            spellings[bare].append(identifier)
    respelt: dict[str, str] = {}
    for same in spellings.values():
        if len(same) > 1 and all(len(ids.intersection(same)) < 2 for ids in written):
            fullest = min(same, key=lambda text: (-len(text), text))
            respelt |= {text: fullest for text in same if text != fullest}
    return respelt
