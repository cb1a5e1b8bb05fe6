"""A class's list for its teacher: who needs attention, and then everyone."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, Translate
from core.records.attention import (
    ABSENCES,
    FALL_IN_MEAN,
    HIGHEST_RISKS,
    Attention,
    is_warning,
    needing_attention,
)
from core.records.overview import Added, Overview, OverviewColumn, View
from core.records.student_rows import StudentRows, is_mean
from core.records.summary import FAILURE_COUNTS, Statistic, summarise
from core.records.totals import Usual
from core.reports.dossier import RISK_CAUTION, detailed, listing
from core.reports.pages import (
    Block,
    Handout,
    KeyFigures,
    Paragraph,
    PrintedTable,
    Subheading,
    Tone,
    unbroken_parts,
)

# What A4 has room for, and what each column loses to its margins, in the widths of digits.
_PAGE_WIDTH, _MARGINS = 87, 2.1
_FIRST_TO_GO = (Usual.CREDITS_FAILED, Usual.CHANGE)


class ClassLists:
    def __init__(self, overview: Overview, rows: StudentRows, translate: Translate) -> None:
        self._overview, self._rows, self._translate = overview, rows, translate

    def handouts(self, students: NDArray[np.intp]) -> Iterator[Handout]:
        """One for each class that any of these students is in."""
        classes = self._overview.classes
        codes = classes.values.codes if classes else np.zeros(len(self._overview), np.int32)
        for code in dict.fromkeys(codes[np.sort(students)].tolist()):
            everyone = Message("No class recorded") if classes else Message("Students")
            name = (classes and classes.texts[code]) or self._say(everyone)
            members = np.sort(students[codes[students] == code])
            yield self._handout(name, members, int((codes == code).sum()))

    def _handout(self, name: str, members: NDArray[np.intp], size: int) -> Handout:
        overview, first = self._overview, needing_attention(self._overview, members)
        columns = self._columns(members)
        count = Message("{count:,} {count:student|students}", count=size)
        if len(members) < size:
            count = Message("{count:,} of {total:,} students", count=len(members), total=size)
        rows = [
            [overview.students[s], overview.names[s], *(column.text(s) for column in columns)]
            for s in members.tolist()
        ]
        headings = [self._say(Message("Student ID")), self._say(Message("Name"))]
        blocks: list[Block] = [
            KeyFigures(
                [*self._figures(members), (self._say(Message("Need attention")), str(len(first)))]
            ),
            *self._attention(first),
            Subheading(self._say(Message("Everyone"))),
            PrintedTable(
                [*headings, *(column.heading for column in columns)],
                rows,
                [place for place, column in enumerate(columns, 2) if column.is_number],
            ),
            Paragraph(self._say(Message("A blank is not known; — means none.")), Tone.MUTED),
        ]
        subtitle = "  ·  ".join(filter(None, [str(overview.period or ""), self._say(count)]))
        return Handout(name, subtitle, blocks)

    def _columns(self, members: NDArray[np.intp]) -> list[OverviewColumn]:
        """The usual ones that fit. A count that is 0 for the whole class is the first to go."""
        usual = [
            column
            for column in self._overview.shown(View())
            if column is not self._overview.classes and column.values.filled[members].any()
        ]

        def need(column: OverviewColumn) -> tuple[bool, ...]:
            is_nil = bool((column.values.numbers[members] == 0).all())
            is_main = is_warning(column) or column.usual in (Usual.MEAN, *FAILURE_COUNTS)
            return is_main, not is_nil, column.total is not None, column.usual not in _FIRST_TO_GO

        overview, kept = self._overview, []
        room = _PAGE_WIDTH - sum(
            _width("Name", (each[s] for s in members))
            for each in (overview.students, overview.names)
        )
        for column in sorted(usual, key=need, reverse=True):
            if (width := _width(column.heading, map(column.text, members.tolist()))) <= room:
                kept.append(column)
                room -= width
        return [column for column in usual if column in kept]

    def _figures(self, members: NDArray[np.intp]) -> Iterator[tuple[str, str]]:
        for figure in summarise([*self._overview.columns.values()], members, None).figures:
            column = figure.column
            if not figure.text(0):
                continue
            if column.total and is_mean(column.total):
                yield column.heading, figure.text(0)
            elif figure.statistic is Statistic.COUNT and (
                column.usual in FAILURE_COUNTS or is_warning(column)
            ):
                yield self._say(figure.heading), figure.text(0)

    def _attention(self, first: list[Attention]) -> Iterator[Block]:
        overview = self._overview
        yield Subheading(self._say(Message("Who needs attention first")))
        if first:
            headings = (Message("Student ID"), Message("Name"), Message("Why"))
            rows = [
                (overview.students[each.student], overview.names[each.student], self._why(each))
                for each in first
            ]
            yield PrintedTable([*map(self._say, headings)], rows)
        else:
            yield Paragraph(self._say(Message("The records single nobody out.")))
        grounds = Message(
            "Listed where the records show a warning, a failure, credits still not passed, a mean "
            "that fell by {fall} or more, {absences} or more absences of one kind, a policy "
            "broken, a follow-up due, or a risk among the highest {highest:.0%}.",
            fall=FALL_IN_MEAN,
            absences=ABSENCES,
            highest=HIGHEST_RISKS,
        )
        both = Message("{sentence} {another}", sentence=grounds, another=RISK_CAUTION)
        yield Paragraph(self._say(both), Tone.MUTED)
        if risk := overview.columns.get(Added.RISK.value):
            about = Message("{name}: {value}", name=risk.heading, value=risk.about)
            yield Paragraph(self._say(about), Tone.MUTED)

    def _why(self, attention: Attention) -> str:
        return "  ·  ".join(self._reason(each, attention.student) for each in attention.columns)

    def _reason(self, column: OverviewColumn, student: int) -> str:
        if column.key == Added.DUE.value:
            return column.heading
        text = self._say(
            Message("{name}: {value}", name=column.heading, value=column.text(student))
        )
        if column.total and column.usual in FAILURE_COUNTS:
            items = self._rows.items_behind(column.total, student)
            return detailed(text, listing(items, self._translate), self._translate)
        return text

    def _say(self, message: Message) -> str:
        return message.render(self._translate)


def _width(heading: str, cells: Iterable[str]) -> float:
    texts = (*unbroken_parts(heading), *cells)
    return _MARGINS + max(sum(1.6 if letter >= "\u3000" else 1 for letter in t) for t in texts)
