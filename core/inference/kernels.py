"""The compiled loops of grounding, and the arrays that they work on. `votes` drives them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.compiled import integer
from core.inference.loops import loop

# The flags of an edge.
INFERRED = 1
SENSITIVE = 2

# The columns of a candidate's row. Context comes first.
PRIOR, ANCHOR_HAS_VALUE, ANCHOR_VALUES, OTHER_HAS_VALUE, OTHER_VALUES, FIRST_LINK = range(6)
# Then, per label, a recorded and an inferred link between the two. Then, per rule: its truest
# match among records, the log of its number of matches, and what inferred facts add to the truest.
RECORDED, REPEATED, ADDED, PER_RULE = range(4)

# These bound the work and memory that a hub can cause. Past them, further matches go unseen.
EDGES_PER_WALK = 30_000
VOTES_PER_ANCHOR = 300_000
VOTES_PER_BLOCK = 1_000_000
_EDGES_PER_BLOCK = 20_000_000


class Graph(NamedTuple):
    """Every fact as two edges, sorted by entity, label and far end.

    Label 2r follows relation r from subject to object, and 2r + 1 goes back.
    """

    # Per entity and 32 labels: which it has (low half), and the first one's run (high half).
    labels: NDArray[np.int64]
    run_start: NDArray[np.int32]
    entity_start: NDArray[np.int32]
    label: NDArray[np.int32]
    far: NDArray[np.int32]
    truth: NDArray[np.float32]
    flags: NDArray[np.uint8]


class Question(NamedTuple):
    """Which relation is asked about, and through which rules."""

    # From the anchor to the other end.
    label: int
    walks: NDArray[np.int32]
    reflexive: bool
    # Treat each anchor's own values as unrecorded, to see what the other records say of them.
    second_opinion: bool = False


class Tally(NamedTuple):
    """One rule's matches from one anchor, by other end."""

    recorded: NDArray[np.float32]
    best: NDArray[np.float32]
    total: NDArray[np.float32]
    reached: NDArray[np.int32]
    # Of every rule so far.
    flags: NDArray[np.uint8]
    # The walk's own stack.
    binding: NDArray[np.int32]
    edge: NDArray[np.int32]
    end: NDArray[np.int32]
    truth: NDArray[np.float32]
    path_flags: NDArray[np.uint8]


class Pool(NamedTuple):
    """One anchor's votes, as a linked list per candidate. Place 0 ends a list."""

    candidates: NDArray[np.int32]
    latest: NDArray[np.int32]
    earlier: NDArray[np.int32]
    column: NDArray[np.int32]
    value: NDArray[np.float32]


class Block(NamedTuple):
    anchor: NDArray[np.int32]
    other: NDArray[np.int32]
    sensitive: NDArray[np.bool_]
    row_start: NDArray[np.int32]
    column: NDArray[np.int32]
    value: NDArray[np.float32]


@loop
def fill_block(
    graph: Graph,
    question: Question,
    anchors: NDArray,
    crowding: NDArray,
    first_rule: int,
    tally: Tally,
    pool: Pool,
    block: Block,
) -> tuple[int, int]:
    """Take anchors until the block is full. Returns how many it took, and the block's rows."""
    done = rows = edges = 0
    block.row_start[0] = 0
    while done < len(anchors) and block.row_start[rows] < VOTES_PER_BLOCK:
        anchor = anchors[done]
        done += 1
        used = found = integer(0)
        for rule in range(len(question.walks)):
            reached, walked = _walk(graph, question, rule, anchor, tally)
            edges += walked
            if reached:
                column = first_rule + PER_RULE * rule
                used, found = _cast(tally, reached, column, pool, used, found)
                if used > VOTES_PER_ANCHOR:
                    break
        if found:
            used = _link(graph, question, anchor, first_rule, pool, used)
            rows = _emit(question, anchor, crowding, tally, pool, found, block, rows)
        if edges > _EDGES_PER_BLOCK:
            break
    return done, rows


