"""Joins the sheets of all sources into one set of facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message
from core.facts import Facts, Origin, Relation, ValueKind
from core.records.bands import Bands
from core.records.college import College, is_class_heading
from core.records.columns import student_column
from core.records.families import join_registers
from core.records.history import as_of_now, newest_first
from core.records.identity import Identity, Mismatch, Unmatched
from core.records.kinds import Role, TableKind
from core.records.ledger import Field, Ledger
from core.records.marking import Marking, Outcome
from core.records.merge import Piece, assemble, merge_facts
from core.records.placing import fault_notices, place_ledgers
from core.records.relation_choice import RelationChoice
from core.records.results import Results
from core.records.settings import RecordSettings
from core.records.sheet_facts import People, SheetFacts
from core.records.total_facts import total_facts
from core.tables.sheet import place_of
from core.tables.table import some_of
from core.tables.text import heading_key, is_number, read_numbers

Sheets = Sequence[tuple[Origin, SheetFacts]]

# A roster with fewer of the students than this, such as a lab list, is taken to list all who apply.
_SHORT_ROSTER = 0.6


@dataclass(frozen=True, eq=False)
class Joined:
    facts: Facts
    identity: Identity
    college: College
    unmatched: tuple[Unmatched, ...]
    # The bands in use, by relation.
    bounds: dict[str, tuple[float, ...]]
    notices: tuple[Message, ...]

    @property
    def students(self) -> int:
        return len(self.college.students)


def join_sheets(
    sheets: Sheets,
    chosen: Mapping[str, RelationChoice] | None = None,
    settings: RecordSettings | None = None,
) -> Joined:
    sheets, settings = _with_one_spelling(sheets), settings or RecordSettings()
    chosen, identity = chosen or {}, Identity(sheets)
    students = list(identity.students)
    periods, placed = place_ledgers(_ledgers(sheets, identity), settings.calendar)
    registers, disagreements = join_registers(placed, settings, chosen, _credits_listed(sheets))
    reach = _reach(sheets, identity)
    coder = _Coder(chosen, settings.marking)
    # Of equal facts the first is kept: a roster's, or else the latest ledger's.
    ranks = {p.origin: rank for rank, p in enumerate(newest_first(placed), 1)}
    secret = {p.origin for register in registers if register.sensitive for p in register.sheets}
    secret |= {origin for origin, facts in sheets if facts.sensitive}
    # Secret sheets come last, or what they repeat would be masked for their students alone.
    order = sorted(
        range(len(sheets)), key=lambda i: (sheets[i][0] in secret, ranks.get(sheets[i][0], 0))
    )
    own = [(replace(sheets[i][0], sensitive=sheets[i][0] in secret), sheets[i][1]) for i in order]
    things = {
        subject
        for _, facts in sheets
        if facts.kind is TableKind.LOOKUP
        for subject in facts.people.subjects
    }
    people = [
        s
        for (_, f), subjects in zip(sheets, identity.subjects, strict=True)
        if not f.ledger
        for s in subjects
    ]
    people = list(dict.fromkeys([*students, *people]))
    known = {*people, *things}
    facts = coder.coded(
        own,
        [identity.renames[i] for i in order],
        _describe(sheets, reach, secret),
        identity.names,
        known,
    )
    if placed:
        # What a ledger says of someone who is no student is left out with their rows.
        is_known = np.array([text in known for text in facts.entities], bool)
        from_ledger = np.array([replace(o, sensitive=False) in ranks for o in facts.origins], bool)
        facts = facts.select(is_known[facts.subject] | ~from_ledger[facts.origin])
    facts = replace(as_of_now(facts, placed, registers, students), students=people)
    facts = replace(facts, relations=_with_counts(facts, reach))
    is_new = np.array([student in identity.new_students for student in students], bool)
    classes = _classes(facts, students) if placed else Field.blank(len(students))
    college = College(
        students, periods, placed, registers, disagreements, settings, classes, is_new
    )
    notices = (
        *_respelling_notices(identity),
        *_conflict_notices(facts),
        *fault_notices(placed),
        *_college_notices(college),
    )
    if totals := list(total_facts(college, {relation.name for relation in facts.relations})):
        described = {r.name: r for _, each in totals for r in each.relations}
        derived = coder.coded(totals, [{}] * len(totals), described, {}, ())
        facts = merge_facts([facts, derived])
    return Joined(facts, identity, college, tuple(identity.unmatched()), coder.bounds, notices)


class _Coder:
    """Puts sheets under one set of codes, with their numbers in bands."""

    def __init__(self, chosen: Mapping[str, RelationChoice], marking: Marking) -> None:
        self._chosen, self._marking = defaultdict(RelationChoice, chosen), marking
        self.bounds: dict[str, tuple[float, ...]] = {}

    def coded(
        self,
        sheets: Sheets,
        renames: Sequence[dict[str, str]],
        described: Mapping[str, Relation],
        names: dict[str, str],
        things: Iterable[str],
    ) -> Facts:
        stated, read = _stated(sheets), [facts for _, facts in sheets]
        relations = {n: self._chosen[n].applied_to(r) for n, r in described.items() if n in stated}
        bands = {
            name: find_bands(read, name, self._chosen[name].bounds, self._marking)
            for name, relation in relations.items()
            if relation.kind is ValueKind.NUMBER
        }
        self.bounds |= {name: found.bounds for name, found in bands.items()}
        pieces = [
            _piece(origin, facts, renamed, bands)
            for (origin, facts), renamed in zip(sheets, renames, strict=True)
        ]
        return assemble(pieces, relations, names, things)


def _ledgers(
    sheets: Sheets, identity: Identity
) -> list[tuple[Origin, Ledger, People, NDArray[np.int32]]]:
    places = {student: place for place, student in enumerate(identity.students)}
    return [
        (
            origin,
            facts.ledger,
            facts.people,
            np.array([places.get(s, -1) for s in subjects], np.int32),
        )
        for (origin, facts), subjects in zip(sheets, identity.subjects, strict=True)
        if facts.ledger is not None
    ]


def _credits_listed(sheets: Sheets) -> dict[str, float]:
    """Each course's credits, where a lookup table has them."""
    credits: dict[str, float] = {}
    for facts in (facts for _, facts in sheets if facts.kind is TableKind.LOOKUP):
        codes = [
            c
            for c, r in enumerate(facts.relations)
            if re.fullmatch("学分|credits?( hours)?|units", heading_key(r.name))
        ]
        rows = np.isin(facts.relation, codes)
        numbers = read_numbers([facts.texts[code] for code in facts.object[rows].tolist()])
        credits |= {
            facts.texts[s]: n
            for s, n in zip(facts.subject[rows].tolist(), numbers, strict=True)
            if n is not None
        }
    return credits


