"""The simple model: a ridge logistic regression on the history inputs."""

from dataclasses import replace

import numpy as np

from core.progress import Progress
from core.tracing.model import Logistic
from core.tracing.report import sigmoid

# The precision of the normal prior on each standardised weight.
PENALTY = 30.0
SMALLEST_SPREAD = 0.2


def standardise(logistic: Logistic, inputs: np.ndarray) -> np.ndarray:
    """Clipping keeps a question unlike any in training from being judged by extrapolation."""
    standard = np.clip(inputs, logistic.low, logistic.high)
    standard -= logistic.mean
    standard *= logistic.scale
    return standard


def logits_of(logistic: Logistic, standard: np.ndarray) -> np.ndarray:
    return standard @ logistic.weights + np.float32(logistic.bias)


def fit_logistic(inputs: np.ndarray, correct: np.ndarray, progress: Progress) -> Logistic:
    """By Newton's method."""
    size = inputs.shape[1]
    unfitted = Logistic(
        low=inputs.min(axis=0),
        high=inputs.max(axis=0),
        mean=inputs.mean(axis=0, dtype=np.float64).astype(np.float32),
        scale=1 / np.maximum(inputs.std(axis=0), SMALLEST_SPREAD),
        weights=np.zeros(size, np.float32),
        bias=0.0,
    )
    design = np.column_stack([standardise(unfitted, inputs), np.ones(len(inputs), np.float32)])
    penalty = np.append(np.full(size, PENALTY), 0.1)
    weights = np.zeros(size + 1, np.float32)
    for _ in range(12):
        progress.check()
        chance = sigmoid(design @ weights)
        weighted = design * np.sqrt(chance * (1 - chance))[:, None]
        gradient = design.T @ (correct - chance) - penalty * weights
        step = np.linalg.solve(weighted.T @ weighted + np.diag(penalty), gradient)
        weights += step
        if np.abs(step).max() < 5e-3:
            break
    return replace(unfitted, weights=weights[:-1], bias=float(weights[-1]))
