"""What the two methods have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.inference.features.columns import rule_columns
from core.inference.features.kernels import ADDED, PER_RULE, RECORDED, REPEATED
from core.inference.features.training import Design
from core.inference.learning.optimiser import Penalty
from core.inference.loops import loop
from core.inference.psl.likelihood import UNIT
from core.inference.tasks import Task


def log_weight(weight: NDArray | float) -> NDArray[np.float64]:
    """A weight as it is learned, which is also what it adds to the logistic model's log-odds."""
    return np.log1p(np.asarray(weight) / UNIT)


def plain_weight(log: NDArray) -> NDArray[np.float64]:
    return UNIT * np.expm1(log)


@dataclass(frozen=True, eq=False)
class Scores:
    score: NDArray[np.float64]
    # What the other candidates of its group added: to the log-odds or, in PSL, to the score.
    competition: NDArray[np.float64]
    # The feature of the rule that gave most, counted from the first rule's; -1 if none gave any.
    main: NDArray[np.int64]


class Learner(ABC):
    """One method, for one relation. Its parameters are what the optimiser moves."""

    def __init__(self, task: Task) -> None:
        self.task, self.rules, self.options = task, task.rules, task.options

    @abstractmethod
    def design(self, matrix: csr_array, group_sizes: NDArray) -> Design: ...

    @abstractmethod
    def penalty(self, l1: float) -> Penalty: ...

    @abstractmethod
    def first_guess(self, design: Design, hidden: NDArray) -> NDArray[np.float64]: ...

    @abstractmethod
    def weights(self, parameters: NDArray) -> NDArray[np.float64]: ...

    @abstractmethod
    def scores(self, design: Design, weights: NDArray, part: NDArray | None = None) -> Scores:
        """`weights` has one row, or `part` says which row scores each candidate."""

    def _rule_penalty(
        self, size: int, l1: float, l2: NDArray, prior_scale: float, context_l2: float
    ) -> Penalty:
        """A mined rule is drawn to its strength, and a written one to the weight it was given."""
        rules, trust = self.rules, self.rules.trust
        context_trust = trust.max(initial=1e-6)
        penalty = Penalty(
            prior_mean=np.zeros(size),
            l2=np.full(size, context_l2 / context_trust),
            l1=np.zeros(size),
            lowest=np.zeros(size),
            highest=np.full(size, np.inf),
            scale_group=np.zeros(size, np.int64),
            strength=np.zeros(size),
            shared_scale_l2=self.options.shared_scale_l2,
        )
        prior_mean, l2s, l1s, lowest, highest, scale_group, strength = (
            rule_columns(values, len(rules)) for values in penalty[:-1]
        )
        # A combination was mined for beating its parts on these very facts, so its counts flatter.
        own = np.where(rules.combines_values, 0, rules.strength)
        mean = np.where(rules.is_written, log_weight(rules.initial_weight), prior_scale * own)
        prior_mean[:, [RECORDED, ADDED]] = mean[:, None]
        prior_mean[rules.is_general, REPEATED] = mean[rules.is_general]
        strength[:] = (mean / prior_scale * trust)[:, None]
        l2s[:] = (l2 / trust)[:, None]
        scale_group[:], l1s[:] = range(PER_RULE), l1
        l1s[rules.pinned] = 0
        fixed = ~np.isnan(rules.fixed_weight)
        prior_mean[fixed] = log_weight(rules.fixed_weight[fixed, None])
        prior_mean[fixed, REPEATED] = strength[fixed] = 0
        lowest[fixed] = highest[fixed] = prior_mean[fixed]
        return penalty

    def _main(self, design: Design, weights: NDArray, part: NDArray, score: NDArray) -> NDArray:
        main = np.empty(len(part), np.int64)
        _main_features(design, weights, part, score, self.rules.is_telling, main)
        return main


@loop
def _main_features(
    design: Design, weights: NDArray, part: NDArray, score: NDArray, telling: NDArray, main: NDArray
) -> None:
    """A rule that barely beats the base rate leads only where there is no other."""
    first_rule = weights.shape[1] - PER_RULE * len(telling)
    for row in range(len(main)):
        most = given = 0.0
        rule, feature, main[row] = -1, RECORDED, -1
        for at in range(design.row_start[row], design.row_start[row + 1]):
            own = design.column[at] - first_rule
            amount = weights[part[row], design.column[at]] * design.value[at]
            if own < 0 or not amount:
                continue
            if len(design.truth):
                amount *= max(design.truth[at] - score[row], 0.0)
            if own // PER_RULE != rule:
                rule, feature, given = own // PER_RULE, RECORDED, 0.0
            if own % PER_RULE == ADDED:
                feature = ADDED
            given += amount if telling[rule] else 1e-12 * amount
            if given > most:
                most, main[row] = given, rule * PER_RULE + feature
