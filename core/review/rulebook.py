"""People's say about the rules, kept by key so that it outlasts every run of the miner."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Self

from core.rules.arithmetic import ArithmeticRule, Statement, atoms_of
from core.rules.rule import Term, WeightedRule
from core.rules.sensitive import guesses_across_students
from core.rules.syntax import parse_statement


class Verdict(IntEnum):
    UNDECIDED = 0
    APPROVED = 1
    REJECTED = 2


@dataclass(frozen=True)
class Written:
    """A rule that someone wrote or imported."""

    # As written, without weight, power or full stop. A sum is given whole, since it has filters.
    text: str
    # None for a policy that always holds.
    weight: float | None
    squared: bool
    # The method that learned its weight in another project, if one did.
    learned_by: str = ""

    @classmethod
    def of(cls, statement: Statement) -> Self:
        if isinstance(statement, ArithmeticRule):
            return cls(str(statement), statement.weight, statement.squared)
        return cls(str(statement.rule), statement.weight, statement.squared, statement.learned_by)

    def statement(self) -> Statement:
        parsed = replace(parse_statement(self.text), weight=self.weight, squared=self.squared)
        if isinstance(parsed, ArithmeticRule):
            return parsed
        return replace(parsed, learned_by=self.learned_by)


def key_of(statement: Statement) -> str:
    """What identifies a rule, whatever its weight."""
    if isinstance(statement, ArithmeticRule):
        return str(replace(statement, text="".join(statement.text.split()), weight=None))
    return statement.rule.key


def predicted(statement: Statement) -> str:
    """The relation that a rule concludes, or the first one of a sum."""
    return statement.atoms[-1 if isinstance(statement, WeightedRule) else 0].relation


def is_flagged(statement: Statement, sensitive: Container[str]) -> bool:
    """Whether it guesses across students, which only a person may approve, one rule at a time."""
    return isinstance(statement, WeightedRule) and guesses_across_students(
        statement.rule, sensitive
    )


@dataclass(frozen=True, eq=False)
class Rulebook:
    # The keys of mined and written rules alike. The key of a mined rule is also its text.
    approved: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    # By key. One that is mined as well counts as written.
    written: dict[str, Written] = field(default_factory=dict)
    # By key. A pinned rule is never pruned; with a number, its weight is fixed too.
    pinned: dict[str, float | None] = field(default_factory=dict)

    def decided(self, keys: Iterable[str], verdict: Verdict) -> Self:
        chosen = dict.fromkeys(keys)

        def listed(before: list[str], meaning: Verdict) -> list[str]:
            others = [key for key in before if key not in chosen]
            return [*others, *chosen] if verdict is meaning else others

        return replace(
            self,
            approved=listed(self.approved, Verdict.APPROVED),
            rejected=listed(self.rejected, Verdict.REJECTED),
        )

    def with_written(self, statements: Iterable[Statement]) -> Self:
        """Add these rules, or change their weights. Their verdicts stay as they are."""
        added = {key_of(statement): Written.of(statement) for statement in statements}
        return replace(self, written=self.written | added)

    def without(self, keys: Collection[str]) -> Self:
        """Forget all about these rules. One that is mined goes back to having no verdict."""
        gone = set(keys)
        return replace(
            self.decided(keys, Verdict.UNDECIDED),
            written={key: rule for key, rule in self.written.items() if key not in gone},
            pinned={key: weight for key, weight in self.pinned.items() if key not in gone},
        )

    def with_pin(self, key: str, weight: float | None) -> Self:
        return replace(self, pinned=self.pinned | {key: weight})

    def without_pin(self, key: str) -> Self:
        return replace(self, pinned={k: weight for k, weight in self.pinned.items() if k != key})


def constants_of(statement: Statement) -> set[Term]:
    pairs = [(atom.subject, atom.object) for atom in atoms_of(statement)]
    if isinstance(statement, WeightedRule):
        pairs += [*statement.rule.unequal, *statement.rule.ordered]
    return {term for pair in pairs for term in pair if term.constant}
