"""The Review tab's stored part: what was decided about each rule, and the rules people wrote."""

from collections.abc import Sequence

from core.inference.settings import RuleSet
from core.messages import Message
from core.privacy import sensitive_relations
from core.progress import Progress
from core.project.consent import switched_on
from core.project.evidence import FACT_PARTS, all_facts, usable_facts
from core.project.mining import MINED
from core.project.snapshot import Edit, Part, Snapshot, derived
from core.review.board import Board, MinedRules
from core.review.counts import Counter
from core.review.rulebook import Rulebook, Verdict

RULEBOOK: Part[Rulebook] = Part("rulebook", Rulebook, Rulebook())
# The approved rules change only when one of these or the facts do.
RULE_PARTS = (MINED, RULEBOOK)


@derived(*FACT_PARTS)
def counter(snapshot: Snapshot) -> Counter:
    return Counter(usable_facts(snapshot))


@derived(MINED, *FACT_PARTS)
def _mined_rules(snapshot: Snapshot) -> MinedRules:
    mined = snapshot[MINED]
    sensitive = sensitive_relations(all_facts(snapshot))
    return MinedRules(mined and mined.result.rules, counter(snapshot), sensitive)


def board(snapshot: Snapshot, progress: Progress) -> Board:
    """Every rule with its counts, standing and verdict. Slow only after mining or an import."""
    return Board(_mined_rules(snapshot), snapshot[RULEBOOK], progress)


def has_approved_rules(snapshot: Snapshot) -> bool:
    return bool(snapshot[RULEBOOK].approved)


def approved_rules(snapshot: Snapshot, progress: Progress | None = None) -> RuleSet:
    """What inference is to use. A rule about a sensitive relation waits until that is on."""
    withheld = sensitive_relations(all_facts(snapshot)) - switched_on(snapshot)
    return _mined_rules(snapshot).approved(snapshot[RULEBOOK], withheld, progress or Progress())


def approve_recommended(snapshot: Snapshot, progress: Progress) -> Edit | None:
    """Approve each recommended rule that has no verdict yet, as one undo step."""
    rules = board(snapshot, progress)
    return decide(snapshot, rules.keys(rules.pending_recommended), Verdict.APPROVED)


def decide(snapshot: Snapshot, keys: Sequence[str], verdict: Verdict) -> Edit | None:
    count = len(keys)
    name = {
        Verdict.APPROVED: Message("Approve {count:,} {count:rule|rules}", count=count),
        Verdict.REJECTED: Message("Reject {count:,} {count:rule|rules}", count=count),
        Verdict.UNDECIDED: Message("Reopen {count:,} {count:rule|rules}", count=count),
    }[verdict]
    return Edit(name, {RULEBOOK: snapshot[RULEBOOK].decided(keys, verdict)}) if keys else None


def pin(snapshot: Snapshot, key: str, weight: float | None = None) -> Edit:
    """Keep a rule from being pruned and, given a weight, from having its weight learned."""
    return Edit(Message("Pin a rule"), {RULEBOOK: snapshot[RULEBOOK].with_pin(key, weight)})


def unpin(snapshot: Snapshot, key: str) -> Edit:
    return Edit(Message("Unpin a rule"), {RULEBOOK: snapshot[RULEBOOK].without_pin(key)})
