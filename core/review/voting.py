"""Choosing rules that fill one column well together, when each votes for a value of its own.

This is forward selection for a multinomial logistic model with weights from 0 up, like the one that
inference learns. The next rule is the one that would raise the likelihood most (Rao's score test).
"""

import numpy as np
from numpy.typing import NDArray

from core.progress import Progress

# The strength of the squared penalty on each weight.
_STIFFNESS = 2.0
# In log-likelihood: a gain of 2 lies two standard errors from none.
_LEAST_GAIN = 2.0
UN = 0


def voting_gains(
    applies: NDArray[np.bool_],
    value: NDArray[np.intp],
    is_right: NDArray[np.bool_],
    preference: NDArray,
    most: int,
    progress: Progress,
) -> NDArray[np.float64]:
    """The log-likelihood per row that each chosen rule adds, falling in the order of choice.

    `applies` is by rule and row, and `is_right` by value and row. Each rule votes for its `value`.
    """
    model = _Model(applies, value, is_right)
    gains, ceiling = np.zeros(len(value)), np.inf
    for _ in range(most):
        progress.check()
        promise = model.promise()
        promise *= (promise >= _LEAST_GAIN) * preference
        rule = int(promise.argmax())
        if not promise[rule]:
            break
        gains[rule] = ceiling = min(promise[rule], 0.999 * ceiling)
        model.add(rule)
    return gains / applies.shape[1]


class _Model:
    def __init__(self, applies: NDArray, value: NDArray, is_right: NDArray) -> None:
        self.applies, self.value, self.is_right = applies, value, is_right
        self.by_value = [applies[value == v].astype(np.float32) for v in range(len(is_right))]
        self.weights: dict[int, float] = {}
        self.odds = np.ones(is_right.shape)
        self.reached = np.zeros(is_right.shape, bool)
        # The values that no rule concludes compete as one more.
        self.total = self.odds.sum(axis=0) + (not is_right.any(axis=0).all())

    def promise(self) -> NDArray[np.float64]:
        """How much each rule would add to the log-likelihood, by one step of Newton's method."""
        result = np.zeros(len(self.value))
        for value, rules in enumerate(self.by_value):
            chance = self.odds[value] / self.total
            terms = np.array([self.is_right[value] - chance, chance * (1 - chance)], np.float32)
            slope, curvature = terms @ rules.T
            result[self.value == value] = np.maximum(slope, 0) ** 2 / (curvature + _STIFFNESS) / 2
        result[list(self.weights)] = 0
        return result

    def add(self, rule: int) -> None:
        if UN:
            v = self.value[rule]
            new = self.applies[rule] & ~self.reached[v]
            self.reached[v] |= new
            self.total[new] += np.expm1(UN)
            self.odds[v, new] *= np.exp(UN)
        self.weights[rule] = 0
        for each in [rule] * 4 + [*reversed(self.weights)]:
            self._refit(each)

    def _refit(self, rule: int) -> None:
        value, rows, weight = self.value[rule], self.applies[rule], self.weights[rule]
        odds = self.odds[value, rows]
        chance = odds / self.total[rows]
        slope = np.sum(self.is_right[value, rows] - chance) - _STIFFNESS * weight
        step = np.clip(slope / (chance @ (1 - chance) + _STIFFNESS), -min(weight, 1), 1)
        self.weights[rule] += step
        self.odds[value, rows] = odds * np.exp(step)
        self.total[rows] += odds * np.expm1(step)
