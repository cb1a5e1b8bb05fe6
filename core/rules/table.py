"""Many mined rules and their counts, held as arrays because there may be a million."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.rules.rule import Atom, Rule, Term, quoted, relation_text

NO_ATOM = -1
VARIABLES = "ABCDEF"
_FREE = -3
_AFTER_EVERY_ATOM = np.iinfo(np.int64).max
_TERM_BITS = 24
_TERM_MASK = (1 << _TERM_BITS) - 1


@dataclass(frozen=True, eq=False)
class RuleTable:
    """Holds its own names, so it stays readable when the facts that it came from have changed.

    `atoms[rule, position]` is (relation, subject, object), with the head at position 0 and the
    relation `NO_ATOM` after the last atom. A term from 0 up indexes `constants`; -1, -2, -3 and
    so on are the variables A, B, C. The miner spells each rule as `Rule.canonical` does, so the
    text of a mined rule is its key.
    """

    relations: list[str]
    constants: list[str]
    atoms: NDArray[np.int32]
    support: NDArray[np.int64]
    head_size: NDArray[np.int64]
    body_size: NDArray[np.int64]
    pca_body_size: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.atoms)

    @property
    def head_coverage(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.head_size, 1)

    @property
    def std_confidence(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.body_size, 1)

    @property
    def pca_confidence(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.pca_body_size, 1)

    @property
    def initial_weight(self) -> NDArray[np.float64]:
        return (self.pca_confidence + self.head_coverage) / 2

    @property
    def lengths(self) -> NDArray[np.intp]:
        """The number of atoms in each rule, the head included."""
        return np.count_nonzero(self.atoms[:, :, 0] != NO_ATOM, axis=1)

    def rule(self, index: int) -> Rule:
        head, *body = (
            Atom(self.relations[relation], self._term(subject), self._term(object_))
            for relation, subject, object_ in self.atoms[index].tolist()
            if relation != NO_ATOM
        )
        return Rule(tuple(body), head)

    def texts(self, which: slice | NDArray[np.intp] = slice(None)) -> list[str]:
        """`str(self.rule(index))` for many rows, spelling each distinct atom once."""
        codes = atom_codes(self.atoms[which])
        distinct, places = np.unique(codes, return_inverse=True)
        spelled = [
            "" if relation == NO_ATOM else self._atom_text(relation, subject, object_)
            for relation, subject, object_ in _decoded(distinct).tolist()
        ]
        head, *body = places.reshape(codes.shape).T
        pieces = [np.array(spelled, object)[body[0]]]
        joined = np.array([text and f" & {text}" for text in spelled], object)
        pieces += [joined[column] for column in body[1:]]
        pieces.append(np.array([f" -> {text}" for text in spelled], object)[head])
        return list(map("".join, zip(*pieces, strict=True)))

    def find(self, rules: Iterable[Rule]) -> NDArray[np.intp]:
        """The row of each rule, however it is spelled, or -1 if the table lacks it."""
        wanted = list(rules)
        atoms = np.full((len(wanted), *self.atoms.shape[1:]), NO_ATOM, np.int32)
        for row, rule in zip(atoms, wanted, strict=True):
            if (coded := self._coded(rule.canonical())) and len(coded) <= len(row):
                row[: len(coded)] = coded
        return self._index.find(atom_codes(atoms)) if wanted else np.empty(0, np.intp)

    def select(self, which: slice | NDArray[np.bool_] | NDArray[np.intp]) -> Self:
        return replace(
            self,
            atoms=self.atoms[which],
            support=self.support[which],
            head_size=self.head_size[which],
            body_size=self.body_size[which],
            pca_body_size=self.pca_body_size[which],
        )

    def canonical(self) -> Self:
        """Each rule once, spelled as its key, without unused constants, in an order set by text."""
        atoms = self.atoms.copy()
        relation, terms = atoms[:, :, 0], atoms[:, :, 1:]
        relations = sorted(self.relations, key=lambda name: f"{relation_text(name)}(")
        relation[:] = np.append(_places(self.relations, relations), NO_ATOM)[relation]
        is_constant = terms >= 0
        used = np.flatnonzero(np.bincount(terms[is_constant], minlength=1))
        names = [self.constants[code] for code in used.tolist()]
        constants = sorted(set(names), key=quoted)
        renumbered = np.zeros(len(self.constants), np.int32)
        renumbered[used] = _places(names, constants)
        terms[is_constant] = renumbered[terms[is_constant]]
        codes = canonical_codes(atoms)
        table = replace(self, relations=relations, constants=constants, atoms=_decoded(codes))
        return table.select(RowIndex(codes).rows)

    @cached_property
    def _index(self) -> "RowIndex":
        return RowIndex(atom_codes(self.atoms))

    @cached_property
    def _codes(self) -> tuple[dict[str, int], dict[Term, int]]:
        terms = range(-len(VARIABLES), len(self.constants))
        return (
            {name: code for code, name in enumerate(self.relations)},
            {self._term(code): code for code in terms},
        )

    def _coded(self, rule: Rule) -> list[tuple[int, int, int]] | None:
        relations, terms = self._codes
        atoms = (rule.head, *rule.body)
        if not rule.is_plain:
            return None
        try:
            return [(relations[a.relation], terms[a.subject], terms[a.object]) for a in atoms]
        except KeyError:
            return None

    def _term(self, code: int) -> Term:
        return Term(VARIABLES[~code]) if code < 0 else Term(self.constants[code], constant=True)

    def _atom_text(self, relation: int, subject: int, object_: int) -> str:
        return str(Atom(self.relations[relation], self._term(subject), self._term(object_)))


class RowIndex:
    """Exact look-up of whole rows of integers, narrowed one column at a time."""

    def __init__(self, table: NDArray[np.int64]) -> None:
        self._columns = []
        group = np.zeros(len(table), np.int64)
        for column in table.T:
            values, value = np.unique(column, return_inverse=True)
            groups, group = np.unique(group * len(values) + value, return_inverse=True)
            self._columns.append((values, groups))
        # Equal rows form a group. `rows` has one row of each, in ascending order of content.
        self.group = group
        self.rows = np.empty(group.max(initial=-1) + 1, np.intp)
        self.rows[group] = np.arange(len(table))

    def find(self, wanted: NDArray[np.int64]) -> NDArray[np.intp]:
        """Where each wanted row is, or -1."""
        if not len(self.rows):
            return np.full(len(wanted), -1)
        group = np.zeros(len(wanted), np.int64)
        found = np.ones(len(wanted), np.bool_)
        for column, (values, groups) in zip(wanted.T, self._columns, strict=True):
            value = np.searchsorted(values[:-1], column)
            key = group * len(values) + value
            group = np.searchsorted(groups[:-1], key)
            found &= (values[value] == column) & (groups[group] == key)
        return np.where(found, self.rows[group], -1)


def atom_codes(atoms: NDArray[np.int32]) -> NDArray[np.int64]:
    """One number per atom. If names are numbered in the order of their text, so are the atoms."""
    relation, subject, object_ = (atoms[..., part].astype(np.int64) for part in range(3))
    first_variable = _TERM_MASK - len(VARIABLES)
    for term in (subject, object_):
        relation = relation << _TERM_BITS | np.where(term < 0, first_variable + ~term, term)
    return np.where(relation < 0, _AFTER_EVERY_ATOM, relation)


def canonical_codes(atoms: NDArray[np.int32]) -> NDArray[np.int64]:
    """The least `atom_codes` of each rule over all orders of its body and names of C, D and E."""
    best = atom_codes(atoms)
    best[:, 1:].sort(axis=1)
    if atoms.min(initial=0) >= _FREE:
        return best
    free_counts = _FREE + 1 - atoms.reshape(len(atoms), -1).min(axis=1)
    for count in range(2, free_counts.max() + 1):
        rows = np.flatnonzero(free_counts == count)
        original = atoms[rows]
        for order in list(permutations(range(_FREE, _FREE - count, -1)))[1:]:
            renamed = np.array(order, np.int32)[np.maximum(_FREE - original, 0)]
            codes = atom_codes(np.where(original <= _FREE, renamed, original))
            codes[:, 1:].sort(axis=1)
            first = (codes != best[rows]).argmax(axis=1)
            less = codes[np.arange(len(rows)), first] < best[rows, first]
            best[rows[less]] = codes[less]
    return best


def _decoded(codes: NDArray[np.int64]) -> NDArray[np.int32]:
    atoms = np.empty((*codes.shape, 3), np.int32)
    atoms[..., 0] = codes >> 2 * _TERM_BITS
    first_variable = _TERM_MASK - len(VARIABLES)
    for part, term in ((1, codes >> _TERM_BITS & _TERM_MASK), (2, codes & _TERM_MASK)):
        atoms[..., part] = np.where(term >= first_variable, ~(term - first_variable), term)
    atoms[codes == _AFTER_EVERY_ATOM] = NO_ATOM
    return atoms


def _places(names: Sequence[str], ordered: Sequence[str]) -> NDArray[np.int32]:
    place = {name: index for index, name in enumerate(ordered)}
    return np.array([place[name] for name in names], np.int32)
