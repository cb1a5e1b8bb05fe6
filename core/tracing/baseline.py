"""What a model must beat: a prediction that ignores the student."""

import numpy as np

from core.records.answer_log import NO_QUESTION
from core.tracing.steps import Items, look_up


def question_mean_logits(seen: Items, correct: np.ndarray, asked: Items) -> np.ndarray:
    """Each question's share right, drawn towards the overall share.

    Without questions it goes by concept.
    """
    overall = (correct.sum() + 1) / (len(correct) + 2)

    def lift(codes: np.ndarray, results: np.ndarray) -> np.ndarray:
        return np.bincount(codes, results - overall) / (np.bincount(codes) + 2)

    named = seen.questions != NO_QUESTION
    if named.any():
        chance = overall + look_up(lift(seen.questions[named], correct[named]), asked.questions)
    else:
        chance = overall + asked.concept_mean(lift(seen.concept_codes, correct[seen.tagged]))
    return np.log(chance / (1 - chance))
