"""What a student's whole history says about a question, as a few dozen numbers.

One walk serves training and hypothetical questions alike. It writes a probe's inputs before it
reads the answer at that position, so no input can hold the result that it helps to predict.
"""

import math

import numpy as np

from core.base.compiled import kernel
from core.base.progress import Progress
from core.tracing.steps import Histories, Items, Probes

# A tally sums up a series of answers. Its last entries are residuals that fade at these rates.
RIGHT, WRONG, RESIDUAL, INFORMATION, STREAK, LAST_STEP, PRECISION, PULL, FADED = range(9)
FADING = (0.5, 0.8, 0.93, 0.98)
TALLY_SIZE = FADED + len(FADING)
TALLY_INPUTS = 7 + len(FADING)

# Four tallies describe a probe: all answers, those of its kind (first tries or repeats), those on
# its concepts and those on its question. The rest is about the previous steps and the question.
RECENT = 4 * TALLY_INPUTS
# Then a Bayesian estimate: general ability, its variance, ability on the concepts, and the logit.
ABILITY = RECENT + 9
BAYES_LOGIT = ABILITY + 3
INPUTS = BAYES_LOGIT + 4
# These describe the moment, not the student: the step before, and how long ago a topic came up.
MOMENTARY = [2 * TALLY_INPUTS + 6, 3 * TALLY_INPUTS + 6, *range(RECENT, RECENT + 8)]

# A student's ability on a concept is a general ability plus a deviation, both normal a priori.
# PRECISION and PULL are the natural parameters of what a concept's answers say about it.
GENERAL_VARIANCE = 0.7
CONCEPT_VARIANCE = 0.6
KEPT_PER_ANSWER = 0.95

BLOCK_PROBES = 200_000


def history_inputs(histories: Histories, probes: Probes, progress: Progress) -> np.ndarray:
    """A row per probe."""
    past, asked = histories.steps, probes.steps
    inputs = np.zeros((len(probes.students), INPUTS), np.float32)
    sides = (past.items, asked.items)
    questions = max(side.questions.max(initial=0) for side in sides) + 1
    # The last tally gathers the answers that have no concept.
    concepts = max(side.concept_codes.max(initial=0) for side in sides) + 2
    students, positions = probes.students.astype(np.int64), probes.positions.astype(np.int64)
    for first in range(0, len(inputs), BLOCK_PROBES):
        progress.check()
        block = np.arange(first, min(first + BLOCK_PROBES, len(inputs)))
        _walk(
            (histories.starts, histories.correct, past.difficulty),
            _arrays(past.items),
            (students[block], positions[block], asked.difficulty[block]),
            _arrays(asked.items.take(block)),
            (np.zeros((questions, TALLY_SIZE)), np.zeros((concepts, TALLY_SIZE))),
            inputs[first:],
        )
    inputs[:, -3] = asked.difficulty
    inputs[:, -2] = asked.evidence
    inputs[:, -1] = np.log1p(np.diff(asked.items.concept_starts))
    return inputs


Arrays = tuple[np.ndarray, ...]


def _arrays(items: Items) -> Arrays:
    return (
        np.asarray(items.questions, np.int32),
        np.asarray(items.concept_starts, np.int64),
        np.asarray(items.concept_codes, np.int32),
    )


@kernel
def _record(tally: np.ndarray, right: bool, expected: float, step: int) -> None:
    residual = right - expected
    tally[RIGHT if right else WRONG] += 1
    tally[RESIDUAL] += residual
    tally[INFORMATION] += expected * (1 - expected)
    tally[STREAK] = max(tally[STREAK], 0) + 1 if right else min(tally[STREAK], 0) - 1
    tally[LAST_STEP] = step
    for index in range(len(FADING)):
        tally[FADED + index] = FADING[index] * tally[FADED + index] + residual


@kernel
def _describe(tally: np.ndarray, step: int, share: float, row: np.ndarray) -> None:
    streak = tally[STREAK]
    if streak == 0:
        return
    row[0] += share
    row[1] += share * math.log(1 + tally[RIGHT])
    row[2] += share * math.log(1 + tally[WRONG])
    row[3] += share * tally[RESIDUAL] / (1 + tally[INFORMATION])
    row[4] += math.copysign(share, streak)
    row[5] += math.copysign(share * math.log(abs(streak)), streak)
    row[6] += share * math.log(step - tally[LAST_STEP])
    for index in range(len(FADING)):
        row[7 + index] += share * tally[FADED + index]


@kernel
def _general(pooled: np.ndarray) -> tuple[float, float]:
    variance = 1 / (1 / GENERAL_VARIANCE + pooled[PRECISION])
    return pooled[PULL] * variance, variance


@kernel
def _ability(pooled: np.ndarray, tally: np.ndarray) -> tuple[float, float]:
    """The posterior mean and variance of the ability on one concept."""
    general, variance = _general(pooled)
    shrunk = 1 / (1 + CONCEPT_VARIANCE * tally[PRECISION])
    mean = shrunk * (general + CONCEPT_VARIANCE * tally[PULL])
    return mean, shrunk * (CONCEPT_VARIANCE + shrunk * variance)


