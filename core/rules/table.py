"""Many mined rules and their counts, held as arrays because there may be a million."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.rules.rule import Atom, Rule, Term

NO_ATOM = -1


@dataclass(frozen=True, eq=False)
class RuleTable:
    """Holds its own names, so it stays readable when the facts that it came from have changed.

    `atoms[rule, position]` is (relation, subject, object), with the head at position 0 and the
    relation `NO_ATOM` after the last atom. A term from 0 up indexes `constants`; -1, -2, -3 and
    so on are the variables A, B, C.
    """

    relations: list[str]
    constants: list[str]
    atoms: NDArray[np.int32]
    support: NDArray[np.int64]
    head_size: NDArray[np.int64]
    body_size: NDArray[np.int64]
    pca_body_size: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.atoms)

    @property
    def head_coverage(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.head_size, 1)

    @property
    def std_confidence(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.body_size, 1)

    @property
    def pca_confidence(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.pca_body_size, 1)

    @property
    def initial_weight(self) -> NDArray[np.float64]:
        return (self.pca_confidence + self.head_coverage) / 2

    def rule(self, index: int) -> Rule:
        head, *body = (
            Atom(self.relations[relation], self._term(subject), self._term(object_))
            for relation, subject, object_ in self.atoms[index].tolist()
            if relation != NO_ATOM
        )
        return Rule(tuple(body), head)

    def select(self, which: NDArray[np.bool_] | NDArray[np.intp]) -> Self:
        return replace(
            self,
            atoms=self.atoms[which],
            support=self.support[which],
            head_size=self.head_size[which],
            body_size=self.body_size[which],
            pca_body_size=self.pca_body_size[which],
        )

    def _term(self, code: int) -> Term:
        if code < 0:
            return Term(chr(ord("A") - 1 - code))
        return Term(self.constants[code], constant=True)
