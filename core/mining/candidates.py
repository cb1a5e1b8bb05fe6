"""Which rules of a shape are considered: their heads, and the atoms that may be added."""

import numpy as np
from numpy.typing import NDArray

from core.base.messages import UserError
from core.facts import Facts
from core.mining.graph import Codes, Graph
from core.mining.settings import MiningSettings
from core.mining.shapes import CONSTANT, FIRST_FREE, Shape, variables

MOST_USES_OF_A_RELATION = 3


def head_labels(facts: Facts, graph: Graph, settings: MiningSettings) -> Codes:
    """The relations to predict, each in the direction that starts from its functional variable."""
    labels = graph.functional_labels
    if not settings.targets:
        return labels[graph.size[labels] >= max(settings.min_initial_sup, 1)]
    for name in settings.targets:
        if facts.relation_code(name) is None:
            raise UserError(
                "There is no column “{name}” to predict. Choose from: {names}.",
                name=name,
                names=", ".join(relation.name for relation in facts.relations),
            )
    named = np.array([relation.name in settings.targets for relation in facts.relations])
    return labels[named & (graph.size[labels] > 0)]


def heads(graph: Graph, labels: Codes, shape: Shape, settings: MiningSettings) -> Codes:
    if shape[0][1] != CONSTANT:
        return np.stack((labels, np.full_like(labels, CONSTANT)), axis=1)[:, None]
    label = graph.fan_label ^ 1
    needed = np.maximum(settings.needed_support(graph.size), settings.min_initial_sup)
    values = np.isin(label, labels) & (graph.fan_size >= needed[label])
    return np.stack((label[values], graph.fan_entity[values]), axis=1)[:, None]


def banned_relations(shape: Shape, rules: Codes, relation_count: int) -> NDArray[np.bool_]:
    """By rule and relation, whether the shape's last atom may not have it with a constant.

    These are AMIE's own bans. Without them a roster gives each rule again for every student, as
    in `major(A,C) & major("S1",C)`, which only says that A has the major that S1 has.
    """
    banned = np.zeros((len(rules), relation_count), np.bool_)
    variable, last = shape[-1]
    if last == CONSTANT:
        relations = rules[:, :, 0] >> 1
        every = np.arange(len(rules))
        for relation in relations.T:
            reached = _reached(shape[:-1], relations != relation[:, None])
            banned[every, relation] = ~reached[variable]
        banned[every, relations[:, 0]] |= shape[0][1] != CONSTANT
    return banned


def allowed(shape: Shape, rules: Codes) -> NDArray[np.bool_]:
    """Whether each rule may have its last atom."""
    label, constant = rules[:, :, 0], rules[:, :, 1].astype(np.int64)
    keep = (label >> 1 == label[:, -1:] >> 1).sum(axis=1) <= MOST_USES_OF_A_RELATION
    atom = label.astype(np.int64) << 32 | constant + 1
    for position, pair in enumerate(shape[:-1]):
        if pair == shape[-1]:
            # Body atoms in the same place come in ascending order, so that each set comes once.
            keep &= atom[:, position] < atom[:, -1] if position else atom[:, 0] != atom[:, -1]
    return keep


def reads_its_own_head(shape: Shape, rules: Codes) -> NDArray[np.bool_]:
    """Whether a rule for `h(A,"c")` learns of some variable only by looking up `h(A,C)`."""
    if shape[0][1] != CONSTANT or len(variables(shape)) == 1:
        return np.zeros(len(rules), np.bool_)
    from_start = np.array([x == 0 for x, _ in shape])
    to_start = np.array([y == 0 for _, y in shape])
    label = rules[:, :, 0]
    looks_up = (from_start & (label == label[:, :1])) | (to_start & (label ^ 1 == label[:, :1]))
    return ~np.all(list(_reached(shape, ~looks_up).values()), axis=0)


def _reached(shape: Shape, usable: NDArray[np.bool_]) -> dict[int, NDArray[np.bool_]]:
    """By variable and rule, whether usable body atoms connect it to the head."""
    reached = {v: np.full(len(usable), v < FIRST_FREE) for v in variables(shape)}
    for _ in range(len(reached) - 1):
        for position, (x, y) in enumerate(shape):
            if position and y != CONSTANT:
                linked = usable[:, position] & (reached[x] | reached[y])
                reached[x] |= linked
                reached[y] |= linked
    return reached


def as_atoms(shape: Shape, rules: Codes) -> Codes:
    """The rules in the form of `RuleTable.atoms`, under the codes of the facts."""
    free = sorted(variable for variable in variables(shape) if variable >= FIRST_FREE)
    name = {variable: -1 - FIRST_FREE - place for place, variable in enumerate(free)}
    backwards = rules[:, :, 0] & 1
    swapped = backwards[:, 0] if shape[0][1] != CONSTANT else np.zeros(len(rules), np.int32)
    term = {0: -1 - swapped, 1: swapped - 2} | name
    atoms = np.empty((len(rules), len(shape), 3), np.int32)
    atoms[:, :, 0] = rules[:, :, 0] >> 1
    for position, (x, y) in enumerate(shape):
        start, end = term[x], rules[:, position, 1] if y == CONSTANT else term[y]
        atoms[:, position, 1] = np.where(backwards[:, position], end, start)
        atoms[:, position, 2] = np.where(backwards[:, position], start, end)
    return atoms
