"""The rules kept so far, which every longer rule has to beat."""

from typing import NamedTuple

import numpy as np

from core.facts import Facts
from core.mining.candidates import as_atoms
from core.mining.graph import Codes, Counts, Graph
from core.mining.shapes import Shape, shorter_rules
from core.rules.table import NO_ATOM, RowIndex, RuleTable, canonical_codes


class Found(NamedTuple):
    atoms: Codes
    support: Counts
    body_size: Counts
    pca_body_size: Counts


class Skyline:
    """Dropped rules need no comparing: whatever beat one is also part of its extensions."""

    def __init__(self) -> None:
        self._kept: dict[int, Found] = {}
        self._indexes: dict[int, RowIndex] = {}

    def add(self, length: int, parts: list[Found], longer_to_come: bool) -> None:
        none = np.empty(0, np.int64)
        empty = Found(np.empty((0, length, 3), np.int32), none, none, none)
        self._kept[length] = Found(*map(np.concatenate, zip(empty, *parts, strict=True)))
        if longer_to_come:
            self._indexes[length] = RowIndex(canonical_codes(self._kept[length].atoms))

    def tighten(self, limits: Counts, shape: Shape, rules: Codes, support: Counts) -> None:
        """Lower each limit to the largest PCA body with which the rule beats all its parts."""
        for positions in shorter_rules(shape):
            part = tuple(shape[position] for position in positions)
            codes = canonical_codes(as_atoms(part, rules[:, positions]))
            rows = self._indexes[len(part)].find(codes)
            known = rows >= 0
            shorter, rows = self._kept[len(part)], rows[known]
            beating = (support[known] * shorter.pca_body_size[rows] - 1) // shorter.support[rows]
            limits[known] = np.minimum(limits[known], beating)

    @property
    def kept(self) -> list[Found]:
        return list(self._kept.values())


def table_of(parts: list[Found], facts: Facts, graph: Graph) -> RuleTable:
    """The most reliable first; then by support, then by text."""
    longest = max(found.atoms.shape[1] for found in parts)

    def padded(atoms: Codes) -> Codes:
        room = (0, 0), (0, longest - atoms.shape[1]), (0, 0)
        return np.pad(atoms, room, constant_values=NO_ATOM)

    parts = [found._replace(atoms=padded(found.atoms)) for found in parts]
    found = Found(*map(np.concatenate, zip(*parts, strict=True)))
    table = RuleTable(
        relations=[relation.name for relation in facts.relations],
        constants=facts.entities,
        head_size=graph.size[2 * found.atoms[:, 0, 0]],
        **found._asdict(),
    ).canonical()
    return table.select(np.lexsort((-table.support, -table.pca_confidence)))