def _classes(facts: Facts, students: Sequence[str]) -> Field:
    headed = [
        c for c, r in enumerate(facts.relations) if is_class_heading(r.name) and not r.sensitive
    ]
    if not headed:
        return Field.blank(len(students))
    fullest = max(headed, key=lambda code: facts.span(code).stop - facts.span(code).start)
    return student_column(facts.select(~facts.sensitive), fullest, students)


def _with_one_spelling(sheets: Sheets) -> Sheets:
    """Columns headed Class and CLASS are one relation."""
    names = {r.name for _, facts in sheets for r in facts.relations if r.from_roster}
    spelling = {name.casefold(): name for name in sorted(names)}
    if len(spelling) == len(names):
        return sheets

    def respell(facts: SheetFacts) -> SheetFacts:
        own = Counter(relation.name.casefold() for relation in facts.relations)
        new = {
            r.name: spelling[r.name.casefold()]
            if r.from_roster and own[r.name.casefold()] == 1
            else r.name
            for r in facts.relations
        }
        return replace(
            facts, relations=tuple(replace(r, name=new[r.name]) for r in facts.relations)
        )

    return [(origin, respell(facts)) for origin, facts in sheets]


class _Reach(NamedTuple):
    # How many subjects a column could be about, and whether its sheets list only some of them.
    population: int
    is_short: bool


