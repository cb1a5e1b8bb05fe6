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
from core.inference.examples import gather
from core.inference.graph import Knowledge
from core.inference.holdout import Holdout
from core.inference.kernels import PRIOR
from core.inference.learning import (
    LOW_PRICE,
    PRICES,
    Learned,
    estimate_missing,
    learn,
    quick_weights,
)
from core.inference.measures import Marks
from core.inference.result import RelationModel, Suggestions
from core.inference.rivals import OFFSET, SCALE, compete, learn_competition, rival_terms
from core.inference.scoring import best_of, psl_weights, score_candidates
from core.inference.settings import InferenceSettings, Structure, Weights
from core.inference.tasks import Task
from core.inference.written import LOWEST_SCORE, WrittenProblem, sums_about
from core.rules.rule import Rule
from core.rules.rule_set import RuleSet

Item = TypeVar("Item")
Made = TypeVar("Made")

_MOST_HIDDEN = 4000
_MOST_HIDDEN_IN_TRIAL = 300
_PASS_ON_FROM = 0.15
# So few rules, once pruned, can hardly fit chance, and a price would only hold their weights back.
_FEW_RULES = 20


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
        return best_of(
            found.select(found.score >= _PASS_ON_FROM), 2 * self.task.profile.size + 1000
        )


@dataclass(eq=False)
class Examiner:
    """Runs rounds over the same folds."""

    facts: Facts
    rules: RuleSet
    settings: InferenceSettings
    holdout: Holdout
    joined: Sequence[Rule]
    dismissed: NDArray[np.int64]
    progress: Progress
    _records_only: list[Knowledge] = field(default_factory=list)

    def estimate_missing(self, tasks: Sequence[Task]) -> None:
        """Judge from a quick trial how incomplete the records are."""
        tasks = [task for task in tasks if len(task.ballot) and task.profile.gaps is Gaps.UNKNOWN]
        if not tasks:
            return
        known = self._knowledge({})[:-1][: 2 if len(self.facts) > 20_000 else None]

        def trial(task: Task) -> tuple:
            lesson = gather(task, self.holdout, known, _MOST_HIDDEN_IN_TRIAL, self.progress)
            share = self.holdout.hidden_share(task.profile)
            return lesson, lesson.probabilities(quick_weights(task, lesson, share, self.progress))

        missing = estimate_missing(self._each(trial, tasks), self.holdout.share)
        self.holdout = replace(self.holdout, missing=missing)

    def run(
        self, tasks: Sequence[Task], earlier: Mapping[int, Outcome], stage: Message
    ) -> dict[int, Outcome]:
        self.progress.report(stage, 0.0)
        voting = sorted((task for task in tasks if len(task.ballot)), key=_effort, reverse=True)
        known = self._knowledge(earlier) if voting else []
        done: list[Task] = []

        def score(task: Task) -> Outcome:
            outcome = self._score(task, known, earlier.get(task.profile.code))
            done.append(task)
            self.progress.report(stage, 0.9 * len(done) / len(voting))
            return outcome

        outcomes = {outcome.task.profile.code: outcome for outcome in self._each(score, voting)}
        if self.settings.weights is Weights.LEARNED:
            outcomes = self._let_compete(outcomes)
        written = [task for task in tasks if task.given or self._sums_about(task)]
        flat = self.settings.structure is Structure.FLAT
        for group in [[task] for task in written] if flat else [written] * bool(written):
            outcomes |= self._solve(group, earlier, outcomes)
        return outcomes

    def marks(self, outcome: Outcome) -> Marks:
        folds = zip(self.holdout.folds if outcome.model else (), outcome.found, strict=False)
        profile = outcome.task.profile
        return Marks.joined([self.holdout.mark(fold, profile, found) for fold, found in folds])

    def _views(self) -> list[Facts]:
        return [*(fold.visible for fold in self.holdout.folds), self.facts]

    def _knowledge(self, earlier: Mapping[int, Outcome]) -> list[Knowledge]:
        def build(view: int) -> Knowledge:
            inferred = [outcome.passed_on(view) for outcome in earlier.values()]
            knowledge = Knowledge(self._views()[view], inferred, self.joined, self.progress)
            knowledge.graph  # noqa: B018 (built here, once, before the threads share it)
            return knowledge

        if earlier:
            self._records_only = []
            return self._each(build, range(len(self._views())))
        self._records_only = self._records_only or self._each(build, range(len(self._views())))
        return self._records_only

    def _score(self, task: Task, known: Sequence[Knowledge], before: Outcome | None) -> Outcome:
        def scored(task: Task, weights: NDArray | None, knowledge: Knowledge) -> Suggestions:
            arguments = knowledge, self.holdout, self.dismissed, self.progress
            return score_candidates(task, weights, *arguments)

        if self.settings.weights is Weights.INITIAL:
            found = [scored(task, None, knowledge) for knowledge in known]
            return Outcome(task, found, _model(task, psl_weights(task)))
        lesson = gather(task, self.holdout, known[:-1], _MOST_HIDDEN, self.progress)
        prices, start = PRICES if self.settings.prune else (0.0,), None
        if before and before.learned:
            price = before.learned.price
            prices = (min(price, LOW_PRICE) if len(task.ballot) <= _FEW_RULES else price,)
            start = before.learned.resumed()
        share = self.holdout.hidden_share(task.profile)
        learned = learn(task, lesson, share, prices, self.progress, start)
        found = [scored(learned.task, learned.weights[:-1], knowledge) for knowledge in known[:-1]]
        final, weights = learned.final()
        found.append(scored(final, weights, known[-1]))
        return Outcome(learned.task, found, _model(final, weights[0]), learned)

    def _let_compete(self, outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
        def terms_in(view: int) -> dict[int, NDArray]:
            scored = {code: outcome.found[view] for code, outcome in outcomes.items()}
            return rival_terms(scored, len(self.facts.entities))

        terms = self._each(terms_in, range(len(self._views())))

        def adjust(outcome: Outcome) -> Outcome:
            profile, model = outcome.task.profile, outcome.model
            if profile.gaps is Gaps.FILLED or model is None:
                return outcome
            views = [(found, terms[view][profile.code]) for view, found in enumerate(outcome.found)]
            may_scale = bool(np.isnan(outcome.task.ballot.fixed_weight).all())
            weights = learn_competition(profile, self.holdout, views[:-1], may_scale, self.progress)
            found = [compete(*view, weights, profile) for view in views[:-1]]
            if profile.gaps is Gaps.UNKNOWN and not profile.one_value:
                # With nothing hidden, fewer of the unrecorded candidates are true.
                weights[OFFSET] += np.log(1 - self.holdout.hidden_share(profile))
            found.append(compete(*views[-1], weights, profile))
            scaled = model.weights * weights[SCALE]
            scaled[PRIOR] += weights[OFFSET]
            found = [kept.select(kept.score >= LOWEST_SCORE / 2) for kept in found]
            return replace(outcome, found=found, model=replace(model, weights=scaled))

        return dict(zip(outcomes, self._each(adjust, outcomes.values()), strict=True))

    def _sums_about(self, task: Task) -> bool:
        return bool(sums_about(self.rules, [self.facts.relations[task.profile.code].name]))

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
            task.profile.code: replace(
                learned.get(task.profile.code) or Outcome(task, []),
                found=[solved[task.profile.code] for solved, _ in solutions],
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
    return task.profile.size * len(task.ballot)


def _model(task: Task, weights: NDArray) -> RelationModel:
    profile = task.profile
    return RelationModel(
        profile.code, profile.by_object, profile.one_value, task.ballot.number, weights
    )
