"""Letting answers compete: for the same anchor, the same other end, or the same pair."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.base.progress import Progress
from core.facts.statistics import RelationStatistics
from core.inference.examples import Lesson, sampling_chances
from core.inference.holdout import Holdout
from core.inference.likelihood import Penalty, fit
from core.inference.result import Suggestions
from core.inference.scoring import logit_of, sigmoid

# The terms of the new log-odds: the old, a constant, and the three kinds of rival.
SCALE, OFFSET = 0, 1
UNCHANGED = (1.0, 0.0, 0.0, 0.0, 0.0)
_MOST_HIDDEN = 3000


def rival_terms(scored: Mapping[int, Suggestions], entities: int) -> dict[int, NDArray[np.float32]]:
    """For each relation's candidates, a row of the terms above."""
    if not scored:
        return {}
    odds = {code: found.score / (1 - found.score) for code, found in scored.items()}
    pairs = [found.subject.astype(np.int64) * entities + found.object for found in scored.values()]
    _, pair = np.unique(np.concatenate(pairs), return_inverse=True)
    for_pair = _of_rivals(pair, np.concatenate(list(odds.values())))
    ends = np.cumsum([len(found) for found in scored.values()])
    terms = {}
    for (code, found), same_pair in zip(scored.items(), np.split(for_pair, ends), strict=False):
        rivals = (_of_rivals(end, odds[code]) for end in (found.subject, found.object))
        columns = [np.log(odds[code]), np.ones(len(found)), *rivals, same_pair]
        terms[code] = np.stack(columns, axis=1, dtype=np.float32)
    return terms


def learn_competition(
    profile: RelationStatistics,
    holdout: Holdout,
    by_fold: Sequence[tuple[Suggestions, NDArray]],
    may_scale: bool,
    progress: Progress,
) -> NDArray[np.float64]:
    """The weight of each term, from each fold's candidates and their terms."""
    random = np.random.default_rng([holdout.seed, profile.code])
    rate = holdout.sampling_rate(profile, len(by_fold), _MOST_HIDDEN)
    lessons = []
    for fold, (found, terms) in zip(holdout.folds, by_fold, strict=True):
        anchor, _ = profile.turned(found.subject, found.object)
        rows = np.flatnonzero(holdout.lot[anchor] < rate)
        hidden = fold.is_hidden(profile.code, found.subject[rows], found.object[rows])
        chance = sampling_chances(found.score[rows], hidden)
        kept = random.random(len(rows)) < chance
        rows, hidden = rows[kept], hidden[kept]
        weight = holdout.standing(fold, profile, anchor[rows], hidden) / chance[kept]
        alone = np.ones(len(rows), np.int64)
        lessons.append(Lesson(csr_array(terms[rows]), hidden, alone, weight, alone, hidden))
    unchanged = np.array(UNCHANGED)
    penalty = Penalty(
        centre=unchanged,
        stiffness=np.array([10.0, 2.0, 5.0, 5.0, 5.0]),
        price=np.zeros(5),
        lowest=np.array([0.3 if may_scale else 1, -np.inf, 0, 0, 0]),
        highest=np.array([3 if may_scale else 1, np.inf, 2, 2, 2]),
        family=np.zeros(5, np.int64),
        strength=np.zeros(5),
        family_stiffness=1.0,
    )
    examples = Lesson.joined(lessons).examples(holdout.hidden_share(profile))
    return fit(examples, penalty, unchanged, progress.stop_flag)


def compete(
    found: Suggestions, terms: NDArray, weights: NDArray, profile: RelationStatistics
) -> Suggestions:
    """New scores. `competition` takes all that scaling and offsetting the votes leaves over."""
    votes = weights[SCALE] * (logit_of(found.score) - found.competition) + weights[OFFSET]
    score = sigmoid(np.einsum("ij,j->i", terms, weights))
    if profile.one_value:
        anchor, _ = profile.turned(found.subject, found.object)
        score /= np.maximum(np.bincount(anchor, score)[anchor], 1)
    return replace(found, score=score, competition=logit_of(score) - votes)


def _of_rivals(group: NDArray, odds: NDArray) -> NDArray[np.float64]:
    return -np.log1p(np.maximum(np.bincount(group, odds)[group] - odds, 0))
