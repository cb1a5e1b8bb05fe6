"""What was worked out from what, so that nothing is predicted from itself."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from core.facts import EntityKind, Facts, Relation

# Rules over more marks than this, taken two at a time, run into the millions.
_MOST_MARKS = 12


def are_kin(first: Relation, second: Relation) -> bool:
    """Whether one is made from the other, or both from one source, as twins are."""
    lines = [{relation.name, *relation.derived_from} for relation in (first, second)]
    return first.name != second.name and not lines[0].isdisjoint(lines[1])


def kinship(facts: Facts, names: list[str]) -> NDArray[np.bool_]:
    """`are_kin` for each pair of these relations, with a last row and column of False."""
    described = {relation.name: relation for relation in facts.relations}
    relations = [described.get(name, Relation(name)) for name in names]
    kin = np.zeros((len(names) + 1, len(names) + 1), bool)
    for code, relation in enumerate(relations):
        if relation.derived_from:
            kin[code, :-1] = kin[:-1, code] = [are_kin(relation, other) for other in relations]
    return kin


def to_mine(facts: Facts, targets: tuple[str, ...]) -> tuple[Facts, tuple[str, ...]]:
    """The facts that rules may use, and their heads. Evidence is a head only when it is named."""
    if not any(relation.evidence for relation in facts.relations):
        return facts, targets
    is_mark = np.array([relation.is_mark for relation in facts.relations], bool)
    with_marks = len(np.unique(facts.subject[is_mark[facts.relation]]))
    is_usable = is_mark.sum() <= _MOST_MARKS and 2 * with_marks >= len(facts.students)
    if not (is_usable or any(r.is_mark and r.name in targets for r in facts.relations)):
        facts = facts.select(~is_mark[facts.relation])
    recorded = tuple(relation.name for relation in facts.relations if not relation.evidence)
    totals = tuple(relation.name for relation in facts.relations if not relation.is_mark)
    if not totals and not targets:
        facts = facts.select(np.zeros(len(facts), bool))
    return facts, targets or recorded or totals


def without_descendants(facts: Facts, hidden: Collection[str]) -> Facts:
    """A check that hides some of these relations' facts must not see what was made from them."""
    leaks = np.array(
        [
            r.name not in hidden and any(s in hidden for s in r.derived_from)
            for r in facts.relations
        ],
        bool,
    )
    return facts.select(~leaks[facts.relation]) if leaks.any() else facts


def may_have(facts: Facts, subject: NDArray, relation: NDArray) -> NDArray[np.bool_]:
    """A class has no sex, and a student no head count, however well a rule fits."""
    kinds = facts.entity_kind
    allowed = np.array([not r.from_roster for r in facts.relations], bool)[:, None].repeat(
        len(EntityKind), 1
    )
    allowed[:, EntityKind.UNDECLARED] = True
    # A wholly blank column does not show whom it is about.
    allowed[np.bincount(facts.relation, minlength=len(allowed)) == 0] = True
    allowed[facts.relation, kinds[facts.subject]] = True
    return allowed[relation, kinds[subject]]
