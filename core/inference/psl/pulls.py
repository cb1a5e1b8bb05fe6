"""The matches of a rule that conclude given triples, and how hard they pull on their scores."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.inference.features.graph import EvidenceGraph
from core.inference.result import Suggestions
from core.rules.matching import Matcher, Matches
from core.rules.rule import Rule, Term, WeightedRule

# What a rule that always holds is taken to weigh, when a score is shared out among its rules.
_HARD_WEIGHT = 1e6


def matches_of(
    matcher: Matcher, rule: Rule, subject: NDArray, object_: NDArray
) -> Iterator[Matches]:
    """The matches of the rule that conclude these triples. Their `start` indexes the triples."""
    head = rule.head
    ends = ((head.subject, subject), (head.object, object_))
    given = {term: codes for term, codes in ends if not term.constant} or {Term(""): subject}
    everyone = Matches(given, np.zeros((len(subject), 0), np.int32), np.arange(len(subject)))
    concluded = matcher.ends(head, everyone)
    fitting = everyone.select((concluded[0] == subject) & (concluded[1] == object_))
    for matches in matcher.blocks(rule, fitting.values):
        true = matches.select(matcher.truth(rule, matches) > 0)
        yield replace(true, start=fitting.start[true.start])


def pulls_of(
    graph: EvidenceGraph, weighted: WeightedRule, found: Suggestions
) -> tuple[NDArray[np.float64], NDArray[np.uint8]]:
    """How hard a rule pulls on each solved score, and the flags of the facts that it matched."""
    rule, pull, flags = weighted.rule, np.zeros(len(found)), np.zeros(len(found), np.uint8)
    weight = _HARD_WEIGHT if weighted.weight is None else weighted.weight
    for matches in matches_of(graph.matcher, rule, found.subject, found.object):
        score = found.score[matches.start]
        short = graph.matcher.truth(rule, matches) - (1 - score if rule.head.negated else score)
        force = np.maximum(short, 1e-9) if weighted.squared else (short > -1e-3) / 2 + 1e-9
        np.add.at(pull, matches.start, weight * force)
        np.bitwise_or.at(flags, matches.start, graph.flags_of(rule, matches))
    return pull, flags
