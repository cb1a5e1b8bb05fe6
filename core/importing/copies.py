"""Telling a newer copy of a source from a further one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

import numpy as np

from core.records.kinds import Role, TableKind
from core.records.sheet_facts import SheetFacts

Sheets = Sequence[SheetFacts]
# The share of the older file's content that a newer copy repeats: under its name, and under any.
_RECURS, _RECURS_UNNAMED = 0.3, 0.6
_SAMPLE = 2000


def older_copy(name: str, sheets: Sheets, sources: Mapping[str, Sheets]) -> str:
    """A source with the same name, give or take a copy's mark, and some of the same students; or
    one of any name with the same headings and much the same content.
    """
    alike = [other for other in sources if _plain_name(other) == _plain_name(name)]
    for other in sorted(alike, key=lambda other: (other != name, other)):
        if _continues_under_its_name(sources[other], sheets):
            return other
    shares = {
        other: _share_repeated(older, sheets)
        for other, older in sources.items()
        if _headings(older) == _headings(sheets)
        and _periods(older) == _periods(sheets)
        and any(f.people.rows for f in older)
    }
    best = max(shares, key=shares.__getitem__, default="")
    return best if best and shares[best] >= _RECURS_UNNAMED else ""


def is_same_roster(older: Sheets, newer: Sheets) -> bool:
    """For files given together. Small sheets of a column or two are often alike by chance."""
    headings = _headings(older)
    is_roster = all(
        f.kind is TableKind.ROSTER and len(f.people.rows) >= 20 for f in (*older, *newer)
    )
    return (
        is_roster
        and len(headings) > 2
        and headings == _headings(newer)
        and _share_repeated(older, newer) >= _RECURS_UNNAMED
    )


def _continues_under_its_name(older: Sheets, newer: Sheets) -> bool:
    """Each term's transcript may be saved under one name, and must not push the last one out."""
    if any(f.ledger for f in older) and any(f.ledger for f in newer):
        return _periods(older) == _periods(newer) and _share_repeated(older, newer) >= _RECURS
    old, new = _subjects(older), _subjects(newer)
    return len(old & new) * 3 >= min(len(old), len(new))


def _subjects(sheets: Sheets) -> set[str]:
    found = {facts.texts[code] for facts in sheets for code in set(facts.subject.tolist())}
    rows = (row for facts in sheets for row in facts.people.each())
    return found | {known or name for _, _, known, name in rows if known or name}


def _headings(sheets: Sheets) -> set[tuple[str, str]]:
    names = (
        (facts.kind.value, column.name)
        for facts in sheets
        for column in (facts.ledger.fields if facts.ledger else facts.relations)
    )
    return {(kind, name.casefold()) for kind, name in names}


def _periods(sheets: Sheets) -> set[tuple[str, str]]:
    return {
        (
            facts.ledger.period,
            ""
            if facts.ledger.having(Role.TYPE) or facts.ledger.having(Role.MARK)
            else facts.ledger.name,
        )
        for facts in sheets
        if facts.ledger
    }


def _share_repeated(older: Sheets, newer: Sheets) -> float:
    """Judged on a sample of the older file's students."""
    everyone = sorted({known or name for f in older for _, _, known, name in f.people.each()})
    sample = set(everyone[:: len(everyone) // _SAMPLE + 1])
    old, new = (
        {entry for facts in side for entry in _content(facts, sample)} for side in (older, newer)
    )
    return len(old & new) / max(len(old), 1)


def _content(facts: SheetFacts, sample: set[str]) -> Iterator[tuple[str, ...]]:
    who = {subject: known or name for _, subject, known, name in facts.people.each()}
    if (ledger := facts.ledger) is not None:
        telling = (Role.TERM, Role.DATE, Role.ITEM, Role.MARK, Role.TYPE)
        fields = sorted((f for f in ledger.fields if f.role in telling), key=lambda f: f.name)
        people = [who[subject] for subject in facts.people.subjects]
        for row in np.flatnonzero(
            np.array([p in sample for p in people], bool)[ledger.person]
        ).tolist():
            yield people[ledger.person[row]], *(field.text(row) for field in fields)
        return
    sampled = np.array([who.get(text) in sample for text in facts.texts], bool)[facts.subject]
    columns = (facts.subject[sampled], facts.relation[sampled], facts.object[sampled])
    for subject, relation, value in zip(*(column.tolist() for column in columns), strict=True):
        yield who[facts.texts[subject]], facts.relations[relation].name, facts.texts[value]


def _plain_name(file: str) -> str:
    marks = (
        r"[(（\[]\d+[)）\]]|副本|copy|最新|新版?|更新版?|修改版?|终版|new|updated|final|v\d+"
        r"|[\s_()（）-]"
    )
    return re.sub(marks, "", PurePath(file).stem.lower())
