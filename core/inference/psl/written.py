"""Written rules that keep their own weights, solved in one PSL program with the learned ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Facts, Relation
from core.facts.sensitive import sensitive_relations
from core.inference.features.graph import EvidenceGraph, among
from core.inference.features.kernels import INFERRED, PRIOR, SENSITIVE
from core.inference.features.training import Design
from core.inference.preparation import one_value_rule, sums_about
from core.inference.psl.hinges import SHIFT
from core.inference.psl.pulls import pulls_of
from core.inference.result import Suggestions
from core.inference.scoring import candidates
from core.inference.settings import Method, Structure
from core.inference.tasks import Task
from core.psl.hinges import Hinges
from core.psl.problem import DEFAULT_PRIOR, Targets, prior, reachable, solve, with_targets
from core.rules.arithmetic import Statement
from core.rules.rule import Atom, Rule, Term, WeightedRule
from core.rules.rule_set import RuleSet

LOWEST_SCORE = 0.01
_A, _B = Term("A"), Term("B")


@dataclass(frozen=True, eq=False)
class UnaryHinges:
    """Some entries of a design, each with its target and its whole weight."""

    target: NDArray[np.intp]
    design: Design
    kept: NDArray[np.bool_]
    weight: NDArray[np.float64]

    def for_solver(self, targets: int) -> Hinges:
        truth, count = self.design.truth[self.kept].astype(np.float64), len(self.target)
        entries = np.where(truth > 0, -1.0, 1.0), self.target.astype(np.int32), np.arange(count + 1)
        slopes = csr_array(entries, shape=(count, targets))
        return Hinges(slopes, truth, self.weight, np.ones(count, bool), np.zeros(count, np.int32))


@dataclass(frozen=True, eq=False)
class LearnedPart:
    """What one relation's learned rules say in one view."""

    task: Task
    weights: NDArray[np.float64]
    graph: EvidenceGraph
    # By entity, the row of `weights` that scores its candidates.
    part: NDArray[np.int64]
    found: Suggestions

    def hinges(self, wanted: Targets, progress: Progress) -> Iterator[UnaryHinges]:
        """The ground rules of these candidates. The prior is left to the program."""
        stats, facts = self.task.stats, self.graph.facts
        anchor, _ = stats.turned(wanted.subject, wanted.object)
        anchors, keys = np.unique(anchor[wanted.relation == stats.code]), wanted.keys(facts)
        for features, design in candidates(self.task, self.graph, keys[:0], progress, anchors):
            subject, object_ = stats.turned(features.anchor, features.other)
            row = np.repeat(np.arange(len(subject)), np.diff(design.row_start))
            own = facts.keys(subject, np.asarray(stats.code), object_)
            part = self.part[features.anchor] % len(self.weights)
            weight = self.weights[part[row], design.column]
            kept = among(own, keys)[row] & (weight > 0) & (design.column != SHIFT + PRIOR)
            target = keys.searchsorted(own)[row[kept]]
            yield UnaryHinges(target, design, kept, weight[kept] * design.value[kept])


@dataclass(frozen=True, eq=False)
class Program:
    statements: list[Statement]
    facts: Facts
    # In the order of their keys.
    targets: Targets
    # The relations whose learned hinges belong to it too.
    learned: list[LearnedPart]


@dataclass(frozen=True, eq=False)
class WrittenProblem:
    """The relations of one round that have something for the solver."""

    tasks: Sequence[Task]
    rules: RuleSet
    dismissed: NDArray[np.int64]
    progress: Progress
    # Whether conclusions may rest on one another.
    chained: bool

    def program(
        self,
        recorded: Facts,
        evidence: Mapping[int, Suggestions],
        learned: Mapping[int, LearnedPart],
    ) -> Program:
        facts = EvidenceGraph(recorded, self._earlier(evidence)).facts
        start = self._with_learned(facts, self._before(learned))
        statements: list[Statement] = []
        reaching, parts = [], []
        for task in self.tasks:
            name, part = task.stats.relation.name, learned.get(task.stats.code)
            given = [self.rules.weighted(number) for number in task.given]
            statements += given
            atom, score = Atom(name, _A, _B), Atom(_learned_name(name), _A, _B)
            reaching.append(WeightedRule(Rule((score,), atom), DEFAULT_PRIOR))
            if part and task.method is Method.PSL:
                statements.append(prior(name, part.weights[:, SHIFT + PRIOR].mean()))
                parts.append(part)
            elif part:
                # A squared prior like any other, but around the logistic score instead of zero.
                against = WeightedRule(Rule((score.opposite(),), atom.opposite()), DEFAULT_PRIOR)
                statements += [reaching[-1], against]
            elif all(weighted.rule.body for weighted in given):
                statements.append(prior(name))
            if task.stats.one_value:
                statements.append(one_value_rule(name, task.stats.by_object))
        statements += sums_about(self.rules, [task.stats.relation.name for task in self.tasks])
        allowed = self._allowed(facts)
        targets = reachable([*statements, *reaching], start, self.progress, allowed, self.chained)
        return Program(statements, start, targets, parts)

    def solve(
        self,
        recorded: Facts,
        evidence: Mapping[int, Suggestions],
        learned: Mapping[int, LearnedPart],
    ) -> tuple[dict[int, Suggestions], tuple[Message, ...]]:
        program = self.program(recorded, evidence, learned)
        facts, targets = program.facts, program.targets
        hinges = [
            each.for_solver(len(targets))
            for part in program.learned
            for each in part.hinges(targets, self.progress)
        ]
        solution = solve(program.statements, facts, targets, self.progress, hinges)
        new = Suggestions.of(targets.subject, 0, targets.object, np.zeros(len(targets)))
        new = replace(new, relation=targets.relation, rule=new.rule - 1)
        both = Suggestions.joined([self._before(learned), new])
        _, first = np.unique(both.keys(facts), return_index=True)
        found = both.select(first[among(both.keys(facts)[first], targets.keys(facts))])
        score = self._within_one(found, solution.truth)
        found = replace(found, score=score, solved=score - found.score)
        found = found.select(found.score >= LOWEST_SCORE)
        solved = {t.stats.code: found.select(found.relation == t.stats.code) for t in self.tasks}
        return self._attributed(recorded, self._earlier(evidence), solved), solution.warnings

    def _earlier(self, evidence: Mapping[int, Suggestions]) -> list[Suggestions]:
        codes = {task.stats.code for task in self.tasks}
        return [found for code, found in evidence.items() if code not in codes]

    def _before(self, learned: Mapping[int, LearnedPart]) -> Suggestions:
        codes = (task.stats.code for task in self.tasks)
        return Suggestions.joined([learned[code].found for code in codes if code in learned])

    def _within_one(self, found: Suggestions, truth: NDArray) -> NDArray[np.float64]:
        """Hard rules that contradict each other end in a compromise, which may break a sum."""
        truth = truth.copy()
        for stats in (task.stats for task in self.tasks if task.stats.one_value):
            rows = np.flatnonzero(found.relation == stats.code)
            anchor, _ = stats.turned(found.subject[rows], found.object[rows])
            truth[rows] /= np.maximum(np.bincount(anchor, truth[rows])[anchor], 1)
        return truth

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
        strongest = np.where(found.is_written, 0, np.inf)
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


def _learned_name(name: str) -> str:
    return f"\0{name}"


def solver_groups(tasks: Sequence[Task], structure: Structure) -> list[list[Task]]:
    """The relations that are solved together."""
    written = [task for task in tasks if task.needs_solver]
    if not written:
        return []
    return [[task] for task in written] if structure is Structure.FLAT else [written]
