"""Counts rules of one or two body atoms without constants, many at once, in array operations.

These are the rules of the default settings on triples. On 100,000 facts they are counted in less
time than the compiled join takes to load.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.mining.graph import Codes, Counts, Graph, run_lengths, spans, split_runs
from core.mining.shapes import CONSTANT, Shape

SINGLE: Shape = ((0, 1), (0, 1))
DOUBLE: Shape = ((0, 1), (0, 1), (0, 1))
PATH: Shape = ((0, 1), (0, 2), (2, 1))
SHORT_SHAPES = (SINGLE, DOUBLE, PATH)

STEPS_AT_ONCE = 200_000
MOST_STEPS_PER_BODY = 4_000_000


class ShortJoins:
    """A link is an ordered pair of entities that has at least one edge."""

    def __init__(self, graph: Graph, heads: Codes) -> None:
        self.graph = graph
        neighbour, self.label = graph.by_neighbour
        self.link_key = graph.entity.astype(np.int64) * graph.entity_count + neighbour
        self.link_start, self.link_size = run_lengths(self.link_key)
        self.link_key = self.link_key[self.link_start]
        self.source, self.target = graph.entity[self.link_start], neighbour[self.link_start]
        self.degree = np.bincount(self.source, minlength=graph.entity_count)
        self.first_link = np.cumsum(self.degree) - self.degree
        self.is_head = np.isin(np.arange(graph.label_count), heads)
        # A loop is its own reverse, and must count only once.
        self.is_head_fact = self.is_head[self.label] | (
            self.is_head[self.label ^ 1] & (graph.entity != neighbour)
        )

    def batches(self, shape: Shape) -> list[NDArray[np.intp]]:
        """The links that hold head facts, each in one direction, in parts of similar work."""
        links = self._head_links
        steps = self.degree[self.target[links]] if shape == PATH else self.link_size[links]
        return split_runs(links, np.cumsum(steps) // STEPS_AT_ONCE)

    @cached_property
    def _head_links(self) -> NDArray[np.intp]:
        """Those that lead to the end with fewer neighbours, from which the cycles are walked."""
        rank = self.degree * self.graph.entity_count + np.arange(self.graph.entity_count)
        has_head = np.logical_or.reduceat(self.is_head_fact, self.link_start)
        return np.flatnonzero(has_head & (rank[self.target] <= rank[self.source]))

    def supports(self, shape: Shape, links: NDArray[np.intp]) -> tuple[Counts, Counts]:
        """The rules that hold on these links, each as one number, and on how many."""
        width = self.graph.label_count
        place, body = self._paths(links) if shape == PATH else self._parallel(shape, links)
        owner, edge = self._edges(links[place])
        is_head = self.is_head_fact[edge]
        rules = np.sort(body[owner[is_head]] * width + self.label[edge[is_head]])
        starts, supports = run_lengths(rules)
        return rules[starts], supports

    def add_up(self, shape: Shape, parts: list[tuple[Counts, Counts]]) -> tuple[Codes, Counts]:
        """The rules of all `supports`, each turned to start from its functional variable."""
        digits = (self.graph.label_count,) * len(shape)
        numbers, supports = map(np.concatenate, zip(*parts, strict=True))
        labels = np.array(np.unravel_index(numbers, digits))
        turned = ~self.is_head[labels[-1]]
        labels[:, turned] ^= 1
        labels[:-1, turned] = labels[-2::-1, turned]
        numbers, same = np.unique(np.ravel_multi_index(tuple(labels), digits), return_inverse=True)
        rules = np.full((len(numbers), len(shape), 2), CONSTANT, np.int32)
        rules[:, :, 0] = np.roll(np.unravel_index(numbers, digits), 1, axis=0).T
        return rules, np.bincount(same, supports).astype(np.int64)

    def sizes(self, shape: Shape, rules: Codes, progress: Progress) -> tuple[Counts, Counts]:
        """The PCA body and body sizes of rules that share their first body atom.

        Both are -1 where the body has too many pairs to list.
        """
        graph, first = self.graph, rules[0, 1, 0]
        fans = graph.fans_of(first)
        heads, head = np.unique(rules[:, 0, 0], return_inverse=True)
        lasts, last = np.unique(rules[:, -1, 0], return_inverse=True)
        in_pca = graph.fan_at[graph.cell(graph.fan_entity[fans, None], heads)] >= 0
        in_pca = (in_pca | graph.blank_means_none[heads]).astype(np.float64)
        pca_sizes, sizes = [], []
        for counts in self._pairs_by_fan(shape, first, lasts):
            progress.check()
            pca_sizes.append(counts @ in_pca)
            sizes.append(counts.sum(axis=1))
        size = np.maximum(np.concatenate(sizes), -1)[last].astype(np.int64)
        return np.where(size < 0, -1, np.concatenate(pca_sizes)[last, head].astype(np.int64)), size

    def _edges(self, links: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The edges of these links: the place of each one's link, and its own."""
        sizes = self.link_size[links]
        return np.repeat(np.arange(len(links)), sizes), spans(self.link_start[links], sizes)

    def _parallel(self, shape: Shape, links: NDArray[np.intp]) -> tuple[NDArray[np.intp], Counts]:
        place, edge = self._edges(links)
        body = self.label[edge].astype(np.int64)
        if shape == DOUBLE:
            owner, edge = self._edges(links[place])
            place, body = place[owner], body[owner] * self.graph.label_count + self.label[edge]
        return place, body

    def _paths(self, links: NDArray[np.intp]) -> tuple[NDArray[np.intp], Counts]:
        """Each distinct pair of labels by which two steps go where a link goes."""
        width, targets = self.graph.label_count, self.target[links]
        steps = self.degree[targets]
        back = spans(self.first_link[targets], steps)
        wanted = np.repeat(self.link_key[links] - targets, steps) + self.target[back]
        # Links are sorted by source, so only a short stretch of them can match.
        low, last_source = self.first_link[self.source[links[0]]], self.source[links[-1]]
        keys = self.link_key[low : self.first_link[last_source] + self.degree[last_source]]
        out = np.searchsorted(keys[:-1], wanted)
        closed = np.flatnonzero(keys[out] == wanted)
        place = np.repeat(np.arange(len(links)), steps)[closed]
        cycle, first = self._edges(out[closed] + low)
        owner, second = self._edges(back[closed[cycle]])
        paths = (place[cycle] * width + self.label[first])[owner] * width + (self.label[second] ^ 1)
        return np.divmod(_distinct(paths), width * width)

    def _pairs_by_fan(
        self, shape: Shape, first: int, lasts: Codes
    ) -> Iterator[NDArray[np.float64]]:
        """For a few last labels at a time, how many B the body gives each fan of the first."""
        graph = self.graph
        fans = graph.fans_of(first)
        if shape == SINGLE:
            yield graph.fan_size[None, fans].astype(np.float64)
            return
        at_once = max(1, STEPS_AT_ONCE // graph.size[first])
        parts = (lasts[start : start + at_once] for start in range(0, len(lasts), at_once))
        if shape == PATH:
            walked, twin = np.unique(graph.twin[fans], return_inverse=True)
            yield from (self._path_ends(walked, part)[:, twin] for part in parts)
            return
        links = np.searchsorted(self.link_start, np.flatnonzero(self.label == first), "right") - 1
        owner, edge = self._edges(links)
        fan = np.repeat(np.arange(len(fans)), graph.fan_size[fans])[owner]
        for part in parts:
            last, match = np.nonzero(part[:, None] == self.label[edge])
            counts = np.bincount(last * len(fans) + fan[match], minlength=len(part) * len(fans))
            yield counts.reshape(len(part), -1).astype(np.float64)

    def _path_ends(self, fans: Codes, lasts: Codes) -> NDArray[np.float64]:
        """By last label and fan, the number of entities one step beyond the fan's own."""
        graph, group_count = self.graph, len(lasts) * len(fans)
        middle = graph.neighbour[spans(graph.fan_start[fans], graph.fan_size[fans])]
        onward = graph.fan_at[graph.cell(middle, lasts[:, None])]
        last, step = np.nonzero(onward >= 0)
        group = last * len(fans) + np.repeat(np.arange(len(fans)), graph.fan_size[fans])[step]
        pairs = _distinct(group << 32 | graph.twin[onward[last, step]])
        group, onward = pairs >> 32, pairs.astype(np.int32)
        size = graph.fan_size[onward]
        # A group that goes on through one fan has that fan's size, however large: no listing.
        listed = np.bincount(group, minlength=group_count)[group] > 1
        counts = np.bincount(group, size * ~listed, group_count).reshape(len(lasts), -1)
        steps = np.bincount(group // len(fans), size * listed, len(lasts))
        counts[steps > MOST_STEPS_PER_BODY] = -1
        steps[steps > MOST_STEPS_PER_BODY] = 0
        turn = np.where(steps > 0, np.cumsum(steps) // MOST_STEPS_PER_BODY, -1)
        for now in set(turn.tolist()) - {-1}:
            chosen = listed & (turn == now)[group // len(fans)]
            ends = graph.neighbour[spans(graph.fan_start[onward[chosen]], size[chosen])]
            pairs = _distinct(np.repeat(group[chosen] << 32, size[chosen]) | ends)
            counts += np.bincount(pairs >> 32, minlength=group_count).reshape(len(lasts), -1)
        return np.asarray(counts, np.int64)


def _distinct(values: Counts) -> Counts:
    """Sorting is several times faster here than `np.unique`, which hashes."""
    values.sort()
    first = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return values[first]
