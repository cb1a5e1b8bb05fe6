"""What a policy finds, in words and as a list to hand out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from core.base.messages import Message, Translate
from core.base.progress import Progress
from core.facts import ValueKind
from core.records.college import is_class_heading
from core.records.columns import StudentColumn
from core.records.policies import Ruling
from core.tables.writing import CellValue, Worksheet, WorksheetColumn, write_workbook


def policy_summary(rulings: Sequence[Ruling], obstacle: Message | None) -> Message:
    if obstacle:
        return obstacle
    checked = [ruling for ruling in rulings if ruling.is_checked]
    met = sum(int(ruling.meets.sum()) for ruling in checked or rulings)
    if not checked:
        return Message(
            "It applies {count:,} {count:time|times}. No file has its conclusion yet, so it can "
            "only draw up a list.",
            count=met,
        )
    broken = sum(int(ruling.broken.sum()) for ruling in checked)
    return Message(
        "It applies {count:,} {count:time|times}, and is broken {broken:,} {broken:time|times}.",
        count=met,
        broken=broken,
    )


def listed_columns(ruling: Ruling) -> dict[str, StudentColumn]:
    """The class, then what the conditions ask about."""
    classes = [
        name for name, c in ruling.columns.items() if is_class_heading(name) and not c.sensitive
    ]
    names = [*classes[:1], *(condition.column for condition in ruling.policy.when)]
    return {name: ruling.columns[name] for name in names}


def write_policy_list(
    target: Path,
    listed: Sequence[tuple[Ruling, int]],
    people: Sequence[tuple[str, str]],
    translate: Translate,
    progress: Progress,
) -> None:
    """`people` has every student's id and name. A list that is drawn up can be imported again."""
    first = listed[0][0]
    then, asked = first.policy.then.column, listed_columns(first)
    names = [*asked, *([then] if first.is_checked else [])]
    has_levels = bool(first.expected.filled.any())

    def cells(ruling: Ruling, student: int) -> Iterator[CellValue]:
        yield from people[student]
        if ruling.period:
            yield str(ruling.period)
        for name in names:
            values = ruling.columns[name].values
            number = float(values.numbers[student]) if values.kind is ValueKind.NUMBER else np.nan
            yield (values.text(student) or None) if np.isnan(number) else number
        if has_levels:
            yield ruling.expected.text(student)

    who = [Message("Student ID"), Message("Name"), *([Message("Term")] if first.period else [])]
    level = Message("Expected").render(translate) if first.is_checked else then
    headings = [*(each.render(translate) for each in who), *names, *[level] * has_levels]
    rows = (list(cells(*entry)) for entry in listed)
    write_workbook(
        target, [Worksheet(then, list(map(WorksheetColumn, headings)), rows, 2)], progress
    )
