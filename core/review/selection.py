"""Choosing rules that fill one column well together, when each speaks for a value of its own.

This is forward selection for a multinomial logistic model with weights from 0 up, like the one that
inference learns. The next rule is the one that would raise the likelihood most once the others had
made room for it (Rao's score test).
"""

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress

# The strength of the squared penalty on each weight.
_L2 = 2.0
# In log-likelihood. Luck gives as much to about one useless rule in 140.
_LEAST_GAIN = 3.0
# For a rule that barely beats the base rate by itself: one in 3,000.
_LEAST_GAIN_WITHOUT_LEAD = 6.0
_NEWTON_STEPS = 5
_LIKELY, _LEAST_SHARE_LIKELY = 0.5, 0.02


def selection_gains(
    applies: NDArray[np.bool_],
    value: NDArray[np.intp],
    is_right: NDArray[np.bool_],
    preference: NDArray,
    leads: NDArray[np.bool_],
    most: int,
    progress: Progress,
) -> NDArray[np.float64]:
    """The log-likelihood per row that each chosen rule adds, falling in the order of choice.

    `applies` is by rule and row, and `is_right` by value and row. Each rule speaks for its `value`.
    """
    model = _Model(is_right)
    by_value = [applies[value == each].astype(np.float32) for each in range(len(is_right))]
    gains, promise, ceiling = np.zeros(len(value)), np.zeros(len(value)), np.inf
    for _ in range(most):
        for each, rules in enumerate(by_value):
            progress.check()
            promise[value == each] = model.promise(rules, each)
        promise *= preference * (gains == 0)
        promise *= leads | (promise >= _LEAST_GAIN_WITHOUT_LEAD)
        rule = int(promise.argmax())
        if promise[rule] < _LEAST_GAIN:
            break
        gains[rule] = ceiling = min(promise[rule], 0.999 * ceiling)
        model.add(applies[rule], value[rule])
    # Rules that leave every value unlikely would be approved for nothing.
    is_useful = np.mean(model.chance.max(axis=0) >= _LIKELY) >= _LEAST_SHARE_LIKELY
    return gains / applies.shape[1] * is_useful


class _Model:
    """Each value starts from how common it is, and the rules chosen so far add their weights."""

    def __init__(self, is_right: NDArray[np.bool_]) -> None:
        self.is_right = is_right
        # The values that no rule concludes compete as one more.
        self.others = np.count_nonzero(~is_right.any(axis=0))
        self.prior = np.log(is_right.sum(axis=1, keepdims=True) + 1)
        self.applies = np.zeros((0, is_right.shape[1]), np.float32)
        self.value, self.weights = np.zeros(0, np.intp), np.zeros(0)
        self._update()

    def promise(self, rules: NDArray[np.float32], value: int) -> NDArray[np.float64]:
        """How much each rule for a value would add to the log-likelihood, by one Newton step."""
        chance = self.chance[value]
        terms = [self.is_right[value] - chance, chance * (1 - chance), *self._shared(value)]
        slope, curvature, *rest = np.array(terms, np.float32) @ rules.T
        shared = np.reshape(rest, (len(self.value), len(rules)))
        free = self.weights > 0
        stands_for = self._solve(free, shared[free])
        own = np.maximum(curvature - np.sum(shared[free] * stands_for, axis=0), 0)
        # A copy of a chosen rule would gain only by sharing that rule's penalty.
        slope = slope - _L2 * self.weights[free] @ stands_for
        return np.maximum(slope, 0) ** 2 / (own + _L2) / 2

    def add(self, applies: NDArray[np.bool_], value: int) -> None:
        self.applies = np.vstack([self.applies, applies])
        self.value, self.weights = np.append(self.value, value), np.append(self.weights, 0)
        self._update()
        for _ in range(_NEWTON_STEPS):
            errors = (self.is_right - self.chance)[self.value]
            slope = np.sum(self.applies * errors, axis=1) - _L2 * self.weights
            free = (self.weights > 0) | (slope > 0)
            step = self._solve(free, slope[free])
            self.weights[free] += step / max(np.abs(step).max(initial=0), 1)
            self.weights = np.maximum(self.weights, 0)
            self._update()

    def _solve(self, free: NDArray[np.bool_], slopes: NDArray) -> NDArray:
        return np.linalg.solve(self.curvature[np.ix_(free, free)], slopes)

    def _shared(self, value: int) -> NDArray:
        """By chosen rule and row, the curvature that it shares with a rule for this value."""
        same = (self.value == value)[:, None]
        return self.applies * self.chance[value] * (same - self.chance[self.value])

    def _update(self) -> None:
        by_value = (self.value == np.arange(len(self.prior))[:, None]) * self.weights
        odds = np.exp(self.prior + by_value @ self.applies)
        self.chance = odds / (odds.sum(axis=0) + self.others)
        expected = self.applies * self.chance[self.value]
        curvature = (expected @ self.applies.T) * (self.value[:, None] == self.value)
        self.curvature = curvature - expected @ expected.T + _L2 * np.eye(len(self.value))
