"""The rule type, shared by mined and hand-written rules, and its text in PSL's syntax."""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

_BARE_NAME = re.compile(r"[^\W\d]\w*")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})
# Trying every naming of more variables than this would take noticeable time.
_MOST_PERMUTED = 5


def quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def relation_text(name: str) -> str:
    return name if _BARE_NAME.fullmatch(name) else quoted(name)


@dataclass(frozen=True)
class Term:
    name: str
    constant: bool = False

    def __str__(self) -> str:
        return quoted(self.name) if self.constant else self.name


@dataclass(frozen=True)
class Atom:
    relation: str
    subject: Term
    object: Term
    negated: bool = False

    @property
    def variables(self) -> tuple[Term, ...]:
        return tuple(term for term in (self.subject, self.object) if not term.constant)

    def opposite(self) -> "Atom":
        return replace(self, negated=not self.negated)

    def __str__(self) -> str:
        sign = "!" if self.negated else ""
        return f"{sign}{relation_text(self.relation)}({self.subject},{self.object})"


@dataclass(frozen=True)
class Rule:
    """`body -> head`. An empty body makes it a prior on the head."""

    body: tuple[Atom, ...]
    head: Atom
    unequal: tuple[tuple[Term, Term], ...] = ()
    # PSL's `(A % B)`: each pair once, the first term's text sorting before the second's.
    ordered: tuple[tuple[Term, Term], ...] = ()

    def __str__(self) -> str:
        conditions = [
            *map(str, self.body),
            *(f"({a} != {b})" for a, b in self.unequal),
            *(f"({a} % {b})" for a, b in self.ordered),
        ]
        return f"{' & '.join(conditions)} -> {self.head}" if conditions else str(self.head)

    @property
    def atoms(self) -> tuple[Atom, ...]:
        return (*self.body, self.head)

    @property
    def is_plain(self) -> bool:
        """Whether it has a body and neither negation nor comparison, as mined rules do."""
        negates = any(atom.negated for atom in self.atoms)
        return bool(self.body) and not (negates or self.unequal or self.ordered)

    def canonical(self) -> "Rule":
        """The same rule in the one spelling shared by all atom orders and variable names."""
        fixed = {
            term: Term(name)
            for term, name in ((self.head.object, "B"), (self.head.subject, "A"))
            if not term.constant
        }
        if len(fixed) == 1:
            fixed = dict.fromkeys(fixed, Term("A"))
        free = [term for term in variables_of(self.body) if term not in fixed]
        letters = [variable(index + 2) for index in range(len(free))]
        orders = itertools.permutations(free) if len(free) <= _MOST_PERMUTED else [tuple(free)]
        spellings = [
            self.renamed(fixed | dict(zip(order, letters, strict=True)))._sorted()
            for order in orders
        ]
        return min(spellings, key=str) if len(spellings) > 1 else spellings[0]

    @property
    def key(self) -> str:
        """What identifies the rule in a project, whichever run or person wrote it."""
        return str(self.canonical())

    def renamed(self, names: Mapping[Term, Term]) -> "Rule":
        def rename(atom: Atom) -> Atom:
            subject, object_ = (names.get(term, term) for term in (atom.subject, atom.object))
            return Atom(atom.relation, subject, object_, atom.negated)

        unequal, ordered = (
            tuple((names.get(a, a), names.get(b, b)) for a, b in pairs)
            for pairs in (self.unequal, self.ordered)
        )
        return Rule(tuple(map(rename, self.body)), rename(self.head), unequal, ordered)

    def _sorted(self) -> "Rule":
        unequal = ((a, b) if str(a) <= str(b) else (b, a) for a, b in self.unequal)
        return Rule(
            tuple(sorted(self.body, key=str)),
            self.head,
            tuple(sorted(unequal, key=str)),
            tuple(sorted(self.ordered, key=str)),
        )


def variable(index: int) -> Term:
    """A, B, C and so on."""
    return Term(chr(ord("A") + index) if index < 26 else f"V{index}")


def variables_of(atoms: Iterable[Atom]) -> list[Term]:
    """Each variable once, in order of appearance."""
    return list(dict.fromkeys(term for atom in atoms for term in atom.variables))


def weighted_text(formula: str, weight: float | None, squared: bool) -> str:
    if weight is None:
        return f"{formula} ."
    return f"{repr(float(weight)).removesuffix('.0')}: {formula}{' ^2' if squared else ''}"


@dataclass(frozen=True)
class WeightedRule:
    rule: Rule
    # None makes it a hard rule, one that always holds.
    weight: float | None = 1.0
    squared: bool = True
    # Its file gave its counts, as a file of mined rules does.
    counted: bool = field(default=False, compare=False)
    # The method that learned its weight in another project, if one did.
    learned_by: str = field(default="", compare=False)

    @property
    def atoms(self) -> tuple[Atom, ...]:
        return self.rule.atoms

    def __str__(self) -> str:
        return weighted_text(str(self.rule), self.weight, self.squared)
