"""From features and weights to scores."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.features.graph import EvidenceGraph, among
from core.inference.features.kernels import ADDED, PER_RULE
from core.inference.features.matrix import FeatureMatrix, collect_features
from core.inference.features.training import Design, open_anchors
from core.inference.learning.pruning import learner_of
from core.inference.result import Suggestions
from core.inference.settings import Method
from core.inference.tasks import Task

# Candidates are kept well below any useful score, because they still compete with one another.
_LOWEST_KEPT = 0.003


def candidates(
    task: Task,
    graph: EvidenceGraph,
    dismissed: NDArray,
    progress: Progress,
    anchors: NDArray | None = None,
) -> Iterator[tuple[FeatureMatrix, Design]]:
    """In blocks, the candidates of these anchors or of all that may be given a value."""
    stats, learner = task.stats, learner_of(task)
    anchors = open_anchors(graph, stats) if anchors is None else anchors
    for features in collect_features(graph, task.query, anchors, progress):
        if len(dismissed):
            subject, object_ = stats.turned(features.anchor, features.other)
            keys = graph.facts.keys(subject, np.asarray(stats.code), object_)
            features = features.select(~among(keys, dismissed))
        if len(features.anchor):
            yield features, learner.design(features.matrix, features.groups(stats.one_value))


def score_candidates(
    task: Task,
    weights: NDArray,
    graph: EvidenceGraph,
    part: NDArray,
    dismissed: NDArray[np.int64],
    progress: Progress,
) -> Suggestions:
    """`weights` has one row, or one for each part. `part` is by entity."""
    stats, learner = task.stats, learner_of(task)
    anchors = open_anchors(graph, stats)
    most = 20_000 + 6 * stats.size + (5 * len(anchors) if stats.one_value else 0)
    found: list[Suggestions] = []
    for features, design in candidates(task, graph, dismissed, progress, anchors):
        scores = learner.scores(design, weights, part[features.anchor] % len(weights))
        sensitive = features.sensitive | stats.relation.sensitive
        if stats.one_value:
            sensitive = features.over_anchor(np.logical_or, sensitive)
        highest = scores.score
        if task.needs_solver and task.method is Method.PSL:
            # A written rule may lower its rivals, and so free it from the sum constraint.
            highest = scores.score - scores.competition
        rows = np.flatnonzero((highest >= _LOWEST_KEPT) & (scores.main >= 0))
        subject, object_ = stats.turned(features.anchor[rows], features.other[rows])
        rule, feature = np.divmod(scores.main[rows], PER_RULE)
        block = replace(
            Suggestions.of(subject, stats.code, object_, scores.score[rows]),
            rule=task.rules.number[rule],
            sensitive=sensitive[rows],
            chained=feature == ADDED,
            competition=scores.competition[rows],
        )
        found.append(block)
        if sum(map(len, found)) > 2 * most:
            found = [best_of(Suggestions.joined(found), most)]
    return best_of(Suggestions.joined(found), most)


def best_of(suggestions: Suggestions, most: int) -> Suggestions:
    """The highest scored, in their present order."""
    if len(suggestions) <= most:
        return suggestions
    return suggestions.select(np.sort(np.argsort(-suggestions.score, kind="stable")[:most]))
