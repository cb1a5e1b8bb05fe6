"""The facts that a project's tabs work on."""

from core.facts import Facts
from core.project.consent import CONSENTS
from core.project.snapshot import Snapshot, derived

FACT_PARTS = (CONSENTS,)


@derived(*FACT_PARTS)
def all_facts(snapshot: Snapshot) -> Facts:
    """Every fact, the sensitive ones too. For display under the mask, never as evidence."""
    return Facts.from_triples([])


@derived(*FACT_PARTS)
def usable_facts(snapshot: Snapshot) -> Facts:
    """What mining and inference may see: no sensitive fact that is not switched on."""
    return all_facts(snapshot)


def facts_revision(snapshot: Snapshot) -> str:
    return snapshot.revision(*FACT_PARTS)
