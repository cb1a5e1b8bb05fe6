"""Joins the sheets of all sources into one set of facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from core.base.messages import Message
from core.facts import Facts, Origin, Relation, ValueKind
from core.records.bands import Bands
from core.records.identity import Identity, Mismatch, Unmatched
from core.records.merge import Piece, assemble
from core.records.relation_choice import RelationChoice
from core.records.sheet_facts import SheetFacts
from core.tables.sheet import place_of
from core.tables.table import some_of

Sheets = Sequence[tuple[Origin, SheetFacts]]

# A ledger with fewer of the students than this, such as a lab list, is taken to list all who apply.
_SHORT_LEDGER = 0.6


@dataclass(frozen=True, eq=False)
class Joined:
    facts: Facts
    # How many the main roster lists.
    students: int
    unmatched: tuple[Unmatched, ...]
    # The bands in use, by relation.
    bounds: dict[str, tuple[float, ...]]
    notices: tuple[Message, ...]


def join_sheets(
    sheets: Sheets,
    chosen: Mapping[str, RelationChoice] | None = None,
) -> Joined:
    sheets = _with_one_spelling(sheets)
    chosen = defaultdict(RelationChoice, chosen or {})
    identity = Identity(sheets)
    reach = _reach(sheets, identity)
    relations = {name: chosen[name].applied_to(r) for name, r in _describe(sheets, reach).items()}
    for name in relations.keys() - _stated(sheets):
        del relations[name]
    bands = {
        name: find_bands([facts for _, facts in sheets], name, chosen[name].bounds)
        for name, relation in relations.items()
        if relation.kind is ValueKind.NUMBER
    }
    pieces = [
        Piece(_rewritten(facts, renames, bands), (origin,), np.zeros(len(facts), np.int32))
        for (origin, facts), renames in zip(sheets, identity.renames, strict=True)
    ]
    facts = assemble(pieces, relations, identity.names, set().union(*identity.subjects))
    unmatched = tuple(identity.unmatched())
    notices = [*_respelling_notices(identity), *_conflict_notices(facts)]
    facts = replace(facts, relations=_with_counts(facts, reach))
    bounds = {name: found.bounds for name, found in bands.items()}
    return Joined(facts, len(identity.students), unmatched, bounds, tuple(notices))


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
    """How many subjects the sheets with a column list, and how many it could be about."""

    listed: int
    population: int


def _reach(sheets: Sheets, identity: Identity) -> dict[str, _Reach]:
    @cache
    def of_sheets(*indexes: int) -> _Reach:
        listed = set().union(*(identity.subjects[index] for index in indexes))
        # A student who is missing from a ledger has a blank in each of its columns.
        is_ledger = not listed.isdisjoint(identity.students)
        return _Reach(len(listed), len(listed | identity.students if is_ledger else listed))

    listed_in = defaultdict(list)
    for index, (_, sheet) in enumerate(sheets):
        for relation in sheet.relations:
            if relation.from_roster:
                listed_in[relation.name].append(index)
    return {name: of_sheets(*indexes) for name, indexes in listed_in.items()}


def _describe(sheets: Sheets, reach: Mapping[str, _Reach]) -> dict[str, Relation]:
    short = {name for name, r in reach.items() if r.listed < _SHORT_LEDGER * r.population}
    described = defaultdict(list)
    for _, facts in sheets:
        for relation in facts.relations:
            described[relation.name].append(relation)
    # A short sheet can make numbers or things look like categories, but not the other way round.
    precedence = (ValueKind.NUMBER, ValueKind.LINK, ValueKind.CATEGORY)
    return {
        name: Relation(
            name,
            min((relation.kind for relation in same), key=precedence.index),
            from_roster=any(relation.from_roster for relation in same),
            one_value=False if any(relation.one_value is False for relation in same) else None,
            blank_means_none=name in short or all(relation.blank_means_none for relation in same),
            sensitive=any(relation.sensitive for relation in same),
        )
        for name, same in described.items()
    }


def _stated(sheets: Sheets) -> set[str]:
    """The relations that have any facts, unlike a column that is wholly blank."""
    return {
        facts.relations[code].name
        for _, facts in sheets
        for code in np.flatnonzero(np.bincount(facts.relation)).tolist()
    }


def find_bands(sheets: Iterable[SheetFacts], relation: str, bounds: tuple[float, ...]) -> Bands:
    """One set of bands for a relation's numbers in all sheets, proposed if no bounds are given."""
    counts: Counter[str] = Counter()
    for facts in sheets:
        for code in (c for c, own in enumerate(facts.relations) if own.name == relation):
            texts, uses = np.unique(facts.object[facts.relation == code], return_counts=True)
            for text, count in zip(texts.tolist(), uses.tolist(), strict=True):
                counts[facts.texts[text]] += count
    return Bands.of(counts, bounds, relation)


def _rewritten(facts: SheetFacts, renames: dict[str, str], bands: dict[str, Bands]) -> SheetFacts:
    """With matched students under their ids, and numbers as their bands."""
    if not renames and not any(relation.name in bands for relation in facts.relations):
        return facts
    texts, objects = [renames.get(text, text) for text in facts.texts], facts.object.copy()
    for code, relation in enumerate(facts.relations):
        if relation.kind is ValueKind.LINK and relation.name not in bands:
            continue
        where = facts.relation == code
        used, inverse = np.unique(objects[where], return_inverse=True)
        objects[where] = len(texts) + inverse
        label = bands[relation.name].label if relation.name in bands else {}
        texts += [label.get(facts.texts[text], facts.texts[text]) for text in used.tolist()]
    return replace(facts, texts=texts, object=objects)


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
            blank_cells=max(reach[relation.name].population - having, 0),
            one_value=True
            if relation.one_value is None and having == len(subjects)
            else relation.one_value,
        )
    return tuple(relations)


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