def _reach(sheets: Sheets, identity: Identity) -> dict[str, _Reach]:
    @cache
    def of_sheets(*indexes: int) -> _Reach:
        listed = {
            s
            for index in indexes
            for s in identity.subjects[index] or sheets[index][1].people.subjects
        }
        # A student who is missing from a roster has a blank in each of its columns.
        everyone = (
            identity.students.keys() if not listed.isdisjoint(identity.students) else set[str]()
        )
        speaks_for_all = any(sheets[index][1].kind is TableKind.ROSTER for index in indexes)
        is_short = speaks_for_all and len(listed) < _SHORT_ROSTER * len(
            listed | (everyone - identity.new_students)
        )
        return _Reach(len(listed | everyone), is_short)

    listed_in = defaultdict(list)
    for index, (_, sheet) in enumerate(sheets):
        for relation in sheet.relations:
            if relation.from_roster:
                listed_in[relation.name].append(index)
    rosters = {
        name: [i for i in found if not sheets[i][1].ledger] for name, found in listed_in.items()
    }
    return {name: of_sheets(*(rosters[name] or found)) for name, found in listed_in.items()}


def _describe(
    sheets: Sheets, reach: Mapping[str, _Reach], secret: Container[Origin]
) -> dict[str, Relation]:
    public = {r.name for origin, facts in sheets if origin not in secret for r in facts.relations}
    short = {name for name, r in reach.items() if r.is_short}
    linked = _linked_by_lookups(sheets)
    described = defaultdict(list)
    for _, facts in sheets:
        for relation in facts.relations:
            described[relation.name].append(relation)
    # A short sheet can make numbers or things look like categories, but not the other way round.
    precedence = (ValueKind.NUMBER, ValueKind.LINK, ValueKind.CATEGORY)
    return {
        name: Relation(
            name,
            ValueKind.LINK if name in linked else min((r.kind for r in same), key=precedence.index),
            from_roster=any(relation.from_roster for relation in same),
            one_value=False if any(relation.one_value is False for relation in same) else None,
            blank_means_none=name in short or all(relation.blank_means_none for relation in same),
            sensitive=name not in public or any(relation.sensitive for relation in same),
            evidence=all(relation.evidence for relation in same),
            is_mark=all(relation.is_mark for relation in same),
        )
        for name, same in described.items()
    }


def _linked_by_lookups(sheets: Sheets) -> set[str]:
    """Columns whose values a lookup table lists are about things, whatever their headings."""

    def columns(facts: SheetFacts) -> Iterator[tuple[str, set[str]]]:
        for code, relation in enumerate(facts.relations):
            if relation.kind is not ValueKind.NUMBER:
                used = np.unique(facts.object[facts.relation == code]).tolist()
                yield relation.name, {facts.texts[text] for text in used}

    lookups = [facts for _, facts in sheets if facts.kind is TableKind.LOOKUP]
    listed = [("", set(facts.people.subjects)) for facts in lookups]
    listed += [
        (n, texts)
        for facts in lookups
        for n, texts in columns(facts)
        if len(texts) > 3 and not any(map(is_number, texts))
    ]
    others = [facts for _, facts in sheets if lookups and facts.kind is not TableKind.LOOKUP]
    return {
        each
        for facts in others
        for name, values in columns(facts)
        for other, things in listed
        if name != other and 2 * len(values & things) > len(values)
        for each in (name, other)
    }


def _stated(sheets: Sheets) -> set[str]:
    """The relations that have any facts, unlike a column that is wholly blank."""
    return {
        facts.relations[code].name
        for _, facts in sheets
        for code in np.flatnonzero(np.bincount(facts.relation)).tolist()
    }


def find_bands(
    sheets: Iterable[SheetFacts],
    relation: str,
    bounds: tuple[float, ...],
    marking: Marking | None = None,
) -> Bands:
    """One set of bands for a relation's numbers in all sheets, proposed if no bounds are given."""
    counts: Counter[str] = Counter()
    is_mark = False
    for facts in sheets:
        for code in (c for c, own in enumerate(facts.relations) if own.name == relation):
            is_mark |= facts.relations[code].is_mark
            texts, uses = np.unique(facts.object[facts.relation == code], return_counts=True)
            for text, count in zip(texts.tolist(), uses.tolist(), strict=True):
                counts[facts.texts[text]] += count
    return Bands.of(counts, bounds, relation, is_mark, 100 * (marking or Marking()).pass_share)


