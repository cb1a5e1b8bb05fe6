"""The rules of a run that nobody reviews: those of a file, or all that mining finds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Facts
from core.facts.sensitive import looks_sensitive, sensitive_relations
from core.facts.statistics import default_targets
from core.mining import MiningSettings, mine
from core.rules.arithmetic import ArithmeticRule, Statement
from core.rules.rule import WeightedRule
from core.rules.rule_set import RuleSet
from core.rules.sensitive import guesses_across_students
from core.rules.table import RuleTable

# A file of more rules than this was written by `mine`.
_MOST_BY_HAND = 50
_SAME_WEIGHT = 1e-4


def accept_mined(
    facts: Facts, mining: MiningSettings | None = None, progress: Progress | None = None
) -> tuple[RuleSet, list[Message]]:
    """The mined rules, but none that guesses one student's sensitive fact from another's."""
    mining = mining or MiningSettings()
    targets = mining.targets or default_targets(facts)
    if not targets:
        nothing = Message(
            "No column has blanks, so there is nothing to fill in. Name a relation with --target "
            "to infer it all the same."
        )
        return RuleSet(), [nothing]
    if not mining.targets and len(targets) == len(facts.relations):
        targets = ()
    mined = mine(facts, replace(mining, targets=targets), progress)
    notices = [mined.why_none] if mined.why_none else []
    guesses = _guesses(mined.rules, sensitive_relations(facts))
    if guesses:
        notices.append(
            Message(
                "{count:,} {count:rule was|rules were} left out for guessing one student’s "
                "sensitive facts from another’s. Only a person may approve such a rule.",
                count=len(guesses),
            )
        )
    return RuleSet(mined.rules.select(np.setdiff1d(np.arange(len(mined.rules)), guesses))), notices


def without_sensitive(statements: Sequence[Statement], facts: Facts) -> list[Statement]:
    """Those that name no relation which the facts lack and whose name is sensitive."""
    names = {atom.relation for statement in statements for atom in statement.atoms}
    secret = {name for name in names if facts.relation_code(name) is None and looks_sensitive(name)}
    return [s for s in statements if secret.isdisjoint(atom.relation for atom in s.atoms)]


def accept_written(
    facts: Facts, statements: Sequence[Statement], mining: MiningSettings | None = None
) -> RuleSet:
    """Rules that are just as `mine` writes them get back their counts, which guide learning."""
    written = list(dict.fromkeys(s for s in statements if isinstance(s, WeightedRule)))
    arithmetic = tuple(s for s in statements if isinstance(s, ArithmeticRule))
    plain = [w for w in written if w.rule.is_plain and w.squared and w.weight is not None]
    heads = {w.rule.head.relation for w in plain} & {relation.name for relation in facts.relations}
    if len(plain) <= _MOST_BY_HAND or not heads:
        return RuleSet(None, tuple(written), arithmetic)
    table = mine(facts, replace(mining or MiningSettings(), targets=tuple(sorted(heads)))).rules
    row_of, weights = {text: row for row, text in enumerate(table.texts())}, table.initial_weight
    rows = {
        weighted: row
        for weighted in plain
        if (row := row_of.get(str(weighted.rule))) is not None
        if abs(weights[row] - weighted.weight) < _SAME_WEIGHT
    }
    mined = table.select(np.unique(np.array(list(rows.values()), np.intp)))
    return RuleSet(mined, tuple(w for w in written if w not in rows), arithmetic)


def _guesses(table: RuleTable, sensitive: frozenset[str]) -> list[int]:
    is_sensitive = np.array([name in sensitive for name in table.relations] + [False])
    about_others = (table.atoms[:, :, 1] != table.atoms[:, :1, 1]) & is_sensitive[
        table.atoms[:, :, 0]
    ]
    suspects = np.flatnonzero(is_sensitive[table.atoms[:, 0, 0]] & about_others.any(axis=1))
    return [row for row in suspects.tolist() if guesses_across_students(table.rule(row), sensitive)]
