"""Where each student stands in the run of quizzes: their last, those missed, and the change."""

from dataclasses import dataclass

import numpy as np

from core.records.answer_log import AnswerLog
from core.tracing.mastery import Mastery

# Missing this many quizzes in a row, up to the latest, is having stopped.
STOPPED_AFTER = 2


@dataclass(frozen=True, eq=False)
class Attendance:
    """By student."""

    last_quiz: np.ndarray
    # Later quizzes that were sat by most of the student's peers who went on. So a section whose
    # sheet has not been added yet, or which sits other quizzes, has missed nothing.
    missed: np.ndarray
    # Of overall mastery over the last quiz. NaN after a first quiz, or a missed one.
    change: np.ndarray

    @property
    def stopped(self) -> np.ndarray:
        return self.missed >= STOPPED_AFTER


def attendance_of(log: AnswerLog, mastery: Mastery, sections: list[str]) -> Attendance:
    """A student's peers are those of their section who sat the same last quiz."""
    sat = np.zeros((len(log.students), len(log.quizzes)), bool)
    sat[log.student_codes, log.quiz_codes] = True
    last, missed = np.zeros((2, len(log.students)), np.int64)
    np.maximum.at(last, log.student_codes, log.quiz_codes)
    section = np.unique(np.array(sections, str), return_inverse=True)[1]
    done_early = _has_done(log)
    for quiz, group in set(zip(last.tolist(), section.tolist(), strict=True)):
        peers = sat[:, quiz] & (section == group)
        later = sat[peers, quiz + 1 :]
        went_on = int(later.any(axis=1).sum())
        if went_on * 4 >= len(later):
            own, held = peers & (last == quiz), later.sum(axis=0) * 2 > went_on
            missed[own] = (held & ~done_early[own, quiz + 1 :]).sum(axis=1)
    in_last = np.flatnonzero(log.quiz_codes == last[log.student_codes])
    begins = in_last[np.unique(log.student_codes[in_last], return_index=True)[1]]
    known = (begins > log.student_starts[:-1]) & (missed == 0)
    change = np.where(known, mastery.overall - mastery.overall_after[begins - 1], np.nan)
    return Attendance(last, missed, change)


def _has_done(log: AnswerLog) -> np.ndarray:
    """Students by quizzes: whether they have answered most of what was new to others in it.
    Work handed in a week before everyone else's is not missing."""
    from scipy import sparse

    asked = np.flatnonzero(log.question_codes >= 0)
    pairs = log.student_codes[asked].astype(np.int64) << 32 | log.question_codes[asked]
    first = asked[np.unique(pairs, return_index=True)[1]]

    def by_question(rows: np.ndarray, count: int) -> sparse.csr_array:
        cells = rows[first], log.question_codes[first]
        return sparse.csr_array((np.ones(len(first)), cells), (count, len(log.questions)))

    done = by_question(log.student_codes, len(log.students))
    new = by_question(log.quiz_codes, len(log.quizzes))
    return 2 * (done @ new.T).toarray() > np.bincount(log.quiz_codes)
