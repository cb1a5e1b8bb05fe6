"""What inference is given: the approved rules, and how to use them."""

from dataclasses import dataclass
from enum import Enum

from core.base.messages import UserError


class Structure(Enum):
    LAYERED = "layered"
    FLAT = "flat"


class Weights(Enum):
    LEARNED = "learned"
    INITIAL = "initial"


class Method(Enum):
    # PSL, unless a trial on hidden facts shows the logistic model to be clearly better.
    AUTO = "auto"
    PSL = "psl"
    LOGISTIC = "logistic"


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
    # Initial weights are always those of PSL.
    method: Method = Method.AUTO

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise UserError(
                "The lowest score is {value}, but must lie between 0 and 1. For 50%, write 0.5.",
                value=self.min_score,
            )
