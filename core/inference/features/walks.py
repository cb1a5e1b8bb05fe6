"""Rule bodies as walks through the graph that start from one end of the head."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts
from core.rules.general import grouping_of
from core.rules.rule import Atom, Rule, Term
from core.rules.table import NO_ATOM, RuleTable
from core.rules.thresholds import rows_within

# A step is (label, from, to, whether `to` is new). A term from 0 up is an entity; -1 is the anchor
# and -2, -3 and so on are other variables. Row 0 of a walk is (steps, anchor, other end, the
# number of matches that is enough, or 0 for all).
ANCHOR = -1
MOST_STEPS = 6
# So many of a student's classmates tell what all of them would.
_ENOUGH_PEERS = 16


class WalkPlanner:
    """Plans walks, and gathers in `joined` the rules that no walk can match."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.joined: list[Rule] = []

    def walks(self, rules: Sequence[Rule], by_object: bool) -> NDArray[np.int32]:
        planned = np.zeros((len(rules), MOST_STEPS + 1, 4), np.int32)
        for walk, rule in zip(planned, rules, strict=True):
            steps = self._plan(rule, by_object)
            if steps is None:
                label = 2 * (len(self.facts.relations) + len(self.joined)) + by_object
                self.joined.append(rule)
                steps = [(1, ANCHOR, ANCHOR - 1, 0), (label, ANCHOR, ANCHOR - 1, 1)]
            walk[: len(steps)] = steps
        return planned

    def table_walks(self, table: RuleTable, by_object: bool) -> NDArray[np.int32]:
        """The same for mined rules. Those about one row of a roster are planned all at once."""
        relation, subject, value = np.moveaxis(table.atoms.astype(np.int64), 2, 0)
        is_atom = relation != NO_ATOM
        is_cell = is_atom & (subject == ANCHOR) & (value >= 0)
        pairs, which = np.unique((relation << 32 | value)[is_cell], return_inverse=True)
        cells = [self._cell(table, *divmod(pair, 1 << 32)) for pair in pairs.tolist()]
        code, entity = np.full((2, *relation.shape), -1)
        code[is_cell], entity[is_cell] = np.array(cells, np.int64).reshape(-1, 2)[which].T
        simple = np.all((entity >= 0) | ~is_atom, axis=1) & (not by_object)
        planned = np.zeros((len(table), MOST_STEPS + 1, 4), np.int32)
        planned[:, 0, 0], planned[:, :, 1], planned[:, 0, 2] = (
            table.lengths - 1,
            ANCHOR,
            entity[:, 0],
        )
        # The rarest value first, since the rule waits for it.
        holders = np.append(self._holders, len(self.facts) + 1)[entity[:, 1:]]
        order = 1 + np.argsort(holders, axis=1, kind="stable")
        steps = planned[:, 1 : relation.shape[1]]
        steps[..., 0] = 2 * np.take_along_axis(code, order, 1)
        steps[..., 2] = np.take_along_axis(entity, order, 1)
        others = np.flatnonzero(~simple).tolist()
        planned[others] = self.walks([table.rule(row) for row in others], by_object)
        return planned

    def _cell(self, table: RuleTable, relation: int, value: int) -> tuple[int, int]:
        code = self.facts.relation_code(table.relations[relation])
        entity = None if code is None else self.facts.entity_code(table.constants[value], code)
        return (-1, -1) if code is None or entity is None else (code, entity)

    @cached_property
    def _holders(self) -> NDArray[np.intp]:
        return np.bincount(self.facts.object, minlength=len(self.facts.entities))

    def _plan(self, rule: Rule, by_object: bool) -> list[tuple[int, int, int, int]] | None:
        if not rule.is_plain or len(rule.body) > MOST_STEPS:
            return None
        anchor = rule.head.object if by_object else rule.head.subject
        slots = {} if anchor.constant else {anchor: ANCHOR}
        waiting, steps = list(rule.body), []
        if any(
            rows_within(self.facts, atom) is not None for atom in waiting if self._is_unknown(atom)
        ):
            return None
        if any(self._is_unknown(atom) for atom in waiting):
            return [(0, ANCHOR, ANCHOR, 0)]
        while waiting:
            moves = [move for atom in waiting for move in self._moves(atom, slots)]
            if not moves:
                return None
            _, atom, label = min(moves, key=lambda move: move[0])
            waiting.remove(atom)
            backwards = bool(label % 2)
            far = atom.subject if backwards else atom.object
            is_new = not far.constant and far not in slots
            if is_new:
                slots[far] = min(slots.values(), default=ANCHOR) - 1
            ends = self._term(atom, backwards, slots), self._term(atom, not backwards, slots)
            steps.append((label, *ends, int(is_new)))
        ends = self._term(rule.head, by_object, slots), self._term(rule.head, not by_object, slots)
        return [(len(steps), *ends, _ENOUGH_PEERS if grouping_of(rule) else 0), *steps]

    def _moves(self, atom: Atom, slots: dict[Term, int]) -> list[tuple[float, Atom, int]]:
        """The ways to take an atom next, each with how much it should multiply the matches."""
        label = 2 * self._code(atom)
        known = [term.constant or term in slots for term in (atom.subject, atom.object)]
        if all(known):
            return [(0.0, atom, label + atom.subject.constant)]
        return [(self._fan_out[label + end], atom, label + end) for end in (0, 1) if known[end]]

    def _code(self, atom: Atom) -> int:
        code = self.facts.relation_code(atom.relation)
        return -1 if code is None else code

    def _entity(self, atom: Atom, is_object: bool) -> int | None:
        if is_object:
            return self.facts.entity_code(atom.object.name, self._code(atom))
        return self.facts.entity_code(atom.subject.name)

    def _is_unknown(self, atom: Atom) -> bool:
        ends = ((False, atom.subject), (True, atom.object))
        return self._code(atom) < 0 or any(
            term.constant and self._entity(atom, is_object) is None for is_object, term in ends
        )

    def _term(self, atom: Atom, is_object: bool, slots: dict[Term, int]) -> int:
        term = atom.object if is_object else atom.subject
        entity = self._entity(atom, is_object) if term.constant else None
        return slots[term] if entity is None else entity

    @cached_property
    def _fan_out(self) -> list[float]:
        fan_out = []
        for relation in range(len(self.facts.relations)):
            for ends in (self.facts.subject, self.facts.object):
                counts = np.unique_counts(ends[self.facts.span(relation)]).counts
                fan_out.append(float(counts @ counts / counts.sum()) if len(counts) else 1.0)
        return fan_out
