"""The table columns that show a fact: who, which relation, and its value."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts
from core.reports.wording import entity_text
from ui.language import tr, translate
from ui.widgets.table import Column, text_ranks


def fact_columns(facts: Facts, subject: NDArray, relation: NDArray, value: NDArray) -> list[Column]:
    def name(entity: int) -> str:
        return facts.names.get(facts.entities[entity], "")

    @cache
    def ranks() -> NDArray[np.intp]:
        return text_ranks(facts.entities)

    @cache
    def name_ranks() -> NDArray[np.intp]:
        return text_ranks([name(entity) for entity in range(len(facts.entities))])

    names = Column(tr("Name"), lambda r: name(subject[r]), lambda rows: name_ranks()[subject[rows]])
    return [
        Column(tr("ID"), lambda r: facts.entities[subject[r]], lambda rows: ranks()[subject[rows]]),
        *([names] if facts.names else []),
        Column(
            tr("Column"),
            lambda r: facts.relations[relation[r]].name,
            lambda rows: text_ranks([each.name for each in facts.relations])[relation[rows]],
        ),
        Column(
            tr("Value"),
            lambda r: entity_text(facts, value[r], translate),
            lambda rows: ranks()[value[rows]],
        ),
    ]
