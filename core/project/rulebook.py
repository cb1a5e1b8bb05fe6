"""The Review tab's stored part: what was decided about each rule, and the rules people wrote."""

from collections.abc import Sequence
from pathlib import Path

from core.base.messages import Message
from core.base.progress import Progress
from core.facts.sensitive import looks_sensitive, sensitive_relations
from core.project.consent import switched_on
from core.project.evidence import FACT_PARTS, all_facts, usable_facts
from core.project.mining import MINED
from core.review.board import Board
from core.review.counts import RuleCounter
from core.review.mined import MinedRules
from core.review.rulebook import Rulebook, Verdict, key_of, predicted
from core.rules.arithmetic import Statement
from core.rules.rule_set import RuleSet
from core.storage.snapshot import Edit, Part, Snapshot, derived

RULEBOOK: Part[Rulebook] = Part("rulebook", Rulebook, Rulebook())
# The approved rules change only when one of these or the facts do.
RULE_PARTS = (MINED, RULEBOOK)


@derived(*FACT_PARTS)
def counter(snapshot: Snapshot) -> RuleCounter:
    return RuleCounter(usable_facts(snapshot))


@derived(MINED, *FACT_PARTS)
def _mined_rules(snapshot: Snapshot) -> MinedRules:
    mined = snapshot[MINED]
    sensitive = sensitive_relations(all_facts(snapshot))
    return MinedRules(mined.result.rules if mined else None, counter(snapshot), sensitive)


@derived(RULEBOOK, *FACT_PARTS)
def sensitive_names(snapshot: Snapshot) -> frozenset[str]:
    """The sensitive relations of the records, and those that only written rules conclude."""
    facts = all_facts(snapshot)
    concluded = {predicted(rule.statement()) for rule in snapshot[RULEBOOK].written.values()}
    invented = (name for name in concluded if facts.relation_code(name) is None)
    return sensitive_relations(facts).union(filter(looks_sensitive, invented))


def board(snapshot: Snapshot, progress: Progress) -> Board:
    """Every rule with its counts, standing and verdict. Slow only after mining or an import."""
    return Board(_mined_rules(snapshot), snapshot[RULEBOOK], sensitive_names(snapshot), progress)


def has_approved_rules(snapshot: Snapshot) -> bool:
    return bool(snapshot[RULEBOOK].approved)


def approved_rules(snapshot: Snapshot, progress: Progress | None = None) -> RuleSet:
    """What inference is to use. A rule about a sensitive relation waits until that is on."""
    withheld = sensitive_names(snapshot) - switched_on(snapshot)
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


def save_rule(snapshot: Snapshot, statement: Statement, replacing: str | None = None) -> Edit:
    """Add a written rule, approved. The rule that it replaces is deleted or, if mined, rejected."""
    book, key = snapshot[RULEBOOK], key_of(statement)
    if replacing is not None and replacing != key:
        was_written = replacing in book.written
        book = book.without([replacing]).decided(
            [] if was_written else [replacing], Verdict.REJECTED
        )
    book = book.without_pin(key).with_written([statement]).decided([key], Verdict.APPROVED)
    name = Message("Write a rule") if replacing is None else Message("Edit a rule")
    return Edit(name, {RULEBOOK: book})


def delete_rules(snapshot: Snapshot, keys: Sequence[str]) -> Edit:
    name = Message("Delete {count:,} {count:rule|rules}", count=len(keys))
    return Edit(name, {RULEBOOK: snapshot[RULEBOOK].without(keys)})


def import_rules(snapshot: Snapshot, path: Path, progress: Progress) -> tuple[Edit, list[Message]]:
    """Add a file's rules as one undo step, and say what the user should know about them."""
    from core.review.exchange import with_imported

    book, notices = with_imported(_mined_rules(snapshot), snapshot[RULEBOOK], path, progress)
    return Edit(Message("Import rules"), {RULEBOOK: book}), notices


def pin(snapshot: Snapshot, key: str, weight: float | None = None) -> Edit:
    """Keep a rule from being pruned and, given a weight, from having its weight learned."""
    return Edit(Message("Pin a rule"), {RULEBOOK: snapshot[RULEBOOK].with_pin(key, weight)})


def unpin(snapshot: Snapshot, key: str) -> Edit:
    return Edit(Message("Unpin a rule"), {RULEBOOK: snapshot[RULEBOOK].without_pin(key)})
