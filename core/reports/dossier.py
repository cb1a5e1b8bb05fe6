"""All that is known of one student, and the sentences that the window and the page both say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.base.messages import Message, Translate
from core.records.notes import STATUS_NAMES, Note
from core.records.overview import NOT_LISTED
from core.records.periods import Period
from core.records.student_rows import MarkEntry, Standing, TimelineEntry, Trend
from core.records.totals import Total
from core.reports.findings import Finding
from core.reports.pages import Paragraph, Tone

STANDINGS = {
    Standing.PASSED: Message("Passed"),
    Standing.FAILED: Message("Failed"),
    Standing.MADE_UP: Message("Failed, passed at another sitting"),
    Standing.UNJUDGED: Message("No pass mark is set"),
    Standing.NO_MARK: Message("No mark"),
}
RISK_CAUTION = Message("Not being on the risk list does not mean being safe.")
_FAILURES_NAMED = 12


@dataclass(frozen=True)
class StudentRisk:
    outcome: str
    # None for a student who was not forecast.
    chance: float | None = None
    listed: bool = False
    reasons: tuple[str, ...] = ()
    out_of_date: bool = False


@dataclass(frozen=True, eq=False)
class Dossier:
    student: str
    name: str
    # Among the college's students, where the totals have them; None if they do not.
    place: int | None
    # Columns and their values.
    about: list[tuple[str, str]]
    # The periods of which something is known, and last None for all of them.
    totals: dict[Period | None, list[Total]]
    marks: list[MarkEntry]
    timeline: list[TimelineEntry]
    # Each ledger and list, with the periods for which it speaks of this student.
    coverage: dict[str, list[Period]]
    trend: Trend | None
    # Policies broken, and rows that count in no total.
    findings: list[Finding]
    notes: list[Note]
    risk: StudentRisk | None = None

    @property
    def title(self) -> str:
        return f"{self.name}  {self.student}".strip()

    @property
    def total_names(self) -> list[str]:
        """Of those that are known for some period."""
        known = {t.name for totals in self.totals.values() for t in totals if self.total_text(t)}
        return [total.name for total in self.totals.get(None, ()) if total.name in known]

    def total_text(self, total: Total) -> str:
        """Blank only where it is not known."""
        if self.place is None or not total.known[self.place]:
            return ""
        return total.text(self.place) or NOT_LISTED


def headlines(dossier: Dossier, translate: Translate) -> list[Paragraph]:
    """What a counsellor should know before the talk, the failed courses first."""
    lines = [
        *_failure_lines(dossier, translate),
        *((_finding_line(finding), Tone.WARNING) for finding in dossier.findings),
        *(risk_lines(dossier.risk, translate) if dossier.risk else ()),
    ]
    return [Paragraph(message.render(translate), tone) for message, tone in lines]


def listing(texts: Sequence[str], translate: Translate) -> str:
    """With the punctuation of the reader's language."""
    return Message("{one}, {next}", one="", next="").render(translate).join(texts)


def coverage_line(dossier: Dossier, translate: Translate) -> str:
    if not dossier.coverage:
        return Message("No ledger or list has been imported.").render(translate)
    ledgers = [
        Message(
            "{name} ({detail})", name=name, detail=listing([*map(str, periods)], translate) or "–"
        ).render(translate)
        for name, periods in dossier.coverage.items()
    ]
    return Message(
        "The files cover: {ledgers}. Other terms are not known.",
        ledgers=listing(ledgers, translate),
    ).render(translate)


def note_heading(note: Note, translate: Translate) -> str:
    parts = [note.day, note.author, STATUS_NAMES[note.status].render(translate)]
    if note.next_day:
        parts.append(Message("next on {day}", day=note.next_day).render(translate))
    return " · ".join(parts)


def risk_lines(risk: StudentRisk, translate: Translate) -> Iterator[tuple[Message, Tone]]:
    if risk.chance is None:
        yield Message("Risk of {outcome}: not forecast.", outcome=risk.outcome), Tone.PLAIN
    else:
        figure = Message(
            "Risk of {outcome}: {risk}.", outcome=risk.outcome, risk=share(risk.chance)
        )
        place = Message("On the risk list.") if risk.listed else RISK_CAUTION
        tone = Tone.BAD if risk.listed else Tone.PLAIN
        yield Message("{sentence} {another}", sentence=figure, another=place), tone
    if risk.reasons:
        yield Message("Reasons: {reasons}", reasons=listing(risk.reasons, translate)), Tone.PLAIN
    if risk.out_of_date:
        yield Message("The records have changed since this forecast."), Tone.WARNING


def share(chance: float) -> str:
    """No forecast is certain, so none is rounded to 0% or 100%."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def _failure_lines(dossier: Dossier, translate: Translate) -> Iterator[tuple[Message, Tone]]:
    marks = dossier.marks
    # The latest failure of each course stands for it.
    latest: dict[object, MarkEntry] = {}
    for mark in (mark for mark in marks if mark.failed):
        latest.setdefault((mark.register, mark.item), mark)
    owed = [mark for mark in latest.values() if mark.standing is Standing.FAILED]
    made_up = [mark for mark in latest.values() if mark.standing is Standing.MADE_UP]
    if owed:
        yield Message("Failed: {courses}", courses=_named(owed, translate)), Tone.BAD
    if made_up:
        courses = _named(made_up, translate)
        yield (
            Message("Failed, but passed at another sitting: {courses}", courses=courses),
            Tone.PLAIN,
        )
    if unjudged := sum(mark.standing is Standing.UNJUDGED for mark in marks):
        yield (
            Message(
                "No pass mark is set for {count:,} {count:mark|marks}, so failures among them are "
                "not known.",
                count=unjudged,
            ),
            Tone.PLAIN,
        )
    elif not latest and (passed := sum(mark.standing is Standing.PASSED for mark in marks)):
        yield (
            Message("No failure in {count:,} {count:mark|marks} on file.", count=passed),
            Tone.PLAIN,
        )


def _named(marks: Sequence[MarkEntry], translate: Translate) -> Message:
    texts = [
        Message(
            "{name} ({detail})",
            name=mark.item,
            detail=listing([*filter(None, [mark.mark or mark.remark, mark.term])], translate),
        ).render(translate)
        for mark in marks[:_FAILURES_NAMED]
    ]
    if more := len(marks) - len(texts):
        return Message("{some}, and {more:,} more", some=listing(texts, translate), more=more)
    return Message("{text}", text=listing(texts, translate))


def _finding_line(finding: Finding) -> Message:
    return Message(
        "To check: {column} is {value}. {reason} ({source})",
        column=finding.relation,
        value=finding.object or Message("blank"),
        reason=finding.reason,
        source=finding.source,
    )
