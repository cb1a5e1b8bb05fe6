"""A relation as a column with a cell for each student."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.facts import Facts
from core.facts.statistics import HOLDS_FROM
from core.records.kinds import Role
from core.records.ledger import Field, group_codes

LIST_SEPARATOR = "; "


def student_column(facts: Facts, relation: int, students: Sequence[str]) -> Field:
    """Numbers are as recorded, and several values stand side by side."""
    span = facts.span(relation)
    rows = span.start + np.flatnonzero(facts.truth[span] >= HOLDS_FROM)
    numbers = np.unique(facts.numbers[rows], return_inverse=True)[1]
    key = group_codes(facts.object[rows], numbers)
    _, first, value = np.unique(key, return_index=True, return_inverse=True)
    texts = ["", *map(facts.recorded, rows[first].tolist())]
    by_entity, subjects = np.zeros(len(facts.entities) + 1, np.intp), facts.subject[rows]
    by_entity[subjects] = value + 1
    for subject in np.unique(subjects[1:][np.diff(subjects) == 0]).tolist():
        start, end = np.searchsorted(subjects, [subject, subject + 1])
        by_entity[subject] = len(texts)
        texts.append(LIST_SEPARATOR.join(texts[code + 1] for code in value[start:end].tolist()))
    codes = [-1 if code is None else code for code in map(facts.entity_code, students)]
    described = facts.relations[relation]
    made = Field.of(described.name, Role.DETAIL, texts, by_entity[codes])
    return replace(made, kind=described.kind, sensitive=described.sensitive)
