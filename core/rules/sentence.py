"""Rules and facts as sentences that need no training in logic."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import reduce

from core.base.messages import Message, Translate, untranslated
from core.facts import Facts
from core.rules.arithmetic import ArithmeticRule, Statement
from core.rules.general import grouping_of
from core.rules.rule import Atom, Rule, Term, variables_of
from core.rules.sensitive import MASK, masked


def rule_sentence(
    rule: Rule,
    translate: Translate = untranslated,
    hidden: Container[str] = (),
    facts: Facts | None = None,
) -> str:
    """Values of the `hidden` relations are masked. Given the facts, ids come with their names."""
    if grouping := grouping_of(rule):
        same = Message(
            "Those with the same {grouping} have the same {shared}",
            grouping=_relation(grouping),
            shared=_relation(rule.head.relation),
        )
        return same.render(translate)
    wording = _Wording(masked(rule, hidden) if hidden else rule, facts)
    return wording.whole().render(translate)


def statement_sentence(
    statement: Statement,
    translate: Translate = untranslated,
    hidden: Container[str] = (),
    facts: Facts | None = None,
) -> str:
    if not isinstance(statement, ArithmeticRule):
        return rule_sentence(statement.rule, translate, hidden, facts)
    relations = list(dict.fromkeys(atom.relation for atom in statement.atoms))
    if any(relation in hidden for relation in relations):
        text = ", ".join(relations)
    else:
        text = " ".join([statement.text, *map(str, statement.filters)])
    return Message("Limit on a sum: {text}", text=text).render(translate)


def fact_sentence(
    subject: str, relation: str, value: str, translate: Translate = untranslated, mask: bool = False
) -> str:
    """`subject` and `value` are shown as given, so pass labels rather than bare ids."""
    sentence = Message(
        "{subject}’s {relation} is {value}",
        subject=subject,
        relation=_relation(relation),
        value=MASK if mask else _value(value),
    )
    return sentence.render(translate)


def _relation(name: str) -> Message:
    return Message("{relation_name}", relation_name=name)


def _value(text: str) -> Message:
    return Message("“{value}”", value=text)


def _both(first: Message, second: Message) -> Message:
    return Message("{condition} and {another}", condition=first, another=second)


class _Wording:
    """Leaves out the variables that a reader can do without."""

    def __init__(self, rule: Rule, facts: Facts | None) -> None:
        self.rule, self.facts = rule, facts
        self.uses = Counter(term for atom in rule.atoms for term in atom.variables)
        self.compared = {term for pair in rule.unequal + rule.ordered for term in pair}
        subjects = {atom.subject for atom in rule.atoms}
        # As in a roster, where every part is about the same row.
        self.one_subject = (
            len(subjects) == 1
            and not rule.head.subject.constant
            and rule.head.subject not in {atom.object for atom in rule.atoms} | self.compared
        )

    def whole(self) -> Message:
        conclusion = self._clause(self.rule.head)
        conditions = list(self._conditions())
        if not conditions:
            return Message("Unless a rule says otherwise, {conclusion}", conclusion=conclusion)
        return Message(
            "If {conditions}, then {conclusion}",
            conditions=reduce(_both, conditions),
            conclusion=conclusion,
        )

    def _conditions(self) -> Iterator[Message]:
        waiting, reached = list(self.rule.body), {self.rule.head.subject}
        while waiting:
            # Walking outwards from the subject reads best, with the exceptions last.
            atom = min(waiting, key=lambda a: (a.negated, reached.isdisjoint(a.variables)))
            waiting.remove(atom)
            backwards = atom.object in reached and atom.subject not in reached and not atom.negated
            reached.update(atom.variables)
            for other in waiting:
                if joint := self._joint(atom, other) or self._joint(other, atom):
                    waiting.remove(other)
                    reached.update(other.variables)
                    yield joint
                    break
            else:
                yield self._backward_clause(atom) if backwards else self._clause(atom)
        for a, b in self.rule.unequal:
            yield Message("{a} is not {b}", a=self._term(a), b=self._term(b))
        for a, b in self.rule.ordered:
            yield Message("{a} sorts before {b}", a=self._term(a), b=self._term(b))

    def _joint(self, first: Atom, second: Atom) -> Message | None:
        """Two conditions in one clause, as where a variable does nothing but link them."""
        if first.negated or second.negated:
            return None
        if (first.subject, first.relation) == (
            second.subject,
            second.relation,
        ) and not self.one_subject:
            return Message(
                "{a} and {b} are both {subject}’s {relation}",
                a=self._object(first),
                b=self._object(second),
                subject=self._term(first.subject),
                relation=_relation(first.relation),
            )
        link = first.object
        if self.uses[link] != 2 or link in self.compared:
            return None
        if link == second.subject:
            return Message(
                "the {second} of {subject}’s {first} is {value}",
                subject=self._term(first.subject),
                first=_relation(first.relation),
                second=_relation(second.relation),
                value=self._object(second),
            )
        if link != second.object:
            return None
        if self.one_subject and len(variables_of(self.rule.atoms)) == 2:
            return Message(
                "{first} is the same as {second}",
                first=_relation(first.relation),
                second=_relation(second.relation),
            )
        a, b = self._term(first.subject), self._term(second.subject)
        if first.relation == second.relation:
            return Message(
                "{a} and {b} have the same {relation}", a=a, b=b, relation=_relation(first.relation)
            )
        return Message(
            "{a}’s {first} is also {b}’s {second}",
            a=a,
            first=_relation(first.relation),
            b=b,
            second=_relation(second.relation),
        )

    def _clause(self, atom: Atom) -> Message:
        relation, value = _relation(atom.relation), self._object(atom)
        if self.one_subject and len(variables_of(self.rule.atoms)) == 1:
            if atom.negated:
                return Message("{relation} is not {value}", relation=relation, value=value)
            return Message("{relation} is {value}", relation=relation, value=value)
        parts = {"subject": self._term(atom.subject), "relation": relation, "value": value}
        if atom.negated:
            return Message("{subject}’s {relation} is not {value}", **parts)
        return Message("{subject}’s {relation} is {value}", **parts)

    def _backward_clause(self, atom: Atom) -> Message:
        return Message(
            "{value} is {subject}’s {relation}",
            value=self._object(atom),
            subject=self._term(atom.subject),
            relation=_relation(atom.relation),
        )

    def _object(self, atom: Atom) -> str | Message:
        return self._term(atom.object, atom.relation)

    def _term(self, term: Term, value_of: str | None = None) -> str | Message:
        if not term.constant or term.name == MASK:
            return term.name
        if self.facts is not None:
            relation = None if value_of is None else self.facts.relation_code(value_of)
            if (code := self.facts.entity_code(term.name, relation)) is not None:
                return _value(self.facts.label(code))
        return _value(term.name)
