import numpy as np
import pytest
from scipy import optimize, sparse

from core.base.progress import Progress
from core.inference.features.training import Design, TrainingLabels
from core.inference.learning.optimiser import Penalty, Problem
from core.inference.logistic.model import logistic_design
from core.inference.psl.likelihood import SCORE, UNIT, loss, room_for, solve
from core.psl.hinges import HARD, Hinges
from core.psl.solver import minimise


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
    design = logistic_design(sparse.csr_array(features), sizes)
    labels = TrainingLabels(hidden.ravel(), counts, label_frequency)
    zeros, scale_group = np.zeros(size), np.zeros(size, np.int64)
    penalty = Penalty(zeros, zeros + 1, l1, lowest, zeros + np.inf, scale_group, strength, 0.1)
    found = Problem(design, size).fit(labels, penalty, zeros, np.zeros(1, np.uint8), 60)
    assert found == pytest.approx(expected, abs=0.03)


def random_hinges(rng, group):
    """Each row has a prior, and some soft and crisp rules for and against it."""
    rows = 30 * group
    matrix = sparse.csr_array((rng.random((rows, 8)) < 0.5) | (np.arange(8) == 0))
    truth = np.where(matrix.indices < 3, 0, rng.choice([1, 1, 0.8, 0.4], matrix.nnz))
    multiple = rng.choice([1, 2], matrix.nnz)
    values = (each.astype(np.float32) for each in (multiple, truth))
    return Design(matrix.indptr, matrix.indices, *values, np.arange(0, rows + 1, group))


@pytest.mark.parametrize("group", [1, 4])
def test_the_closed_form_of_psl_is_the_general_solvers_optimum(group):
    rng = np.random.default_rng(group)
    design, weights = random_hinges(rng, group), rng.lognormal(0, 1, 8)
    room, count = room_for(design), len(design.column)
    solve(design, weights[None], np.zeros(len(room), np.int64), room)
    row = np.repeat(np.arange(len(room)), np.diff(design.row_start))
    unary = sparse.csr_array((np.where(design.truth, -1.0, 1.0), row, np.arange(count + 1)))
    hinges = Hinges(
        sparse.vstack([unary, sparse.kron(np.eye(30), np.ones(group))], "csr"),
        np.append(design.truth, -np.ones(30)),
        np.append(weights[design.column] * design.value, np.full(30, HARD)),
        np.arange(count + 30) < count,
        np.zeros(count + 30, np.int32),
    )
    hinges.slopes.eliminate_zeros()
    assert room[:, SCORE] == pytest.approx(minimise(hinges, Progress()).truth, abs=1e-3)


@pytest.mark.parametrize("group", [1, 4])
def test_the_gradient_of_psls_likelihood_is_exact(group):
    rng = np.random.default_rng(group)
    design, logs = random_hinges(rng, group), np.log1p(rng.lognormal(0, 1, 8) / UNIT)
    hidden = np.arange(group) == rng.integers(0, 2 * group, (30, 1))
    labels, gradient = TrainingLabels(hidden.ravel(), rng.uniform(1, 2, 30), 0.6), np.zeros(8)

    def cost(at, gradient=None):
        gradient = np.zeros(8) if gradient is None else gradient
        return loss(design, labels, at, gradient, room_for(design), np.empty(8))

    cost(logs, gradient)
    assert gradient == pytest.approx(optimize.approx_fprime(logs, cost, 1e-6), abs=1e-3)
