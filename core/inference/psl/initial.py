"""The optimum under the rules' initial weights, in closed form."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.inference.features.kernels import ADDED, PER_RULE, RECORDED, REPEATED
from core.inference.features.matrix import FeatureMatrix
from core.inference.tasks import Task
from core.psl.problem import DEFAULT_PRIOR


def psl_weights(task: Task) -> NDArray[np.float64]:
    rules = task.rules
    return np.where(np.isnan(rules.fixed_weight), rules.initial_weight, rules.fixed_weight)


def psl_pulls(matrix: csr_array, weights: NDArray, first_rule: int) -> tuple[NDArray, ...]:
    """Each feature's row, column and share of the score, and the total weight on each row.

    With squared hinges and a squared prior, the optimum y has prior * y = sum of w * (t - y) over
    the matches whose truth t exceeds y, so no solver is needed.
    """
    entries = matrix[:, first_rule:].tocoo()
    rule, kind = np.divmod(entries.col, PER_RULE)
    # One rule's entries lie together in a row.
    starts = np.diff(entries.row.astype(np.int64) * len(weights) + rule, prepend=-1) != 0
    feature, row, rule = np.cumsum(starts) - 1, entries.row[starts], rule[starts]
    recorded, repeated, added = (
        np.bincount(feature, entries.data * (kind == which))
        for which in (RECORDED, REPEATED, ADDED)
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


def initial_scores(matrix: csr_array, weights: NDArray, first_rule: int) -> tuple[NDArray, ...]:
    row, column, pull, curvature = psl_pulls(matrix, weights, first_rule)
    strongest = np.maximum.reduceat(pull, np.flatnonzero(np.diff(row, prepend=-1)))
    main = np.full(matrix.shape[0], -1)
    leading = (pull == strongest[row]) & (pull > 0)
    main[row[leading]] = column[leading]
    return np.bincount(row, pull, matrix.shape[0]), curvature, main


def summing_to_one(
    score: NDArray, curvature: NDArray, features: FeatureMatrix
) -> NDArray[np.float64]:
    """PSL's optimum under a sum constraint: one force lowers an anchor's values, the weakest most.

    It is exact where the rules match crisp facts.
    """
    kept = score > 0
    while True:
        excess = features.over_anchor(np.add, score * kept) - 1
        force = np.maximum(excess, 0) / np.maximum(
            features.over_anchor(np.add, kept / curvature), 1e-12
        )
        lowered = (score - force / curvature) * kept
        if (lowered >= 0).all():
            return lowered
        kept &= lowered > 0
