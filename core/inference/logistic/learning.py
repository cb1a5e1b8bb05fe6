"""Learning one relation's weights from hidden facts, and pruning the rules that add nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.features.kernels import (
    ADDED,
    ANCHOR_HAS_VALUE,
    FIRST_LINK,
    OTHER_HAS_VALUE,
    PER_RULE,
    PRIOR,
    RECORDED,
    REPEATED,
)
from core.inference.features.training import TrainingSet
from core.inference.holdout import PARTS
from core.inference.logistic.likelihood import Penalty, fit, loss_of
from core.inference.options import LearnerOptions
from core.inference.tasks import RuleFeatures, Task


@dataclass(frozen=True, eq=False)
class Learned:
    # With only the rules that some row of `weights` uses.
    task: Task
    # A row for each part, learned without it, and last the row learned from everything.
    weights: NDArray[np.float64]
    l1: float

    def resumed(self) -> NDArray[np.float64]:
        """The parts' weights, with inferred facts worth as much as recorded ones."""
        start = self.weights[:-1].copy()
        own = rule_weights(start, self.task.rules)
        own[..., ADDED] = own[..., RECORDED]
        return start

    def final(self) -> tuple[Task, NDArray[np.float64]]:
        """The rules and weights that score the real gaps."""
        kept = _in_use(self.weights[-1:], self.task.rules)
        return self.task.narrowed(kept), self.weights[-1:, _columns(self.weights, kept)]


def learn(
    task: Task,
    training: TrainingSet,
    label_frequency: float,
    l1_path: Sequence[float],
    progress: Progress,
    start: NDArray | None = None,
) -> Learned:
    """Takes the highest L1 penalty at which facts that were not learned from are found as well."""
    rules, options = task.rules, task.options
    by_part = np.tile(_first_guess(task, training), (PARTS, 1)) if start is None else start
    l1, least_loss = l1_path[0], np.inf
    for higher in l1_path:
        penalty = _penalty(task, training, higher * (PARTS - 1) / PARTS)
        trial, loss = by_part.copy(), 0.0
        for part in range(PARTS):
            outside = training.examples(label_frequency, training.group_part != part)
            trial[part] = fit(
                outside, penalty, by_part[part], progress.stop_flag, options.max_iterations
            )
            loss += loss_of(
                training.examples(label_frequency, training.group_part == part), trial[part]
            )
        progress.check()
        if loss > least_loss * (1 + options.loss_tolerance):
            break
        by_part, l1, least_loss = trial, higher, min(loss, least_loss)
    everything, penalty = training.examples(label_frequency), _penalty(task, training, l1)
    weights = np.vstack(
        [
            by_part,
            fit(everything, penalty, by_part.mean(0), progress.stop_flag, options.max_iterations),
        ]
    )
    needed = _needed_for_reach(rules, training, weights[-1]) if l1 else np.ones(len(rules), bool)
    needed |= rules.pinned
    recorded = rule_weights(weights, rules)[..., RECORDED]
    recorded[:, needed & np.isnan(rules.fixed_weight)] += options.min_weight
    kept = _in_use(weights, rules)
    return Learned(task.narrowed(kept), weights[:, _columns(weights, kept)], l1)


def quick_weights(
    task: Task, training: TrainingSet, label_frequency: float, progress: Progress
) -> NDArray:
    """One fit, with no pruning."""
    penalty, start = _penalty(task, training, task.options.low_l1), _first_guess(task, training)
    return fit(
        training.examples(label_frequency),
        penalty,
        start,
        progress.stop_flag,
        task.options.max_iterations // 2,
    )


def estimate_missing(
    trials: Sequence[tuple[TrainingSet, NDArray]], share: float, options: LearnerOptions
) -> float:
    """The share of true facts that are unrecorded, given training sets and their scores.

    The surest candidates are taken to be true, so those that no hidden fact settles are missing.
    """
    score = np.concatenate([scores for _, scores in trials])
    order = np.argsort(-score, kind="stable")
    weight = np.concatenate([np.repeat(x.group_weight, x.group_sizes) for x, _ in trials])[order]
    hidden = np.concatenate([training.hidden for training, _ in trials])[order]
    settled = np.concatenate([np.repeat(x.group_settled, x.group_sizes) for x, _ in trials])[order]
    positives, found = sum(training.positives for training, _ in trials), np.cumsum(hidden)
    if not len(found) or found[-1] < max(0.3 * positives, 100):
        return options.usual_missing_share
    ends = np.searchsorted(found, [0.15 * positives, 0.3 * positives])
    rates = np.cumsum(weight * settled)[ends] / np.cumsum(weight)[ends]
    # A standard error higher, so that luck alone does not make the records seem sparse.
    rate = min(float((rates * (1 + found[ends] ** -0.5)).max()), 1)
    missing = share * (1 - rate) / (rate + share * (1 - rate))
    return float(np.clip(missing, options.usual_missing_share, options.max_missing_share))


