"""Learning one relation's weights from hidden facts, and pruning the rules that add nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.examples import Lesson
from core.inference.holdout import PARTS, USUAL_MISSING
from core.inference.kernels import (
    ADDED,
    ANCHOR_HAS_VALUE,
    FIRST_LINK,
    OTHER_HAS_VALUE,
    PER_RULE,
    PRIOR,
    RECORDED,
    REPEATED,
)
from core.inference.likelihood import Penalty, fit, loss_of
from core.inference.tasks import Ballot, Task

# What a unit of rule weight costs. Each price prunes more than the one before.
PRICES: tuple[float, ...] = (1.0, 4.0, 10.0)
# For fits that are not meant to prune.
LOW_PRICE = 0.3
# A rule kept only because it alone reaches some hidden facts still gets a say.
_LEAST_WEIGHT = 0.01
# How much worse the fit to facts not learned from may get for the sake of fewer rules.
_LOSS_ALLOWED = 0.015
# The strengths of the squared penalties.
_CONTEXT_STIFFNESS = 0.5
_RULE_STIFFNESS = 3.0
_COMBINATION_STIFFNESS = 10.0


@dataclass(frozen=True, eq=False)
class Learned:
    # With only the rules that some row of `weights` uses.
    task: Task
    # A row for each part, learned without it, and last the row learned from everything.
    weights: NDArray[np.float64]
    price: float

    def resumed(self) -> NDArray[np.float64]:
        """The parts' weights, with inferred facts worth as much as recorded ones."""
        start = self.weights[:-1].copy()
        own = rule_weights(start, self.task.ballot)
        own[..., ADDED] = own[..., RECORDED]
        return start

    def final(self) -> tuple[Task, NDArray[np.float64]]:
        """The rules and weights that score the real gaps."""
        kept = _in_use(self.weights[-1:], self.task.ballot)
        return self.task.narrowed(kept), self.weights[-1:, _columns(self.weights, kept)]


def learn(
    task: Task,
    lesson: Lesson,
    hidden_share: float,
    prices: Sequence[float],
    progress: Progress,
    start: NDArray | None = None,
) -> Learned:
    """Takes the highest price at which facts that were not learned from are found as well."""
    ballot = task.ballot
    by_part = np.tile(_first_guess(ballot, lesson), (PARTS, 1)) if start is None else start
    price, least_loss = prices[0], np.inf
    for dearer in prices:
        penalty = _penalty(ballot, lesson, dearer * (PARTS - 1) / PARTS)
        trial, loss = by_part.copy(), 0.0
        for part in range(PARTS):
            outside = lesson.examples(hidden_share, lesson.group_part != part)
            trial[part] = fit(outside, penalty, by_part[part], progress.stop_flag)
            loss += loss_of(lesson.examples(hidden_share, lesson.group_part == part), trial[part])
        progress.check()
        if loss > least_loss * (1 + _LOSS_ALLOWED):
            break
        by_part, price, least_loss = trial, dearer, min(loss, least_loss)
    everything, penalty = lesson.examples(hidden_share), _penalty(ballot, lesson, price)
    weights = np.vstack([by_part, fit(everything, penalty, by_part.mean(0), progress.stop_flag)])
    needed = _needed_for_reach(ballot, lesson, weights[-1]) if price else np.ones(len(ballot), bool)
    needed |= ballot.pinned
    recorded = rule_weights(weights, ballot)[..., RECORDED]
    recorded[:, needed & np.isnan(ballot.fixed_weight)] += _LEAST_WEIGHT
    kept = _in_use(weights, ballot)
    return Learned(task.narrowed(kept), weights[:, _columns(weights, kept)], price)


def quick_weights(task: Task, lesson: Lesson, hidden_share: float, progress: Progress) -> NDArray:
    """One fit, with no pruning."""
    penalty, start = _penalty(task.ballot, lesson, LOW_PRICE), _first_guess(task.ballot, lesson)
    return fit(lesson.examples(hidden_share), penalty, start, progress.stop_flag, steps=30)


def estimate_missing(trials: Sequence[tuple[Lesson, NDArray]], share: float) -> float:
    """The share of true facts that are unrecorded, given lessons and their candidates' scores.

    The surest candidates are taken to be true, so those that no hidden fact settles are missing.
    """
    score = np.concatenate([scores for _, scores in trials])
    order = np.argsort(-score, kind="stable")
    weight = np.concatenate([np.repeat(x.group_weight, x.group_sizes) for x, _ in trials])[order]
    hidden = np.concatenate([lesson.hidden for lesson, _ in trials])[order]
    settled = np.concatenate([np.repeat(x.group_settled, x.group_sizes) for x, _ in trials])[order]
    sought, found = sum(lesson.sought for lesson, _ in trials), np.cumsum(hidden)
    if not len(found) or found[-1] < max(0.3 * sought, 100):
        return USUAL_MISSING
    ends = np.searchsorted(found, [0.15 * sought, 0.3 * sought])
    rates = np.cumsum(weight * settled)[ends] / np.cumsum(weight)[ends]
    # A standard error higher, so that luck alone does not make the records seem sparse.
    rate = min(float((rates * (1 + found[ends] ** -0.5)).max()), 1)
    missing = share * (1 - rate) / (rate + share * (1 - rate))
    return float(np.clip(missing, USUAL_MISSING, 0.7))


