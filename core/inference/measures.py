"""How well scores pick out the facts that were hidden."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.inference.result import LIKELY_FROM, Band, HitRate, bands_of

# The default list never takes in suggestions that are mostly noise, whatever F1 says.
_LOWEST_CUTOFF = 0.3
_LOWEST_PRECISION = 0.3
_FEWEST_TO_MEASURE = 10


@dataclass(frozen=True, eq=False)
class Marks:
    """Scored candidates, marked against hidden facts."""

    score: NDArray[np.float64]
    hidden: NDArray[np.bool_]
    # How much each counts, and how many true facts it stands for, unrecorded ones included.
    weight: NDArray[np.float64]
    credit: NDArray[np.float64]
    # The credit of all hidden facts, whether or not a rule reached them.
    sought: float

    @classmethod
    def plain(cls, score: NDArray, hidden: NDArray, sought: int) -> "Marks":
        return cls(score, hidden, np.ones(len(score)), hidden.astype(float), sought)

    @classmethod
    def joined(cls, parts: Sequence["Marks"]) -> "Marks":
        parts = [cls.plain(np.zeros(0), np.zeros(0, bool), 0), *parts]
        return cls(
            np.concatenate([part.score for part in parts]),
            np.concatenate([part.hidden for part in parts]),
            np.concatenate([part.weight for part in parts]),
            np.concatenate([part.credit for part in parts]),
            sum(part.sought for part in parts),
        )

    def curve(self) -> tuple[NDArray, NDArray, NDArray]:
        """Each distinct score from the highest, with the weight and the credit down to it."""
        counted = np.flatnonzero(self.weight)
        order = counted[np.argsort(-self.score[counted])]
        last = np.flatnonzero(np.diff(self.score[order], append=-np.inf))
        seen, right = (np.cumsum(values[order])[last] for values in (self.weight, self.credit))
        return self.score[order[last]], seen, right

    def average_precision(self) -> float:
        _, seen, right = self.curve()
        # The first few hits can stand for more facts than were suggested.
        precision = np.minimum(right / seen, 1.25)
        return float(np.sum(np.diff(right, prepend=0) * precision)) / max(self.sought, 1)

    def best_cutoff(self) -> float:
        score, seen, right = self.curve()
        usable = (score >= _LOWEST_CUTOFF) & (right >= _LOWEST_PRECISION * seen)
        if np.count_nonzero(self.hidden) < _FEWEST_TO_MEASURE:
            return _LOWEST_CUTOFF
        if not usable.any():
            return LIKELY_FROM
        best = int(np.argmax(usable * right / (seen + self.sought)))
        below = score[best + 1] if best + 1 < len(score) else 0
        # Halfway down to the next score, since real gaps never score quite as hidden facts do.
        return max(float(score[best] + below) / 2, _LOWEST_CUTOFF)

    def hit_rate(self, among: NDArray[np.bool_]) -> HitRate:
        among = among & (self.weight > 0)
        count, hits = np.count_nonzero(among), np.count_nonzero(self.hidden[among])
        if count < _FEWEST_TO_MEASURE:
            return HitRate(int(count), int(hits), None)
        rate = min(float(self.credit[among].sum() / self.weight[among].sum()), 1.0)
        return HitRate(int(count), int(hits), rate)

    def hit_rates(self, lowest: float) -> tuple[HitRate, ...]:
        bands = bands_of(self.score)
        return tuple(self.hit_rate((bands == band) & (self.score >= lowest)) for band in Band)

    def at_cutoff(self, cutoff: float) -> tuple[float, float, float]:
        """F1, precision and recall."""
        listed = self.score >= cutoff
        seen, right = float(self.weight[listed].sum()), float(self.credit[listed].sum())
        if not right:
            return 0.0, 0.0, 0.0
        precision, recall = min(right / seen, 1.0), right / self.sought
        return 2 * precision * recall / (precision + recall), precision, recall


def auroc(score: NDArray, hidden: NDArray, sought: int, candidates: int) -> float | None:
    """Of `candidates` in all, `sought` are hidden facts. Those not given score below the rest."""
    _, seen, right = Marks.plain(score, hidden, sought).curve()
    wrong = np.append(seen - right, max(candidates - sought, np.count_nonzero(~hidden)))
    right = np.append(right, sought)
    if not sought or not wrong[-1]:
        return None
    above = right - np.diff(right, prepend=0) / 2
    return float(np.sum(np.diff(wrong, prepend=0) * above) / (wrong[-1] * sought))
