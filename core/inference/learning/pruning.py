"""Learning one relation's weights from hidden facts, and pruning the rules that add nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.features.columns import rule_columns
from core.inference.features.kernels import ADDED, PER_RULE, RECORDED
from core.inference.features.training import TrainingSet
from core.inference.holdout import PARTS
from core.inference.learning.learner import Learner
from core.inference.learning.optimiser import Problem
from core.inference.logistic.model import LogisticLearner
from core.inference.psl.model import PslLearner
from core.inference.settings import Method
from core.inference.tasks import Task


def learner_of(task: Task) -> Learner:
    return LogisticLearner(task) if task.method is Method.LOGISTIC else PslLearner(task)


@dataclass(frozen=True, eq=False)
class Learned:
    # With only the rules that some row of `parameters` uses.
    task: Task
    # A row for each part, learned without it, and last the row learned from everything.
    parameters: NDArray[np.float64]
    l1: float

    def resumed(self) -> NDArray[np.float64]:
        """The parts' parameters, with inferred facts worth as much as recorded ones."""
        start = self.parameters[:-1].copy()
        own = rule_columns(start, len(self.task.rules))
        own[..., ADDED] = own[..., RECORDED]
        return start

    def by_part(self) -> tuple[Task, NDArray[np.float64]]:
        """The rules and weights that score the folds."""
        return self.task, learner_of(self.task).weights(self.parameters[:-1])

    def final(self) -> tuple[Task, NDArray[np.float64]]:
        """The rules and weights that score the real gaps."""
        task, parameters = without_unused(self.task, self.parameters[-1:])
        return task, learner_of(task).weights(parameters)


def learn(
    task: Task,
    training: TrainingSet,
    label_frequency: float,
    l1_path: Sequence[float],
    progress: Progress,
    start: NDArray | None = None,
) -> Learned:
    """Takes the highest L1 penalty at which facts that were not learned from are found as well."""
    rules, options, learner = task.rules, task.options, learner_of(task)
    design = learner.design(training.matrix, training.group_sizes)
    stopping = progress.stop_flag, options.max_iterations
    if start is None:
        start = np.tile(learner.first_guess(design, training.hidden), (PARTS, 1))
    by_part, l1, least_loss = start, l1_path[0], np.inf
    problem = Problem(design, start.shape[1])
    for higher in l1_path:
        if higher > l1:
            # A rule that no part has a use for will not come back at a higher penalty.
            dropped = np.zeros(start.shape[1], bool)
            rule_columns(dropped, len(rules))[
                ~_in_use(task, by_part, problem.used) & ~rules.is_written & ~rules.pinned
            ] = True
            problem = Problem(design, len(dropped), dropped)
        penalty = learner.penalty(higher * (PARTS - 1) / PARTS)
        trial, loss = by_part.copy(), 0.0
        for part in range(PARTS):
            inside = training.group_part == part
            labels = training.labels(label_frequency, ~inside)
            trial[part] = problem.fit(labels, penalty, by_part[part], *stopping)
            loss += problem.loss(training.labels(label_frequency, inside), trial[part])
        progress.check()
        if loss > least_loss + abs(least_loss) * options.loss_tolerance:
            break
        by_part, l1, least_loss = trial, higher, min(loss, least_loss)
    labels = training.labels(label_frequency)
    last = problem.fit(labels, learner.penalty(l1), by_part.mean(0), *stopping)
    parameters, needed = np.vstack([by_part, last]), np.ones(len(rules), bool)
    own, seen = (rule_columns(each, len(rules)) for each in (parameters, problem.used))
    # Where no inferred fact was matched, nothing was learned of what one is worth.
    own[:, ~seen[:, ADDED], ADDED] = own[:, ~seen[:, ADDED], RECORDED]
    last = parameters[-1]
    if l1:
        score = learner.scores(design, learner.weights(last)[None]).score
        plausible = training.hidden & ((score > 0.01) | (task.method is Method.PSL))
        needed = _needed_for_reach(task, training, plausible, last) | rules.pinned
    recorded = rule_columns(parameters, len(rules))[..., RECORDED]
    floor = options.min_weight * (needed & np.isnan(rules.fixed_weight))
    recorded[:] = np.maximum(recorded, floor)
    return Learned(*without_unused(task, parameters), l1)


def _in_use(task: Task, parameters: NDArray, seen: NDArray | bool = True) -> NDArray[np.bool_]:
    return np.asarray(rule_columns(parameters * seen, len(task.rules)).any(axis=(0, 2)))


def without_unused(task: Task, parameters: NDArray) -> tuple[Task, NDArray]:
    kept = _in_use(task, parameters)
    context = np.ones(parameters.shape[-1] - PER_RULE * len(kept), bool)
    return task.narrowed(kept), parameters[:, np.append(context, np.repeat(kept, PER_RULE))]


def _needed_for_reach(
    task: Task, training: TrainingSet, plausible: NDArray, parameters: NDArray
) -> NDArray[np.bool_]:
    """Rules without weight that alone reach hidden facts which the context makes plausible."""
    count = len(task.rules)
    features = training.matrix[plausible][:, task.width - PER_RULE * count :].tocoo()
    row, rule = features.row, features.col // PER_RULE
    needed, in_use = np.zeros(count, bool), _in_use(task, parameters[None])
    fewest = max(1, features.shape[0] // 300)
    while count:
        reached = np.zeros(features.shape[0], bool)
        reached[row[(in_use | needed)[rule]]] = True
        row, rule = row[~reached[row]], rule[~reached[row]]
        gains = np.bincount(rule, minlength=count)
        if gains.max() < fewest:
            break
        needed[gains.argmax()] = True
    return needed
