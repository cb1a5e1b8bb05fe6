"""Fitting weights by penalised maximum likelihood, with bounds (projected L-BFGS).

Candidates come in groups that exclude one another: the values of one cell, or one candidate
alone. With s the weighted sum of its features, a candidate is true with probability
exp(s) / (1 + the group's sum of exp(s)), and a true one is a hidden fact with probability
`label_frequency`; otherwise nobody ever recorded it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.compiled import integer
from core.inference.features.training import TrainingArrays
from core.inference.loops import loop

_MEMORY = 8
_TOLERANCE = 1e-4
_HIGHEST_LOGIT = 60.0


class Penalty(NamedTuple):
    """What is expected of each weight before the examples are seen."""

    prior_mean: NDArray[np.float64]
    l2: NDArray[np.float64]
    # The cost of each unit of weight, which drives needless ones to their lower bound.
    l1: NDArray[np.float64]
    lowest: NDArray[np.float64]
    highest: NDArray[np.float64]
    # The weights of a group are drawn to their prior mean plus a fitted multiple of `strength`.
    scale_group: NDArray[np.int64]
    strength: NDArray[np.float64]
    shared_scale_l2: float


def loss_of(examples: TrainingArrays, weights: NDArray[np.float64]) -> float:
    return _loss(examples, weights, np.zeros(len(weights)), np.empty(len(examples.hidden)))


def fit(
    examples: TrainingArrays, penalty: Penalty, start: NDArray, stop_flag: NDArray, steps: int = 60
) -> NDArray[np.float64]:
    size = len(start)
    work = np.zeros((6, size))
    work[0] = np.clip(start, penalty.lowest, penalty.highest)
    history = np.zeros((2, _MEMORY, size))
    scratch = np.empty(len(examples.hidden)), np.zeros((2, penalty.scale_group.max() + 1))
    _scale(examples, penalty, work[5])
    _descend(examples, penalty, work, history, np.zeros((2, _MEMORY)), scratch, stop_flag, steps)
    return work[0].copy()


@loop
def _loss(examples: TrainingArrays, weights: NDArray, gradient: NDArray, odds: NDArray) -> float:
    """The negative log-likelihood, but for a constant. Adds its gradient to `gradient`."""
    loss, unseen = 0.0, 1 - examples.label_frequency
    for group in range(len(examples.group_weight)):
        weight = examples.group_weight[group]
        if not weight:
            continue
        first, last = examples.group_start[group], examples.group_start[group + 1]
        total = hidden = 0.0
        for row in range(first, last):
            logit = 0.0
            for at in range(
                np.uint32(examples.row_start[row]), np.uint32(examples.row_start[row + 1])
            ):
                logit += weights[np.uint32(examples.column[at])] * examples.value[at]
            odds[row] = np.exp(max(min(logit, _HIGHEST_LOGIT), -_HIGHEST_LOGIT))
            total += odds[row]
            hidden += odds[row] * examples.hidden[row]
        observed = hidden if hidden else 1 + unseen * total
        loss += weight * np.log((1 + total) / observed)
        for row in range(first, last):
            share = examples.hidden[row] if hidden else unseen
            slope = weight * odds[row] * (1 / (1 + total) - share / observed)
            for at in range(
                np.uint32(examples.row_start[row]), np.uint32(examples.row_start[row + 1])
            ):
                gradient[np.uint32(examples.column[at])] += slope * examples.value[at]
    return loss


@loop
def _objective(
    examples: TrainingArrays, penalty: Penalty, weights: NDArray, gradient: NDArray, scratch: tuple
) -> float:
    odds, sums = scratch
    for scale_group in range(sums.shape[1]):
        sums[0, scale_group], sums[1, scale_group] = 0, penalty.shared_scale_l2
    for at in range(len(weights)):
        pull = penalty.l2[at] * penalty.strength[at]
        sums[0, penalty.scale_group[at]] += pull * (weights[at] - penalty.prior_mean[at])
        sums[1, penalty.scale_group[at]] += pull * penalty.strength[at]
    cost = 0.0
    for at in range(len(weights)):
        multiple = sums[0, penalty.scale_group[at]] / sums[1, penalty.scale_group[at]]
        offset = weights[at] - penalty.prior_mean[at]
        pull = penalty.l2[at] * (offset - multiple * penalty.strength[at])
        cost += pull * offset / 2 + penalty.l1[at] * weights[at]
        gradient[at] = pull + penalty.l1[at]
    return cost + _loss(examples, weights, gradient, odds)


@loop
def _scale(examples: TrainingArrays, penalty: Penalty, scale: NDArray) -> None:
    """A guess at the inverse of each weight's curvature, so that rare rules learn as fast."""
    for group in range(len(examples.group_weight)):
        for row in range(examples.group_start[group], examples.group_start[group + 1]):
            spread = examples.group_weight[group] * (0.1 if examples.hidden[row] else 0.002)
            for at in range(examples.row_start[row], examples.row_start[row + 1]):
                scale[examples.column[at]] += spread * examples.value[at] * examples.value[at]
    for at in range(len(scale)):
        scale[at] = 1 / (scale[at] + penalty.l2[at])