@loop
def _run(graph: Graph, entity: int, label: int) -> tuple[int, int]:
    """Where the entity's edges of one label start and end."""
    word = graph.labels[entity, label >> 5]
    bit = 1 << (label & 31)
    if not word & bit:
        return 0, 0
    below = word & (bit - 1)
    below -= (below >> 1) & 0x55555555
    below = (below & 0x33333333) + ((below >> 2) & 0x33333333)
    below = ((((below + (below >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24) & 0xFF
    run = (word >> 32) + below
    return graph.run_start[run], graph.run_start[run + 1]


@loop
def _step_edges(
    graph: Graph, walks: NDArray, rule: int, step: int, binding: NDArray
) -> tuple[int, int]:
    near, far = walks[rule, step, 1], walks[rule, step, 2]
    start, end = _run(graph, near if near >= 0 else binding[-near], walks[rule, step, 0])
    if walks[rule, step, 3]:
        return start, end
    wanted, high = far if far >= 0 else binding[-far], end
    while start < high:
        middle = (start + high) >> 1
        if graph.far[middle] < wanted:
            start = middle + 1
        else:
            high = middle
    high = start
    while high < end and graph.far[high] == wanted:
        high += 1
    return start, high


@loop
def _walk(
    graph: Graph, question: Question, rule: int, anchor: int, tally: Tally
) -> tuple[int, int]:
    """Tally a rule's matches, depth first. Returns the other ends reached and the edges taken."""
    walks = question.walks
    steps, fixed_anchor, other_term = walks[rule, 0, 0], walks[rule, 0, 1], walks[rule, 0, 2]
    if not steps or (fixed_anchor >= 0 and fixed_anchor != anchor):
        return 0, 1
    tally.binding[1], tally.truth[0] = anchor, 1
    reached, walked, step = 0, 1, integer(1)
    tally.edge[1], tally.end[1] = _step_edges(graph, walks, rule, step, tally.binding)
    while step and walked < EDGES_PER_WALK:
        edge = tally.edge[step]
        if edge == tally.end[step]:
            step -= 1
            continue
        tally.edge[step] += 1
        walked += 1
        truth = tally.truth[step - 1] + graph.truth[edge] - np.float32(1)
        if truth <= 0 or (question.second_opinion and _is_own(graph, question, anchor, edge)):
            continue
        flags = tally.path_flags[step - 1] | graph.flags[edge]
        if walks[rule, step, 3]:
            tally.binding[-walks[rule, step, 2]] = graph.far[edge]
        if step < steps:
            tally.truth[step], tally.path_flags[step] = truth, flags
            step += 1
            tally.edge[step], tally.end[step] = _step_edges(graph, walks, rule, step, tally.binding)
            continue
        other = other_term if other_term >= 0 else tally.binding[-other_term]
        if not tally.total[other]:
            tally.reached[reached] = other
            reached += 1
        tally.total[other] += truth
        tally.best[other] = max(tally.best[other], truth)
        tally.flags[other] |= flags
        if not flags & INFERRED:
            tally.recorded[other] = max(tally.recorded[other], truth)
    return reached, walked


@loop
def _is_own(graph: Graph, question: Question, anchor: int, edge: int) -> bool:
    if graph.label[edge] == question.label:
        return graph.entity_start[anchor] <= edge < graph.entity_start[anchor + 1]
    return graph.label[edge] == question.label ^ 1 and graph.far[edge] == anchor


@loop
def _push(pool: Pool, used: int, other: int, column: int, value: float) -> int:
    used += 1
    pool.earlier[used], pool.column[used], pool.value[used] = pool.latest[other], column, value
    pool.latest[other] = used
    return used


@loop
def _cast(
    tally: Tally, reached: int, column: int, pool: Pool, used: int, found: int
) -> tuple[int, int]:
    """Move one rule's tally into the pool."""
    for place in range(reached):
        other = tally.reached[place]
        if not pool.latest[other]:
            pool.candidates[found] = other
            found += 1
        recorded, best, total = tally.recorded[other], tally.best[other], tally.total[other]
        if recorded:
            used = _push(pool, used, other, column + RECORDED, recorded)
        if total > 1:
            used = _push(pool, used, other, column + REPEATED, np.log(total))
        if best > recorded:
            used = _push(pool, used, other, column + ADDED, best - recorded)
        tally.recorded[other] = tally.best[other] = tally.total[other] = 0
    return used, found


@loop
def _link(
    graph: Graph, question: Question, anchor: int, first_rule: int, pool: Pool, used: int
) -> int:
    """Add the other relations that join each pair, and strike out the pairs already recorded."""
    for edge in range(graph.entity_start[anchor], graph.entity_start[anchor + 1]):
        other, label, flags = graph.far[edge], graph.label[edge], graph.flags[edge]
        column = FIRST_LINK + 2 * label + (flags & INFERRED)
        if not pool.latest[other] or column >= first_rule:
            continue
        if label == question.label:
            if not (flags & INFERRED or question.second_opinion):
                pool.latest[other] = 0
        elif not flags & SENSITIVE:
            used = _push(pool, used, other, column, graph.truth[edge])
    return used


@loop
def _emit(
    question: Question,
    anchor: int,
    crowding: NDArray,
    tally: Tally,
    pool: Pool,
    found: int,
    block: Block,
    rows: int,
) -> int:
    """Write the anchor's candidates as rows of the block, and empty the pool."""
    for place in range(found):
        other = pool.candidates[place]
        vote, flags = pool.latest[other], tally.flags[other]
        pool.latest[other] = tally.flags[other] = 0
        if not vote or (other == anchor and not question.reflexive):
            continue
        at = block.row_start[rows]
        block.column[at], block.value[at] = PRIOR, 1
        at += 1
        for end in range(2):
            crowd = crowding[end, other if end else anchor]
            if crowd > -np.inf and not question.second_opinion:
                column = OTHER_HAS_VALUE if end else ANCHOR_HAS_VALUE
                block.column[at], block.value[at] = column, 1
                block.column[at + 1], block.value[at + 1] = column + 1, crowd
                at += 2
        while vote:
            block.column[at], block.value[at] = pool.column[vote], pool.value[vote]
            vote = pool.earlier[vote]
            at += 1
        block.anchor[rows], block.other[rows] = anchor, other
        block.sensitive[rows] = flags & SENSITIVE
        rows += 1
        block.row_start[rows] = at
    return rows


@loop
def add_up(
    row_start: NDArray,
    column: NDArray,
    value: NDArray,
    weights: NDArray,
    part: NDArray,
    first_rule: int,
    logit: NDArray,
    main: NDArray,
) -> None:
    """`main` gets the vote of the rule that gave most, or -1 if none gave anything."""
    for row in range(len(logit)):
        total = most = given = 0.0
        rule, vote, main[row] = -1, RECORDED, -1
        for at in range(row_start[row], row_start[row + 1]):
            amount = weights[part[row], column[at]] * value[at]
            total += amount
            own = column[at] - first_rule
            if own < 0:
                continue
            if own // PER_RULE != rule:
                rule, vote, given = own // PER_RULE, RECORDED, 0.0
            if own % PER_RULE == ADDED:
                vote = ADDED
            given += amount
            if given > most:
                most, main[row] = given, rule * PER_RULE + vote
        logit[row] = total
