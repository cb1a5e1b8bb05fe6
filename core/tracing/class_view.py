"""A class as the Knowledge tab and its workbook show it."""

from dataclasses import dataclass, replace

import numpy as np

from core.records.answer_log import AnswerLog
from core.tracing.mastery import MASTERED, Mastery
from core.tracing.model import TracingModel


@dataclass(frozen=True, eq=False)
class ClassView:
    log: AnswerLog
    # In the order of the log's students. The records supply the names that the logs lack.
    names: list[str]
    model: TracingModel | None
    # The model's estimates or, before there is one, the shares answered right.
    mastery: Mastery

    def label(self, student: int) -> str:
        name, identifier = self.names[student], self.log.students[student]
        return f"{name} ({identifier})" if name and name != identifier else identifier


def shares_right(mastery: Mastery) -> Mastery:
    share = (mastery.right / np.maximum(mastery.answers, 1)).astype(np.float32)
    return replace(mastery, chance=share)


def weakest_of(mastery: Mastery, student: int) -> list[str]:
    """What a student has begun and not mastered, weakest first."""
    chance, answers = mastery.chance[student], mastery.answers[student]
    open_ = np.flatnonzero((answers > 0) & (chance < MASTERED))
    return [mastery.concepts[c] for c in open_[np.argsort(chance[open_], kind="stable")].tolist()]