@loop
def _direct(penalty: Penalty, work: NDArray, history: NDArray, known: int, terms: NDArray) -> None:
    """L-BFGS's two loops, over the weights that no bound holds back. Writes `work[4]`."""
    weights, gradient, free, direction, scale = work[0], work[1], work[2], work[4], work[5]
    for at in range(len(weights)):
        held = weights[at] <= penalty.lowest[at] and gradient[at] >= 0
        held |= weights[at] >= penalty.highest[at] and gradient[at] <= 0
        free[at] = not held
        direction[at] = -gradient[at] * free[at]
    oldest, stretch = max(known - _MEMORY, 0), 0.0
    for past in range(known - 1, oldest - 1, -1):
        move, change = history[0, past % _MEMORY], history[1, past % _MEMORY]
        curvature = along = size = 0.0
        for at in range(len(weights)):
            curvature += move[at] * change[at] * free[at]
            along += move[at] * direction[at]
            size += change[at] * change[at] * scale[at] * free[at]
        inverse = 1 / curvature if curvature > 1e-12 else 0.0
        terms[0, past % _MEMORY], terms[1, past % _MEMORY] = inverse, inverse * along
        if inverse and not stretch:
            stretch = curvature / size
        for at in range(len(weights)):
            direction[at] -= inverse * along * change[at] * free[at]
    for at in range(len(weights)):
        direction[at] *= scale[at] * (stretch if stretch else 0.1)
    for past in range(oldest, known):
        move, change = history[0, past % _MEMORY], history[1, past % _MEMORY]
        along = 0.0
        for at in range(len(weights)):
            along += change[at] * direction[at]
        along = terms[1, past % _MEMORY] - terms[0, past % _MEMORY] * along
        for at in range(len(weights)):
            direction[at] += along * move[at] * free[at]


@loop
def _descend(
    examples: TrainingArrays,
    penalty: Penalty,
    work: NDArray,
    history: NDArray,
    terms: NDArray,
    scratch: tuple,
    stop_flag: NDArray,
    steps: int,
) -> None:
    weights, gradient, trial, trial_gradient, direction = (
        work[0],
        work[1],
        work[2],
        work[3],
        work[4],
    )
    cost = _objective(examples, penalty, weights, gradient, scratch)
    known, idle = integer(0), 0
    for _ in range(steps):
        _direct(penalty, work, history, known, terms)
        length, trial_cost = 1.0, np.inf
        while not trial_cost < cost and length > 1e-4 and not stop_flag[0]:
            for at in range(len(weights)):
                moved = weights[at] + length * direction[at]
                trial[at] = min(max(moved, penalty.lowest[at]), penalty.highest[at])
            trial_cost = _objective(examples, penalty, trial, trial_gradient, scratch)
            length /= 4
        if not trial_cost < cost:
            if not known:
                return
            known = 0
            continue
        for at in range(len(weights)):
            history[0, known % _MEMORY, at] = trial[at] - weights[at]
            history[1, known % _MEMORY, at] = trial_gradient[at] - gradient[at]
            weights[at], gradient[at] = trial[at], trial_gradient[at]
        known += 1
        idle = idle + 1 if cost - trial_cost < _TOLERANCE * (abs(cost) + 1) else 0
        cost = trial_cost
        if idle == 3:
            return
