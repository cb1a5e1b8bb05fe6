import numpy as np
import pytest
from scipy import optimize, sparse

from core.inference.features.training import TrainingSet
from core.inference.logistic.likelihood import Penalty, fit


@pytest.mark.parametrize(("group", "label_frequency"), [(1, 1.0), (1, 0.4), (3, 1.0), (3, 0.4)])
def test_the_fit_is_the_optimum_that_scipy_finds(group, label_frequency):
    rng, groups, size = np.random.default_rng(group), 600, 8
    features = (rng.random((groups * group, size)) < 0.3).astype(np.float32)
    odds = np.exp(features @ rng.normal(0, 1.5, size)).reshape(groups, group)
    bounds = np.cumsum(odds, axis=1) / (1 + odds.sum(axis=1, keepdims=True)) * label_frequency
    hidden = np.diff(rng.random((groups, 1)) < bounds, prepend=False)
    counts, strength = rng.uniform(0.5, 2, groups), rng.random(size)
    lowest = np.repeat([-np.inf, 0], size // 2)
    l1 = np.repeat([0.0, 1.5], size // 2)

    def cost(weights):
        odds = np.exp(features @ weights[:-1]).reshape(groups, group)
        chance = label_frequency * odds / (1 + odds.sum(axis=1, keepdims=True))
        seen = np.where(hidden.any(axis=1), (chance * hidden).sum(axis=1), 1 - chance.sum(axis=1))
        pull = np.sum((weights[:-1] - weights[-1] * strength) ** 2) + 0.1 * weights[-1] ** 2
        return -counts @ np.log(seen) + pull / 2 + l1 @ weights[:-1]

    limits = [(low, np.inf) for low in [*lowest, -np.inf]]
    expected = optimize.minimize(cost, np.zeros(size + 1), bounds=limits).x[:-1]
    sizes = np.full(groups, group)
    training = TrainingSet(
        sparse.csr_array(features), hidden.ravel(), sizes, counts, sizes, sizes > 0
    )
    zeros, scale_group = np.zeros(size), np.zeros(size, np.int64)
    penalty = Penalty(zeros, zeros + 1, l1, lowest, zeros + np.inf, scale_group, strength, 0.1)
    found = fit(training.examples(label_frequency), penalty, zeros, np.zeros(1, np.uint8))
    assert found == pytest.approx(expected, abs=0.03)
