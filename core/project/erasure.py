"""Erasing a student from the whole project."""

from dataclasses import replace
from typing import Any

from core.base.messages import Message
from core.base.progress import Progress
from core.importing.draft import DraftSheet
from core.importing.erasure import Person, without_person
from core.project import forecast, knowledge
from core.project.decisions import DECISION_PARTS
from core.project.inference import INFERRED, QUALITY
from core.project.labels import LABELS
from core.project.mining import MINED
from core.project.notes import NOTES
from core.project.records import SOURCE_FACTS, SOURCE_ROWS, SOURCES, joined_records, reopen_source
from core.project.rulebook import RULEBOOK
from core.project.views import VIEWS, views_without
from core.records.identity import Identity
from core.records.kinds import TableKind
from core.storage.snapshot import Edit, Part, Snapshot


def erase_student(snapshot: Snapshot, student: str, progress: Progress) -> Edit:
    """Results are dropped with the undo history, since both hold copies of the records."""
    values: dict[Part[Any], Any] = {
        **without_student(snapshot, student, progress),
        **knowledge.without_student(snapshot, student),
        **forecast.without_student(snapshot, student),
        RULEBOOK: snapshot[RULEBOOK].without_naming(student),
        INFERRED: None,
        QUALITY: None,
        NOTES: tuple(note for note in snapshot[NOTES] if note.student != student),
        VIEWS: views_without(snapshot, student),
        LABELS: {
            column: {code: label for code, label in labels.items() if code != student}
            for column, labels in snapshot[LABELS].items()
        },
    }
    name = joined_records(snapshot).facts.names.get(student)
    for part in DECISION_PARTS:
        values[part] = tuple(
            replace(v, reason="") if student in v.reason or (name and name in v.reason) else v
            for v in snapshot[part]
            if student not in (v.subject, v.object)
        )
    if (mined := snapshot[MINED]) and student in mined.result.rules.constants:
        values[MINED] = None
    return Edit(Message("Delete a student"), values, erases_history=True)


def without_student(snapshot: Snapshot, student: str, progress: Progress) -> dict[Part, object]:
    """New values for the parts that hold anything about a student, given as the facts name them."""
    identity = Identity(snapshot[SOURCE_FACTS])
    spellings = {student, *(text for text, full in identity.spelling.items() if full == student)}
    rows = [
        (subject, known, name)
        for (_, facts), renames in zip(snapshot[SOURCE_FACTS], identity.renames, strict=True)
        for _, subject, known, name in facts.people.each()
        if facts.kind is not TableKind.LOOKUP
        and (known in spellings or student in (subject, renames.get(subject)))
    ]
    name = identity.names.get(student) or next((name for _, _, name in rows if name), "")
    person = Person(frozenset(spellings | {subject for subject, _, _ in rows}), name)
    sources, kept_rows, facts = [], {}, []
    for source in snapshot[SOURCES]:
        file = reopen_source(snapshot, source.name, progress)
        sheets = [
            DraftSheet.read(without_person(d, person), d.choices, progress) for d in file.sheets
        ]
        file = replace(file, sheets=tuple(sheets))
        changes = None if source.changes is None else source.changes.without(person.is_named_in)
        choices = tuple(draft.choices for draft in sheets)
        sources.append(
            replace(source, choices=choices, notices=tuple(file.notices), changes=changes)
        )
        kept_rows[source.name] = tuple(draft.sheet for draft in sheets)
        facts += file.facts
    return {SOURCES: tuple(sources), SOURCE_ROWS: kept_rows, SOURCE_FACTS: tuple(facts)}
