import math
from collections import Counter

import numpy as np
import pytest

from core.base.progress import Cancelled, Progress
from core.records.answer_log import AnswerLog, LogRow
from core.tracing import mastery as module
from core.tracing.chances import next_chances
from core.tracing.easiness import easiness_of
from core.tracing.grids import mastery_grid
from core.tracing.mastery import estimate_mastery
from tests.core.tracing.simulation import simulate, simulated_log


def with_partial_marks(rows, seed):
    random = np.random.default_rng(seed)
    marks = {q: random.choice([0, 0.3]) for q in sorted({row.question for row in rows})}
    return [r._replace(mark=abs(r.correct - marks[r.question])) for r in rows]


def dense_filter(log, student, settings):
    """The equations over the whole state, with matrices. Gives its mean and covariance."""
    easiness, count = easiness_of(log, Progress()), len(log.concepts)
    x, P = (
        np.zeros(count + 2),
        np.diag([settings.ability, settings.form, *[settings.concept] * count]),
    )
    for step, answer in enumerate(log.answers_of(student)):
        tags = [2 + log.concepts.index(name) for name in log.concepts_of(answer)]
        if step:
            decay = np.diag([1, 0.95, *[1] * count])
            x, P = decay @ x, decay @ P @ decay
            P[1, 1] += settings.form * (1 - 0.95**2)
        P[0, 0] += settings.ability_drift
        P[tags, tags] += settings.concept_drift
        h = np.append([1, 1], np.zeros(count))
        h[tags] = 1 / len(tags)
        k, phi = P @ h, easiness.dispersions[answer]
        v = h @ k + easiness.variances[answer]
        z = 1 / math.sqrt(1 + math.pi * v / 8)
        p = 1 / (1 + math.exp(-z * (h @ x + easiness.logits[answer])))
        w = z * z * p * (1 - p)
        D = phi + (1 - phi) * w * v
        x, P = x + k * z * (log.marks[answer] - p) / D, P - np.outer(k, k) * w / D
    return x, P


def test_the_kernel_is_the_filter():
    log = AnswerLog.from_rows(with_partial_marks(simulate(12, 20, concepts=6)[0], 0))
    mastery, logits = estimate_mastery(log), easiness_of(log, Progress()).logits
    for student, concept in np.argwhere(~np.isnan(mastery.level))[::5]:
        x, P = dense_filter(log, student, mastery.settings)
        usual = logits[log.tagged_answers[log.concept_codes == concept]].mean()
        both = [0, 2 + concept]
        mean, margin = x[both].sum() + usual, 1.28 * math.sqrt(P[np.ix_(both, both)].sum())
        found = [cells[student, concept] for cells in (mastery.low, mastery.level, mastery.high)]
        assert found == pytest.approx(
            1 / (1 + np.exp(-mean - np.array([-margin, 0, margin]))), abs=1e-5
        )


def assert_believable(log):
    mastery = estimate_mastery(log)
    marks, steps = log.marks[log.tagged_answers], mastery.after - mastery.before
    assert (steps[marks == 1] > 0).all() and (steps[marks == 0] < 0).all()
    grid = mastery_grid(log, mastery)
    below = [
        level[(count >= 3) & (right == count), None] < level[(count >= 3) & (right == 0)]
        for level, count, right in zip(
            grid.values.T[1:], grid.answers.T[1:], grid.right.T[1:], strict=True
        )
    ]
    assert sum(pairs.sum() for pairs in below) <= 0.01 * sum(pairs.size for pairs in below)


@pytest.mark.parametrize("seed", range(8))
def test_right_never_lowers_and_wrong_never_raises(seed):
    rows = simulate(60, 40, concepts=2 + 2 * seed, seed=seed)[0]
    assert_believable(AnswerLog.from_rows(with_partial_marks(rows, seed) if seed % 2 else rows))


def test_the_same_on_forget_se_with_the_other_targets(shared):
    from tests.benchmarks.mastery import final_exams, forget_se

    assert_believable(forget_se())
    assert not estimate_mastery(forget_se()).tells_concepts_apart
    assert final_exams()[0] >= 0.65


def test_one_more_answer_moves_the_refitted_mastery_its_own_way():
    rows = simulate(seed=8)[0]

    def after(*results):
        more = [LogRow(rows[0].student, "q1", "c1", right) for right in results]
        mastery = estimate_mastery(AnswerLog.from_rows(rows + more))
        return mastery.level[0, mastery.concepts.index("c1")]

    assert after(False, False) < after(False) < after() < after(True) < after(True, True)


def test_mastery_and_chances_track_the_true_skill_and_count_their_answers(class_model):
    rows, skills = simulate(seed=7)
    log = AnswerLog.from_rows(rows)
    mastery, chances = estimate_mastery(log), next_chances(class_model, log)
    counts = Counter((row.student, row.concept) for row in rows if row.correct)
    right = mastery_grid(log, mastery).right[:, 1:]
    for cells, shares, concepts in (
        (right, mastery.level, mastery.concepts),
        (chances.right, chances.chance, chances.concepts),
    ):
        true = skills[:, [int(name[1:]) for name in concepts]]
        assert np.corrcoef(shares.ravel(), true.ravel())[0, 1] > 0.75
        assert cells.tolist() == [[counts[s, c] for c in concepts] for s in log.students]
    assert mastery.tells_concepts_apart and mastery.personal_weakness.any()


def test_concepts_that_are_only_labels_are_said_to_be_so():
    rows = [row for row in simulate(100, 60, concepts=1)[0] if int(row.question[1:]) % 7]
    labelled = [row._replace(concept=f"c{int(row.question[1:]) % 5}") for row in rows]
    mastery = estimate_mastery(AnswerLog.from_rows(labelled))
    assert "cannot tell" in str(mastery.notices[0]) and not mastery.personal_weakness.any()


def test_partial_marks_rank_students_who_all_pass():
    rows = (
        LogRow(f"s{s}", f"q{q}", "", True, mark=0.6 + 0.04 * s) for s in range(10) for q in range(4)
    )
    assert (np.diff(estimate_mastery(AnswerLog.from_rows(rows)).overall) > 0).all()


def test_doing_more_work_does_not_make_a_student_needy():
    rows = [
        LogRow(f"s{s}", f"q{q}", "", q < 10 or s == q) for s in range(10, 20) for q in range(20)
    ]
    rows += [LogRow("idle", f"q{q}", "", q < 7) for q in range(10)]
    assert estimate_mastery(AnswerLog.from_rows(rows)).overall.argmin() == 10


@pytest.mark.parametrize("results", [[], [True], [False] * 6])
def test_tiny_and_uniform_logs(results):
    mastery = estimate_mastery(AnswerLog.from_rows(LogRow("s", "", "c", r) for r in results))
    assert ((mastery.level > 0.5) == any(results)).all() and np.isfinite(mastery.overall).all()


def test_too_many_concepts_leave_overall_mastery(monkeypatch):
    monkeypatch.setattr(module, "MOST_WORK", 1000)
    mastery = estimate_mastery(log := simulated_log())
    assert "too many" in str(mastery.notices[0])
    assert mastery_grid(log, mastery).values.shape == (40, 1)


def test_it_can_be_cancelled():
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        estimate_mastery(simulated_log(), progress)
