"""What the records say of a relation before any rule does: base rates, and how much is missing."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts
from core.facts.statistics import Gaps, statistics_of
from core.rules.matching import ABSENT

# A list of facts has no blank cells to count, so some share must be assumed to be missing.
_ASSUMED_MISSING = 0.15


class Head:
    """One recorded relation, as the conclusion of rules."""

    def __init__(self, facts: Facts, code: int, roster_rows: int) -> None:
        profile = statistics_of(facts, code, roster_rows)
        self._roster_rows = roster_rows
        self.has_loops = profile.reflexive
        # A blank counts against a rule.
        self.blank_is_none = profile.gaps is Gaps.NONE
        self.relation = facts.relations[code]
        self.span = facts.span(code)
        self.subject, self.object = facts.subject[self.span], facts.object[self.span]
        self.size = len(self.subject)
        # By end (0 for the subject, 1 for the object): the distinct entities, and their facts.
        self._ends = [np.unique(end, return_counts=True) for end in (self.subject, self.object)]
        # AMIE's functional variable: the end with more distinct entities, and so fewer facts each.
        self.key_end = int(len(self._ends[0][0]) < len(self._ends[1][0]))
        self.one_value = profile.one_value and profile.by_object == self.key_end
        # A recorded value rules out a suggestion of another, and a full column is not inferred.
        is_full = self.relation.from_roster and not self.relation.blank_cells
        self.fills_blanks_only = self.one_value or is_full

    def has(self, end: int, entities: NDArray) -> NDArray[np.bool_]:
        """Whether the records speak of these entities at that end."""
        return self._facts_of(end, entities) > 0

    @property
    def missing_share(self) -> float:
        """About how many facts are missing for each one that is recorded."""
        if not self.relation.from_roster:
            return _ASSUMED_MISSING
        blanks = self.relation.blank_cells / max(self.size, 1)
        if self.blank_is_none:
            return min(blanks, _ASSUMED_MISSING)
        # A student with several values may lack one without any cell being blank.
        return blanks if self.fills_blanks_only else max(blanks, _ASSUMED_MISSING)

    def rate_of(self, end: int, constants: NDArray) -> NDArray[np.float64]:
        """How often each constant is right at that end, with no rule to go by."""
        return self._facts_of(end, constants) / self._population(1 - end)

    @cached_property
    def guessing_rate(self) -> float:
        """How often a value drawn at random from the records is right."""
        _, counts = self._ends[1 - self.key_end]
        return float(np.sum(counts / max(self.size, 1) * counts) / self._population(self.key_end))

    def new_facts(self, support: NDArray, body: NDArray, pca_body: NDArray) -> NDArray[np.int64]:
        """As near as a rule's counts can tell."""
        return body - (pca_body if self.fills_blanks_only and not self.blank_is_none else support)

    def _population(self, end: int) -> int:
        everyone = self._roster_rows if self.blank_is_none and end == 0 else 0
        return max(len(self._ends[end][0]), everyone, 1)

    def _facts_of(self, end: int, entities: NDArray) -> NDArray[np.int64]:
        distinct, counts = self._ends[end]
        at = np.searchsorted(distinct, entities)
        return np.where(np.append(distinct, ABSENT)[at] == entities, np.append(counts, 0)[at], 0)
