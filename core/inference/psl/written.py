"""Written rules that keep their own weights, solved as one PSL problem around what was learned."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Facts, Relation
from core.facts.sensitive import sensitive_relations
from core.inference.features.graph import EvidenceGraph, among
from core.inference.features.kernels import INFERRED, SENSITIVE
from core.inference.result import Suggestions
from core.inference.tasks import Task, pinned_numbers
from core.psl.problem import DEFAULT_PRIOR, Targets, prior, reachable, solve, with_targets
from core.rules.arithmetic import ArithmeticRule, Statement, Summand
from core.rules.matching import Matcher, Matches
from core.rules.rule import Atom, Rule, Term, WeightedRule
from core.rules.rule_set import RuleSet

LOWEST_SCORE = 0.01
_A, _B = Term("A"), Term("B")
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


def with_pins(rules: RuleSet) -> RuleSet:
    """The rules, each written one with its pinned weight in place of its own."""
    pins = pinned_numbers(rules)
    written = (
        rule
        if pins.get(number) is None or rule.weight is None
        else replace(rule, weight=pins[number])
        for number, rule in enumerate(rules.written, rules.mined_count)
    )
    return replace(rules, written=tuple(written))


@dataclass(frozen=True, eq=False)
class WrittenProblem:
    """The relations of one round that have something for the solver."""

    tasks: Sequence[Task]
    rules: RuleSet
    dismissed: NDArray[np.int64]
    progress: Progress
    # Whether conclusions may rest on one another.
    chained: bool

    def solve(
        self,
        recorded: Facts,
        evidence: Mapping[int, Suggestions],
        learned: Mapping[int, Suggestions],
    ) -> tuple[dict[int, Suggestions], tuple[Message, ...]]:
        codes = [task.stats.code for task in self.tasks]
        earlier = [found for code, found in evidence.items() if code not in codes]
        facts = EvidenceGraph(recorded, earlier).facts
        before = Suggestions.joined([learned[code] for code in codes if code in learned])
        program = self._program(facts)
        start = self._with_learned(facts, before)
        targets = reachable(program, start, self.progress, self._allowed(facts), self.chained)
        solution = solve(program, start, targets, self.progress)
        new = Suggestions.of(targets.subject, 0, targets.object, np.zeros(len(targets)))
        new = replace(new, relation=targets.relation, rule=new.rule - 1)
        both = Suggestions.joined([before, new])
        _, first = np.unique(both.keys(facts), return_index=True)
        found = both.select(first[among(both.keys(facts)[first], targets.keys(facts))])
        found = replace(found, score=solution.truth, solved=solution.truth - found.score)
        found = found.select(found.score >= LOWEST_SCORE)
        solved = {code: found.select(found.relation == code) for code in codes}
        return self._attributed(recorded, earlier, solved), solution.warnings

    def _program(self, facts: Facts) -> list[Statement]:
        program: list[Statement] = []
        names = [facts.relations[task.stats.code].name for task in self.tasks]
        for task, name in zip(self.tasks, names, strict=True):
            given = [self.rules.weighted(number) for number in task.given]
            program += given
            atom, learned = Atom(name, _A, _B), Atom(_learned_name(name), _A, _B)
            if len(task.rules):
                # A squared prior like any other, but around the learned score instead of zero.
                program.append(WeightedRule(Rule((learned,), atom), DEFAULT_PRIOR))
                program.append(
                    WeightedRule(Rule((learned.opposite(),), atom.opposite()), DEFAULT_PRIOR)
                )
            elif all(weighted.rule.body for weighted in given):
                program.append(prior(name))
            if task.stats.one_value:
                summed = frozenset({_A if task.stats.by_object else _B})
                first, second = (Term(f"+{term}") if term in summed else term for term in (_A, _B))
                text = f"{Atom(name, first, second)} <= 1"
                program.append(
                    ArithmeticRule(text, (Summand(1.0, atom), Summand(-1.0)), False, summed)
                )
        return program + sums_about(self.rules, names)

    def _allowed(self, facts: Facts) -> Callable[[Targets], NDArray[np.bool_]]:
        reflexive = [task.stats.code for task in self.tasks if task.stats.reflexive]

        def allowed(targets: Targets) -> NDArray[np.bool_]:
            distinct = (targets.subject != targets.object) | np.isin(targets.relation, reflexive)
            return distinct & ~among(targets.keys(facts), self.dismissed)

        return allowed

    @staticmethod
    def _with_learned(facts: Facts, learned: Suggestions) -> Facts:
        """The facts, and the learned scores under relations of their own."""
        shadows = tuple(Relation(_learned_name(relation.name)) for relation in facts.relations)
        moved = Targets(learned.subject, learned.relation + len(shadows), learned.object)
        return with_targets(
            replace(facts, relations=facts.relations + shadows), moved, learned.score
        )

    def _attributed(
        self, recorded: Facts, earlier: list[Suggestions], solved: dict[int, Suggestions]
    ) -> dict[int, Suggestions]:
        """Find each answer's main rule, and spread sensitivity until it spreads no further."""
        while True:
            graph = EvidenceGraph(recorded, [*earlier, *solved.values()], progress=self.progress)
            before = sum(int(found.sensitive.sum()) for found in solved.values())
            solved = {
                task.stats.code: self._attribute(task, graph, solved[task.stats.code])
                for task in self.tasks
            }
            if sum(int(found.sensitive.sum()) for found in solved.values()) == before:
                return {code: found.select(found.rule >= 0) for code, found in solved.items()}

    def _attribute(self, task: Task, graph: EvidenceGraph, found: Suggestions) -> Suggestions:
        rule, chained, sensitive = found.rule.copy(), found.chained.copy(), found.sensitive.copy()
        # A learned rule stays the main one unless the solver gave most of the score.
        strongest = np.where(found.solved > found.score / 2, 0, np.inf)
        for number in task.given:
            weighted = self.rules.weighted(number)
            pull, flags = pulls_of(graph, weighted, found)
            sensitive |= flags & SENSITIVE > 0
            if weighted.rule.body and not weighted.rule.head.negated:
                leads = pull > strongest
                rule[leads], strongest[leads] = number, pull[leads]
                chained[leads] = flags[leads] & INFERRED > 0
        relation = graph.facts.relations[task.stats.code]
        sums = sums_about(self.rules, [relation.name])
        summed = {atom.relation for statement in sums for atom in statement.atoms}
        if relation.sensitive or summed & sensitive_relations(graph.facts):
            sensitive[:] = True
        elif task.stats.one_value:
            anchor, _ = task.stats.turned(found.subject, found.object)
            sensitive = np.isin(anchor, anchor[sensitive])
        return replace(found, rule=rule, chained=chained, sensitive=sensitive)


def sums_about(rules: RuleSet, names: Sequence[str]) -> list[ArithmeticRule]:
    return [s for s in rules.arithmetic if any(atom.relation in names for atom in s.atoms)]


def _learned_name(name: str) -> str:
    return f"\0{name}"
