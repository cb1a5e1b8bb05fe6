"""Rules and facts as sentences that need no training in logic."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import reduce

from core.base.messages import Message, Translate, untranslated
from core.facts import EntityKind, Facts
from core.rules.arithmetic import ArithmeticRule, Statement
from core.rules.clauses import clause, negated_clause, quoted
from core.rules.general import grouping_of
from core.rules.paths import along_paths
from core.rules.rule import Atom, Rule, Term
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
            grouping=grouping,
            shared=rule.head.relation,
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
    subject: str | None,
    relation: str,
    value: str,
    translate: Translate = untranslated,
    mask: bool = False,
) -> str:
    """Pass labels rather than bare ids, and no `subject` where the reader has them in view."""
    return clause(relation, MASK if mask else value, subject).render(translate)


def _both(first: Message, second: Message) -> Message:
    return Message("{condition} and {another}", condition=first, another=second)


class _Wording:
    """Leaves out the variables that a reader can do without."""

    def __init__(self, rule: Rule, facts: Facts | None) -> None:
        self.rule, self.facts = rule, facts
        self.uses = Counter(term for atom in rule.atoms for term in atom.variables)
        self.compared = {term for pair in rule.unequal + rule.ordered for term in pair}

    def whole(self) -> Message:
        head, body = self.rule.head, self.rule.body
        is_plain = not (self.compared or head.subject.constant or head.object.constant)
        if is_plain and body == (replace(head, subject=head.object, object=head.subject),):
            return Message("“{column}” goes both ways", column=head.relation)
        worded = along_paths(self.rule, self._label, self._is_of_people) if body else None
        conditions, conclusion = worded or (list(self._conditions()), self._clause(head))
        if worded and not conditions:
            return Message("As a rule, {conclusion}", conclusion=conclusion)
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
            reached.update(atom.variables)
            for other in waiting:
                if joint := self._joint(atom, other) or self._joint(other, atom):
                    waiting.remove(other)
                    reached.update(other.variables)
                    yield joint
                    break
            else:
                yield self._clause(atom)
        for a, b in self.rule.unequal:
            yield Message("{a} is not {b}", a=self._term(a), b=self._term(b))
        for a, b in self.rule.ordered:
            yield Message("{a} sorts before {b}", a=self._term(a), b=self._term(b))

    def _joint(self, first: Atom, second: Atom) -> Message | None:
        """Two conditions in one clause, as where a variable does nothing but link them."""
        if first.negated or second.negated:
            return None
        if (first.subject, first.relation) == (second.subject, second.relation):
            return Message(
                "{a} and {b} are both {subject}’s {relation}",
                a=self._object(first),
                b=self._object(second),
                subject=self._term(first.subject),
                relation=first.relation,
            )
        link = first.object
        if self.uses[link] != 2 or link in self.compared:
            return None
        if link == second.subject:
            return Message(
                "the {second} of {subject}’s {first} is {value}",
                subject=self._term(first.subject),
                first=first.relation,
                second=second.relation,
                value=self._object(second),
            )
        if link != second.object:
            return None
        a, b = self._term(first.subject), self._term(second.subject)
        if first.relation == second.relation:
            return Message(
                "{a} and {b} have the same {relation}", a=a, b=b, relation=first.relation
            )
        return Message(
            "{a}’s {first} is also {b}’s {second}",
            a=a,
            first=first.relation,
            b=b,
            second=second.relation,
        )

    def _clause(self, atom: Atom) -> Message:
        subject = self._term(atom.subject)
        if atom.object.constant:
            word = negated_clause if atom.negated else clause
            needs_subject = self.rule.body or atom.subject.constant
            return word(atom.relation, self._label(atom), subject if needs_subject else None)
        parts = {"subject": subject, "relation": atom.relation, "value": atom.object.name}
        if atom.negated:
            return Message("{subject}’s {relation} is not {value}", **parts)
        return Message("{subject}’s {relation} is {value}", **parts)

    def _object(self, atom: Atom) -> str | Message:
        return quoted(self._label(atom)) if atom.object.constant else atom.object.name

    def _term(self, term: Term) -> str | Message:
        return quoted(self._name(term)) if term.constant else term.name

    def _label(self, atom: Atom) -> str:
        return self._name(atom.object, atom.relation)

    def _name(self, term: Term, value_of: str | None = None) -> str:
        if self.facts is not None and term.name != MASK:
            relation = None if value_of is None else self.facts.relation_code(value_of)
            if (code := self.facts.entity_code(term.name, relation)) is not None:
                return self.facts.label(code)
        return term.name

    def _is_of_people(self, relation: str) -> bool:
        """A lookup table's columns are of classes or courses, which are not “someone”."""
        if self.facts is None or (code := self.facts.relation_code(relation)) is None:
            return True
        subjects = self.facts.subject[self.facts.span(code)][:1]
        return EntityKind.THING not in self.facts.entity_kind[subjects].tolist()
