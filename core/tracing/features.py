"""What a student's whole history says about a question, as a few dozen numbers.

One walk serves training and hypothetical questions alike. It writes a probe's inputs before it
reads the answer at that position, so no input can hold the result that it helps to predict.
"""

import math

import numpy as np

from core.compiled import kernel
from core.tracing.steps import Histories, Items, Probes

# A tally sums up a series of answers. Its last entries are residuals that fade at these rates.
RIGHT, WRONG, RESIDUAL, INFORMATION, STREAK, LAST_STEP, FADED = range(7)
FADING = (0.5, 0.8, 0.93, 0.98)
TALLY_SIZE = FADED + len(FADING)
TALLY_INPUTS = 7 + len(FADING)

# Four tallies describe a probe: all answers, those of its kind (first tries or repeats), those on
# its concepts and those on its question. The rest is about the previous steps and the question.
RECENT = 4 * TALLY_INPUTS
INPUTS = RECENT + 12


def history_inputs(histories: Histories, probes: Probes) -> np.ndarray:
    """A row per probe."""
    past, asked = histories.steps, probes.steps
    inputs = np.zeros((len(probes.students), INPUTS), np.float32)
    sides = (past.items, asked.items)
    questions = max(side.questions.max(initial=0) for side in sides) + 1
    concepts = max(side.concept_codes.max(initial=0) for side in sides) + 1
    _walk(
        (histories.starts, histories.correct, past.difficulty),
        _arrays(past.items),
        (probes.students.astype(np.int64), probes.positions.astype(np.int64)),
        _arrays(asked.items),
        (np.zeros((questions, TALLY_SIZE)), np.zeros((concepts, TALLY_SIZE))),
        inputs,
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
def _describe(tally: np.ndarray, step: int, share: float, row: np.ndarray, at: int) -> None:
    streak = tally[STREAK]
    if streak == 0:
        return
    row[at] += share
    row[at + 1] += share * math.log(1 + tally[RIGHT])
    row[at + 2] += share * math.log(1 + tally[WRONG])
    row[at + 3] += share * tally[RESIDUAL] / (1 + tally[INFORMATION])
    row[at + 4] += math.copysign(share, streak)
    row[at + 5] += math.copysign(share * math.log(abs(streak)), streak)
    row[at + 6] += share * math.log(step - tally[LAST_STEP])
    for index in range(len(FADING)):
        row[at + 7 + index] += share * tally[FADED + index]


@kernel
def _walk(
    history: Arrays, past: Arrays, probes: Arrays, asked: Arrays, tallies: Arrays, out: np.ndarray
) -> None:
    starts, correct, difficulty = history
    questions, concept_starts, concepts = past
    students, positions = probes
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
            for tag in range(concept_starts[step], concept_starts[step + 1]):
                tally = of_concept[concepts[tag]]
                stays |= tally[STREAK] != 0 and tally[LAST_STEP] == step - 1
                _record(tally, right, expected, step)
            concept_run = concept_run + 1 if stays else 1
            step += 1
        if step == first:
            continue

        row, question = out[probe], asked_questions[probe]
        last = 1.0 if correct[step - 1] else -1.0
        repeat = question >= 0 and of_question[question, STREAK] != 0
        _describe(overall[0], step, 1.0, row, np.int64(0))
        _describe(overall[1 + repeat], step, 1.0, row, np.int64(TALLY_INPUTS))
        for tag in range(asked_starts[probe], asked_starts[probe + 1]):
            tally = of_concept[asked_concepts[tag]]
            share = 1 / (asked_starts[probe + 1] - asked_starts[probe])
            _describe(tally, step, share, row, np.int64(2 * TALLY_INPUTS))
            if tally[STREAK] != 0 and tally[LAST_STEP] == step - 1:
                row[RECENT], row[RECENT + 1], row[RECENT + 2] = 1, last, math.log(concept_run)
        if repeat:
            _describe(of_question[question], step, 1.0, row, np.int64(3 * TALLY_INPUTS))
            if questions[step - 1] == question:
                row[RECENT + 3], row[RECENT + 4], row[RECENT + 5] = 1, last, math.log(question_run)
        row[RECENT + 6] = math.log(question_run)
        row[RECENT + 7] = difficulty[step - 1]
        row[RECENT + 8] = math.log(1 + step - first)
