"""Mining from start to end, with the reason if it finds nothing."""

from dataclasses import dataclass

from core.facts import Facts
from core.messages import Message
from core.mining.search import Search
from core.mining.settings import MiningSettings
from core.progress import Progress
from core.rules.table import RuleTable


@dataclass(frozen=True, eq=False)
class MiningResult:
    # The most reliable first.
    rules: RuleTable
    settings: MiningSettings
    why_none: Message | None = None


def mine(
    facts: Facts,
    settings: MiningSettings | None = None,
    progress: Progress | None = None,
    threads: int | None = None,
) -> MiningResult:
    """Every rule that AMIE+ defines. The result does not depend on the number of threads."""
    settings, progress = settings or MiningSettings(), progress or Progress()
    return MiningResult(Search(facts, settings, progress, threads).run(), settings)
