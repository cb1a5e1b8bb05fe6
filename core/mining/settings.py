"""What to mine."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from core.base.messages import UserError
from core.facts import Facts

SHORTEST, LONGEST = 2, 5


@dataclass(frozen=True)
class MiningSettings:
    # The least share of the head relation's facts that a rule must explain.
    min_hc: float = 0.01
    # The most atoms in a rule, the head included.
    max_len: int = 3
    # The least PCA confidence.
    min_conf: float = 0.1
    # The fewest facts that a relation, or one value of it, needs to be a head.
    min_initial_sup: int = 5
    # None allows constants if any relation comes from a roster.
    constants: bool | None = None
    # The head relations by name; none means all.
    targets: tuple[str, ...] = ()
    # The fewest facts that a rule must explain, however small its relation.
    min_support: int = 1

    def __post_init__(self) -> None:
        for name, share in (("minHC", self.min_hc), ("minConf", self.min_conf)):
            if not 0 <= share <= 1:
                raise UserError(
                    "{setting} is {value}, but must lie between 0 and 1. For 10%, write 0.1.",
                    setting=name,
                    value=share,
                )
        if not SHORTEST <= self.max_len <= LONGEST:
            raise UserError("maxLen is {value}, but must be 2, 3, 4 or 5.", value=self.max_len)
        if self.min_initial_sup < 0:
            raise UserError(
                "minInitialSup is {value}, but cannot be negative.", value=self.min_initial_sup
            )

    def uses_constants(self, facts: Facts) -> bool:
        if self.constants is None:
            return any(relation.from_roster for relation in facts.relations)
        return self.constants

    def needed_support(self, head_size: NDArray[np.int64]) -> NDArray[np.int64]:
        # Rounded first, because 0.07 * 100 is a little over 7 in floating point.
        covering = np.ceil(np.round(self.min_hc * head_size, 9)).astype(np.int64)
        return np.maximum(covering, max(self.min_support, 1))

    def largest_pca_body(self, support: NDArray[np.int64]) -> NDArray[np.int64]:
        """The PCA body size beyond which a rule of this support falls short of minConf."""
        return np.floor(np.round(support / max(self.min_conf, 1e-11), 9)).astype(np.int64)


class Preset(Enum):
    QUICK = auto()
    BALANCED = auto()
    THOROUGH = auto()

    def applied_to(self, settings: MiningSettings, constants: bool) -> MiningSettings:
        """The settings with this preset's minHC, maxLen and minConf."""
        usual = MiningSettings()
        min_hc, max_len, min_conf = {
            Preset.QUICK: (0.05, 3, 0.5),
            Preset.BALANCED: (usual.min_hc, usual.max_len, usual.min_conf),
            # With constants, longer rules would run into the millions, so rarer ones come instead.
            Preset.THOROUGH: (0.005, 3, 0.05) if constants else (usual.min_hc, 4, usual.min_conf),
        }[self]
        return replace(settings, min_hc=min_hc, max_len=max_len, min_conf=min_conf)
