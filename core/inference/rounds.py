"""One round: learn the weights of a layer's relations, and score every fold and the real gaps."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Facts
from core.facts.statistics import Gaps
from core.inference.features.columns import EACH_MATCH, by_column, by_name
from core.inference.features.graph import EvidenceGraph
from core.inference.features.kernels import PRIOR
from core.inference.features.training import gather
from core.inference.holdout import Holdout
from core.inference.logistic.competition import (
    OFFSET,
    SCALE,
    compete,
    competition_terms,
    learn_competition,
)
from core.inference.logistic.learning import (
    Learned,
    estimate_missing,
    learn,
    quick_weights,
)
from core.inference.measures import LabelledScores
from core.inference.options import LearnerOptions
from core.inference.psl.initial import psl_weights
from core.inference.psl.written import LOWEST_SCORE, WrittenProblem, sums_about
from core.inference.result import RelationModel, Suggestions
from core.inference.scoring import best_of, score_candidates
from core.inference.settings import InferenceSettings, Structure, Weights
from core.inference.tasks import Task
from core.rules.rule import Rule
from core.rules.rule_set import RuleSet

Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a round found for one relation."""

    # With the rules that are still worth trying in a further round.
    task: Task
    # For each fold, and last for the records themselves.
    found: list[Suggestions]
    model: RelationModel | None = None
    learned: Learned | None = None
    warnings: tuple[Message, ...] = ()

    def passed_on(self, view: int) -> Suggestions:
        found = self.found[view]
        if self.model is None:
            return found
        likely = found.select(found.score >= self.task.options.min_evidence_score)
        return best_of(likely, 2 * self.task.stats.size + 1000)


