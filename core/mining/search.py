"""The search: shape by shape, shortest first, growing rules an atom at a time on all cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from core.facts import Facts
from core.messages import Message, UserError
from core.mining import candidates
from core.mining.graph import Codes, Counts, Graph
from core.mining.settings import SHORTEST, MiningSettings
from core.mining.shapes import Shape, rule_shapes, shorter_rules
from core.progress import Progress
from core.rules.table import NO_ATOM, RowIndex, RuleTable, canonical_codes

if TYPE_CHECKING:
    from core.mining.joins import Joins

MOST_RULES = 2_000_000
MOST_UNFINISHED_RULES = 5_000_000

Result = TypeVar("Result")


class Found(NamedTuple):
    atoms: Codes
    support: Counts
    body_size: Counts
    pca_body_size: Counts


class Search:
    def __init__(
        self, facts: Facts, settings: MiningSettings, progress: Progress, threads: int | None
    ) -> None:
        self.facts, self.settings, self.progress = facts, settings, progress
        self.threads = threads or os.cpu_count() or 1
        self.graph = Graph(facts)
        self.heads = candidates.head_labels(facts, self.graph, settings)
        self.needed = settings.needed_support(self.graph.size)
        self.unfinished: dict[Shape, Codes] = {}
        # By length, the rules that were kept.
        self.kept: dict[int, Found] = {}
        self.indexes: dict[int, RowIndex] = {}
        self.rule_count = 0

    @cached_property
    def joins(self) -> "Joins":
        from core.mining.joins import Joins

        return Joins(self.graph, self.progress)

    def run(self) -> RuleTable:
        constants = self.settings.uses_constants(self.facts)
        for length in range(SHORTEST, self.settings.max_len + 1):
            empty = np.empty(0, np.int64)
            parts = [Found(np.empty((0, length, 3), np.int32), empty, empty, empty)]
            shapes = rule_shapes(length, constants) if len(self.heads) else []
            for done, shape in enumerate(shapes):
                prefixes = self._unfinished(shape[:-1])
                for share, found in self._in_parallel(partial(self._finish, shape), prefixes):
                    parts += found
                    self.rule_count += sum(len(part.atoms) for part in found)
                    if self.rule_count > MOST_RULES:
                        raise UserError("Too many rules.")
                    self.progress.report(
                        Message("{count:,} rules", count=self.rule_count),
                        (done + share) / len(shapes),
                    )
            self.kept[length] = Found(*map(np.concatenate, zip(*parts, strict=True)))
            if length < self.settings.max_len:
                self.indexes[length] = RowIndex(canonical_codes(self.kept[length].atoms))
        return self._table()

    def _unfinished(self, shape: Shape) -> Codes:
        if shape not in self.unfinished:
            if len(shape) == 1:
                return candidates.heads(self.graph, self.heads, shape, self.settings)
            parts = [np.empty((0, len(shape), 2), np.int32)]
            grow = lambda rules: [longer for longer, _ in self._extend(shape, rules)]  # noqa: E731
            for _, grown in self._in_parallel(grow, self._unfinished(shape[:-1])):
                parts += grown
            self.unfinished[shape] = np.concatenate(parts)
        return self.unfinished[shape]

    def _extend(self, shape: Shape, rules: Codes) -> Iterator[tuple[Codes, Counts]]:
        banned = candidates.banned_relations(shape, rules, len(self.facts.relations))
        for longer, support in self.joins.extend(shape, rules, self.needed[rules[:, 0, 0]], banned):
            keep = candidates.allowed(shape, longer)
            yield longer[keep], support[keep]

    def _finish(self, shape: Shape, prefixes: Codes) -> list[Found]:
        return [self._judge(shape, *batch) for batch in self._extend(shape, prefixes)]

    def _judge(self, shape: Shape, rules: Codes, support: Counts) -> Found:
        limits = self._largest_pca_bodies(shape, rules, support)
        keep = (limits >= support) & ~candidates.reads_its_own_head(shape, rules)
        rules, support, limits = rules[keep], support[keep], limits[keep]
        pca_body_size = self.joins.pca_body_sizes(shape, rules, limits)
        keep = pca_body_size <= limits
        rules = rules[keep]
        body_size = self.joins.body_sizes(shape, rules)
        return Found(
            candidates.as_atoms(shape, rules), support[keep], body_size, pca_body_size[keep]
        )

    def _largest_pca_bodies(self, shape: Shape, rules: Codes, support: Counts) -> Counts:
        """What each PCA body may reach for the rule to pass minConf and beat its shorter rules."""
        limits = self.settings.largest_pca_body(support)
        for positions in shorter_rules(shape):
            part = tuple(shape[position] for position in positions)
            codes = canonical_codes(candidates.as_atoms(part, rules[:, positions]))
            rows = self.indexes[len(part)].find(codes)
            known = rows >= 0
            shorter, rows = self.kept[len(part)], rows[known]
            beating = (support[known] * shorter.pca_body_size[rows] - 1) // shorter.support[rows]
            limits[known] = np.minimum(limits[known], beating)
        return limits

    def _in_parallel(
        self, work: Callable[[Codes], Result], rules: Codes
    ) -> Iterator[tuple[float, Result]]:
        count = min(len(rules), max(4 * self.threads, len(rules) // 256))
        pool = ThreadPoolExecutor(self.threads)
        try:
            batches = (np.ascontiguousarray(rules[first::count]) for first in range(count))
            for done, result in enumerate(pool.map(work, batches), 1):
                yield done / count, result
        finally:
            pool.shutdown(cancel_futures=True)

    def _table(self) -> RuleTable:
        atoms = np.concatenate(
            [
                np.pad(
                    found.atoms,
                    ((0, 0), (0, self.settings.max_len - length), (0, 0)),
                    constant_values=NO_ATOM,
                )
                for length, found in self.kept.items()
            ]
        )
        support, body_size, pca_body_size = (
            np.concatenate([found[column] for found in self.kept.values()]) for column in (1, 2, 3)
        )
        names = [relation.name for relation in self.facts.relations]
        head_size = self.graph.size[2 * atoms[:, 0, 0]]
        table = RuleTable(
            names, self.facts.entities, atoms, support, head_size, body_size, pca_body_size
        )
        table = table.canonical()
        return table.select(np.lexsort((-table.support, -table.pca_confidence)))
