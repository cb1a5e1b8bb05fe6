"""Why a suggestion has its score: the same features and weights that gave it, laid open."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, Translate, untranslated
from core.base.progress import Progress
from core.inference.explain.reasons import ReasonWriter, rows_by
from core.inference.features import kernels
from core.inference.features.columns import EACH_MATCH, by_column
from core.inference.features.graph import EvidenceGraph
from core.inference.features.kernels import FIRST_LINK, INFERRED, PER_RULE, Query
from core.inference.features.matrix import collect_features, first_rule_column
from core.inference.features.walks import WalkPlanner
from core.inference.psl.initial import psl_pulls
from core.inference.psl.written import matches_of, pulls_of
from core.inference.result import InferenceResult, RelationModel, Suggestions
from core.inference.settings import Structure
from core.psl.problem import DEFAULT_PRIOR

_MATCHES_SHOWN = 3
_NEGLIGIBLE = 1e-9
# The solver stops within about this of the optimum.
_SOLVER_SLACK = 5e-3


@dataclass(frozen=True)
class Evidence:
    subject: int
    relation: int
    object: int
    truth: float
    # Its position in `InferenceResult.facts`, which gives its file and row. None if inferred.
    fact: int | None
    # The position in `InferenceResult.rounds` of the round that inferred it.
    round: int = -1


@dataclass(frozen=True)
class Contribution:
    amount: float
    # Whether it adds to the log-odds, or to the score itself.
    in_odds: bool
    # Either a rule's number or a term of context.
    rule: int | None = None
    context: Message | None = None
    match_count: int = 0
    # The truest few.
    matches: tuple[tuple[Evidence, ...], ...] = ()


@dataclass(frozen=True)
class Explanation:
    """The score is the sigmoid of the amounts in odds, if there are any, plus the others."""

    subject: int
    relation: int
    object: int
    score: float
    layer: int
    sensitive: bool
    contributions: tuple[Contribution, ...]


@dataclass(frozen=True, eq=False)
class _RoundView:
    """What one round knew, and the round that inferred each relation of it."""

    graph: EvidenceGraph
    round_of: dict[int, int]
    walks: dict[int, NDArray[np.int32]]


class Explainer:
    """Keep one for each result: it builds its indexes on first use."""

    def __init__(self, result: InferenceResult) -> None:
        self.result, self.facts = result, result.facts
        self._view = cache(self._view_of)
        self._writer = cache(self._writer_of)

    def reasons(self, indices: NDArray, translate: Translate = untranslated) -> list[str]:
        """A line for each of these suggestions. Nothing is masked."""
        found = self.result.suggestions.select(np.asarray(indices, np.intp))
        views = 2 * self._last_round[found.relation] + self._is_given[found.rule]
        lines = np.empty(len(found), object)
        for view, rows in rows_by(views):
            writer = self._writer(view // 2, bool(view % 2), translate)
            lines[rows] = writer.lines(found.rule[rows], found.subject[rows], found.object[rows])
        return lines.tolist()

    def explain(self, index: int) -> Explanation:
        found = self.result.suggestions.select(np.array([index]))
        return self._explain(found, int(self._last_round[found.relation[0]]))

    def explain_evidence(self, evidence: Evidence) -> Explanation:
        """Opens an inferred fact. Facts that the solver found together may rest on each other."""
        passed = self.result.rounds[evidence.round].passed_on
        same_pair = (passed.subject == evidence.subject) & (passed.object == evidence.object)
        found = passed.select(same_pair & (passed.relation == evidence.relation))
        return self._explain(found, evidence.round)

    @cached_property
    def _last_round(self) -> NDArray[np.intp]:
        last = np.zeros(len(self.facts.relations), np.intp)
        for position, round_ in enumerate(self.result.rounds):
            last[list(round_.relations)] = position
        return last

    @cached_property
    def _is_given(self) -> NDArray[np.bool_]:
        given = np.zeros(len(self.result.rules), bool)
        given[[number for round_ in self.result.rounds for number in round_.given_rules]] = True
        return given

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        return self.facts.keys(self.facts.subject, self.facts.relation, self.facts.object)

    def _view_of(self, position: int, for_solver: bool) -> _RoundView:
        rounds, rules = self.result.rounds, self.result.rules
        round_of = {code: at for at in range(position) for code in rounds[at].relations}
        if for_solver and self.result.settings.structure is Structure.LAYERED:
            heads = {rules.rule(number).head.relation for number in rounds[position].given_rules}
            together = (
                c for c in rounds[position].relations if self.facts.relations[c].name in heads
            )
            round_of |= dict.fromkeys(together, position)
        inferred = [
            rounds[at].passed_on.select(rounds[at].passed_on.relation == code)
            for code, at in round_of.items()
        ]
        planner = WalkPlanner(self.facts)
        walks = {
            model.relation: planner.walks([rules.rule(n) for n in model.rules], model.by_object)
            for model in (() if for_solver else rounds[position].models)
        }
        return _RoundView(EvidenceGraph(self.facts, inferred, planner.joined), round_of, walks)

    def _writer_of(self, position: int, for_solver: bool, translate: Translate) -> ReasonWriter:
        return ReasonWriter(self._view(position, for_solver).graph, self.result.rules, translate)

    def _explain(self, found: Suggestions, position: int) -> Explanation:
        round_ = self.result.rounds[position]
        parts: list[Contribution] = []
        if found.score[0] > found.solved[0]:
            model = next(model for model in round_.models if model.relation == found.relation[0])
            parts += self._learned(found, model, self._view(position, False))
        if abs(found.solved[0]) > _NEGLIGIBLE:
            parts += self._solved(found, round_.given_rules, self._view(position, True))
        return Explanation(
            subject=int(found.subject[0]),
            relation=int(found.relation[0]),
            object=int(found.object[0]),
            score=float(found.score[0]),
            layer=round_.layer,
            sensitive=bool(found.sensitive[0]),
            contributions=tuple(sorted(parts, key=lambda part: (part.rule is None, -part.amount))),
        )

    def _learned(
        self, found: Suggestions, model: RelationModel, view: _RoundView
    ) -> Iterator[Contribution]:
        anchor, other = (found.subject, found.object)[:: -1 if model.by_object else 1]
        query = Query(2 * model.relation + model.by_object, view.walks[model.relation], True)
        features = next(collect_features(view.graph, query, anchor, Progress()))
        row = features.matrix[features.other == other[0]]
        first_rule = first_rule_column(len(self.facts.relations))
        in_odds = EACH_MATCH not in model.by_rule
        if in_odds:
            columns, amounts = (
                row.indices,
                by_column(model, len(self.facts.relations))[row.indices] * row.data,
            )
        else:
            _, columns, amounts, _ = psl_pulls(row, model.by_rule[EACH_MATCH], first_rule)
            columns = columns + first_rule
        by_rule: dict[int, float] = defaultdict(float)
        for column, amount in zip(columns.tolist(), amounts.tolist(), strict=True):
            if amount and column >= first_rule:
                by_rule[int(model.rules[(column - first_rule) // PER_RULE])] += amount
            elif amount:
                yield Contribution(amount, True, context=self._context(column, model, found))
        for number, amount in by_rule.items():
            yield self._of_rule(number, amount, in_odds, found, view)
        if abs(competition := float(found.competition[0])) > _NEGLIGIBLE:
            yield Contribution(competition, in_odds, context=Message("Competing answers"))

    def _context(self, column: int, model: RelationModel, found: Suggestions) -> Message:
        relation = self.facts.relations[model.relation].name
        ends = [self.facts.label(found.subject[0]), self.facts.label(found.object[0])]
        anchor, other = ends[:: -1 if model.by_object else 1]
        if column == kernels.PRIOR:
            return Message("Starting point for any ‹{relation}›", relation=relation)
        who = anchor if column < kernels.OTHER_HAS_VALUE else other
        if column in (kernels.ANCHOR_HAS_VALUE, kernels.OTHER_HAS_VALUE):
            return Message(
                "“{who}” is already in a record of ‹{relation}›", who=who, relation=relation
            )
        if column < FIRST_LINK:
            return Message(
                "How many records of ‹{relation}› name “{who}”", who=who, relation=relation
            )
        label, inferred = divmod(column - FIRST_LINK, 2)
        link = self.facts.relations[label // 2].name
        if inferred:
            return Message("The two seem to be linked by ‹{relation}› instead", relation=link)
        return Message("The two are already linked by ‹{relation}›", relation=link)

    def _solved(
        self, found: Suggestions, given: tuple[int, ...], view: _RoundView
    ) -> list[Contribution]:
        """At the optimum, the rules' pulls balance the prior's, which grows with the score."""
        name, rules = self.facts.relations[found.relation[0]].name, self.result.rules
        own = {n: rules.weighted(n) for n in given if rules.rule(n).head.relation == name}
        priors = {n: w.weight for n, w in own.items() if w.squared and w.weight and not w.rule.body}
        priors = {n: weight for n, weight in priors.items() if own[n].rule.head.negated}
        prior_weight = sum(priors.values()) or DEFAULT_PRIOR
        pulls = {
            number: -pull if weighted.rule.head.negated else pull
            for number, weighted in own.items()
            if number not in priors and (pull := float(pulls_of(view.graph, weighted, found)[0][0]))
        }
        amounts = {n: pull / prior_weight for n, pull in pulls.items() if own[n].squared}
        rest = float(found.solved[0]) - sum(amounts.values())
        # Linear and hard rules pull just as hard as they need to.
        takers = {
            n: p for n, p in pulls.items() if not own[n].squared and p * rest > 0 and abs(p) > 1e-3
        }
        if not takers and abs(rest) < _SOLVER_SLACK:
            takers = {number: abs(amount) for number, amount in amounts.items()}
        for number, pull in takers.items():
            amounts[number] = amounts.get(number, 0) + rest * pull / sum(takers.values())
        parts = [self._of_rule(n, amount, False, found, view) for n, amount in amounts.items()]
        if not takers:
            parts.append(
                Contribution(rest, False, context=Message("Other written rules and limits"))
            )
        return parts

    def _of_rule(
        self, number: int, amount: float, in_odds: bool, found: Suggestions, view: _RoundView
    ) -> Contribution:
        rule, matcher = self.result.rules.rule(number), view.graph.matcher
        count = 0
        truest: list[tuple[float, NDArray]] = []
        for matches in matches_of(matcher, rule, found.subject, found.object):
            count += len(matches)
            truth = matcher.truth(rule, matches)
            best = np.argsort(-truth, kind="stable")[:_MATCHES_SHOWN]
            truest += zip((-truth[best]).tolist(), matches.rows[best].tolist(), strict=True)
        shown = tuple(
            tuple(self._evidence(row, view) for row in rows if row >= 0)
            for _, rows in sorted(truest)[:_MATCHES_SHOWN]
        )
        return Contribution(amount, in_odds, number, None, count, shown)

    def _evidence(self, row: int, view: _RoundView) -> Evidence:
        known = view.graph.facts
        ends = known.subject[row], known.relation[row], known.object[row]
        subject, relation, object_ = map(int, ends)
        truth = float(known.truth[row])
        if view.graph.flags[row] & INFERRED:
            return Evidence(subject, relation, object_, truth, None, view.round_of[relation])
        return Evidence(
            subject, relation, object_, truth, int(self._keys.searchsorted(known.keys(*ends)))
        )
