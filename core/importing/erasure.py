"""Taking personal data out of the rows that a project keeps."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.importing.cells import LIST_SEPARATORS, split_list
from core.importing.choices import Choices
from core.importing.draft import DraftSheet
from core.importing.roles import contact_columns
from core.records.kinds import Role, TableKind
from core.records.sheet_facts import People
from core.tables import Sheet, cut_table
from core.tables.blocks import written_out
from core.tables.ids import clean_id
from core.tables.table import header_indexes
from core.tables.text import tidy

# A shorter number in a column of amounts or in a remark is not taken for a student's id.
_TELLING_LENGTH = 5
_SEPARATORS = LIST_SEPARATORS + "/ "


def without_contact_details(sheet: Sheet, choices: Choices) -> Sheet:
    """Identity-card numbers, phone numbers and addresses that are ignored are not kept at all."""
    ignored = choices.having(Role.IGNORE)
    if choices.kind is TableKind.TRIPLES or not ignored:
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
        has_name = bool(self.name) and tidy(text).casefold() == self.name.casefold()
        return has_name or clean_id(text) in self.ids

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
    if draft.facts is not None and choices.kind is not TableKind.TRIPLES:
        sheet = written_out(cut_table(sheet, choices.header), sheet)
    cells, texts = sheet.cells.copy(), list(sheet.texts)
    body = cells[header_indexes(sheet, choices.header)[1] :]
    is_called = np.array([person.is_called(text) for text in texts], np.bool_)
    is_mentioned = np.array([person.is_mentioned_in(text) for text in texts], np.bool_)
    if draft.facts is not None:
        cells[np.isin(sheet.rows, draft.facts.skipped)[:, None] & is_mentioned[cells]] = 0
        _clear_rows(draft.facts.people_by_row, draft, person, cells)
    if choices.kind is TableKind.TRIPLES:
        body[is_called[body[:, choices.having(Role.ID, Role.OBJECT)]].any(axis=1)] = 0
    for column in choices.columns:
        codes = body[:, column.position]
        if column.role is Role.IGNORE:
            codes[is_mentioned[codes]] = 0
        elif column.role in (Role.LINK, Role.CATEGORY, Role.DETAIL, Role.MARK_NOTE):
            suspect = is_mentioned | is_called if column.role is Role.LINK else is_mentioned
            for code in np.unique(codes[suspect[codes]]).tolist():
                rest = _without_item(texts[code], person)
                texts += [rest] * (rest not in texts)
                codes[codes == code] = texts.index(rest)
    return replace(sheet, texts=texts).with_cells(cells)


def _clear_rows(
    people: People, draft: DraftSheet, person: Person, cells: NDArray[np.int32]
) -> None:
    sheet, choices = draft.sheet, draft.choices
    positions = np.array([column.position for column in choices.columns])
    for row, subject, known, name in people.each():
        if not (
            subject in person.ids or known in person.ids or (not known and person.is_called(name))
        ):
            continue
        line = cells[np.searchsorted(sheet.rows, row)]
        called = [c for c, code in enumerate(line.tolist()) if person.is_called(sheet.texts[code])]
        if people.rows.count(row) == 1:
            line[:] = 0
        elif called:
            # Blocks side by side: the neighbour on this row stays.
            start = called[0] - positions[choices.having(Role.ID, Role.NAME)[0]] + positions[0]
            line[max(start, 0) : start + np.ptp(positions) + 1] = 0


def _without_item(text: str, person: Person) -> str:
    """A list without the person in it. A text that only mentions them goes altogether."""
    items = [item.strip() for item in split_list(text, _SEPARATORS)]
    separator = next((mark for mark in _SEPARATORS if mark in text), "")
    rest = separator.join(item for item in items if not person.is_named_in(item))
    return "" if person.is_mentioned_in(rest) else rest
