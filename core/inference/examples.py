"""Gathering the candidates that one relation is learned from, sampled to a bounded number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from core.base.progress import Progress
from core.facts.statistics import Gaps, RelationStatistics
from core.inference.graph import Knowledge
from core.inference.holdout import Fold, Holdout
from core.inference.kernels import PER_RULE, RECORDED
from core.inference.likelihood import Examples
from core.inference.tasks import Task
from core.inference.votes import Votes, collect_votes, first_rule_column

_MOST_VOTES = 12_000_000
_WRONG_PER_HIDDEN = 6
_FEWEST_WRONG = 400


@dataclass(frozen=True, eq=False)
class Lesson:
    """Candidates in groups that exclude one another, and which of them are hidden facts."""

    matrix: sparse.csr_array
    hidden: NDArray[np.bool_]
    group_sizes: NDArray[np.int64]
    group_weight: NDArray[np.float64]
    group_part: NDArray[np.int64]
    # Whether a hidden fact shows the group's answer, be it one of its candidates or another value.
    group_settled: NDArray[np.bool_]
    # The hidden facts of the anchors sampled, whether or not a rule reaches them.
    sought: int = 0

    @classmethod
    def joined(cls, lessons: Sequence["Lesson"], sought: int = 0) -> "Lesson":
        return cls(
            sparse.vstack([lesson.matrix for lesson in lessons], format="csr"),
            np.concatenate([lesson.hidden for lesson in lessons]),
            np.concatenate([lesson.group_sizes for lesson in lessons]),
            np.concatenate([lesson.group_weight for lesson in lessons]),
            np.concatenate([lesson.group_part for lesson in lessons]),
            np.concatenate([lesson.group_settled for lesson in lessons]),
            sought,
        )

    def examples(self, hidden_share: float, counted: NDArray | bool = True) -> Examples:
        return Examples(
            self.matrix.indptr.astype(np.int32, copy=False),
            self.matrix.indices.astype(np.int32, copy=False),
            self.matrix.data.astype(np.float32, copy=False),
            self.hidden,
            np.append(0, np.cumsum(self.group_sizes)),
            self.group_weight * counted,
            hidden_share,
        )

    def probabilities(self, weights: NDArray) -> NDArray[np.float64]:
        odds = np.exp(np.minimum(self.matrix @ weights, 60))
        group = np.repeat(np.arange(len(self.group_sizes)), self.group_sizes)
        return odds / (1 + np.bincount(group, odds)[group])


def open_anchors(knowledge: Knowledge, profile: RelationStatistics) -> NDArray[np.intp]:
    """The entities that may be given a value."""
    values, _ = profile.turned(*knowledge.value_counts(profile.code))
    return np.flatnonzero(values == 0) if profile.one_value else np.arange(len(values))


def group_sizes(anchor: NDArray) -> NDArray[np.int64]:
    return np.diff(np.flatnonzero(np.diff(anchor, prepend=-1, append=-1)))


def gather(
    task: Task,
    holdout: Holdout,
    known: Sequence[Knowledge],
    most_hidden: int,
    progress: Progress,
) -> Lesson:
    """`known` is what each fold may use. About `most_hidden` hidden facts are taken at most."""
    profile = task.profile
    random = np.random.default_rng([holdout.seed, profile.code])
    rate = holdout.sampling_rate(profile, len(known), most_hidden)
    first_rule = first_rule_column(len(known[0].facts.relations))
    promise = np.zeros(first_rule + PER_RULE * len(task.ballot), np.float32)
    promise[first_rule:] = np.repeat(task.ballot.strength**2, PER_RULE)
    promise[first_rule + RECORDED :: PER_RULE] += 1e-3
    nothing = np.zeros(0, np.int64)
    no_votes = sparse.csr_array((0, len(promise)), dtype=np.float32)
    lessons = [Lesson(no_votes, nothing > 0, nothing, np.zeros(0), nothing, nothing > 0)]
    sought = 0
    for fold, knowledge in zip(holdout.folds, known, strict=False):
        anchors, emptied = open_anchors(knowledge, profile), fold.hidden_anchors(profile)
        if profile.gaps is Gaps.FILLED:
            anchors = np.intersect1d(anchors, emptied)
        anchors = anchors[holdout.lot[anchors] < rate]
        sought += int((holdout.lot[emptied] < rate).sum())
        room = _MOST_VOTES // len(known)
        in_any_order = anchors[np.argsort(holdout.lot[anchors])]
        for votes in collect_votes(knowledge, task.question, in_any_order, progress):
            lessons.append(_sampled(votes, profile, fold, holdout, promise, random))
            room -= lessons[-1].matrix.nnz
            if room < 0:
                break
    return Lesson.joined(lessons, sought)


def _sampled(
    votes: Votes,
    profile: RelationStatistics,
    fold: Fold,
    holdout: Holdout,
    promise: NDArray,
    random: np.random.Generator,
) -> Lesson:
    hidden = fold.is_hidden(profile.code, *profile.turned(votes.anchor, votes.other))
    sizes = group_sizes(votes.anchor) if profile.one_value else np.ones(len(hidden), np.int64)
    first = np.cumsum(sizes) - sizes
    right = np.logical_or.reduceat(hidden, first)
    chance = sampling_chances(np.add.reduceat(votes.matrix @ promise, first), right)
    kept = random.random(len(chance)) < chance
    rows, anchor = np.repeat(kept, sizes), votes.anchor[first[kept]]
    weight = holdout.standing(fold, profile, anchor, right[kept]) / chance[kept]
    part, settled = holdout.part_of(anchor), fold.settles(profile, anchor, right[kept])
    return Lesson(votes.matrix[rows], hidden[rows], sizes[kept], weight, part, settled)


def sampling_chances(promise: NDArray, right: NDArray) -> NDArray[np.float64]:
    """Keep all that are right, and of the wrong mostly those that look right."""
    wrong = ~right
    count, budget = np.count_nonzero(wrong), _FEWEST_WRONG + _WRONG_PER_HIDDEN * right.sum()
    if count <= budget:
        return np.ones(len(right))
    shares = 0.7 * promise / promise[wrong].sum() + 0.3 / count
    return np.where(right, 1, np.minimum(budget * shares, 1))
