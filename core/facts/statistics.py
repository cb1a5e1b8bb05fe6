"""What a relation's records say about it: whether it has one value, and what a blank means."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts, ValueKind

# A fact that is less true than this is nobody's value, and nothing to learn from.
HOLDS_FROM = 0.5
_ONE_VALUE_FROM = 0.95
# Fewer triples than this may have one value each by chance.
_FEWEST_TO_JUDGE = 8


class Gaps(Enum):
    """What it means that a fact is not recorded."""

    # It may be true or false.
    UNKNOWN = auto()
    # Every row has a value, and the only question is which.
    FILLED = auto()
    # It is taken to be false, and counts against the rules.
    NONE = auto()


@dataclass(frozen=True)
class RelationStatistics:
    code: int
    size: int
    # Whether the anchor, the end that comes nearest to having one value, is the object.
    by_object: bool
    one_value: bool
    reflexive: bool
    gaps: Gaps
    # Of a roster column's cells.
    blank_share: float

    @property
    def label(self) -> int:
        return 2 * self.code + self.by_object

    def turned(self, first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
        """Subject and object as anchor and other end, or the other way."""
        return (second, first) if self.by_object else (first, second)


def statistics_of(facts: Facts, code: int, roster_rows: int) -> RelationStatistics:
    relation, span = facts.relations[code], facts.span(code)
    holds = facts.truth[span] >= HOLDS_FROM
    subject, object_ = facts.subject[span][holds], facts.object[span][holds]
    size, subjects, objects = len(subject), len(np.unique(subject)), len(np.unique(object_))
    by_subject = relation.one_value or relation.from_roster or relation.kind is not ValueKind.LINK
    by_object = not by_subject and objects > subjects
    enough = size >= (1 if relation.from_roster else _FEWEST_TO_JUDGE)
    one_value = enough and (objects if by_object else subjects) >= _ONE_VALUE_FROM * size
    if relation.one_value is not None and not by_object:
        one_value = relation.one_value
    cells = subjects + relation.blank_cells
    blank_share = relation.blank_cells / max(cells, 1)
    # In a column of ticks, the blanks are all there is to tell the rows apart.
    if relation.blank_means_none or (relation.from_roster and objects == 1):
        gaps = Gaps.NONE
    elif relation.from_roster and one_value and blank_share <= 0.5 and cells >= 0.9 * roster_rows:
        gaps = Gaps.FILLED
    else:
        gaps = Gaps.UNKNOWN
    reflexive = bool(np.any(subject == object_))
    return RelationStatistics(code, size, by_object, one_value, reflexive, gaps, blank_share)


def default_targets(facts: Facts) -> tuple[str, ...]:
    """Every relation of a triples file, and the columns of a roster that have blanks."""
    return tuple(r.name for r in facts.relations if r.blank_cells or not r.from_roster)


def roster_rows(facts: Facts) -> int:
    """How many subjects the rosters have between them."""
    from_roster = np.array([relation.from_roster for relation in facts.relations], bool)
    return int(np.count_nonzero(np.bincount(facts.subject[from_roster[facts.relation]])))