@kernel
def _learn(
    pooled: np.ndarray, tally: np.ndarray, right: bool, difficulty: float, share: float
) -> None:
    """Add an answer's likelihood, as a Gaussian around the present estimate."""
    ability, _ = _ability(pooled, tally)
    chance = 1 / (1 + math.exp(difficulty - ability))
    information = chance * (1 - chance)
    for field in (PRECISION, PULL):
        pooled[field] -= tally[field] / (1 + CONCEPT_VARIANCE * tally[PRECISION])
    tally[PRECISION] = KEPT_PER_ANSWER * tally[PRECISION] + share * information
    tally[PULL] = KEPT_PER_ANSWER * tally[PULL] + share * (right - chance + information * ability)
    for field in (PRECISION, PULL):
        pooled[field] += tally[field] / (1 + CONCEPT_VARIANCE * tally[PRECISION])


@kernel
def _estimate(
    pooled: np.ndarray, of_concept: np.ndarray, tags: np.ndarray, difficulty: float, row: np.ndarray
) -> None:
    mean = variance = 0.0
    count = max(len(tags), 1)
    for index in range(count):
        own = _ability(pooled, of_concept[tags[index]] if len(tags) else of_concept[-1])
        mean, variance = mean + own[0] / count, variance + own[1] / count
    row[ABILITY], row[ABILITY + 1] = _general(pooled)
    row[ABILITY + 2] = mean
    row[BAYES_LOGIT] = (mean - difficulty) / math.sqrt(1 + math.pi * variance / 8)


@kernel
def _walk(
    history: Arrays, past: Arrays, probes: Arrays, asked: Arrays, tallies: Arrays, out: np.ndarray
) -> None:
    starts, correct, difficulty = history
    questions, concept_starts, concepts = past
    students, positions, asked_difficulty = probes
    asked_questions, asked_starts, asked_concepts = asked
    of_question, of_concept = tallies
    overall = np.zeros((3, TALLY_SIZE))
    student, first, step, question_run, concept_run = -1, 0, 0, 0, 0
    for probe in range(len(students)):
        if students[probe] != student:
            for done in range(first, step):
                of_question[questions[done]] = 0
                for tag in range(concept_starts[done], concept_starts[done + 1]):
                    of_concept[concepts[tag]] = 0
            overall[:] = 0
            of_concept[-1] = 0
            student = students[probe]
            first = step = starts[student]

        while step < first + positions[probe]:
            question, right = questions[step], correct[step]
            expected = 1 / (1 + math.exp(difficulty[step]))
            repeat = question >= 0 and of_question[question, STREAK] != 0
            again = repeat and of_question[question, LAST_STEP] == step - 1
            question_run = question_run + 1 if again else 1
            _record(overall[0], right, expected, step)
            _record(overall[1 + repeat], right, expected, step)
            if question >= 0:
                _record(of_question[question], right, expected, step)
            stays = False
            tags = concepts[concept_starts[step] : concept_starts[step + 1]]
            if not len(tags):
                _learn(overall[0], of_concept[-1], right, difficulty[step], 1.0)
            for concept in tags:
                tally = of_concept[concept]
                _learn(overall[0], tally, right, difficulty[step], 1 / len(tags))
                stays |= tally[STREAK] != 0 and tally[LAST_STEP] == step - 1
                _record(tally, right, expected, step)
            concept_run = concept_run + 1 if stays else 1
            step += 1

        row, question = out[probe], asked_questions[probe]
        tags = asked_concepts[asked_starts[probe] : asked_starts[probe + 1]]
        _estimate(overall[0], of_concept, tags, asked_difficulty[probe], row)
        if step == first:
            continue
        last = 1.0 if correct[step - 1] else -1.0
        repeat = question >= 0 and of_question[question, STREAK] != 0
        _describe(overall[0], step, 1.0, row)
        _describe(overall[1 + repeat], step, 1.0, row[TALLY_INPUTS:])
        # As a difference it is zero throughout a log without repeats, so that clipping hides it
        # when such a model is asked about a question that the student has already answered.
        for index in range(TALLY_INPUTS):
            row[TALLY_INPUTS + index] -= row[index]
        for concept in tags:
            tally = of_concept[concept]
            _describe(tally, step, 1 / len(tags), row[2 * TALLY_INPUTS :])
            if tally[STREAK] != 0 and tally[LAST_STEP] == step - 1:
                row[RECENT], row[RECENT + 1], row[RECENT + 2] = 1, last, math.log(concept_run)
        if repeat:
            _describe(of_question[question], step, 1.0, row[3 * TALLY_INPUTS :])
            if questions[step - 1] == question:
                row[RECENT + 3], row[RECENT + 4], row[RECENT + 5] = 1, last, math.log(question_run)
        row[RECENT + 6] = math.log(question_run)
        row[RECENT + 7] = difficulty[step - 1]
        row[RECENT + 8] = math.log(1 + step - first)
