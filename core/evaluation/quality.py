"""Checking quality: hide a fifth of the records from mining and learning, and look for them."""

from dataclasses import replace

import numpy as np

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.facts import Facts
from core.facts.statistics import RelationStatistics, roster_rows, statistics_of
from core.inference.engine import infer
from core.inference.holdout import USUAL_MISSING, Holdout, hold_out
from core.inference.layers import plan_layers, wanted_relations
from core.inference.measures import Marks, auroc
from core.inference.result import InferenceResult, Measures, QualityReport, RelationQuality, RuleUse
from core.inference.settings import InferenceSettings, Structure
from core.mining import MiningSettings, mine
from core.rules.rule_set import RuleSet

_FEWEST_FACTS = 5
_FEWEST_TO_TRUST = 30


def check_quality(
    facts: Facts,
    rules: RuleSet,
    settings: InferenceSettings | None = None,
    mining: MiningSettings | None = None,
    progress: Progress | None = None,
) -> QualityReport:
    """An approved mined rule counts only if it is found again without the hidden facts."""
    settings, progress = settings or InferenceSettings(), progress or Progress()
    profiles = _checkable(facts, rules, settings)
    holdout = hold_out(facts, [profile.code for profile in profiles], settings.seed, once=True)
    visible = holdout.folds[0].visible
    found_again = _mined_again(visible, rules, mining or MiningSettings(), progress)
    names = [facts.relations[profile.code].name for profile in profiles]

    def run(structure: Structure, prune: bool) -> tuple[list[Measures], InferenceResult]:
        chosen = replace(settings, structure=structure, prune=prune, targets=tuple(names))
        result = infer(visible, found_again, chosen, progress)
        return _measured(result, holdout, profiles), result

    flat, layered = (run(each, settings.prune) for each in (Structure.FLAT, Structure.LAYERED))
    usual = flat if settings.structure is Structure.FLAT else layered
    other = run(settings.structure, not settings.prune)
    (pruned, after), (unpruned, _) = (usual, other) if settings.prune else (other, usual)
    hidden = [len(holdout.folds[0].hidden_anchors(profile)) for profile in profiles]
    rows = zip([*names, ""], [*hidden, sum(hidden)], flat[0], layered[0], strict=True)
    *relations, overall = (RelationQuality(*row) for row in rows)
    notices = [
        Message(
            "A suggestion that matches no hidden fact may still be true, so precision is an "
            "estimate that allows for facts which nobody recorded. Real gaps are seldom random: "
            "expect somewhat lower figures on them."
        )
    ]
    if sum(hidden) < _FEWEST_TO_TRUST:
        notices.append(Message("Few facts could be hidden, so these figures are rough."))
    return QualityReport(
        tuple(relations),
        overall,
        rules_before_pruning=int(np.count_nonzero(after.rule_uses != RuleUse.UNUSED)),
        f1_before_pruning=unpruned[-1].f1,
        rules_after_pruning=int(np.isin(after.rule_uses, (RuleUse.LEARNED, RuleUse.GIVEN)).sum()),
        f1_after_pruning=pruned[-1].f1,
        notices=tuple(notices),
    )


def _checkable(
    facts: Facts, rules: RuleSet, settings: InferenceSettings
) -> list[RelationStatistics]:
    planned = {
        name for layer in plan_layers(facts, rules, settings).layers for name in layer.relations
    }
    wanted, rows = planned & wanted_relations(facts, rules, settings), roster_rows(facts)
    codes = (code for code, relation in enumerate(facts.relations) if relation.name in wanted)
    profiles = [statistics_of(facts, code, rows) for code in codes]
    if checkable := [profile for profile in profiles if profile.size >= _FEWEST_FACTS]:
        return checkable
    raise UserError(
        "Quality cannot be checked, because the relations that the approved rules conclude have "
        "too few records to hide any. Approve more rules or import more records."
    )


def _mined_again(
    facts: Facts, rules: RuleSet, mining: MiningSettings, progress: Progress
) -> RuleSet:
    if rules.mined is None or not len(rules.mined):
        return rules
    heads = (rules.mined.relations[code] for code in np.unique(rules.mined.atoms[:, 0, 0]))
    targets = tuple(name for name in heads if facts.relation_code(name) is not None)
    table = mine(facts, replace(mining, targets=targets), progress).rules
    approved = set(rules.mined.texts())
    return replace(
        rules, mined=table.select(np.array([t in approved for t in table.texts()], bool))
    )


def _measured(
    result: InferenceResult, holdout: Holdout, profiles: list[RelationStatistics]
) -> list[Measures]:
    """For each relation, and last for all of them together."""
    facts, fold = result.facts, holdout.folds[0]
    holdout = replace(holdout, missing=_missing_before_hiding(result.missing_share, holdout.share))
    marks, ranked = [], []
    for profile in profiles:
        found = result.suggestions.select(result.suggestions.relation == profile.code)
        anchor, _ = profile.turned(found.subject, found.object)
        hidden = fold.is_hidden(profile.code, found.subject, found.object)
        emptied, span = fold.hidden_anchors(profile), facts.span(profile.code)
        marks.append(holdout.mark(fold, profile, found))
        # AuROC ranks every value that the relation takes, for each anchor that lost a fact.
        known, values = profile.turned(facts.subject[span], facts.object[span])
        pairs = len(np.unique(emptied)) * len(np.unique(values)) - np.isin(known, emptied).sum()
        tested = np.isin(anchor, emptied)
        ranked.append((found.score[tested], hidden[tested], len(emptied), int(pairs)))
    scores, hits, sought, candidates = zip(*ranked, strict=True)
    ranked.append((np.concatenate(scores), np.concatenate(hits), sum(sought), sum(candidates)))
    marks.append(Marks.joined(marks))
    return [
        Measures(auroc(*ranking), *marked.at_cutoff(result.cutoff))
        for ranking, marked in zip(ranked, marks, strict=True)
    ]


def _missing_before_hiding(missing: float, hidden_share: float) -> float:
    return max(1 - (1 - missing) / (1 - hidden_share), USUAL_MISSING)
