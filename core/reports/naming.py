"""How a workbook names people: by id and name, or by pseudonym."""

import secrets
from dataclasses import replace

import numpy as np

from core.facts import Facts, ValueKind
from core.facts.students import people
from core.records.labels import labelled
from core.rules.rule import Atom, Rule, Term


class Naming:
    """Pseudonyms are drawn afresh for each export and kept nowhere, so none can be traced back."""

    def __init__(self, facts: Facts, pseudonyms: bool) -> None:
        self.facts = facts
        self.pseudonyms = pseudonyms
        self._aliases: dict[str, str] = {}
        if pseudonyms:
            for person in np.flatnonzero(people(facts)):
                self._aliases[facts.entities[person]] = _alias()

    def id(self, text: str) -> str:
        if self.pseudonyms and self.facts.entity_code(text) is None:
            # Someone whom the records no longer hold.
            self._aliases.setdefault(text, _alias())
        return self._aliases.get(text, text)

    def name(self, text: str) -> str:
        return "" if self.pseudonyms else self.facts.names.get(text, "")

    def value(self, relation: str, text: str) -> str:
        label = None if self.pseudonyms else self.facts.labels.get(relation, {}).get(text)
        if label or not self._links(relation):
            return labelled(text, label)
        name = self.name(text)
        return f"{name} ({text})" if name and name != text else self.id(text)

    def rule(self, rule: Rule) -> Rule:
        def rename(term: Term) -> Term:
            return Term(self.id(term.name), constant=True) if term.constant else term

        def rename_in(atom: Atom) -> Atom:
            value = rename(atom.object) if self._links(atom.relation) else atom.object
            return replace(atom, subject=rename(atom.subject), object=value)

        return replace(
            rule,
            body=tuple(map(rename_in, rule.body)),
            head=rename_in(rule.head),
            unequal=tuple((rename(a), rename(b)) for a, b in rule.unequal),
            ordered=tuple((rename(a), rename(b)) for a, b in rule.ordered),
        )

    def _links(self, relation: str) -> bool:
        code = self.facts.relation_code(relation)
        return code is None or self.facts.relations[code].kind is ValueKind.LINK


def _alias() -> str:
    return f"P-{secrets.token_hex(5).upper()}"
