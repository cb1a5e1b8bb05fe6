from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from core.base.progress import Cancelled, Progress
from core.psl.hinges import HARD, Hinges
from core.psl.solver import minimise

TARGETS = 40


def hinges(slopes, offset, weight, squared):
    count = len(offset)
    columns = (np.broadcast_to(column, count).copy() for column in (weight, squared))
    return Hinges(sparse.csr_array(slopes), np.array(offset), *columns, np.zeros(count, np.int32))


def separate_hinges(seed):
    dice = np.random.default_rng(seed)
    slopes = np.eye(TARGETS)[dice.integers(TARGETS, size=200)] * dice.choice([-2, -1, 1], (200, 1))
    rules = hinges(
        slopes, dice.uniform(-1, 1, 200).round(1), dice.random(200), dice.random(200) < 0.5
    )
    return Hinges.joined([rules, hinges(np.eye(TARGETS), np.zeros(TARGETS), 0.1, True)], TARGETS)


@pytest.mark.parametrize("seed", range(4))
def test_the_closed_form_agrees_with_the_general_solver(seed):
    separate = separate_hinges(seed)
    # A constraint that can never bind makes all the targets one problem.
    slack = hinges(np.ones((1, TARGETS)), [-2.0 * TARGETS], HARD, False)
    exact = minimise(separate, Progress())
    from_afar = Hinges.joined([separate, slack], TARGETS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("core.psl.solver._closed_form", lambda *_: np.ones(TARGETS))
        general = minimise(from_afar, Progress())
    assert exact.steps == 0 < general.steps
    assert exact.truth == pytest.approx(general.truth, abs=1e-5)


def test_merging_keeps_the_cost():
    once = separate_hinges(0)
    twice = Hinges.joined([once, replace(once, weight=2 * once.weight)], TARGETS)
    truth = np.random.default_rng(0).random(TARGETS)
    assert len(twice.merged()) <= len(once)
    assert twice.merged().cost(truth) == pytest.approx(3 * once.cost(truth))


def chain(weight):
    """The first target is true, and each pulls the next after it, against a weak prior."""
    links = np.eye(TARGETS, k=-1) - np.eye(TARGETS)
    parts = [
        hinges(links, np.eye(TARGETS)[0], weight, weight != HARD),
        hinges(np.eye(TARGETS), np.zeros(TARGETS), 0.01, True),
    ]
    return Hinges.joined(parts, TARGETS)


@pytest.mark.parametrize("weight", [1e4, HARD])
def test_long_stiff_chains_converge(weight):
    optimum = minimise(chain(weight), Progress())
    assert optimum.converged
    assert optimum.truth == pytest.approx(np.ones(TARGETS), abs=1e-3)


def test_running_out_of_steps_is_reported_and_cancelling_stops():
    assert not minimise(chain(100.0), Progress(), max_steps=5).converged
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        minimise(chain(100.0), progress)