def _piece(
    origin: Origin, facts: SheetFacts, renames: dict[str, str], bands: dict[str, Bands]
) -> Piece:
    """With matched students under their ids, and numbers as their bands."""
    origins, banded = np.zeros(len(facts), np.int32), any(r.name in bands for r in facts.relations)
    if not renames and not banded:
        return Piece(facts, (origin,), origins)
    texts, objects = [renames.get(text, text) for text in facts.texts], facts.object.copy()
    numbers = np.full(len(facts), np.nan) if banded else None
    for code, relation in enumerate(facts.relations):
        if relation.kind is ValueKind.LINK and relation.name not in bands:
            continue
        where = facts.relation == code
        used, inverse = np.unique(objects[where], return_inverse=True)
        objects[where] = len(texts) + inverse
        recorded = [facts.texts[text] for text in used.tolist()]
        if numbers is not None and relation.name in bands:
            numbers[where] = np.array(read_numbers(recorded), np.float64)[inverse]
            recorded = [bands[relation.name].label.get(text, text) for text in recorded]
        texts += recorded
    return Piece(replace(facts, texts=texts, object=objects), (origin,), origins, numbers)


def _with_counts(facts: Facts, reach: Mapping[str, _Reach]) -> tuple[Relation, ...]:
    """Fills in how many students lack each column, and whether any has several values."""
    relations = list(facts.relations)
    for code, relation in enumerate(relations):
        if relation.name not in reach:
            continue
        subjects = facts.subject[facts.span(code)]
        having = int(np.count_nonzero(np.diff(subjects, prepend=-1)))
        relations[code] = replace(
            relation,
            blank_cells=0
            if relation.evidence
            else max(reach[relation.name].population - having, 0),
            one_value=True
            if relation.one_value is None and having == len(subjects)
            else relation.one_value,
        )
    return tuple(relations)


def _college_notices(college: College) -> Iterator[Message]:
    if new := int(college.is_new.sum()):
        yield Message(
            "{count:,} students whom no other roster lists were taken to be a new intake.",
            count=new,
        )
    if college.disagreements:
        yield Message(
            "{count:,} {count:result has|results have} two different marks. Each counts once, and "
            "is among the records to check.",
            count=len(college.disagreements),
        )
    for results in college.registers:
        if isinstance(results, Results) and (results.outcome == Outcome.UNJUDGED).any():
            yield Message(
                "The full marks of {name} are not known, so no failure is counted until a pass "
                "mark is set.",
                name=results.field(Role.MARK).name,
            )


def _respelling_notices(identity: Identity) -> list[Message]:
    if not identity.spelling:
        return []
    return [
        Message(
            "{count:,} {count:id differs|ids differ} between files only in leading zeros or letter "
            "case, and {count:was|were} joined: {ids}.",
            count=len(identity.spelling),
            ids=some_of([f"{short} = {full}" for short, full in sorted(identity.spelling.items())]),
        )
    ]


def _conflict_notices(facts: Facts) -> Iterator[Message]:
    """Where one file puts a student in one class, and another file in another."""
    for code, relation in enumerate(facts.relations):
        if not relation.from_roster or relation.one_value is False or len(facts.origins) < 2:
            continue
        subjects, origins = facts.subject[facts.span(code)], facts.origin[facts.span(code)]
        again = np.diff(subjects) == 0
        if again.any() and np.diff(origins)[again].all():
            yield Message(
                "The sources disagree on {relation} for {count:,} {count:student|students}. Both "
                "values were kept. If the columns mean different things, rename one.",
                relation=relation.name,
                count=len(np.unique(subjects[1:][again])),
            )


def unmatched_notices(unmatched: Sequence[Unmatched]) -> list[Message]:
    groups = defaultdict(list)
    for entry in unmatched:
        groups[entry.origin, entry.why].append(entry)
    return [
        Message(
            "{place}: {count:,} {count:row|rows} did not match ({why}): {who}.",
            place=place_of(origin.file, origin.sheet),
            count=len(entries),
            why=explain_mismatch(why),
            who=some_of([f"{e.id or e.name} (row {e.row})" for e in entries], 20),
        )
        for (origin, why), entries in groups.items()
    ]


def explain_mismatch(why: Mismatch) -> Message:
    return {
        Mismatch.UNKNOWN_ID: Message("the id is not on the main roster"),
        Mismatch.OTHER_NAME: Message("joined by id, but the roster gives another name"),
        Mismatch.UNKNOWN_NAME: Message("nobody on the main roster has this name"),
        Mismatch.SHARED_NAME: Message("the name is not unique; add the student id"),
    }[why]
