"""The rules of a run that nobody reviews: those of a file, or all that mining finds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.facts import Facts
from core.facts.sensitive import sensitive_relations
from core.facts.statistics import default_targets
from core.mining import MiningResult, MiningSettings, mine
from core.project.evidence import facts_revision, usable_facts
from core.project.mining import MINED, Mined
from core.project.rulebook import RULEBOOK, mined_rules
from core.review.admission import admit_file, admit_unreviewed, was_mined_here
from core.review.counts import RuleCounter
from core.review.mined import MinedRules
from core.review.rulebook import Rulebook, predicted
from core.rules.arithmetic import Statement
from core.rules.respelling import respelt
from core.rules.rule_set import RuleSet
from core.storage.snapshot import Edit, Snapshot


def unreviewed_rules(
    snapshot: Snapshot, mining: MiningSettings, progress: Progress, to_check: bool
) -> tuple[RuleSet, list[Message]]:
    """A full column has no gaps, but its cells may be wrong."""
    facts = usable_facts(snapshot)
    if to_check:
        recorded = tuple(r.name for r in facts.relations if not r.evidence)
        if not (mining.targets or recorded):
            return RuleSet(), []
        mining = replace(mining, targets=mining.targets or recorded)
    return accept_mined(facts, mining, progress, snapshot[RULEBOOK])


def rules_of_file(
    snapshot: Snapshot, statements: Sequence[Statement], mining: MiningSettings, progress: Progress
) -> tuple[Edit, list[Message]]:
    """Approve the rules of a file that a person has named as approved."""
    values: dict = {}
    facts = usable_facts(snapshot)
    statements = respelt(statements, facts)
    if result := _mined_again(statements, mined_rules(snapshot), mining, progress):
        values[MINED] = Mined(result, facts_revision(snapshot), tuple(sensitive_relations(facts)))
    mined = mined_rules(snapshot.after(Edit(None, values)))
    admission = admit_file(statements, mined, snapshot[RULEBOOK], progress, vouched=True)
    return Edit(None, values | {RULEBOOK: admission.book}), list(admission.notices)


def accept_mined(
    facts: Facts,
    mining: MiningSettings | None = None,
    progress: Progress | None = None,
    book: Rulebook | None = None,
) -> tuple[RuleSet, list[Message]]:
    """Mine for the relations that have gaps, and admit what is neither flagged nor rejected."""
    mining = mining or MiningSettings()
    targets = mining.targets or default_targets(facts)
    if not targets:
        nothing = Message(
            "No column has blanks, so there is nothing to fill in. Name a relation with --target "
            "to infer it all the same."
        )
        return RuleSet(), [nothing]
    if not mining.targets and len(targets) == len(facts.relations):
        targets = ()
    result = mine(facts, replace(mining, targets=targets), progress, extend=True)
    mined = MinedRules(result.rules, RuleCounter(facts), sensitive_relations(facts))
    table, notices = admit_unreviewed(mined, book or Rulebook())
    return RuleSet(table, admitted=result.admitted), [*filter(None, [result.why_none]), *notices]


def accept_written(
    facts: Facts, statements: Sequence[Statement], mining: MiningSettings | None = None
) -> RuleSet:
    """`rules_of_file`, for facts that lie in no project."""
    progress, counter, sensitive = Progress(), RuleCounter(facts), sensitive_relations(facts)
    statements, mined = respelt(statements, facts), MinedRules(None, counter, sensitive)
    if result := _mined_again(statements, mined, mining or MiningSettings(), progress):
        mined = MinedRules(result.rules, counter, sensitive)
    book = admit_file(statements, mined, Rulebook(), progress, vouched=True).book
    return mined.approved(book, (), progress)


def _mined_again(
    statements: Sequence[Statement], mined: MinedRules, mining: MiningSettings, progress: Progress
) -> MiningResult | None:
    """The miner counts a file of its own rules far faster than they are counted one by one."""
    facts = mined.counter.facts
    heads = set(map(predicted, statements)) & {relation.name for relation in facts.relations}
    if was_mined_here(statements, mined, progress):
        # Under other settings than the file's, the search may be refused.
        with suppress(UserError):
            return mine(facts, replace(mining, targets=tuple(sorted(heads))), progress)
    return None
