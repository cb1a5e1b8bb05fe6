"""Putting rules that were counted one at a time into a table of mined rules."""

from collections.abc import Sequence

import numpy as np

from core.review.counts import Counts
from core.rules.rule import Rule, Term
from core.rules.table import NO_ATOM, VARIABLES, RuleTable


def no_rules() -> RuleTable:
    none = np.zeros(0, np.int64)
    return RuleTable([], [], np.zeros((0, 2, 3), np.int32), none, none, none, none)


def extended(table: RuleTable, more: Sequence[tuple[Rule, Counts]]) -> RuleTable:
    """The table followed by more rules, which must be spelt as the miner spells them."""
    if not more:
        return table
    relations = {name: code for code, name in enumerate(table.relations)}
    constants = {name: code for code, name in enumerate(table.constants)}

    def code(term: Term) -> int:
        if term.constant:
            return constants.setdefault(term.name, len(constants))
        return ~VARIABLES.index(term.name)

    width = max(table.atoms.shape[1], *(len(rule.atoms) for rule, _ in more))
    atoms = np.full((len(table) + len(more), width, 3), NO_ATOM, np.int32)
    atoms[: len(table), : table.atoms.shape[1]] = table.atoms
    for row, (rule, _) in zip(atoms[len(table) :], more, strict=True):
        row[: len(rule.atoms)] = [
            (relations.setdefault(a.relation, len(relations)), code(a.subject), code(a.object))
            for a in (rule.head, *rule.body)
        ]
    return RuleTable(
        list(relations),
        list(constants),
        atoms,
        np.append(table.support, [counts.support for _, counts in more]),
        np.append(table.head_size, [counts.head_size for _, counts in more]),
        np.append(table.body_size, [counts.body_size for _, counts in more]),
        np.append(table.pca_body_size, [counts.pca_body_size for _, counts in more]),
    ).canonical()
