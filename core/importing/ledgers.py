"""Sheets of results, events and lists, whose rows are kept as rows."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.facts import ValueKind
from core.importing.choices import Choices, Column
from core.importing.kinds import SUMMARY
from core.importing.ledger_roles import COMPONENT, names_courses, read_dates
from core.importing.roster import read_roster, without_nobodies
from core.records.college import is_class_heading
from core.records.kinds import FACT_ROLES, KIND_NAMES, Role, TableKind
from core.records.ledger import Field, Ledger, group_codes
from core.records.periods import Calendar, read_period
from core.records.placing import row_periods
from core.records.sheet_facts import SheetFacts
from core.tables import Table
from core.tables.blanks import is_placeholder, says_none
from core.tables.marks import is_mark_heading
from core.tables.table import check_one_table, some_of
from core.tables.text import CHINESE, heading_key, tidy

_NOT_KEPT = (Role.ID, Role.NAME, Role.OTHER_ID, Role.IGNORE, Role.TICK)
# A ledger has its rows to give even without facts, and knows words such as 缺考 for marks.
_NOT_OF_LEDGERS = r"\{place\}( gives no facts|: \{column\} is not a number)"
_NUMBERS = (Role.CREDITS, Role.FULL_MARKS, Role.GRADE_POINTS)
_NOT_LISTED = frozenset(("否", "正常", "未预警", "no", "n", "false", "0", "good", "good standing"))
# 数据结构[4.0], Calculus (3 credits), 语文(满分150), Essay /20
_CREDITS = re.compile(
    r"(?i)[\[【]([\d.]{1,4})[\]】]|[(（\[/ ]([\d.]{1,4}) ?(?:学分|credits?|cr|units?|ects)[)）\]]?"
    r"|[(（](\d\.\d)[)）]"
)
_FULL_MARKS = re.compile(
    r"(?i)[(（\[ ](?:满分|out of|max|/) ?([\d.]+)分?[)）\]]?|[(（]([\d.]+) ?(?:分|marks|pts"
    r"|points)[)）]"
)


def read_ledger(table: Table, choices: Choices, progress: Progress) -> SheetFacts:
    """Its facts are those about the students themselves, from the latest row of each."""
    check_one_table(table)
    _check_roles(table, choices)
    table = without_nobodies(table, choices)
    fields = []
    for index, column in enumerate(choices.columns):
        progress.check()
        if column.role not in _NOT_KEPT:
            fields.append(_field(table, index, column, choices))
    person = _people(table, choices)
    ledger = Ledger(
        choices.kind,
        choices.title,
        person,
        table.rows,
        tuple(fields),
        choices.period,
        choices.sensitive,
    )
    latest = _latest_rows(ledger)
    order = np.argsort(latest)
    ledger = replace(ledger, person=np.argsort(order).astype(np.int32)[person])
    is_wide = (
        choices.kind is TableKind.RESULTS
        and bool(ledger.having(Role.MARK))
        and not ledger.having(Role.ITEM)
        and (len(ledger.having(Role.MARK)) > 1 or len(latest) == len(table))
    )
    keeps_marks = is_wide and len(latest) == len(table)
    facts = _about_students(table.select(latest[order]), choices, keeps_marks, progress)
    if choices.kind is TableKind.RESULTS:
        ledger = _named(_one_mark_to_a_row(ledger, is_wide))
    elif choices.kind is TableKind.LIST:
        ledger = _only_listed(ledger)
    # Those of the latest rows alone would leave out the spoilt cells of the others.
    kinds = {notice.template for notice in table.notices}
    about_students = (notice for notice in facts.notices if notice.template not in kinds)
    notices = (
        *_reading_notices(table, choices, ledger, keeps_marks),
        *table.notices,
        *about_students,
    )
    return replace(facts, kind=choices.kind, ledger=ledger, notices=notices)


def _check_roles(table: Table, choices: Choices) -> None:
    place = table.sheet.place
    if not choices.having(Role.ID, Role.NAME):
        raise UserError(
            "{place}: choose the column that says which student a row is about.", place=place
        )
    if choices.period and not read_period(choices.period):
        raise UserError(
            "“{term}” is not a term. Write it as 2024-2025-1, Fall 2024 or, for a whole year, "
            "2024-2025.",
            term=choices.period,
        )
    if (
        choices.having(Role.ITEM)
        and choices.kind is TableKind.RESULTS
        and not choices.having(Role.MARK)
    ):
        raise UserError("{place}: choose the column that holds the mark.", place=place)


def _field(table: Table, index: int, column: Column, choices: Choices) -> Field:
    distinct, codes = table.distinct(index)
    keeps_none = column.none_is_value or (
        column.role is Role.TYPE and choices.kind is TableKind.LIST
    )
    texts = ["" if is_placeholder(text, keeps_none) else text for text in map(tidy, distinct)]
    if column.role in (Role.DATE, Role.DETAIL):
        dates = read_dates([_with_year(text, choices) for text in texts], column.heading)
        texts = [day or text for day, text in zip(dates, texts, strict=True)]
    if column.role in (Role.TYPE, Role.DETAIL):
        # Absent and ABSENT are one kind of event.
        spelling: dict[str, str] = {}
        for code in np.argsort(-np.bincount(codes), kind="stable").tolist():
            texts[code] = spelling.setdefault(texts[code].casefold(), texts[code])
    made = Field.of(column.relation or column.heading, column.role, texts, codes)
    holds = column.role if column.role in FACT_ROLES else column.holds
    kind = ValueKind(holds.value) if holds in (Role.LINK, Role.NUMBER) else ValueKind.CATEGORY
    if column.role in (*_NUMBERS, Role.MARK) and not np.isnan(made.numbers).all():
        kind = ValueKind.NUMBER
    elif column.role is Role.DETAIL and choices.kind is not TableKind.LIST and made.filled.any():
        is_code = any(re.fullmatch(r"0\d+|\d{5,}", text) for text in made.texts)
        if not is_code and np.isnan(made.numbers[made.filled]).mean() < 0.05:
            kind = ValueKind.NUMBER
    return replace(made, kind=kind, sensitive=column.sensitive)


def _with_year(text: str, choices: Choices) -> str:
    """9月8日 in a ledger whose title gives the school year."""
    found, period = re.fullmatch(r"(\d\d?)月(\d\d?)[日号]?", text), read_period(choices.period)
    if not (found and period and period.year):
        return text
    is_later = (int(found[1]), int(found[2])) < Calendar().starts[0]
    return f"{period.year + is_later}-{found[1]}-{found[2]}"


def _people(table: Table, choices: Choices) -> NDArray[np.int32]:
    """Rows are one person's if id and name agree or, without an id, name and class."""
    nothing = np.zeros(len(table), np.int32)
    ids = next((table.cells[:, index] for index in choices.having(Role.ID)), nothing)
    names = np.unique(
        group_codes(nothing, *table.cells[:, choices.having(Role.NAME)].T), return_inverse=True
    )[1]
    has_name = table.cells[:, choices.having(Role.NAME)].any(axis=1)
    # A name may be written on a student's first row only.
    known = np.zeros(int(ids.max(initial=0)) + 1, np.intp)
    known[ids[has_name]] = names[has_name]
    names = np.where(has_name, names, known[ids])
    classes = [
        np.where(ids == 0, table.cells[:, index], 0)
        for index, column in enumerate(choices.columns)
        if is_class_heading(column.heading) and column.role in FACT_ROLES
    ]
    return np.unique(group_codes(ids, names, *classes), return_inverse=True)[1].astype(np.int32)


