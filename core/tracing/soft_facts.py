"""Mastery as soft facts about the students, for mining and inference beside the records."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.base.messages import Message, Translate
from core.facts import Basis, Facts, Origin, Relation, ValueKind
from core.tracing.mastery import MASTERED, Mastery

WEAK = 0.5


@dataclass(frozen=True)
class FactNames:
    weak: str
    mastered: str
    standing: str
    # The bottom quarter, the middle half and the top quarter.
    standings: tuple[str, ...]


def fact_names(translate: Translate) -> FactNames:
    weak, mastered, standing, *standings = (
        name.render(translate)
        for name in (
            Message("weak concept"),
            Message("mastered concept"),
            Message("quiz standing"),
            Message("bottom quarter"),
            Message("middle half"),
            Message("top quarter"),
        )
    )
    return FactNames(weak, mastered, standing, tuple(standings))


def mastery_facts(mastery: Mastery, names: FactNames) -> Facts:
    """Only concepts that a student has answers on give facts: the rest is a guess about anyone."""
    relations = [
        Relation(name, ValueKind.CATEGORY, from_roster=True, one_value=name == names.standing)
        for name in (names.weak, names.mastered, names.standing)
    ]
    return Facts.from_triples(_triples(mastery, names), relations, Origin(basis=Basis.MASTERY))


def _triples(mastery: Mastery, names: FactNames) -> Iterator[tuple[str, str, str, float]]:
    chance, practised = mastery.chance.astype(float), mastery.answers > 0
    for relation, holds, truth in (
        (names.weak, chance < WEAK, 1 - chance),
        (names.mastered, chance >= MASTERED, chance),
    ):
        for row, column in np.argwhere(holds & practised).tolist():
            student, concept = mastery.students[row], mastery.concepts[column]
            yield student, relation, concept, round(float(truth[row, column]), 3)
    means = mastery.student_means()
    ranked = np.flatnonzero(~np.isnan(means))
    if len(ranked):
        low, high = np.quantile(means[ranked], (0.25, 0.75))
        for row in ranked.tolist():
            band = 0 if means[row] < low else 2 if means[row] > high else 1
            yield mastery.students[row], names.standing, names.standings[band], 1.0
