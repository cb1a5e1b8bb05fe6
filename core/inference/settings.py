"""What inference is given: the approved rules, and how to use them."""

from dataclasses import dataclass, field
from enum import Enum

from core.messages import UserError
from core.rules.arithmetic import ArithmeticRule
from core.rules.rule import Rule, WeightedRule
from core.rules.table import RuleTable


class Structure(Enum):
    LAYERED = "layered"
    FLAT = "flat"


class Weights(Enum):
    LEARNED = "learned"
    INITIAL = "initial"


@dataclass(frozen=True)
class InferenceSettings:
    structure: Structure = Structure.LAYERED
    weights: Weights = Weights.LEARNED
    # None cuts the list where F1 on hidden facts is best.
    min_score: float | None = None
    # The relations to suggest facts for. Empty means `default_targets`.
    targets: tuple[str, ...] = ()
    prune: bool = True
    # The relations of each layer, as the user arranged them. Any left out follow, in the order
    # of their dependencies.
    layer_order: tuple[tuple[str, ...], ...] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise UserError(
                "The lowest score is {value}, but must lie between 0 and 1. For 50%, write 0.5.",
                value=self.min_score,
            )


@dataclass(frozen=True, eq=False)
class RuleSet:
    """The approved rules. They are numbered from 0: first the mined, then the written."""

    mined: RuleTable | None = None
    written: tuple[WeightedRule, ...] = ()
    arithmetic: tuple[ArithmeticRule, ...] = ()
    # By `Rule.key`. A pinned rule is never pruned; with a number, its weight is fixed too.
    pinned: dict[str, float | None] = field(default_factory=dict)

    @property
    def mined_count(self) -> int:
        return 0 if self.mined is None else len(self.mined)

    def __len__(self) -> int:
        return self.mined_count + len(self.written)

    def weighted(self, number: int) -> WeightedRule:
        """A rule with the weight that it has before any learning."""
        if self.mined is None or number >= len(self.mined):
            return self.written[number - self.mined_count]
        alone = self.mined.select(slice(number, number + 1))
        return WeightedRule(alone.rule(0), float(alone.initial_weight[0]))

    def rule(self, number: int) -> Rule:
        if self.mined is None or number >= len(self.mined):
            return self.written[number - self.mined_count].rule
        return self.mined.rule(number)
