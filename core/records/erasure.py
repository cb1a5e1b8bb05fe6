"""Taking personal data out of the rows that a project keeps."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.records.cells import LIST_SEPARATORS, split_list
from core.records.choices import Choices, Layout, Role
from core.records.draft import DraftSheet
from core.records.roles import contact_columns
from core.tables import Sheet, cut_table
from core.tables.ids import clean_id
from core.tables.table import header_indexes
from core.tables.text import tidy

# A shorter number in a column of amounts or in a remark is not taken for a student's id.
_TELLING_LENGTH = 5


def without_contact_details(sheet: Sheet, choices: Choices) -> Sheet:
    """Identity-card numbers, phone numbers and addresses that are ignored are not kept at all."""
    ignored = choices.having(Role.IGNORE)
    if choices.layout is Layout.TRIPLES or not ignored:
        return sheet
    table = cut_table(sheet, choices.header)
    unwanted = [table.positions[c] for c in contact_columns(table) if c in ignored]
    cells = sheet.cells.copy()
    cells[header_indexes(sheet, choices.header)[1] :, unwanted] = 0
    return sheet.with_cells(cells)


@dataclass(frozen=True)
class Person:
    # Every spelling of the id.
    ids: frozenset[str]
    name: str

    def is_called(self, text: str) -> bool:
        return clean_id(text) in self.ids or (
            bool(self.name) and tidy(text).casefold() == self.name.casefold()
        )

    def is_mentioned_in(self, text: str) -> bool:
        return bool(self._mention and self._mention.search(tidy(text)))

    def is_named_in(self, text: str) -> bool:
        return self.is_called(text) or self.is_mentioned_in(text)

    @cached_property
    def _mention(self) -> re.Pattern[str] | None:
        words = [text for text in self.ids if len(text) >= _TELLING_LENGTH]
        words += [self.name] if len(self.name) > 1 else []
        pattern = f"(?i)(?<![a-z0-9])({'|'.join(map(re.escape, words))})(?![a-z0-9])"
        return re.compile(pattern) if words else None


def without_person(draft: DraftSheet, person: Person) -> Sheet:
    """Without the person's rows, and without the mentions of them on other rows.

    A row that has the name but no id goes too, since it may be theirs. Were it kept, it would
    from now on be matched to a namesake.
    """
    sheet, choices = draft.sheet, draft.choices
    start = header_indexes(sheet, choices.header)[1] if draft.facts is not None else 0
    cells = sheet.cells.copy()
    body = cells[start:]
    is_called = np.array([person.is_called(text) for text in sheet.texts], np.bool_)
    is_mentioned = np.array([person.is_mentioned_in(text) for text in sheet.texts], np.bool_)

    def positions(*roles: Role) -> list[int]:
        return [choices.columns[index].position for index in choices.having(*roles)]

    if draft.facts is None:
        body[(is_called & is_mentioned)[body].any(axis=1)] = 0
        body[is_mentioned[body]] = 0
        return sheet.with_cells(cells)
    if choices.layout is Layout.TRIPLES:
        body[is_called[body[:, positions(Role.ID, Role.OBJECT)]].any(axis=1)] = 0
    else:
        _clear_rows(draft, person, cells, is_called)
    for column in positions(Role.IGNORE):
        body[is_mentioned[body[:, column]], column] = 0
    asides = np.isin(sheet.rows, draft.facts.skipped)
    cells[asides[:, None] & is_mentioned[cells]] = 0
    texts = list(sheet.texts)
    for column in positions(Role.LINK, Role.CATEGORY):
        role = next(c.role for c in choices.columns if c.position == column)
        suspects = is_mentioned | is_called if role is Role.LINK else is_mentioned
        _drop_from_lists(texts, body[:, column], np.flatnonzero(suspects).tolist(), person)
    return replace(sheet, texts=texts).with_cells(cells)


def _clear_rows(
    draft: DraftSheet, person: Person, cells: NDArray[np.int32], is_called: NDArray[np.bool_]
) -> None:
    assert draft.facts is not None
    people, sheet = draft.facts.people, draft.sheet
    positions = np.array([column.position for column in draft.choices.columns])
    for row, subject, known, name in zip(
        people.rows, people.subjects, people.ids, people.names, strict=True
    ):
        if not (
            subject in person.ids
            or known in person.ids
            or (not known and name and person.is_called(name))
        ):
            continue
        line = cells[np.searchsorted(sheet.rows, row)]
        if people.rows.count(row) == 1:
            line[:] = 0
            continue
        # Blocks side by side: the neighbour on this row stays.
        key = positions[draft.choices.having(Role.ID if known else Role.NAME)[0]]
        for found in np.flatnonzero(is_called[line])[:1]:
            block = positions + found - key
            line[block[(block >= 0) & (block < len(line))]] = 0


def _drop_from_lists(
    texts: list[str], column: NDArray[np.int32], suspects: Collection[int], person: Person
) -> None:
    for code in np.intersect1d(column, list(suspects)).tolist():
        items = split_list(texts[code], LIST_SEPARATORS + "/ ")
        others = [item.strip() for item in items if not person.is_called(item.strip())]
        if len(others) < len(items):
            separator = next((mark for mark in LIST_SEPARATORS + "/ " if mark in texts[code]), "")
            rest = separator.join(others)
            if rest not in texts:
                texts.append(rest)
            column[column == code] = texts.index(rest)
