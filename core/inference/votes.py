"""Grounding: the candidates that one relation's rules reach, and each rule's vote for each.

A candidate is an anchor (the end of the relation that tends to have one value) and another end.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.base.progress import Progress
from core.inference.graph import Knowledge
from core.inference.kernels import (
    EDGES_PER_WALK,
    FIRST_LINK,
    PER_RULE,
    VOTES_PER_ANCHOR,
    VOTES_PER_BLOCK,
    Block,
    Pool,
    Question,
    Tally,
    fill_block,
)
from core.inference.walks import MOST_STEPS


def first_rule_column(relation_count: int) -> int:
    return FIRST_LINK + 4 * relation_count


@dataclass(frozen=True, eq=False)
class Votes:
    """A row per candidate, those of one anchor together."""

    anchor: NDArray[np.int32]
    other: NDArray[np.int32]
    sensitive: NDArray[np.bool_]
    matrix: csr_array


def collect_votes(
    knowledge: Knowledge, question: Question, anchors: NDArray, progress: Progress
) -> Iterator[Votes]:
    """The votes for the anchors' candidates, in blocks of bounded size."""
    graph, size = knowledge.graph, len(knowledge.facts.entities)
    relation, backwards = divmod(question.label, 2)
    crowding = np.stack([_crowding(counts) for counts in knowledge.value_counts(relation)])
    crowding = crowding[[backwards, 1 - backwards]]
    first_rule = first_rule_column(len(knowledge.facts.relations))
    width = first_rule + PER_RULE * len(question.walks)
    room = (FIRST_LINK + 1) * (VOTES_PER_ANCHOR + PER_RULE * EDGES_PER_WALK) + len(graph.far)
    i4, f4, u1 = np.int32, np.float32, np.uint8
    tally = Tally._make(
        [np.zeros(size, kind) for kind in (f4, f4, f4, i4, u1)]
        + [np.zeros(MOST_STEPS + 2, kind) for kind in (i4, i4, i4, f4, u1)]
    )
    pool = Pool._make(
        [np.zeros(size, i4) for _ in range(2)] + [np.empty(room, kind) for kind in (i4, i4, f4)]
    )
    block = Block._make(
        np.empty(room + VOTES_PER_BLOCK, kind) for kind in (i4, i4, bool, i4, i4, f4)
    )
    anchors = anchors.astype(np.int32)
    while len(anchors):
        progress.check()
        done, rows = fill_block(graph, question, anchors, crowding, first_rule, tally, pool, block)
        anchors = anchors[done:]
        if rows:
            used = block.row_start[rows]
            parts = block.value[:used], block.column[:used], block.row_start[: rows + 1]
            matrix = csr_array(tuple(part.copy() for part in parts), shape=(rows, width))
            ends = block.anchor[:rows].copy(), block.other[:rows].copy()
            yield Votes(*ends, block.sensitive[:rows].copy(), matrix)


def _crowding(counts: NDArray) -> NDArray[np.float32]:
    """The log of each entity's count of facts, less that of a typical fact's entity."""
    logs, has = np.full(len(counts), -np.inf, np.float32), counts > 0
    if has.any():
        logs[has] = np.log(counts[has]) - np.average(np.log(counts[has]), weights=counts[has])
    return logs