def _latest_rows(ledger: Ledger) -> NDArray[np.intp]:
    periods, code = row_periods(ledger, Calendar())
    ranks = {period: rank for rank, period in enumerate(sorted(set(filter(None, periods))))}
    when = np.array([ranks[period] if period else -1 for period in periods], np.intp)[code]
    day = np.nan_to_num(ledger.field(Role.DATE).days)
    # Of a term's rows the first, which has the name if any does.
    order = np.lexsort((-np.arange(len(ledger)), day, when))
    latest = np.zeros(int(ledger.person.max(initial=-1)) + 1, np.intp)
    latest[ledger.person[order]] = order
    return latest


def _about_students(
    table: Table, choices: Choices, keeps_marks: bool, progress: Progress
) -> SheetFacts:
    """A sheet with one row for each student gives its marks as facts too."""

    def as_in_a_roster(column: Column) -> Column:
        if column.role is Role.MARK and keeps_marks:
            return replace(column, role=column.holds or Role.NUMBER)
        is_kept = column.role in (*_NOT_KEPT, *FACT_ROLES)
        return (
            replace(column, in_key=False)
            if is_kept
            else replace(column, role=Role.IGNORE, reason=None)
        )

    facts = read_roster(
        table, replace(choices, columns=tuple(map(as_in_a_roster, choices.columns))), progress
    )
    marks = {
        c.relation
        for c in choices.columns
        if keeps_marks and (c.role is Role.MARK or c.role is Role.NUMBER or _is_summary(c))
    }
    relations = tuple(
        replace(r, evidence=r.name in marks, is_mark=r.name in marks) for r in facts.relations
    )
    notices = tuple(n for n in facts.notices if not re.match(_NOT_OF_LEDGERS, n.template))
    return replace(facts, relations=relations, notices=notices)


def _is_summary(column: Column) -> bool:
    return bool(re.search(SUMMARY, heading_key(column.heading)))


