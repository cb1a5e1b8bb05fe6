"""Ground rules as numbers: each costs weight × max(0, a·x + b), or the square of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

HARD = np.inf
# Distances below this are rounding error.
NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Hinges:
    # A row for each hinge and a column for each target, with no zeros stored.
    slopes: sparse.csr_array
    offset: NDArray[np.float64]
    # HARD for a constraint.
    weight: NDArray[np.float64]
    squared: NDArray[np.bool_]
    # The statement of the program that each hinge came from.
    source: NDArray[np.int32]

    @classmethod
    def joined(cls, parts: Sequence[Self], targets: int) -> Self:
        return cls(
            sparse.vstack([sparse.csr_array((0, targets)), *(p.slopes for p in parts)], "csr"),
            np.concatenate([np.zeros(0), *(part.offset for part in parts)]),
            np.concatenate([np.zeros(0), *(part.weight for part in parts)]),
            np.concatenate([np.zeros(0, bool), *(part.squared for part in parts)]),
            np.concatenate([np.zeros(0, np.int32), *(part.source for part in parts)]),
        )

    def __len__(self) -> int:
        return len(self.offset)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """How many targets each hinge involves."""
        return np.diff(self.slopes.indptr)

    @property
    def hard(self) -> NDArray[np.bool_]:
        return self.weight == HARD

    def row_sums(self, entries: NDArray) -> NDArray[np.float64]:
        """Add up, hinge by hinge, one number for each stored slope."""
        hinge = np.repeat(np.arange(len(self)), self.sizes)
        return np.asarray(np.bincount(hinge, entries, len(self)), np.float64)

    def excess(self, truth: NDArray) -> NDArray[np.float64]:
        """How far each ground rule is from being satisfied; negative where it has room."""
        return self.slopes @ truth + self.offset

    def cost(self, truth: NDArray) -> float:
        soft = ~self.hard
        distance = np.maximum(self.excess(truth), 0)[soft]
        return float(
            np.sum(self.weight[soft] * np.where(self.squared[soft], distance**2, distance))
        )

    def select(self, which: NDArray) -> "Hinges":
        return Hinges(
            self.slopes[which],
            self.offset[which],
            self.weight[which],
            self.squared[which],
            self.source[which],
        )

    def merged(self) -> "Hinges":
        """Equal hinges become one, with the sum of their weights."""
        salt = np.random.default_rng(0).random(self.slopes.shape[1])
        fingerprint = self.slopes @ salt + self.offset + np.e * self.squared + np.pi * self.hard
        order = np.argsort(fingerprint, kind="stable")
        alike = np.flatnonzero(np.diff(fingerprint[order]) == 0)
        a, b = order[alike], order[alike + 1]
        equal = np.diff((self.slopes[a] != self.slopes[b]).indptr) == 0
        for column in (self.offset, self.squared, self.hard):
            equal &= column[a] == column[b]
        leads = np.ones(len(self), bool)
        leads[alike[equal] + 1] = False
        weight = np.zeros(len(self))
        weight[order[leads]] = np.add.reduceat(self.weight[order], np.flatnonzero(leads))
        kept = np.sort(order[leads])
        return Hinges(
            self.slopes[kept],
            self.offset[kept],
            weight[kept],
            self.squared[kept],
            self.source[kept],
        )
