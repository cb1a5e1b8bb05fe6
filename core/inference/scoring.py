"""From votes and weights to scores."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.base.progress import Progress
from core.inference.examples import group_sizes, open_anchors
from core.inference.graph import Knowledge, among
from core.inference.holdout import Holdout
from core.inference.kernels import ADDED, PER_RULE, RECORDED, REPEATED, add_up
from core.inference.result import Suggestions
from core.inference.tasks import Task
from core.inference.votes import Votes, collect_votes, first_rule_column
from core.psl.problem import DEFAULT_PRIOR

# Candidates are kept well below any useful score, because they still compete with one another.
_LOWEST_KEPT = 0.003
_HIGHEST_LOGIT = 25.0


def sigmoid(logit: NDArray) -> NDArray[np.float64]:
    return 1 / (1 + np.exp(-np.clip(logit, -_HIGHEST_LOGIT, _HIGHEST_LOGIT)))


def logit_of(score: NDArray) -> NDArray[np.float64]:
    return np.log(score) - np.log1p(-score)


def score_candidates(
    task: Task,
    weights: NDArray | None,
    knowledge: Knowledge,
    holdout: Holdout,
    dismissed: NDArray[np.int64],
    progress: Progress,
) -> Suggestions:
    """`weights` has one row, or one for each part. None uses the initial weights."""
    profile, facts = task.profile, knowledge.facts
    first_rule = first_rule_column(len(facts.relations))
    anchors = open_anchors(knowledge, profile)
    most = 20_000 + 6 * profile.size + (5 * len(anchors) if profile.one_value else 0)
    found: list[Suggestions] = []
    for votes in collect_votes(knowledge, task.question, anchors, progress):
        subject, object_ = profile.turned(votes.anchor, votes.other)
        allowed = ~among(facts.keys(subject, np.asarray(profile.code), object_), dismissed)
        if weights is None:
            own, stiffness, main = _initial_scores(votes.matrix, psl_weights(task), first_rule)
            score = own * allowed
            if profile.one_value:
                score = _summing_to_one(score, stiffness, votes)
            competition = score - own
        else:
            logit, main = learned_logits(votes, weights, holdout, first_rule)
            score = probabilities(np.where(allowed, logit, -np.inf), votes, profile.one_value)
            competition = logit_of(score) - logit
        sensitive = votes.sensitive | facts.relations[profile.code].sensitive
        if profile.one_value:
            sensitive = _over_anchor(np.logical_or, sensitive, votes)
        rows = np.flatnonzero((score >= _LOWEST_KEPT) & (main >= 0))
        rule, vote = np.divmod(main[rows], PER_RULE)
        block = replace(
            Suggestions.of(subject[rows], profile.code, object_[rows], score[rows]),
            rule=task.ballot.number[rule],
            sensitive=sensitive[rows],
            chained=vote == ADDED,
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


def psl_weights(task: Task) -> NDArray[np.float64]:
    ballot = task.ballot
    return np.where(np.isnan(ballot.fixed_weight), ballot.initial_weight, ballot.fixed_weight)


def psl_pulls(matrix: csr_array, weights: NDArray, first_rule: int) -> tuple[NDArray, ...]:
    """Each vote's row, column and share of the score, and the total weight on each row.

    With squared hinges and a squared prior, the optimum y has prior * y = sum of w * (t - y) over
    the matches whose truth t exceeds y, so no solver is needed.
    """
    entries = matrix[:, first_rule:].tocoo()
    rule, kind = np.divmod(entries.col, PER_RULE)
    # One rule's entries lie together in a row.
    starts = np.diff(entries.row.astype(np.int64) * len(weights) + rule, prepend=-1) != 0
    vote, row, rule = np.cumsum(starts) - 1, entries.row[starts], rule[starts]
    recorded, repeated, added = (
        np.bincount(vote, entries.data * (kind == which)) for which in (RECORDED, REPEATED, ADDED)
    )
    truth = recorded + added
    weight = weights[rule] * np.where(repeated > 0, np.round(np.exp(repeated) / truth), 1)
    while True:
        rows = matrix.shape[0]
        total = np.bincount(row, weight, rows) + DEFAULT_PRIOR
        score = (np.bincount(row, weight * truth, rows) / total)[row]
        if not (met := (truth < score) & (weight > 0)).any():
            column = rule * PER_RULE + np.where(added > 0, ADDED, RECORDED)
            return row, column, weight * (truth - score) / DEFAULT_PRIOR, total
        weight[met] = 0


def _initial_scores(matrix: csr_array, weights: NDArray, first_rule: int) -> tuple[NDArray, ...]:
    row, column, pull, stiffness = psl_pulls(matrix, weights, first_rule)
    strongest = np.maximum.reduceat(pull, np.flatnonzero(np.diff(row, prepend=-1)))
    main = np.full(matrix.shape[0], -1)
    leading = (pull == strongest[row]) & (pull > 0)
    main[row[leading]] = column[leading]
    return np.bincount(row, pull, matrix.shape[0]), stiffness, main


def _summing_to_one(score: NDArray, stiffness: NDArray, votes: Votes) -> NDArray[np.float64]:
    """PSL's optimum under a sum constraint: one force lowers an anchor's values, the weakest most.

    It is exact where the rules match crisp facts.
    """
    kept = score > 0
    while True:
        excess = _over_anchor(np.add, score * kept, votes) - 1
        force = np.maximum(excess, 0) / np.maximum(
            _over_anchor(np.add, kept / stiffness, votes), 1e-12
        )
        lowered = (score - force / stiffness) * kept
        if (lowered >= 0).all():
            return lowered
        kept &= lowered > 0


def _over_anchor(combine: np.ufunc, values: NDArray, votes: Votes) -> NDArray:
    sizes = group_sizes(votes.anchor)
    return np.repeat(combine.reduceat(values, np.cumsum(sizes) - sizes), sizes)


def probabilities(logit: NDArray, votes: Votes, one_value: bool) -> NDArray[np.float64]:
    if not one_value:
        return sigmoid(logit)
    top = np.maximum(_over_anchor(np.maximum, logit, votes), 0)
    odds = np.exp(logit - top)
    score = odds / (np.exp(-top) + _over_anchor(np.add, odds, votes))
    return np.clip(score, *sigmoid(np.array([-np.inf, np.inf])))


def learned_logits(
    votes: Votes, weights: NDArray, holdout: Holdout, first_rule: int
) -> tuple[NDArray, NDArray]:
    """Each candidate's sum of votes, and the column of its main rule's vote among the rules'."""
    matrix, part = votes.matrix, holdout.part_of(votes.anchor) % len(weights)
    logit, main = np.empty(len(part)), np.empty(len(part), np.int64)
    rows = matrix.indptr, matrix.indices, matrix.data
    add_up(*rows, np.ascontiguousarray(weights), part, first_rule, logit, main)
    return logit, main