def _one_mark_to_a_row(ledger: Ledger, is_wide: bool) -> Ledger:
    """Marks side by side are of an item each or, beside an item, of a resit."""
    marks = ledger.having(Role.MARK)
    if not is_wide and len(marks) < 2:
        return ledger
    kept = [np.flatnonzero(m.filled | (not is_wide and m is marks[0])) for m in marks]
    rows, column = np.concatenate(kept), np.repeat(np.arange(len(marks)), list(map(len, kept)))
    order = np.argsort(rows, kind="stable")
    rows, column = rows[order], column[order]
    chinese = bool(re.search(f"[{CHINESE}]", "".join(f.name for f in ledger.fields)))
    mark = Field.joined([m.select(k) for m, k in zip(marks, kept, strict=True)]).select(order)
    others = [
        f.select(rows)
        for f in ledger.fields
        if f.role is not Role.MARK
        and not (is_wide and f.role in FACT_ROLES and not is_class_heading(f.name))
    ]

    def by_column(names: tuple[str, str], role: Role, texts: list[str]) -> Field:
        made = Field.of(names[not chinese], role, texts, column)
        return replace(made, kind=ValueKind.NUMBER) if role in _NUMBERS else made

    if is_wide:
        mark = replace(mark, name="成绩" if chinese else "Mark")
        items = [_item_of(m.name, ledger.name) for m in marks]
        others.append(by_column(("课程", "Course"), Role.ITEM, items))
        for names, role, pattern in (
            (("学分", "Credits"), Role.CREDITS, _CREDITS),
            (("满分", "Full marks"), Role.FULL_MARKS, _FULL_MARKS),
        ):
            found = [pattern.search(m.name) for m in marks]
            if any(found):
                others.append(
                    by_column(names, role, [f[f.lastindex or 0] if f else "" for f in found])
                )
        parts = sum(bool(re.search(COMPONENT, heading_key(m.name))) for m in marks)
        ledger = replace(ledger, wide=True, of_courses=2 * parts < len(marks))
    else:
        others.insert(
            0, by_column(("考试", "Sitting"), Role.SITTING, ["", *(m.name for m in marks[1:])])
        )
    return replace(ledger, person=ledger.person[rows], row=ledger.row[rows], fields=(*others, mark))


def _item_of(heading: str, title: str) -> str:
    item = tidy(_FULL_MARKS.sub("", _CREDITS.sub("", heading)))
    bare = tidy(re.sub(r"(?i)(成绩|分数|得分|[ _]?\b(mark|grade|score)s?)$", "", item))
    return bare or (title if is_mark_heading(item) else item)


def _named(ledger: Ledger) -> Ledger:
    """By what the marks are of, so that each term's file continues the last whatever its name."""
    items, chinese = (
        ledger.having(Role.ITEM),
        re.search(f"[{CHINESE}]", ledger.field(Role.MARK).name),
    )
    has_courses = any(names_courses(item.name) for item in items) or bool(
        items and ledger.having(Role.CREDITS)
    )
    if ledger.of_courses or (has_courses and not ledger.wide):
        return replace(ledger, of_courses=True, name="成绩" if chinese else "Results")
    columns = items or ledger.having(Role.MARK)
    return replace(ledger, name=columns[0].name) if columns and not ledger.wide else ledger


def _only_listed(ledger: Ledger) -> Ledger:
    """A list may hold everybody, with 无 or “no” for those who are not on it."""
    levels = ledger.field(Role.TYPE)
    listed = levels.each(
        (not says_none(t) and t.lower() not in _NOT_LISTED for t in levels.texts), bool
    )
    if levels.filled.any() and levels.filled.mean() < 0.6:
        listed &= levels.filled
    fields = tuple(field.select(listed) for field in ledger.fields)
    return replace(ledger, person=ledger.person[listed], row=ledger.row[listed], fields=fields)


def _reading_notices(
    table: Table, choices: Choices, ledger: Ledger, keeps_marks: bool
) -> list[Message]:
    place = table.sheet.place
    notices = [Message("{place}: {doubt}.", place=place, doubt=doubt) for doubt in choices.unsure]
    if len(np.unique(ledger.person)) < len(ledger) and not keeps_marks:
        notices.append(
            Message(
                "{place} was read as {kind}, and gives each student’s totals instead of pooled "
                "values.",
                place=place,
                kind=KIND_NAMES[choices.kind],
            )
        )
    uncounted = [choices.columns[index].heading for index in choices.having(Role.NUMBER)]
    if ledger.wide and uncounted:
        notices.append(
            Message(
                "{place}: {columns} {count:is|are} not counted among the marks.",
                place=place,
                columns=some_of(uncounted),
                count=len(uncounted),
            )
        )
    for column in ledger.having(Role.DATE):
        unclear = [
            t
            for t, day in zip(column.texts, column.dates, strict=True)
            if not day and re.fullmatch(r"(0?\d|1[0-2])[-/.](0?\d|1[0-2])[-/.]\d\d(\d\d)?\b.*", t)
        ]
        if unclear:
            notices.append(
                Message(
                    "{place}: dates such as {dates} in {column} may have the day or the month "
                    "first. Save them as 2025-09-08.",
                    place=place,
                    dates=some_of(unclear, 2),
                    column=column.name,
                )
            )
    return notices
