"""The rule type, shared by mined and hand-written rules, and its text in PSL's syntax."""

import itertools
import re
from dataclasses import dataclass

_BARE_NAME = re.compile(r"[^\W\d]\w*")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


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

    def __str__(self) -> str:
        sign = "!" if self.negated else ""
        return f"{sign}{relation_text(self.relation)}({self.subject},{self.object})"


@dataclass(frozen=True)
class Rule:
    """`body -> head`. An empty body makes it a prior on the head."""

    body: tuple[Atom, ...]
    head: Atom
    unequal: tuple[tuple[Term, Term], ...] = ()

    def __str__(self) -> str:
        conditions = [*map(str, self.body), *(f"({a} != {b})" for a, b in self.unequal)]
        return f"{' & '.join(conditions)} -> {self.head}" if conditions else str(self.head)

    def canonical(self) -> "Rule":
        """The same rule in the one spelling shared by all atom orders and variable names."""
        fixed = {
            term: Term(name)
            for term, name in ((self.head.object, "B"), (self.head.subject, "A"))
            if not term.constant
        }
        if len(fixed) == 1:
            fixed = dict.fromkeys(fixed, Term("A"))
        free = {term for atom in self.body for term in atom.variables} - fixed.keys()
        letters = [Term(chr(ord("C") + index)) for index in range(len(free))]
        spellings = (
            self._renamed(fixed | dict(zip(order, letters, strict=True)))
            for order in itertools.permutations(free)
        )
        return min(spellings, key=str)

    @property
    def key(self) -> str:
        """What identifies the rule in a project, whichever run or person wrote it."""
        return str(self.canonical())

    def _renamed(self, names: dict[Term, Term]) -> "Rule":
        def rename(atom: Atom) -> Atom:
            subject, object_ = (names.get(term, term) for term in (atom.subject, atom.object))
            return Atom(atom.relation, subject, object_, atom.negated)

        pairs = (sorted((names.get(a, a), names.get(b, b)), key=str) for a, b in self.unequal)
        return Rule(
            tuple(sorted(map(rename, self.body), key=str)),
            rename(self.head),
            tuple(sorted(((a, b) for a, b in pairs), key=str)),
        )


@dataclass(frozen=True)
class WeightedRule:
    rule: Rule
    # None makes it a hard rule, one that always holds.
    weight: float | None = 1.0
    squared: bool = True

    def __str__(self) -> str:
        if self.weight is None:
            return f"{self.rule} ."
        return f"{self.weight:g}: {self.rule}{' ^2' if self.squared else ''}"
