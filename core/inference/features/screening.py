"""Choosing which of very many mined rules are worth learning from, by their counts alone."""

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts
from core.facts.chance import OVER_BASE
from core.facts.statistics import RelationStatistics
from core.inference.options import LearnerOptions
from core.rules.matching import ABSENT
from core.rules.table import NO_ATOM, RuleTable, atom_codes

_LEAST_LEAD = 0.05
_WIDEST_KEPT = 4
_MOST_CONCLUSIONS = 10_000_000
_CONCLUSIONS_PER_FACT = 300


def strengths(table: RuleTable) -> NDArray[np.float64]:
    """Reliability, discounted where it rests on few facts."""
    return table.pca_confidence * table.support / (table.support + 5)


def combines_values(table: RuleTable) -> NDArray[np.bool_]:
    """Whether each rule names a value and has several conditions."""
    return (table.atoms[:, :, 1:] >= 0).any(axis=(1, 2)) & (table.lengths > 2)


def worth_learning(
    table: RuleTable, base_rate: NDArray, options: LearnerOptions
) -> NDArray[np.intp]:
    """The rows to keep, of a table whose rules share one head relation."""
    combined = combines_values(table)
    plain = np.flatnonzero(~combined)
    if len(plain) > options.max_unscreened_rules:
        plain = plain[~_is_chance(table.select(plain), base_rate[plain], options)]
    usefulness = (strengths(table) * np.sqrt(table.std_confidence * table.support))[plain]
    plain = plain[np.argsort(-usefulness, kind="stable")[: options.max_rules]]
    combinations = np.flatnonzero(combined)
    if len(combinations) > options.max_unscreened_rules:
        surprise = _surprise(table, base_rate)[combinations]
        order = np.argsort(-surprise, kind="stable")[: options.max_combinations]
        # The best of so many useless rules would come about this far by luck.
        combinations = combinations[order[surprise[order] >= np.sqrt(2 * np.log(len(surprise)))]]
    kept = np.concatenate([plain, combinations])
    # Through a hub, one rule can conclude millions of facts and be right about none.
    kept = kept[np.argsort(-table.std_confidence[kept], kind="stable")]
    budget = max(_MOST_CONCLUSIONS, _CONCLUSIONS_PER_FACT * int(table.head_size.max(initial=0)))
    conclusions = table.body_size[kept]
    return np.sort(
        kept[(np.cumsum(conclusions) <= budget) | (conclusions <= budget // options.max_rules)]
    )


def _is_chance(table: RuleTable, base_rate: NDArray, options: LearnerOptions) -> NDArray[np.bool_]:
    """Rules for a value that hold about as often as it does anyway. The widest stay, for reach."""
    value = table.atoms[:, 0, 2]
    error = np.sqrt(base_rate * (1 - base_rate) / np.maximum(table.pca_body_size, 1))
    order = np.lexsort((-table.body_size, value))
    place = np.empty(len(order), np.intp)
    place[order] = np.arange(len(order)) - np.searchsorted(value[order], value[order])
    no_lead = table.pca_confidence < base_rate + options.min_lead * error
    return no_lead & (value >= 0) & (place >= _WIDEST_KEPT)


def _surprise(table: RuleTable, base_rate: NDArray) -> NDArray[np.float64]:
    """By how many standard errors each rule beats the best of its conditions taken alone."""
    distinct, atom = np.unique(atom_codes(table.atoms), return_inverse=True)
    pairs = atom[:, :1] * len(distinct) + atom[:, 1:]
    short = np.flatnonzero(table.lengths == 2)
    short = short[np.argsort(pairs[short, 0])]
    known, confidence = np.append(pairs[short, 0], -1), np.append(table.pca_confidence[short], 0)
    at = np.searchsorted(known[:-1], pairs)
    found = (known[at] == pairs) & (table.atoms[:, 1:, 0] != NO_ATOM)
    expected = np.maximum(np.where(found, confidence[at], 0).max(axis=1), base_rate).clip(0.1, 0.99)
    error = np.sqrt(expected * (1 - expected) / np.maximum(table.pca_body_size, 1))
    return (table.pca_confidence - expected) / error


def base_rates(table: RuleTable, facts: Facts, stats: RelationStatistics) -> NDArray[np.float64]:
    """How often each rule's conclusion is right with no rule to go by."""
    rates = np.full(len(table), stats.guessing_rate)
    for end, value_of in enumerate((None, stats.code)):
        terms = table.atoms[:, 0, 1 + end]
        used, which = np.unique(terms[terms >= 0], return_inverse=True)
        codes = (facts.entity_code(table.constants[term], value_of) for term in used.tolist())
        known = np.array([ABSENT if code is None else code for code in codes], np.int32)
        rates[terms >= 0] = stats.rate_of(end, known)[which]
    return rates


def is_telling(table: RuleTable, facts: Facts, stats: RelationStatistics) -> NDArray[np.bool_]:
    """Whether each rule holds clearly more often than the base rate."""
    rate, base = table.pca_confidence, base_rates(table, facts, stats)
    has_better_odds = rate * (1 - base) >= OVER_BASE * base * (1 - rate)
    return has_better_odds & (rate >= np.minimum(base + _LEAST_LEAD, 2 * base))
