"""Slips that leave a rule grammatical but make it match nothing, or the wrong things."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from core.base.messages import Message
from core.facts import Facts
from core.rules.arithmetic import Statement
from core.rules.rule import Atom, WeightedRule
from core.rules.thresholds import rows_within


def lint(
    program: Sequence[Statement], facts: Facts, concluded: Collection[str] = ()
) -> list[Message]:
    """Names in the rules that the facts lack. `concluded` relations need not be recorded."""
    atoms = dict.fromkeys(atom for statement in program for atom in statement.atoms)
    heads = {statement.rule.head for statement in program if isinstance(statement, WeightedRule)}
    found = (
        doubt
        for atom in atoms
        for doubt in _about(atom, facts, atom in heads, atom.relation in concluded)
    )
    return list({str(doubt): doubt for doubt in found}.values())


def _about(atom: Atom, facts: Facts, is_head: bool, is_concluded: bool) -> Iterator[Message]:
    relation = facts.relation_code(atom.relation)
    if relation is None:
        names = {relation.name.casefold(): relation.name for relation in facts.relations}
        if close := get_close_matches(atom.relation.casefold(), names, 1, cutoff=0.8):
            yield Message(
                "The records have no column “{name}”. Did you mean “{other}”?",
                name=atom.relation,
                other=names[close[0]],
            )
        elif not is_concluded:
            yield Message("The records have no column “{name}”.", name=atom.relation)
        return
    if not is_head and rows_within(facts, atom) is not None:
        return
    for term, value_of in ((atom.subject, None), (atom.object, relation)):
        recorded = facts.entity_code(term.name, value_of) is not None
        if term.constant and not recorded and (is_head or not is_concluded):
            yield Message(
                "No record of “{relation}” has “{value}”.", relation=atom.relation, value=term.name
            )
        # Single letters are the usual variables, whatever grades the records hold.
        elif not term.constant and recorded and len(term.name.encode()) > 1:
            yield Message(
                "{name} has no quotation marks, so it is a variable and stands for any value. "
                'To mean that one value, write "{name}".',
                name=term.name,
            )