def rule_weights(weights: NDArray, rules: RuleFeatures) -> NDArray[np.float64]:
    """A view of the rules' columns, with one more axis for the kinds of feature."""
    own = weights[..., weights.shape[-1] - PER_RULE * len(rules) :]
    return own.reshape(*weights.shape[:-1], len(rules), PER_RULE)


def _in_use(weights: NDArray, rules: RuleFeatures) -> NDArray[np.bool_]:
    return np.asarray(rule_weights(weights, rules).any(axis=(0, 2)))


def _columns(weights: NDArray, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    context = np.ones(weights.shape[-1] - PER_RULE * len(kept), bool)
    return np.append(context, np.repeat(kept, PER_RULE))


def _first_guess(task: Task, training: TrainingSet) -> NDArray[np.float64]:
    rules, intercept = task.rules, task.options.max_intercept
    guess = np.zeros(training.matrix.shape[1])
    rule_weights(guess, rules)[:, [RECORDED, ADDED]] = rules.strength[:, None]
    sums = (training.matrix @ guess)[training.hidden]
    guess *= -intercept / max(float(sums.mean()) if len(sums) else 1, 1)
    guess[PRIOR] = intercept
    return guess


def _penalty(task: Task, training: TrainingSet, l1: float) -> Penalty:
    rules, options, size = task.rules, task.options, training.matrix.shape[1]
    penalty = Penalty(
        prior_mean=np.zeros(size),
        l2=np.full(size, options.context_l2),
        l1=np.zeros(size),
        lowest=np.full(size, -np.inf),
        highest=np.full(size, np.inf),
        scale_group=np.zeros(size, np.int64),
        strength=np.zeros(size),
        shared_scale_l2=options.shared_scale_l2,
    )
    penalty.prior_mean[PRIOR], penalty.l2[PRIOR] = options.max_intercept, options.intercept_l2
    # It takes an approved rule to make a candidate likely; context mostly speaks against it.
    penalty.highest[FIRST_LINK:] = 0
    penalty.highest[PRIOR] = options.max_intercept
    penalty.highest[[ANCHOR_HAS_VALUE, OTHER_HAS_VALUE]] = options.max_has_value_weight
    prior_mean, l2, l1s, lowest, highest, scale_group, strength = (
        rule_weights(values, rules) for values in penalty[:-1]
    )
    # A combination was mined for beating its parts on these very facts, so its counts flatter it.
    strength[:] = np.where(rules.combines_values, 0, rules.strength)[:, None]
    l2[:] = np.where(rules.combines_values, options.combination_l2, options.rule_l2)[:, None]
    prior_mean[:, [RECORDED, ADDED]] = options.prior_scale * strength[:, :1]
    scale_group[:], l1s[:], lowest[:], highest[:] = range(PER_RULE), l1, 0, np.inf
    l1s[rules.pinned] = 0
    fixed = ~np.isnan(rules.fixed_weight)
    lowest[fixed] = highest[fixed] = prior_mean[fixed] = rules.fixed_weight[fixed, None]
    lowest[fixed, REPEATED] = highest[fixed, REPEATED] = prior_mean[fixed, REPEATED] = 0
    strength[fixed] = 0
    return penalty


def _needed_for_reach(
    rules: RuleFeatures, training: TrainingSet, weights: NDArray
) -> NDArray[np.bool_]:
    """Rules without weight that alone reach hidden facts which the context makes plausible."""
    plausible = training.hidden & (training.probabilities(weights) > 0.01)
    first_rule = len(weights) - PER_RULE * len(rules)
    features = training.matrix[plausible][:, first_rule:].tocoo()
    row, rule = features.row, features.col // PER_RULE
    needed, in_use = np.zeros(len(rules), bool), _in_use(weights[None], rules)
    fewest = max(1, features.shape[0] // 300)
    while len(rules):
        reached = np.zeros(features.shape[0], bool)
        reached[row[(in_use | needed)[rule]]] = True
        row, rule = row[~reached[row]], rule[~reached[row]]
        gains = np.bincount(rule, minlength=len(rules))
        if gains.max() < fewest:
            break
        needed[gains.argmax()] = True
    return needed
