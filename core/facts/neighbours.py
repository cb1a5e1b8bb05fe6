"""What one entity of the graph is tied to, gathered by relation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.facts import THING, EntityKind, Facts


@dataclass(frozen=True)
class Entity:
    """By its text, so that it is the same one in the records and in an earlier run."""

    text: str
    # The relation whose value it is. Blank for a student or a thing.
    value_of: str = ""

    def code(self, facts: Facts) -> int | None:
        if not self.value_of:
            return facts.entity_code(self.text)
        relation = facts.relation_code(self.value_of)
        return None if relation is None else facts.entity_code(self.text, relation)


@dataclass(frozen=True)
class Neighbour:
    # None for a recorded number, which is nobody else's.
    entity: Entity | None
    label: str
    is_student: bool


@dataclass(frozen=True)
class Ties:
    relation: str
    # Whether the entity is the subject of these facts.
    outwards: bool
    suggested: bool
    neighbours: list[Neighbour]


def neighbour(facts: Facts, code: int) -> Neighbour:
    scope = facts.scope[code]
    entity = Entity(facts.entities[code], "" if scope == THING else facts.relations[scope].name)
    return Neighbour(entity, facts.label(code), bool(facts.entity_kind[code] == EntityKind.STUDENT))


def ties_of(entity: Entity, facts: Facts, shown: NDArray[np.bool_], suggested: bool) -> list[Ties]:
    """Among the facts that are `shown`: first its own values, then what points at it."""
    if (code := entity.code(facts)) is None:
        return []
    found: dict[tuple[str, bool], list[Neighbour]] = defaultdict(list)
    numbers = facts.numbers
    sides: Sequence[tuple[bool, NDArray, NDArray]] = (
        (True, facts.subject, facts.object),
        (False, facts.object, facts.subject),
    )
    for outwards, near, far in sides:
        for row in np.flatnonzero(shown & (near == code)).tolist():
            is_number = outwards and not np.isnan(numbers[row])
            found[facts.relations[facts.relation[row]].name, outwards].append(
                Neighbour(None, facts.recorded(row), False)
                if is_number
                else neighbour(facts, far[row])
            )
    return [Ties(name, outwards, suggested, each) for (name, outwards), each in found.items()]
