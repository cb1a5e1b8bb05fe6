"""Proposes how to read each sheet of a file, going by earlier choices where there are any."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from core.messages import Message
from core.progress import Progress
from core.records.choices import Choices, Layout, Role
from core.records.roles import propose_columns
from core.records.roster import read_roster
from core.records.sheet_facts import SheetFacts
from core.records.triples import propose_triples, read_triples, triples_under
from core.tables import Header, Sheet, Table, cut_table
from core.tables.header import is_person_heading
from core.tables.text import is_number

_SENTENCE = re.compile(r".{12,}[.。!！;；]|.{100,}", re.DOTALL)


def propose_file(
    sheets: Sequence[Sheet], remembered: Sequence[Choices] = (), progress: Progress | None = None
) -> list[Choices]:
    progress = progress or Progress()
    fresh = []
    for sheet in sheets:
        progress.check()
        fresh.append(propose_sheet(sheet))
    if any(choices.skip is None and _lists_people(choices) for choices in fresh):
        aside = Message("it has no student id or name, so it may be a lookup table or a summary")
        fresh = [c if c.skip or _lists_people(c) else replace(c, skip=aside) for c in fresh]
    return [_recall(sheet, c, remembered) for sheet, c in zip(sheets, fresh, strict=True)]


def propose_sheet(
    sheet: Sheet, header: Header | None = None, layout: Layout | None = None
) -> Choices:
    """What the user has chosen so far is kept, and the rest is proposed."""
    if not len(sheet):
        return Choices(Layout.ROSTER, Header(), (), Message("it is empty"))
    choices = propose_triples(sheet) if layout is not Layout.ROSTER else None
    if layout is Layout.TRIPLES and (choices is None or header not in (None, choices.header)):
        choices = triples_under(sheet, header or Header())
    if choices is None:
        table = cut_table(sheet, header)
        columns = propose_columns(table) if table.headings else ()
        choices = Choices(Layout.ROSTER, table.header, columns)
        if layout is None:
            choices = replace(choices, skip=_why_not_a_roster(table))
    if sheet.hidden and layout is None:
        return replace(choices, skip=Message("it is hidden"))
    return choices


def read_sheet(
    sheet: Sheet, choices: Choices, source: str, progress: Progress | None = None
) -> SheetFacts:
    """`source` is the file's name, made unique among the sources."""
    if choices.layout is Layout.TRIPLES:
        return read_triples(sheet, choices)
    label = f"{source}/{sheet.name}" if sheet.name else source
    return read_roster(cut_table(sheet, choices.header), choices, label, progress or Progress())


def unique_name(file: str, taken: Sequence[str]) -> str:
    path, name, copy = PurePath(file), file, 1
    while name in taken:
        copy += 1
        name = f"{path.stem} [{copy}]{path.suffix}"
    return name


def _lists_people(choices: Choices) -> bool:
    headings = [choices.columns[index].heading for index in choices.having(Role.ID, Role.NAME)]
    return choices.layout is Layout.TRIPLES or any(map(is_person_heading, headings))


def _why_not_a_roster(table: Table) -> Message | None:
    headings = [heading for heading in table.headings if heading]
    if len(headings) < 2:
        return Message("it is not a table with at least two headed columns")
    if not len(table):
        return Message("it has headings but no records")
    if any(map(is_person_heading, headings)):
        return None
    rows = table.cells[:20].tolist()
    ends = [table.sheet.texts[next(code for code in reversed(row) if code)] for row in rows]
    if _SENTENCE.fullmatch(headings[-1]) or (
        len(table.headings) < 6 and all(map(_SENTENCE.fullmatch, ends))
    ):
        return Message("it holds running text, not a table")
    first_row = table.sheet.cells[table.sheet.rows == table.header.row][0][table.positions]
    recurs = ((table.cells == first_row) & (first_row != 0)).any(axis=0).sum()
    if recurs * 3 >= len(headings) or is_number(table.headings[0]):
        return Message("its first row looks like a record; add a row of headings above it")
    return None


def _recall(sheet: Sheet, fresh: Choices, remembered: Sequence[Choices]) -> Choices:
    """The user's last choices for a sheet with these headings, wherever the headings now are."""
    if sheet.hidden or not len(sheet):
        return fresh
    tried = {(fresh.header, fresh.layout): fresh}
    for earlier in reversed(remembered):
        if (
            earlier.header.row
            and earlier.shape == tried.setdefault((fresh.header, earlier.layout), fresh).shape
        ):
            return _carry_over(earlier, fresh)
    for earlier in reversed(remembered):
        wanted = set(earlier.shape) - {""}
        index = int(sheet.rows.searchsorted(earlier.header.row + earlier.header.height)) - 1
        if index >= 0 and wanted & {text.casefold() for text in sheet.row(index)}:
            if earlier.header != fresh.header:
                moved = propose_sheet(sheet, earlier.header, earlier.layout)
                if moved.shape == earlier.shape:
                    return _carry_over(earlier, moved)
    return fresh


def _carry_over(earlier: Choices, fresh: Choices) -> Choices:
    # A column that held no list last time may hold one now.
    columns = tuple(
        replace(old, separators=new.separators) if old.separators is None else old
        for old, new in zip(earlier.columns, fresh.columns, strict=True)
    )
    return replace(earlier, header=fresh.header, columns=columns)
