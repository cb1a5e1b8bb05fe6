"""The compiled join that counts a rule of any shape. `core.mining.joins` plans and calls it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.compiled import kernel

# What a walk collects for each way of satisfying the atoms.
ENTITIES, LABELS_BETWEEN, LABELS_FROM, CONSTANTS_FROM = range(4)
# A walk holds its variables in the first slots, and the constant of atom i in slot VARIABLES + i.
VARIABLES = 6
# Values of `Plan.sole_atom`.
NO_ATOM, MANY_ATOMS = -1, -2

Codes = NDArray[np.int32]
Counts = NDArray[np.int64]


class Edges(NamedTuple):
    """The arrays of a `Graph`."""

    label_count: int
    offsets: Codes
    neighbour: Codes
    label: Codes
    sorted_neighbour: Codes
    # Per edge, an entity that stands for all whose fan of that label is the same.
    twin: Codes
    # The entities that have each label.
    holder_start: Counts
    holders: Codes


class Plan(NamedTuple):
    """How to walk one shape: each level binds one variable."""

    # Per level: its variable, its range of `links`, and whether one visit per entity is enough.
    levels: Counts
    # (atom, slot already bound, 1 if the atom is walked backwards)
    links: Counts
    # (atom, slot, slot) of the atoms that can be tested before the walk starts.
    tests: Counts
    # The only atom through which the walk depends on variable 0.
    sole_atom: int
    collect: int
    # The variables to collect from, and the level that binds the later one (-1 if given).
    x: int
    y: int
    last_level: int


class Scratch(NamedTuple):
    value: Counts
    # Per level: the next edge, the end of the edges, the link that they come from.
    cursor: Counts
    # Marks hold the clock's time, so that nothing has to be cleared between walks.
    clock: Counts
    visited: Counts
    seen: Counts
    tally: Counts
    tallied: Codes
    # (entity, weight) of each walk to make, and each group's place in that list.
    starts: Counts
    place: Counts


@kernel
def _first_at_least(values: Codes, low: int, high: int, wanted: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _has(offsets: Codes, neighbour: Codes, cell: int, wanted: int) -> bool:
    low, high = offsets[cell], offsets[cell + 1]
    while high - low > 1:
        middle = (low + high) >> 1
        if neighbour[middle] <= wanted:
            low = middle
        else:
            high = middle
    return low < high and neighbour[low] == wanted


@kernel
def _gather(
    edges: Edges, plan: Plan, rule: Codes, entities: Codes, needed_label: int, scratch: Scratch
) -> int:
    """List the values of variable 0 to walk from, one for each group that would walk alike."""
    width, offsets, neighbour, twin = edges.label_count, edges.offsets, edges.neighbour, edges.twin
    tests, value, starts, place = plan.tests, scratch.value, scratch.starts, scratch.place
    count = 0
    for entity in entities:
        cell = entity * width + needed_label
        fits = needed_label < 0 or offsets[cell] < offsets[cell + 1]
        value[0] = entity
        test = 0
        while fits and test < len(tests):
            cell = value[tests[test, 1]] * width + rule[tests[test, 0], 0]
            fits = _has(offsets, neighbour, cell, value[tests[test, 2]])
            test += 1
        if not fits:
            continue
        if plan.sole_atom == NO_ATOM and count:
            entity = starts[0, 0]
        elif plan.sole_atom >= 0:
            cell = entity * width + rule[plan.sole_atom, 0]
            if offsets[cell] == offsets[cell + 1]:
                continue
            entity = twin[offsets[cell]]
        if place[entity] >= count or starts[place[entity], 0] != entity:
            place[entity] = count
            starts[count, 0], starts[count, 1] = entity, 0
            count += 1
        starts[place[entity], 1] += 1
    return count


@kernel
def _walk(
    edges: Edges,
    plan: Plan,
    rule: Codes,
    start_count: int,
    keys: Codes,
    banned: NDArray[np.bool_],
    limit: int,
    scratch: Scratch,
    stop: NDArray[np.uint8],
) -> int:
    """From each start, collect each distinct key once, and add the start's weight to its tally.

    Returns the sum over all keys, as soon as it passes the limit.
    """
    width, offsets, neighbour, label, sorted_neighbour = edges[:5]
    levels, links = plan.levels, plan.links
    value, cursor, clock, visited, seen, tally, tallied, starts, _ = scratch
    total = 0
    for start in range(start_count):
        value[0], weight = starts[start, 0], starts[start, 1]
        clock[0] += 1
        now, level, entering = clock[0], 0, True
        while level >= 0:
            if level == len(levels):
                x = value[plan.x]
                if plan.collect == ENTITIES:
                    seen[x] = now
                    total += weight
                    if total > limit:
                        return total
                else:
                    edge, end = offsets[x * width], offsets[x * width + width]
                    if plan.collect == LABELS_BETWEEN:
                        edge = _first_at_least(sorted_neighbour, edge, end, value[plan.y])
                    while edge < end:
                        key = keys[edge]
                        if plan.collect == LABELS_BETWEEN:
                            if sorted_neighbour[edge] != value[plan.y]:
                                break
                            edge += 1
                        elif plan.collect == LABELS_FROM:
                            edge = offsets[x * width + key + 1]
                        elif banned[label[edge] >> 1]:
                            edge = offsets[x * width + label[edge] + 1]
                            continue
                        else:
                            edge += 1
                        if seen[key] != now:
                            seen[key] = now
                            if tally[key] == 0:
                                tallied[clock[1]] = key
                                clock[1] += 1
                            tally[key] += weight
                # The deeper variables only had to exist.
                level, entering = plan.last_level, False
                continue
            first, last = levels[level, 1], levels[level, 2]
            if entering:
                if stop[0]:
                    return total
                for link in range(first, last):
                    cell = value[links[link, 1]] * width + (
                        rule[links[link, 0], 0] ^ links[link, 2]
                    )
                    low, high = offsets[cell], offsets[cell + 1]
                    if link == first or high - low < cursor[level, 1] - cursor[level, 0]:
                        cursor[level, 0], cursor[level, 1], cursor[level, 2] = low, high, link
            edge, end, entering = cursor[level, 0], cursor[level, 1], False
            once = levels[level, 3] != 0
            counted = plan.collect == ENTITIES and level == plan.last_level
            while edge < end and not entering:
                entity = neighbour[edge]
                edge += 1
                if (once and visited[level, entity] == now) or (counted and seen[entity] == now):
                    continue
                entering = True
                for link in range(first, last):
                    if entering and link != cursor[level, 2]:
                        walked = rule[links[link, 0], 0] ^ links[link, 2]
                        cell = value[links[link, 1]] * width + walked
                        entering = _has(offsets, neighbour, cell, entity)
                if entering:
                    visited[level, entity] = now
                    value[levels[level, 0]] = entity
            cursor[level, 0] = edge
            level += 1 if entering else -1
    return total


@kernel
def extend(
    edges: Edges,
    plan: Plan,
    rules: Codes,
    needed: Counts,
    keys: Codes,
    banned: NDArray[np.bool_],
    scratch: Scratch,
    stop: NDArray[np.uint8],
    out: Counts,
) -> tuple[int, int]:
    """Write (rule, key, support) for each next atom that leaves a rule the support it needs.

    Returns how many rules were done before `out` ran short, and how many rows were written.
    """
    offsets, value, clock, tally = edges.offsets, scratch.value, scratch.clock, scratch.tally
    written = 0
    for index in range(len(rules)):
        if len(out) - written < len(tally):
            return index, written
        rule = rules[index]
        for atom in range(len(rule)):
            value[VARIABLES + atom] = rule[atom, 1]
        back = rule[0, 0] ^ 1
        objects = edges.holders[edges.holder_start[back] : edges.holder_start[back + 1]]
        clock[1] = 0
        for place in range(len(objects) if rule[0, 1] < 0 else 1):
            value[1] = objects[place] if rule[0, 1] < 0 else rule[0, 1]
            cell = value[1] * edges.label_count + back
            subjects = edges.neighbour[offsets[cell] : offsets[cell + 1]]
            count = _gather(edges, plan, rule, subjects, np.int64(-1), scratch)
            if count:
                _walk(edges, plan, rule, count, keys, banned[index], np.int64(0), scratch, stop)
        for key in scratch.tallied[: clock[1]]:
            if tally[key] >= needed[index]:
                out[written, 0], out[written, 1], out[written, 2] = index, key, tally[key]
                written += 1
            tally[key] = 0
    return len(rules), written


@kernel
def count_bodies(
    edges: Edges,
    plan: Plan,
    rules: Codes,
    needed_label: Counts,
    limits: Counts,
    scratch: Scratch,
    stop: NDArray[np.uint8],
) -> Counts:
    """Each body's size among the entities that have the needed label, or a size over its limit."""
    sizes = np.zeros(len(rules), np.int64)
    no_bans = np.zeros(0, np.bool_)
    for index in range(len(rules)):
        if stop[0]:
            break
        rule = rules[index]
        first = rule[plan.links[0, 0] if len(plan.links) else plan.tests[0, 0], 0]
        entities = edges.holders[edges.holder_start[first] : edges.holder_start[first + 1]]
        for atom in range(len(rule)):
            scratch.value[VARIABLES + atom] = rule[atom, 1]
        for test in range(len(plan.tests)):
            atom = plan.tests[test, 0]
            cell = rule[atom, 1] * edges.label_count + (rule[atom, 0] ^ 1)
            if edges.offsets[cell + 1] - edges.offsets[cell] < len(entities):
                entities = edges.neighbour[edges.offsets[cell] : edges.offsets[cell + 1]]
        count = _gather(edges, plan, rule, entities, needed_label[index], scratch)
        sizes[index] = _walk(
            edges, plan, rule, count, edges.label, no_bans, limits[index], scratch, stop
        )
    return sizes
