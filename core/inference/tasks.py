"""Sorting the approved rules by the relation they conclude, and by how each will be used."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.facts import Facts
from core.facts.statistics import RelationStatistics, roster_rows
from core.inference.features.kernels import Query
from core.inference.features.screening import combines_values, strengths, worth_learning
from core.inference.features.walks import WalkPlanner
from core.inference.options import LearnerOptions
from core.inference.settings import Weights
from core.psl.problem import with_names
from core.rules.matching import Matcher
from core.rules.rule import WeightedRule
from core.rules.rule_set import RuleSet
from core.rules.table import atom_codes

# With less than this to go on, a written rule keeps its own weight.
_FEWEST_FACTS = 10
_FEWEST_CHECKS = 5
_MOST_WRITTEN = 3000


@dataclass(frozen=True, eq=False)
class RuleFeatures:
    """The rules that are features of a relation's candidates, one per array position."""

    number: NDArray[np.int32]
    walks: NDArray[np.int32]
    initial_weight: NDArray[np.float64]
    # How much the rule's counts alone promise.
    strength: NDArray[np.float64]
    combines_values: NDArray[np.bool_]
    pinned: NDArray[np.bool_]
    # NaN unless the user fixed it.
    fixed_weight: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.number)

    def select(self, which: NDArray) -> "RuleFeatures":
        return RuleFeatures(**{name: values[which] for name, values in vars(self).items()})


@dataclass(frozen=True, eq=False)
class Task:
    """One relation to infer."""

    stats: RelationStatistics
    rules: RuleFeatures
    # The numbers of the written rules that go to the solver with the weights they were given.
    given: tuple[int, ...]
    options: LearnerOptions

    @property
    def query(self) -> Query:
        return Query(self.stats.label, self.rules.walks, self.stats.reflexive)

    def narrowed(self, which: NDArray) -> "Task":
        return replace(self, rules=self.rules.select(which))


class TaskMaker:
    def __init__(
        self,
        facts: Facts,
        rules: RuleSet,
        weights: Weights,
        progress: Progress,
        options: LearnerOptions | None = None,
    ) -> None:
        self.options = options or LearnerOptions()
        self.facts, self.rules, self.weights, self.progress = facts, rules, weights, progress
        self.planner = WalkPlanner(facts)
        self._matcher = Matcher(facts, progress)
        self._roster_rows = roster_rows(facts)
        self._pins = pinned_numbers(rules)
        self._written: dict[str, list[int]] = defaultdict(list)
        for number, weighted in enumerate(rules.written, rules.mined_count):
            self._written[weighted.rule.head.relation].append(number)

    def task(self, code: int) -> Task:
        self.progress.check()
        name = self.facts.relations[code].name
        stats = RelationStatistics(self.facts, code, self._roster_rows)
        written = self._written[name]
        learnable = [n for n in written if self._is_learnable(self.rules.weighted(n), stats)]
        given = sorted(set(written) - set(learnable))
        learnable.sort(
            key=lambda number: (number not in self._pins, len(self.rules.rule(number).body))
        )
        rules = self._rule_features(self._mined_rows(name), learnable[:_MOST_WRITTEN], stats)
        if len(rules):
            # What is learned takes the place of any written prior.
            given = [number for number in given if not _is_prior(self.rules.weighted(number))]
        return Task(stats, rules, tuple(given), self.options)

    def _mined_rows(self, head: str) -> NDArray[np.intp]:
        table = self.rules.mined
        if table is None or head not in table.relations:
            return np.zeros(0, np.intp)
        rows = np.flatnonzero(table.atoms[:, 0, 0] == table.relations.index(head))
        pinned = rows[np.isin(rows, list(self._pins))]
        return np.union1d(rows[worth_learning(table.select(rows), self.options)], pinned)

    def _rule_features(
        self, mined: NDArray[np.intp], written: list[int], stats: RelationStatistics
    ) -> RuleFeatures:
        numbers = [*mined.tolist(), *written]
        parsed = [self.rules.rule(number) for number in numbers]
        weight = np.array([self.rules.weighted(number).weight for number in written], float)
        strength, combines = np.minimum(weight, 1), np.zeros(len(written), bool)
        if self.rules.mined is not None:
            table = self.rules.mined.select(mined)
            weight = np.append(table.initial_weight, weight)
            strength = np.append(strengths(table), strength)
            combines = np.append(combines_values(table), combines)
        return RuleFeatures(
            number=np.array(numbers, np.int32),
            walks=self.planner.walks(parsed, stats.by_object),
            initial_weight=weight,
            strength=strength,
            combines_values=combines,
            pinned=np.array([number in self._pins for number in numbers], bool),
            fixed_weight=np.array([self._pins.get(number) for number in numbers], float),
        )

    def _is_learnable(self, weighted: WeightedRule, stats: RelationStatistics) -> bool:
        rule = weighted.rule
        if not (weighted.weight and rule.body) or rule.head.negated or stats.size < _FEWEST_FACTS:
            return False
        if self.weights is Weights.INITIAL and not weighted.squared:
            return False
        if weighted.counted:
            return True
        span = self.facts.span(stats.code)
        with_value, _ = stats.turned(self.facts.subject[span], self.facts.object[span])
        checks = 0
        for matches in self._matcher.blocks(rule):
            anchor, _ = stats.turned(*self._matcher.ends(rule.head, matches))
            checks += int(np.isin(anchor, with_value).sum())
            if checks >= _FEWEST_CHECKS:
                return True
        return False


def with_heads(facts: Facts, rules: RuleSet) -> Facts:
    """The same facts and codes, with codes added for whatever else the rules conclude."""
    heads = list(dict.fromkeys(weighted.rule.head for weighted in rules.written))
    if rules.mined is not None:
        _, first = np.unique(atom_codes(rules.mined.atoms[:, 0]), return_index=True)
        heads += [rules.mined.rule(row).head for row in first.tolist()]
    return with_names(facts, heads)


def pinned_numbers(rules: RuleSet) -> dict[int, float | None]:
    """The pins by rule number."""
    if not rules.pinned:
        return {}
    from core.rules.syntax import parse_rule

    pins = {
        number: rules.pinned[key]
        for number, weighted in enumerate(rules.written, rules.mined_count)
        if (key := weighted.rule.key) in rules.pinned
    }
    if rules.mined is not None:
        rows = rules.mined.find(map(parse_rule, rules.pinned)).tolist()
        pins |= {row: pin for row, pin in zip(rows, rules.pinned.values(), strict=True) if row >= 0}
    return pins


def _is_prior(weighted: WeightedRule) -> bool:
    return not weighted.rule.body and weighted.weight is not None
