"""Rules said without letters: each variable is named by the path from the student to it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from core.base.messages import Message
from core.rules.clauses import clause, negated_clause
from core.rules.rule import Atom, Rule, Term


@dataclass(frozen=True)
class _Name:
    alone: Message
    # As it stands before another column: the tutor of “their class”.
    as_owner: Message
    # The student's own column, if it is one.
    column: str = ""
    is_someone: bool = False


def along_paths(
    rule: Rule, label: Callable[[Atom], str], is_of_people: Callable[[str], bool]
) -> tuple[list[Message], Message] | None:
    """The conditions and the conclusion, or None where only letters can tell who is who."""
    student, answer = rule.head.subject, rule.head.object
    uses = Counter(term for atom in rule.atoms for term in atom.variables)
    if (
        rule.unequal
        or rule.ordered
        or student.constant
        or any(atom.subject.constant or atom.subject == atom.object for atom in rule.atoms)
        or any(atom.negated and not atom.object.constant for atom in rule.atoms)
        # “Their friend”, said twice, could be two friends.
        or any(count != 2 for term, count in uses.items() if term not in (student, answer))
    ):
        return None
    names: dict[Term, _Name | None] = {student: None}
    conditions: list[Message] = []
    answers: list[_Name] = []
    waiting = sorted(rule.body, key=lambda atom: atom.negated)
    while waiting:
        atom = next((a for a in waiting if a.subject in names or a.object in names), None)
        if atom is None:
            return None
        waiting.remove(atom)
        if atom.object.constant:
            owner = names[atom.subject]
            if owner and atom.negated:
                return None
            conditions.append(_stated(atom, label(atom), owner))
            continue
        if atom.subject in names and (atom.object != student):
            reached, name = atom.object, _value_of(atom.relation, names[atom.subject])
        elif is_of_people(atom.relation):
            reached, name = atom.subject, _holder_of(atom.relation, names[atom.object])
        else:
            return None
        if reached == answer:
            answers.append(name)
        elif earlier := names.get(reached):
            conditions.append(_same(earlier, name))
        else:
            names[reached] = name
    if answer.constant:
        return conditions, _stated(rule.head, label(rule.head), None)
    if not answers:
        return None
    first, *others = answers
    conditions += [_same(first, other) for other in others]
    if others:
        return conditions, Message("that is their {column} too", column=rule.head.relation)
    if first.is_someone:
        return conditions, Message(
            "their {column} is {who}", column=rule.head.relation, who=first.alone
        )
    return conditions, _same(_value_of(rule.head.relation, None), first)


def outwards(start: Hashable, links: Sequence[tuple[Hashable, Hashable]]) -> list[int]:
    """The order in which to tell some links, so that each goes on from what has been told."""
    reached, waiting, order = {start}, list(range(len(links))), []
    while waiting:
        order.append(min(waiting, key=lambda place: reached.isdisjoint(links[place])))
        waiting.remove(order[-1])
        reached.update(links[order[-1]])
    return order


def _stated(atom: Atom, value: str, owner: _Name | None) -> Message:
    word = negated_clause if atom.negated else clause
    return word(atom.relation, value, owner.as_owner if owner else None)


def _value_of(column: str, owner: _Name | None) -> _Name:
    if owner is None:
        own = Message("their {column}", column=column)
        return _Name(own, Message("their “{column}”", column=column), column)
    name = Message("the {column} of {owner}", column=column, owner=owner.as_owner)
    return _Name(name, name)


def _holder_of(column: str, value: _Name | None) -> _Name:
    if value is None:
        name = Message("someone who lists them under “{column}”", column=column)
    elif value.column == column:
        name = Message("someone with the same {column}", column=column)
    else:
        name = Message("someone whose {column} is {value}", column=column, value=value.as_owner)
    return _Name(name, name, is_someone=True)


def _same(first: _Name, second: _Name) -> Message:
    if first.is_someone or second.is_someone:
        return Message("{first} is also {second}", first=first.as_owner, second=second.as_owner)
    return Message("{first} is the same as {second}", first=first.alone, second=second.alone)
