"""From features and weights to log-odds and probabilities."""

import numpy as np
from numpy.typing import NDArray

from core.inference.features.kernels import add_up
from core.inference.features.matrix import FeatureMatrix
from core.inference.holdout import Holdout

_HIGHEST_LOGIT = 25.0


def sigmoid(logit: NDArray) -> NDArray[np.float64]:
    return 1 / (1 + np.exp(-np.clip(logit, -_HIGHEST_LOGIT, _HIGHEST_LOGIT)))


def logit_of(score: NDArray) -> NDArray[np.float64]:
    return np.log(score) - np.log1p(-score)


def probabilities(logit: NDArray, features: FeatureMatrix, one_value: bool) -> NDArray[np.float64]:
    if not one_value:
        return sigmoid(logit)
    top = np.maximum(features.over_anchor(np.maximum, logit), 0)
    odds = np.exp(logit - top)
    score = odds / (np.exp(-top) + features.over_anchor(np.add, odds))
    return np.clip(score, *sigmoid(np.array([-np.inf, np.inf])))


def learned_logits(
    features: FeatureMatrix, weights: NDArray, holdout: Holdout, first_rule: int
) -> tuple[NDArray, NDArray]:
    """Each candidate's log-odds, and its main rule's feature, counted from the first rule's."""
    matrix, part = features.matrix, holdout.part_of(features.anchor) % len(weights)
    logit, main = np.empty(len(part)), np.empty(len(part), np.int64)
    rows = matrix.indptr, matrix.indices, matrix.data
    add_up(*rows, np.ascontiguousarray(weights), part, first_rule, logit, main)
    return logit, main
