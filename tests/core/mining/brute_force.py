"""AMIE's definition, spelled out as slowly and plainly as possible."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import ceil

from core.rules.rule import Atom, Rule, Term

A, B = Term("A"), Term("B")
LETTERS = [Term(letter) for letter in "ABCDE"]


class BruteForce:
    """`rules()` maps each rule's key to its support, body size and PCA body size."""

    def __init__(self, triples, settings, blank_means_none=()):
        self.settings, self.blank_means_none = settings, blank_means_none
        self.pairs = {}
        for subject, relation, object_ in triples:
            self.pairs.setdefault(relation, set()).add((subject, object_))
        self.counts = cache(self._counts)

    def rules(self):
        return {
            str(rule): self.counts(rule)
            for rule in self.supported()
            if self.is_considered(rule) and self.passes(rule) and self.beats_its_parts(rule)
        }

    def supported(self):
        """Every connected rule with enough support, grown by every atom in every order."""
        level = {Rule((), head) for head in self.heads()}
        for room in reversed(range(self.settings.max_len - 1)):
            level = {longer.canonical() for rule in level for longer in self.extensions(rule, room)}
            yield from level

    def extensions(self, rule, room):
        head_size = len(self.pairs[rule.head.relation])
        needed = max(ceil(Fraction(str(self.settings.min_hc)) * head_size), 1)
        bindings = self.join([{}], (rule.head, *rule.body))
        for atom in self.next_atoms(rule, room):
            support = len(predicted(rule.head, self.join(bindings, [atom])))
            if support >= needed:
                yield Rule((*rule.body, atom), rule.head)

    def heads(self):
        for relation, pairs in self.pairs.items():
            if self.settings.targets and relation not in self.settings.targets:
                continue
            if self.settings.targets or len(pairs) >= self.settings.min_initial_sup:
                yield Atom(relation, A, B)
            side = self.functional_side(relation)
            for value, count in Counter(pair[1 - side] for pair in pairs).items():
                if self.settings.constants and count >= self.settings.min_initial_sup:
                    yield Atom(relation, *(A, Term(value, True))[:: 1 - 2 * side])

    def next_atoms(self, rule, room):
        """Those after which `room` more atoms can still close the rule."""
        atoms = (rule.head, *rule.body)
        alone = lonely(atoms)
        known = {term for atom in atoms for term in atom.variables}
        fresh = next(letter for letter in (*LETTERS[2:], Term("F")) if letter not in known)
        for relation, pairs in self.pairs.items():
            if sum(atom.relation == relation for atom in atoms) == 3:
                continue
            constants = {Term(e, True) for pair in pairs for e in pair if self.settings.constants}
            for x in known:
                for y in (known | {fresh} | constants) - {x}:
                    if len(alone - {x, y}) + (y == fresh) <= 2 * room:
                        yield from {Atom(relation, x, y), Atom(relation, y, x)} - set(atoms)

    def is_considered(self, rule):
        head, body = rule.head, rule.body
        for atom in body:
            if len(atom.variables) == 1:
                if atom.relation == head.relation and len(head.variables) == 2:
                    return False
                others = [other for other in body if other.relation != atom.relation]
                if atom.variables[0] not in reached(head, others):
                    return False
        if len(head.variables) == 1:
            side = (head.subject, head.object).index(A)
            others = [
                atom
                for atom in body
                if atom.relation != head.relation or (atom.subject, atom.object)[side] != A
            ]
            if reached(head, others) != reached(head, body):
                return False
        return is_closed_and_connected(rule)

    def passes(self, rule):
        return self.confidence(rule) >= Fraction(str(self.settings.min_conf))

    def beats_its_parts(self, rule):
        parts = (
            Rule(body, rule.head)
            for size in range(1, len(rule.body))
            for body in combinations(rule.body, size)
        )
        return all(
            self.confidence(rule) > self.confidence(part)
            for part in parts
            if self.is_considered(part)
        )

    def confidence(self, rule):
        support, _, pca_body_size = self.counts(rule)
        return Fraction(support, pca_body_size)

    def functional_side(self, relation):
        subjects, objects = map(set, zip(*self.pairs[relation], strict=True))
        return int(len(subjects) < len(objects))

    def _counts(self, rule):
        relation = rule.head.relation
        pairs, known = predicted(rule.head, self.join([{}], rule.body)), self.pairs[relation]
        side = self.functional_side(relation)
        recorded = {pair[side] for pair in known}
        in_pca = [p for p in pairs if p[side] in recorded or relation in self.blank_means_none]
        return len(pairs & known), len(pairs), len(in_pca)

    def join(self, bindings, atoms):
        for atom in atoms:
            x, y = atom.subject, atom.object
            bindings = [
                {**binding, x.name: subject, y.name: object_}
                for subject, object_ in self.pairs[atom.relation]
                if (not x.constant or x.name == subject) and (not y.constant or y.name == object_)
                for binding in bindings
                if binding.get(x.name, subject) == subject
                and binding.get(y.name, object_) == object_
            ]
        return bindings


def predicted(head, bindings):
    terms = (head.subject.name, head.object.name)
    return {tuple(binding.get(term, term) for term in terms) for binding in bindings}


def lonely(atoms):
    uses = Counter(term for atom in atoms for term in atom.variables)
    return {term for term, count in uses.items() if count == 1}


def reached(head, atoms):
    terms = set(head.variables)
    for _ in atoms:
        terms |= {term for atom in atoms if terms & set(atom.variables) for term in atom.variables}
    return terms


def is_closed_and_connected(rule):
    terms = {term for atom in rule.body for term in atom.variables}
    return not lonely([rule.head, *rule.body]) and terms <= reached(rule.head, rule.body)
