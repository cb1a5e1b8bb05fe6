"""PSL's arithmetic rules, such as the sum constraint `Level(S,+L) <= 1 .`"""

from dataclasses import dataclass
from typing import TypeAlias

from core.rules.rule import Atom, Term, WeightedRule, weighted_text


@dataclass(frozen=True)
class Calculation:
    # One of + - * / max min.
    operator: str
    left: "Coefficient"
    right: "Coefficient"


# A term stands for `|X|`, the number of values that the summed variable X takes.
Coefficient: TypeAlias = float | Term | Calculation


@dataclass(frozen=True)
class Summand:
    coefficient: Coefficient
    # None for a coefficient that stands alone.
    atom: Atom | None = None


@dataclass(frozen=True)
class SumFilter:
    """`{X: ...}`: X is summed only where all the atoms of at least one alternative hold."""

    variable: Term
    alternatives: tuple[tuple[Atom, ...], ...]

    def __str__(self) -> str:
        condition = " | ".join(" & ".join(map(str, atoms)) for atoms in self.alternatives)
        return f"{{{self.variable}: {condition}}}"


@dataclass(frozen=True)
class ArithmeticRule:
    """The summands add up to at most zero or, for an equality, to exactly zero."""

    text: str
    summands: tuple[Summand, ...]
    equality: bool
    summed: frozenset[Term] = frozenset()
    filters: tuple[SumFilter, ...] = ()
    # None makes it a hard rule, one that always holds.
    weight: float | None = None
    squared: bool = False

    @property
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(summand.atom for summand in self.summands if summand.atom)

    def __str__(self) -> str:
        formula = weighted_text(self.text, self.weight, self.squared)
        return " ".join([formula, *map(str, self.filters)])


# One statement of a .psl program.
Statement: TypeAlias = WeightedRule | ArithmeticRule


def relations_of(statement: Statement) -> set[str]:
    return {atom.relation for atom in atoms_of(statement)}


def atoms_of(statement: Statement) -> list[Atom]:
    filters = statement.filters if isinstance(statement, ArithmeticRule) else ()
    return [*statement.atoms, *(a for f in filters for atoms in f.alternatives for a in atoms)]
