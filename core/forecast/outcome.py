"""Finding the outcome among the records, and reading who had it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import UserError
from core.forecast.question import Question, Records, spelling_of
from core.records.kinds import Role, TableKind
from core.records.ledger import Field
from core.records.periods import Period, without_period
from core.records.placing import UNDATED
from core.records.totals import Total
from core.tables.sheet import some_of


@dataclass(frozen=True, eq=False)
class Outcome:
    records: Records
    question: Question
    # Of all terms. None if these records lack it, as when the rules come from elsewhere.
    column: Field | None
    total: Total | None
    by_term: bool

    @property
    def sensitive(self) -> bool:
        return bool(self.column and self.column.sensitive)

    @property
    def list_name(self) -> str:
        is_list = self.total and self.total.register.kind is TableKind.LIST
        return self.total.register.name if self.total and is_list else ""

    @property
    def terms(self) -> list[Period]:
        """Those for which it is recorded."""
        covers = self.total.register.covers - {UNDATED} if self.total else set()
        return sorted(self.records.college.periods[period] for period in covers)

    def of(self, term: Period | None) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """By student: whether it happened, and whether that is known."""
        college = self.records.college
        if self.column is None or (self.by_term and term not in self.terms):
            nobody = np.zeros(len(college.students), bool)
            return nobody, nobody
        if not (self.by_term and self.total):
            return self.question.happened(self.column), self.column.filled
        total = next(each for each in college.totals(term) if each.name == self.total.name)
        return self.question.happened(total.column), total.known


def usable_totals(records: Records) -> dict[str, Total]:
    return {
        total.name: total
        for total in records.college.totals(None)
        if total.register in records.registers
        and (not total.private or total.name in records.switched_on)
    }


def find_outcome(records: Records, question: Question) -> Outcome:
    """Its question has every column spelt as the records spell it."""
    totals = usable_totals(records)
    # A list also goes by the heading of its levels, and by the name of its file.
    for total in [t for t in totals.values() if t.register.kind is TableKind.LIST]:
        files = [placed.origin.file.rpartition(".")[0] for placed in total.register.sheets]
        for name in filter(
            None, (total.register.field(Role.TYPE).name, *map(without_period, files), *files)
        ):
            totals.setdefault(name, total)
    name = records.spelt(question.outcome, [*records.roster, *totals])
    question = replace(respelt(records, question), outcome=name)
    # A roster that has no blanks left only repeats the latest term's total of the same name.
    if name in records.roster and (name not in totals or not records.roster[name].filled.all()):
        return Outcome(records, question, records.roster[name], None, False)
    total = totals[name]
    question = replace(question, outcome=total.name)
    is_open = not (question.values or question.at_least or question.at_most)
    if is_open and total.register.kind is TableKind.EVENTS:
        question = replace(question, at_least="1")
    return Outcome(records, question, total.column, total, total.register.covers != {UNDATED})


def outcome_if_recorded(records: Records, question: Question, by_term: bool) -> Outcome:
    if spelling_of(question.outcome, [*records.roster, *usable_totals(records)]):
        found = find_outcome(records, question)
        if found.by_term == by_term:
            return found
    return Outcome(records, respelt(records, question), None, None, by_term)


def respelt(records: Records, question: Question) -> Question:
    fields = [name for register in records.registers for name in register.field_names]
    anything = [*records.roster, *(register.name for register in records.registers), *fields]
    return replace(
        question,
        cohort=question.cohort and records.spelt(question.cohort, records.roster),
        group=question.group and records.spelt(question.group, records.roster),
        time=question.time and records.spelt(question.time, fields),
        put_in=tuple(records.spelt(name, anything) for name in question.put_in),
        left_out=tuple(records.spelt(name, anything) for name in question.left_out),
    )


def recorded_values(outcome: Outcome) -> list[str]:
    total, column = outcome.total, outcome.column
    texts = total.levels if total and total.levels else column.texts if column else ()
    return [text for text in texts if text]


def check_values(outcome: Outcome) -> None:
    question, values = outcome.question, recorded_values(outcome)
    listed = Field.of("", Role.DETAIL, values, np.arange(len(values)))
    if question.at_least or question.at_most:
        if np.isnan(listed.numbers).all():
            raise UserError("{column} holds no numbers to set a limit on.", column=question.outcome)
        return
    for value in question.values:
        if not replace(question, values=(value,)).happened(listed).any():
            raise UserError(
                "No student has “{value}” as {column}. Its values are: {values}.",
                value=value,
                column=question.outcome,
                values=some_of(sorted(values), 12),
            )
    if not (question.values or (outcome.by_term and outcome.list_name)):
        raise UserError(
            "Say which values of {column} to warn of, or give a limit. Its values are: {values}.",
            column=question.outcome,
            values=some_of(sorted(values), 12),
        )
