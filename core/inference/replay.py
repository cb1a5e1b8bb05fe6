"""What each round of a stored run knew, rebuilt to explain its scores or write its program."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.base.progress import Progress
from core.inference.features.columns import by_column
from core.inference.features.graph import EvidenceGraph
from core.inference.result import InferenceResult, Suggestions
from core.inference.settings import Structure
from core.inference.tasks import Task, TaskMaker


@dataclass(frozen=True, eq=False)
class RoundView:
    graph: EvidenceGraph
    # By relation: what was inferred of it, and the position of the round that did so.
    evidence: dict[int, Suggestions]
    round_of: dict[int, int]
    # By the round's own relations. Those with a model have its one row of weights.
    tasks: dict[int, Task]
    weights: dict[int, NDArray[np.float64]]


class Replay:
    def __init__(self, result: InferenceResult) -> None:
        self.result = result
        self.view = cache(self._view)

    def _view(self, position: int, with_solved: bool) -> RoundView:
        """`with_solved` adds the round's own solved facts, which may rest on each other."""
        result, rounds = self.result, self.result.rounds
        own, facts = rounds[position], result.facts
        maker = TaskMaker(facts, result.rules, result.settings.weights, Progress(), result.options)
        models = {model.relation: model for model in own.models}
        tasks = {c: maker.restored(c, models.get(c), own.given_rules) for c in own.relations}
        round_of = {code: at for at in range(position) for code in rounds[at].relations}
        if with_solved and result.settings.structure is Structure.LAYERED:
            round_of |= {code: position for code, task in tasks.items() if task.given}
        evidence = {
            code: rounds[at].passed_on.select(rounds[at].passed_on.relation == code)
            for code, at in round_of.items()
        }
        graph = EvidenceGraph(facts, list(evidence.values()), maker.planner.joined)
        weights = {c: by_column(model, len(facts.relations))[None] for c, model in models.items()}
        return RoundView(graph, evidence, round_of, tasks, weights)