def rule_weights(weights: NDArray, ballot: Ballot) -> NDArray[np.float64]:
    """A view of the rules' columns, with one more axis for the kinds of vote."""
    own = weights[..., weights.shape[-1] - PER_RULE * len(ballot) :]
    return own.reshape(*weights.shape[:-1], len(ballot), PER_RULE)


def _in_use(weights: NDArray, ballot: Ballot) -> NDArray[np.bool_]:
    return np.asarray(rule_weights(weights, ballot).any(axis=(0, 2)))


def _columns(weights: NDArray, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    context = np.ones(weights.shape[-1] - PER_RULE * len(kept), bool)
    return np.append(context, np.repeat(kept, PER_RULE))


def _first_guess(ballot: Ballot, lesson: Lesson) -> NDArray[np.float64]:
    guess = np.zeros(lesson.matrix.shape[1])
    rule_weights(guess, ballot)[:, [RECORDED, ADDED]] = ballot.strength[:, None]
    sums = (lesson.matrix @ guess)[lesson.hidden]
    guess *= 3 / max(float(sums.mean()) if len(sums) else 1, 1)
    guess[PRIOR] = -3
    return guess


def _penalty(ballot: Ballot, lesson: Lesson, price: float) -> Penalty:
    size = lesson.matrix.shape[1]
    penalty = Penalty(
        centre=np.zeros(size),
        stiffness=np.full(size, _CONTEXT_STIFFNESS),
        price=np.zeros(size),
        lowest=np.full(size, -np.inf),
        highest=np.full(size, np.inf),
        family=np.zeros(size, np.int64),
        strength=np.zeros(size),
        family_stiffness=0.05,
    )
    penalty.centre[PRIOR], penalty.stiffness[PRIOR] = -3, 0.1
    # It takes an approved rule to make a candidate likely; context mostly speaks against it.
    penalty.highest[FIRST_LINK:] = 0
    penalty.highest[[PRIOR, ANCHOR_HAS_VALUE, OTHER_HAS_VALUE]] = -3, 1.5, 1.5
    centre, stiffness, prices, lowest, highest, family, strength = (
        rule_weights(values, ballot) for values in penalty[:-1]
    )
    # A combination was mined for beating its parts on these very facts, so its counts flatter it.
    strength[:] = np.where(ballot.combines_values, 0, ballot.strength)[:, None]
    stiffness[:] = np.where(ballot.combines_values, _COMBINATION_STIFFNESS, _RULE_STIFFNESS)[
        :, None
    ]
    centre[:, [RECORDED, ADDED]] = 4 * strength[:, :1]
    family[:], prices[:], lowest[:], highest[:] = range(PER_RULE), price, 0, np.inf
    prices[ballot.pinned] = 0
    fixed = ~np.isnan(ballot.fixed_weight)
    lowest[fixed] = highest[fixed] = centre[fixed] = ballot.fixed_weight[fixed, None]
    lowest[fixed, REPEATED] = highest[fixed, REPEATED] = centre[fixed, REPEATED] = 0
    strength[fixed] = 0
    return penalty


def _needed_for_reach(ballot: Ballot, lesson: Lesson, weights: NDArray) -> NDArray[np.bool_]:
    """Rules without weight that alone reach hidden facts which the context makes plausible."""
    plausible = lesson.hidden & (lesson.probabilities(weights) > 0.01)
    first_rule = len(weights) - PER_RULE * len(ballot)
    votes = lesson.matrix[plausible][:, first_rule:].tocoo()
    row, rule = votes.row, votes.col // PER_RULE
    needed, in_use = np.zeros(len(ballot), bool), _in_use(weights[None], ballot)
    fewest = max(1, votes.shape[0] // 300)
    while len(ballot):
        reached = np.zeros(votes.shape[0], bool)
        reached[row[(in_use | needed)[rule]]] = True
        row, rule = row[~reached[row]], rule[~reached[row]]
        gains = np.bincount(rule, minlength=len(ballot))
        if gains.max() < fewest:
            break
        needed[gains.argmax()] = True
    return needed
