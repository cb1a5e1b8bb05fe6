"""Records to check, of every origin, and the files that list them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.base.files import write_text_table
from core.base.messages import Message, Translate, untranslated
from core.facts.decision import Decision
from core.records.register import Register
from core.rules.rule import Rule
from core.tables.writing import Worksheet, WorksheetColumn, write_workbook

COLUMNS = ("subject", "relation", "object", "expected", "reason", "source")


@dataclass(frozen=True, eq=False)
class Finding:
    subject: str
    name: str
    relation: str
    # As recorded.
    object: str
    expected: str
    reason: Message
    source: Message
    # What “the record is right” and a correction are kept under.
    decision: Decision
    # Whether it is one cell's value, which can be corrected in the project.
    is_fact: bool = False
    # The ledgers' rows that lie behind it.
    rows: Sequence[tuple[Register, NDArray[np.intp]]] = ()
    # Whether `expected` can take the cell's place as it is, which a band of numbers cannot.
    has_right_value: bool = False
    # The reason in words that name no student.
    ground: Rule | Message | None = None

    @property
    def sensitive(self) -> bool:
        return self.decision.sensitive


def write_findings(
    path: Path | str,
    findings: Sequence[Finding],
    translate: Translate = untranslated,
    classes: Mapping[str, str] | None = None,
) -> None:
    """A .xlsx name gives a workbook for people, and any other a .tsv file for programs."""
    target = Path(path)
    if target.suffix.lower() != ".xlsx":
        rows = (
            (f.subject, f.relation, f.object, f.expected, f.reason, f.source, f.name)
            for f in findings
        )
        write_text_table(target, (*COLUMNS, "name"), rows)
        return
    headings = (
        Message("ID"),
        Message("Name"),
        *([Message("Class")] if classes else []),
        Message("Relation"),
        Message("Value"),
        Message("Expected"),
        Message("Reason"),
        Message("Source"),
    )
    cells = [
        (
            f.subject,
            f.name,
            *([classes.get(f.subject)] if classes else []),
            f.relation,
            f.object,
            f.expected,
            f.reason.render(translate),
            f.source.render(translate),
        )
        for f in findings
    ]
    columns = [WorksheetColumn(heading.render(translate)) for heading in headings]
    write_workbook(
        target, [Worksheet(Message("Records to check").render(translate), columns, cells, 2)]
    )
