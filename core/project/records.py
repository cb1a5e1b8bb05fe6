"""A project's sources of records, what was chosen for them, and the edits that change them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Origin, ValueKind
from core.importing.choices import Choices
from core.importing.draft import DraftFile, DraftSheet, check_some_facts
from core.importing.erasure import Person, without_contact_details, without_person
from core.project.consent import now
from core.records.changes import Changes, compare
from core.records.identity import Identity
from core.records.join import Joined, find_bands, join_sheets
from core.records.relation_choice import RelationChoice
from core.records.settings import RecordSettings
from core.records.sheet_facts import SheetFacts
from core.storage.snapshot import Edit, Part, Snapshot, derived
from core.tables import Sheet

_SHAPES_REMEMBERED = 200


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    imported: str
    choices: tuple[Choices, ...]
    notices: tuple[Message, ...] = ()
    # How it differs from the copy that it replaced.
    changes: Changes | None = None
    # False if it was read before transcripts, ledgers and lists were told from rosters.
    knows_kinds: bool = True


RelationChoices = dict[str, RelationChoice]
SheetsRead = tuple[tuple[Origin, SheetFacts], ...]


def _choices_from_1(choices: list[dict]) -> list[dict]:
    return [{"kind": each.pop("layout"), **each} for each in choices]


def _sources_from_1(sources: list[dict]) -> list[dict]:
    """Format 1 read every table of students as a roster."""
    return [s | {"choices": _choices_from_1(s["choices"]), "knows_kinds": False} for s in sources]


SOURCES: Part[tuple[Source, ...]] = Part("sources", tuple[Source, ...], (), {1: _sources_from_1})
# By source. Kept so that the choices can be changed without the file.
SOURCE_ROWS: Part[dict[str, tuple[Sheet, ...]]] = Part(
    "source_rows", dict[str, tuple[Sheet, ...]], {}
)
SOURCE_FACTS: Part[SheetsRead] = Part("source_facts", SheetsRead, ())
RELATION_CHOICES: Part[RelationChoices] = Part("relation_choices", RelationChoices, {})
# The last choices for each shape of sheet, oldest first. They outlive their sources.
REMEMBERED: Part[tuple[Choices, ...]] = Part(
    "remembered_choices", tuple[Choices, ...], (), {1: _choices_from_1}
)
RECORD_SETTINGS: Part[RecordSettings] = Part("record_settings", RecordSettings, RecordSettings())
RECORD_PARTS = (SOURCE_FACTS, RELATION_CHOICES, RECORD_SETTINGS)


@derived(*RECORD_PARTS)
def joined_records(snapshot: Snapshot) -> Joined:
    """The facts of all sources, the sensitive ones too, and who did not match."""
    return join_sheets(
        snapshot[SOURCE_FACTS], snapshot[RELATION_CHOICES], snapshot[RECORD_SETTINGS]
    )


def open_files(
    snapshot: Snapshot,
    paths: Sequence[Path],
    progress: Progress,
    encoding: str | None = None,
    password: str | None = None,
) -> list[DraftFile]:
    """For the preview. Nothing is saved, and a file that cannot be read carries the reason."""
    files: list[DraftFile] = []
    for path in dict.fromkeys(paths):
        file = DraftFile.open(path, encoding, snapshot[REMEMBERED], progress, password)
        older = _older_copy(snapshot, file, {other.replaces for other in files})
        files.append(replace(file, replaces=older))
    return files


def reopen_source(snapshot: Snapshot, name: str, progress: Progress) -> DraftFile:
    source = next(source for source in snapshot[SOURCES] if source.name == name)
    pairs = zip(snapshot[SOURCE_ROWS][name], source.choices, strict=True)
    sheets = tuple(DraftSheet.read(*pair, progress) for pair in pairs)
    return DraftFile(name, None, sheets, replaces=name)


def import_paths(snapshot: Snapshot, paths: Sequence[Path], progress: Progress) -> Edit:
    """Import files as proposed, without a preview."""
    return import_files(snapshot, open_files(snapshot, paths, progress), {}, progress)


def import_files(
    snapshot: Snapshot,
    files: Sequence[DraftFile],
    chosen: Mapping[str, RelationChoice],
    progress: Progress,
) -> Edit:
    """Add the files, each in the place of the source that it replaces, if any."""
    sources = {source.name: source for source in snapshot[SOURCES]}
    replaced = {file.replaces for file in files} & sources.keys()
    kept = _without(snapshot, replaced)
    added: list[DraftFile] = []
    for file in files:
        added.append(file.checked({*kept[SOURCE_ROWS], *(other.name for other in added)}, progress))
    if not kept[SOURCE_FACTS]:
        check_some_facts(added)
    progress.report(Message("Joining the records"))
    facts = (*kept[SOURCE_FACTS], *(sheet for file in added for sheet in file.facts))
    places = {name: place for place, name in enumerate(sources)}
    places |= {file.name: places.get(file.replaces, len(places)) for file in added}
    every_source = [*kept[SOURCES], *(_as_source(snapshot, file) for file in added)]
    rows = {file.name: _rows_to_keep(file) for file in added}
    if len(added) == 1:
        name = Message("Import “{file}”", file=added[0].name)
    else:
        name = Message("Import {count} files", count=len(added))
    return Edit(
        name,
        {
            SOURCES: tuple(sorted(every_source, key=lambda source: places[source.name])),
            SOURCE_ROWS: kept[SOURCE_ROWS] | rows,
            SOURCE_FACTS: tuple(sorted(facts, key=lambda sheet: places[sheet[0].file])),
            RELATION_CHOICES: _with_fixed_bands(facts, {**snapshot[RELATION_CHOICES], **chosen}),
            REMEMBERED: _remember(snapshot[REMEMBERED], added),
        },
    )


def remove_source(snapshot: Snapshot, name: str) -> Edit:
    return Edit(Message("Remove “{file}”", file=name), _without(snapshot, {name}))


def choose_for_relation(snapshot: Snapshot, relation: str, choice: RelationChoice) -> Edit:
    name = Message("Change the settings of {relation}", relation=relation)
    return Edit(name, {RELATION_CHOICES: snapshot[RELATION_CHOICES] | {relation: choice}})


def without_student(snapshot: Snapshot, student: str, progress: Progress) -> dict[Part, object]:
    """New values for the parts that hold anything about a student, given as the facts name them."""
    identity = Identity(snapshot[SOURCE_FACTS])
    spellings = {student, *(text for text, full in identity.spelling.items() if full == student)}
    rows = [
        (subject, known, name)
        for (_, facts), renames in zip(snapshot[SOURCE_FACTS], identity.renames, strict=True)
        for _, subject, known, name in facts.people.each()
        if known in spellings or student in (subject, renames.get(subject))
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
        sources.append(Source(source.name, source.imported, choices, tuple(file.notices), changes))
        kept_rows[source.name] = tuple(draft.sheet for draft in sheets)
        facts += file.facts
    return {SOURCES: tuple(sources), SOURCE_ROWS: kept_rows, SOURCE_FACTS: tuple(facts)}


def _without(snapshot: Snapshot, names: Collection[str]) -> dict:
    return {
        SOURCES: tuple(source for source in snapshot[SOURCES] if source.name not in names),
        SOURCE_ROWS: {n: rows for n, rows in snapshot[SOURCE_ROWS].items() if n not in names},
        SOURCE_FACTS: tuple(
            sheet for sheet in snapshot[SOURCE_FACTS] if sheet[0].file not in names
        ),
    }


def _facts_of(snapshot: Snapshot, source: str) -> list[SheetFacts]:
    return [facts for origin, facts in snapshot[SOURCE_FACTS] if origin.file == source]


def _as_source(snapshot: Snapshot, file: DraftFile) -> Source:
    older = _facts_of(snapshot, file.replaces)
    changes = compare(older, [facts for _, facts in file.facts]) if older else None
    return Source(
        file.name,
        now(),
        tuple(draft.choices for draft in file.included),
        tuple(file.notices),
        changes,
    )


def _rows_to_keep(file: DraftFile) -> tuple[Sheet, ...]:
    return tuple(without_contact_details(draft.sheet, draft.choices) for draft in file.included)


def _with_fixed_bands(sheets: SheetsRead, chosen: RelationChoices) -> RelationChoices:
    """Bands stay as first cut, so that later files do not take the meaning from approved rules."""
    read = [facts for _, facts in sheets]
    numbers = {r.name for facts in read for r in facts.relations if r.kind is ValueKind.NUMBER}
    fixed = dict(chosen)
    for name in sorted(numbers):
        choice = chosen.get(name, RelationChoice())
        fixed[name] = replace(choice, bounds=choice.bounds or find_bands(read, name, ()).bounds)
    return fixed


def _remember(earlier: Sequence[Choices], files: Sequence[DraftFile]) -> tuple[Choices, ...]:
    latest = [draft.choices for file in files for draft in file.included]
    by_shape = {choices.shape: choices for choices in (*earlier, *latest) if choices.header.row}
    return tuple(by_shape.values())[-_SHAPES_REMEMBERED:]


def _older_copy(snapshot: Snapshot, file: DraftFile, taken: Collection[str]) -> str:
    """The source with this file's name, give or take a copy's mark, and some of its subjects."""

    def subjects(sheets: Sequence[SheetFacts]) -> set[str]:
        found = {facts.texts[code] for facts in sheets for code in set(facts.subject.tolist())}
        rows = (row for facts in sheets for row in facts.people.each())
        return found | {name for _, _, known, name in rows if name and not known}

    alike = [s.name for s in snapshot[SOURCES] if _plain_name(s.name) == _plain_name(file.name)]
    for name in sorted(set(alike) - set(taken), key=lambda name: (name != file.name, name)):
        old, new = subjects(_facts_of(snapshot, name)), subjects([f for _, f in file.facts])
        if len(old & new) * 3 >= min(len(old), len(new)):
            return name
    return ""


def _plain_name(file: str) -> str:
    marks = (
        r"[(（\[]\d+[)）\]]|副本|copy|最新|新版?|更新版?|修改版?|终版|new|updated|final|v\d+"
        r"|[\s_()（）-]"
    )
    return re.sub(marks, "", PurePath(file).stem.lower())