@dataclass(eq=False)
class CrossValidator:
    """Runs rounds over the same folds."""

    facts: Facts
    rules: RuleSet
    settings: InferenceSettings
    options: LearnerOptions
    holdout: Holdout
    joined: Sequence[Rule]
    dismissed: NDArray[np.int64]
    progress: Progress
    _records_only: list[EvidenceGraph] = field(default_factory=list)

    def estimate_missing(self, tasks: Sequence[Task]) -> None:
        """Judge from a quick trial how incomplete the records are."""
        tasks = [task for task in tasks if len(task.rules) and task.stats.size]
        tasks = [task for task in tasks if task.stats.gaps is Gaps.UNKNOWN]
        if not tasks:
            return
        graphs = self._graphs({})[:-1][: 2 if len(self.facts) > 20_000 else None]

        def trial(task: Task) -> tuple:
            training = gather(
                task, self.holdout, graphs, self.options.max_trial_positives, self.progress
            )
            share = self.holdout.label_frequency(task.stats)
            return training, training.probabilities(
                quick_weights(task, training, share, self.progress)
            )

        missing = estimate_missing(self._each(trial, tasks), self.holdout.share, self.options)
        self.holdout = replace(self.holdout, missing=missing)

    def run(
        self, tasks: Sequence[Task], earlier: Mapping[int, Outcome], stage: Message
    ) -> dict[int, Outcome]:
        self.progress.report(stage, 0.0)
        learnable = sorted((task for task in tasks if len(task.rules)), key=_effort, reverse=True)
        graphs = self._graphs(earlier) if learnable else []
        done: list[Task] = []

        def score(task: Task) -> Outcome:
            outcome = self._score(task, graphs, earlier.get(task.stats.code))
            done.append(task)
            self.progress.report(stage, 0.9 * len(done) / len(learnable))
            return outcome

        outcomes = {outcome.task.stats.code: outcome for outcome in self._each(score, learnable)}
        if self.settings.weights is Weights.LEARNED:
            outcomes = self._let_compete(outcomes)
        written = [task for task in tasks if task.given or self._sums_about(task)]
        flat = self.settings.structure is Structure.FLAT
        if not written:
            return outcomes
        for group in [[task] for task in written] if flat else [written]:
            outcomes |= self._solve(group, earlier, outcomes)
        return outcomes

    def labelled(self, outcome: Outcome) -> LabelledScores:
        folds = zip(self.holdout.folds if outcome.model else (), outcome.found, strict=False)
        stats = outcome.task.stats
        return LabelledScores.joined(
            [self.holdout.labelled(fold, stats, found) for fold, found in folds]
        )

    def _views(self) -> list[Facts]:
        return [*(fold.visible for fold in self.holdout.folds), self.facts]

    def _graphs(self, earlier: Mapping[int, Outcome]) -> list[EvidenceGraph]:
        def build(view: int) -> EvidenceGraph:
            inferred = [outcome.passed_on(view) for outcome in earlier.values()]
            graph = EvidenceGraph(self._views()[view], inferred, self.joined, self.progress)
            graph.adjacency  # noqa: B018 (built here, once, before the threads share it)
            return graph

        if earlier:
            self._records_only = []
            return self._each(build, range(len(self._views())))
        self._records_only = self._records_only or self._each(build, range(len(self._views())))
        return self._records_only

    def _score(
        self, task: Task, graphs: Sequence[EvidenceGraph], before: Outcome | None
    ) -> Outcome:
        def scored(task: Task, weights: NDArray | None, graph: EvidenceGraph) -> Suggestions:
            arguments = graph, self.holdout, self.dismissed, self.progress
            return score_candidates(task, weights, *arguments)

        if self.settings.weights is Weights.INITIAL or not task.stats.size:
            found = [scored(task, None, graph) for graph in graphs]
            return Outcome(task, found, _model(task, {}, {EACH_MATCH: psl_weights(task)}))
        training = gather(
            task, self.holdout, graphs[:-1], self.options.max_positives, self.progress
        )
        l1_path, start = self.options.l1_path if self.settings.prune else (0.0,), None
        if before and before.learned:
            l1 = before.learned.l1
            is_few = len(task.rules) <= self.options.few_rules
            l1_path = (min(l1, self.options.low_l1) if is_few else l1,)
            start = before.learned.resumed()
        share = self.holdout.label_frequency(task.stats)
        learned = learn(task, training, share, l1_path, self.progress, start)
        found = [scored(learned.task, learned.weights[:-1], graph) for graph in graphs[:-1]]
        final, weights = learned.final()
        found.append(scored(final, weights, graphs[-1]))
        model = _model(final, *by_name(weights[0], len(self.facts.relations)))
        return Outcome(learned.task, found, model, learned)

    def _let_compete(self, outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
        def terms_in(view: int) -> dict[int, NDArray]:
            scored = {code: outcome.found[view] for code, outcome in outcomes.items()}
            return competition_terms(scored, len(self.facts.entities))

        terms = self._each(terms_in, range(len(self._views())))

        def adjust(outcome: Outcome) -> Outcome:
            stats, model = outcome.task.stats, outcome.model
            if stats.gaps is Gaps.FILLED or model is None or outcome.learned is None:
                return outcome
            views = [(found, terms[view][stats.code]) for view, found in enumerate(outcome.found)]
            may_scale = bool(np.isnan(outcome.task.rules.fixed_weight).all())
            weights = learn_competition(
                outcome.task, self.holdout, views[:-1], may_scale, self.progress
            )
            found = [compete(*view, weights, stats) for view in views[:-1]]
            if stats.gaps is Gaps.UNKNOWN and not stats.one_value:
                # With nothing hidden, fewer of the unrecorded candidates are true.
                weights[OFFSET] += np.log(1 - self.holdout.label_frequency(stats))
            found.append(compete(*views[-1], weights, stats))
            scaled = by_column(model, len(self.facts.relations)) * weights[SCALE]
            scaled[PRIOR] += weights[OFFSET]
            found = [kept.select(kept.score >= LOWEST_SCORE / 2) for kept in found]
            context, by_rule = by_name(scaled, len(self.facts.relations))
            model = replace(model, context=context, by_rule=by_rule)
            return replace(outcome, found=found, model=model)

        return dict(zip(outcomes, self._each(adjust, outcomes.values()), strict=True))

    def _sums_about(self, task: Task) -> bool:
        return bool(sums_about(self.rules, [self.facts.relations[task.stats.code].name]))

    def _solve(
        self, tasks: list[Task], earlier: Mapping[int, Outcome], learned: Mapping[int, Outcome]
    ) -> dict[int, Outcome]:
        chained = self.settings.structure is Structure.LAYERED
        problem = WrittenProblem(tasks, self.rules, self.dismissed, self.progress, chained)
        solutions = [
            problem.solve(
                facts,
                {code: outcome.passed_on(view) for code, outcome in earlier.items()},
                {code: outcome.found[view] for code, outcome in learned.items()},
            )
            for view, facts in enumerate(self._views())
        ]
        return {
            task.stats.code: replace(
                learned.get(task.stats.code) or Outcome(task, []),
                found=[solved[task.stats.code] for solved, _ in solutions],
                warnings=solutions[-1][1],
            )
            for task in tasks
        }

    def _each(self, work: Callable[[Item], Made], items: Iterable[Item]) -> list[Made]:
        def checked(item: Item) -> Made:
            self.progress.check()
            return work(item)

        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        try:
            return list(pool.map(checked, items))
        finally:
            pool.shutdown(cancel_futures=True)


def _effort(task: Task) -> int:
    return task.stats.size * len(task.rules)


def _model(task: Task, context: dict[str, float], by_rule: dict[str, NDArray]) -> RelationModel:
    stats = task.stats
    return RelationModel(
        stats.code, stats.by_object, stats.one_value, task.rules.number, context, by_rule
    )
