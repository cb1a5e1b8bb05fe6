"""From features and weights to scores."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.features.graph import EvidenceGraph, among
from core.inference.features.kernels import ADDED, PER_RULE
from core.inference.features.matrix import collect_features, first_rule_column
from core.inference.features.training import open_anchors
from core.inference.holdout import Holdout
from core.inference.logistic.scores import learned_logits, logit_of, probabilities
from core.inference.psl.initial import initial_scores, psl_weights, summing_to_one
from core.inference.result import Suggestions
from core.inference.tasks import Task

# Candidates are kept well below any useful score, because they still compete with one another.
_LOWEST_KEPT = 0.003


def score_candidates(
    task: Task,
    weights: NDArray | None,
    graph: EvidenceGraph,
    holdout: Holdout,
    dismissed: NDArray[np.int64],
    progress: Progress,
) -> Suggestions:
    """`weights` has one row, or one for each part. None uses the initial weights."""
    stats, facts = task.stats, graph.facts
    first_rule = first_rule_column(len(facts.relations))
    anchors = open_anchors(graph, stats)
    most = 20_000 + 6 * stats.size + (5 * len(anchors) if stats.one_value else 0)
    found: list[Suggestions] = []
    for features in collect_features(graph, task.query, anchors, progress):
        subject, object_ = stats.turned(features.anchor, features.other)
        allowed = ~among(facts.keys(subject, np.asarray(stats.code), object_), dismissed)
        if weights is None:
            own, curvature, main = initial_scores(features.matrix, psl_weights(task), first_rule)
            score = own * allowed
            if stats.one_value:
                score = summing_to_one(score, curvature, features)
            competition = score - own
        else:
            logit, main = learned_logits(features, weights, holdout, first_rule)
            score = probabilities(np.where(allowed, logit, -np.inf), features, stats.one_value)
            competition = logit_of(score) - logit
        sensitive = features.sensitive | facts.relations[stats.code].sensitive
        if stats.one_value:
            sensitive = features.over_anchor(np.logical_or, sensitive)
        rows = np.flatnonzero((score >= _LOWEST_KEPT) & (main >= 0))
        rule, feature = np.divmod(main[rows], PER_RULE)
        block = replace(
            Suggestions.of(subject[rows], stats.code, object_[rows], score[rows]),
            rule=task.rules.number[rule],
            sensitive=sensitive[rows],
            chained=feature == ADDED,
            competition=competition[rows],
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
