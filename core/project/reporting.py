"""A project's last run as a report to export."""

from collections.abc import Iterator, Sequence

from core.base.messages import Message, UserError
from core.inference.result import InferenceResult
from core.project.consent import CONSENTS
from core.project.decisions import CONFIRMED
from core.project.evidence import all_facts
from core.project.inference import QUALITY, Inferred, is_current, last_run
from core.project.mining import MINED
from core.project.worklist import Filter, decisions_about, open_doubts, open_suggestions
from core.reports.report import Report
from core.reports.wording import mining_text
from core.storage.snapshot import Snapshot


def project_report(
    snapshot: Snapshot, wanted: Filter, include_sensitive: bool, pseudonyms: bool
) -> Report:
    inferred, checked = last_run(snapshot), snapshot[QUALITY]
    if inferred is None:
        raise UserError("There is nothing to export yet. Run inference first.")
    notes = list(_notes(snapshot, inferred))
    if wanted != Filter():
        notes.append((Message("Scope"), Message("Only what matched the filters on screen")))
    if include_sensitive and snapshot[CONSENTS]:
        notes.append((Message("Purpose"), snapshot[CONSENTS][-1].purpose))
    return Report(
        inferred.result,
        open_suggestions(snapshot, inferred, wanted),
        inferred.to_check,
        open_doubts(snapshot, inferred.to_check, wanted),
        decisions_about(all_facts(snapshot), snapshot[CONFIRMED], wanted),
        checked.report if checked and is_current(snapshot, checked) else None,
        notes,
        include_sensitive,
        pseudonyms,
    )


def run_report(
    snapshot: Snapshot,
    result: InferenceResult,
    notes: Sequence[tuple[Message, Message | str]],
    include_sensitive: bool,
) -> Report:
    """Of a run that is not stored, and whose notices no window has shown."""
    return Report(
        result,
        confirmed=decisions_about(all_facts(snapshot), snapshot[CONFIRMED], Filter()),
        notes=[*notes, *((Message("Please note"), notice) for notice in result.notices)],
        include_sensitive=include_sensitive,
    )


def _notes(snapshot: Snapshot, inferred: Inferred) -> Iterator[tuple[Message, Message | str]]:
    yield Message("Inferred on"), inferred.time
    if not is_current(snapshot, inferred):
        stale = Message("The records, rules or settings have changed since this run.")
        yield Message("Out of date"), stale
    if mined := snapshot[MINED]:
        yield Message("Mining"), mining_text(mined.result.settings)
