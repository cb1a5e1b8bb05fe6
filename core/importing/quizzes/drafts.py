"""Files on their way in: what the import preview shows, and lets the user change."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.importing.quizzes.combine import copy_notices
from core.importing.quizzes.concepts import describe_questions
from core.importing.quizzes.copies import (
    is_newer_copy,
    may_be_same_quiz,
    newer_copies,
    older_copy_notice,
)
from core.importing.quizzes.files import QuizProposal, quiz_name
from core.importing.quizzes.guess import guess_layout
from core.importing.quizzes.layout import LogLayout, LogShape
from core.importing.quizzes.marking import mark_sheet
from core.importing.quizzes.page import LogPage, open_page
from core.importing.quizzes.reading import read_page
from core.importing.quizzes.sheets import AnswerSheet, ConceptTable, PageReading, Place, Source
from core.importing.quizzes.table_matching import table_fits
from core.tables import Header, Sheet, read_sheets


@dataclass(frozen=True, eq=False)
class Draft:
    """One sheet, or a file that could not be opened. It has a reading or a problem."""

    path: Path
    encoding: str = ""
    sheet: Sheet | None = None
    page: LogPage | None = None
    layout: LogLayout = field(default_factory=lambda: LogLayout(()))
    reading: PageReading | None = None
    problem: Message | None = None
    included: bool = True
    # The course's sheet that it may be a newer copy of, and whether it takes that one's place.
    older: Place | None = None
    replaces: bool = False
    # The sheet that holds all of its results and more, for which it was left out.
    newer: Place | None = None

    @property
    def place(self) -> Place:
        return Place(self.path.name, self.sheet.name if self.sheet else "")

    @property
    def answers(self) -> AnswerSheet | None:
        content = self.reading and self.reading.content
        return content if isinstance(content, AnswerSheet) else None

    def under_header(self, header: Header | None, progress: Progress) -> "Draft":
        assert self.sheet
        try:
            page = open_page(self.sheet, header)
        except UserError as error:
            return replace(self, page=None, reading=None, problem=error.message)
        layout = replace(self.layout, roles=guess_layout(page).roles)
        return replace(self, page=page).laid_out(layout, progress)

    def laid_out(self, layout: LogLayout, progress: Progress) -> "Draft":
        assert self.page
        try:
            reading = read_page(self.page, layout, progress)
        except UserError as error:
            return replace(self, layout=layout, reading=None, problem=error.message)
        return replace(self, layout=layout, reading=reading, problem=None)


def open_drafts(
    path: Path, encoding: str, progress: Progress, password: str | None = None
) -> list[Draft]:
    try:
        sheets = read_sheets(path, encoding or None, progress, password)
    except UserError as error:
        return [Draft(path, encoding, problem=error.message)]
    drafts = [Draft(path, encoding, s).under_header(None, progress) for s in sheets if len(s)]
    usable = [not d.page or QuizProposal(d.page, d.layout).looks_usable for d in drafts]
    usable[0] |= not any(usable)
    return [replace(draft, included=wanted) for draft, wanted in zip(drafts, usable, strict=True)]


def propose_quizzes(
    drafts: Sequence[Draft], known: Sequence[Source], progress: Progress
) -> list[Draft]:
    """A first answer, for each sheet, to “is it a copy?” and “is its Q1 the Q1 already known?”."""
    settled = _with_copies(drafts, known)
    sheets = [source for source in known if isinstance(source, AnswerSheet)]
    for index, draft in enumerate(settled):
        if not draft.included or not (sheet := draft.answers):
            continue
        earlier = sheets_before(settled, index, sheets)
        alike = [old for old in earlier if shared_questions(sheet, old)]
        is_long = draft.layout.shape is LogShape.LONG
        if replaced := [old for old in sheets if draft.replaces and old.place == draft.older]:
            quiz = replaced[0].quiz
            draft = _relaid(
                draft,
                progress,
                skipped_wrong=replaced[0].skipped is not None,
                pass_share=replaced[0].pass_share,
            )
        elif (same := same_quiz(sheet, alike, is_long)) is not None:
            quiz = same
        elif alike:
            # The sheets that it differs from get their names too, so that all read alike.
            unnamed = [n for n, d in enumerate(settled) if d.answers in alike and not d.layout.quiz]
            if unnamed and not any(old in sheets and not old.quiz for old in alike):
                name = new_quiz_name(settled, unnamed[0], sheets)
                for other in unnamed:
                    settled[other] = _relaid(settled[other], progress, quiz=name)
            quiz = new_quiz_name(settled, index, sheets)
        else:
            continue
        settled[index] = _relaid(draft, progress, quiz=quiz)
    return settled


def proposed_afresh(
    drafts: Sequence[Draft], known: Sequence[Source], progress: Progress
) -> list[Draft]:
    """For another course, of which nothing that was proposed holds."""
    plain = [
        replace(_relaid(d, progress, quiz=""), included=d.included or bool(d.newer), newer=None)
        for d in drafts
    ]
    return propose_quizzes(plain, known, progress)


def with_skipped_wrong(drafts: Sequence[Draft], wrong: bool, progress: Progress) -> list[Draft]:
    """One answer serves every sheet that has skipped questions."""
    return [
        _relaid(draft, progress, skipped_wrong=wrong)
        if draft.answers and draft.answers.skips
        else draft
        for draft in drafts
    ]


def same_quiz(sheet: AnswerSheet, alike: Sequence[AnswerSheet], is_long: bool) -> str | None:
    """The latest known quiz of which every sheet may hold the same questions."""
    others = {old.quiz for old in alike if not may_be_same_quiz(sheet, old, is_long)}
    return next((old.quiz for old in reversed(alike) if old.quiz not in others), None)


def older_copy(sheet: AnswerSheet, known: Sequence[Source]) -> AnswerSheet | None:
    sheets = (old for old in known if isinstance(old, AnswerSheet))
    copies = (old for old in sheets if is_newer_copy(sheet, old, old.place == sheet.place))
    return min(copies, key=lambda old: old.place != sheet.place, default=None)


def fuller_copy(sheet: AnswerSheet, known: Sequence[Source]) -> AnswerSheet | None:
    others = (old for old in known if isinstance(old, AnswerSheet) and old.place != sheet.place)
    fuller = (old for old in others if len(old.students) > len(sheet.students))
    return next((old for old in fuller if is_newer_copy(old, sheet)), None)


def _with_copies(drafts: Sequence[Draft], known: Sequence[Source]) -> list[Draft]:
    places = {source.place for source in known}
    settled = [
        replace(
            draft, older=draft.place if draft.place in places else None, replaces=not draft.answers
        )
        for draft in drafts
    ]
    sheets = {n: sheet for n, d in enumerate(drafts) if d.included and (sheet := d.answers)}
    listed = list(sheets.values())
    superseded = {listed[older]: listed[newer] for older, newer in newer_copies(listed).items()}
    for number, sheet in sheets.items():
        if newer := superseded.get(sheet) or fuller_copy(sheet, known):
            settled[number] = replace(settled[number], included=False, newer=newer.place)
        elif old := older_copy(sheet, known):
            settled[number] = replace(settled[number], older=old.place, replaces=True)
    return settled


def _relaid(draft: Draft, progress: Progress, **changes: Any) -> Draft:
    layout = replace(draft.layout, **changes)
    return draft if layout == draft.layout else draft.laid_out(layout, progress)


def sheets_before(
    drafts: Sequence[Draft], index: int, known: Sequence[AnswerSheet]
) -> list[AnswerSheet]:
    """The project's sheets that will stay, and the drafts above this one."""
    replaced = {draft.older for draft in drafts[: index + 1] if draft.included and draft.replaces}
    kept = [sheet for sheet in known if sheet.place not in replaced]
    return kept + [sheet for d in drafts[:index] if d.included and (sheet := d.answers)]


def first_to_check(drafts: Sequence[Draft], known: Sequence[AnswerSheet]) -> int:
    """A sheet with a problem, or else one with something to ask about, or else the first."""

    def urgency(index: int) -> tuple[bool, ...]:
        draft, sheet = drafts[index], drafts[index].answers
        earlier = sheets_before(drafts, index, known)
        in_doubt = sheet is not None and any(shared_questions(sheet, old) for old in earlier)
        return draft.included, bool(draft.problem), bool(draft.older), in_doubt

    return max(range(len(drafts)), key=urgency)


def new_quiz_name(drafts: Sequence[Draft], index: int, known: Sequence[AnswerSheet]) -> str:
    draft = drafts[index]
    shares_file = sum(d.path == draft.path and d.included and bool(d.answers) for d in drafts) > 1
    taken = {sheet.quiz for sheet in known} | {d.layout.quiz for d in drafts if d is not draft}
    return quiz_name(draft.place, shares_file, taken)


def shared_questions(sheet: AnswerSheet, other: AnswerSheet) -> list[str]:
    """The question ids of both. A question whose quiz has a column of its own is never in doubt."""
    theirs = set(other.questions)
    pairs = zip(sheet.quizzes, sheet.questions, strict=True)
    return [q for quiz, q in pairs if quiz == sheet.quiz and q and q in theirs]


def preview_notices(
    drafts: Sequence[Draft],
    index: int,
    known: Sequence[AnswerSheet],
    tables: Sequence[ConceptTable],
) -> list[Message]:
    """How a sheet was read, and how it will be marked and described once it is with the others."""
    draft = drafts[index]
    notices = list(draft.reading.notices if draft.reading else ())
    contents = [d.reading.content for d in drafts if d.included and d.reading]
    tables = [*tables, *(table for table in contents if isinstance(table, ConceptTable))]
    if draft.newer and not draft.included:
        notices.insert(0, older_copy_notice(draft.newer))
    if sheet := draft.answers:
        sheets = [*sheets_before(drafts, index, known), sheet]
        described, remarks = describe_questions(sheets, tables)
        remarks += copy_notices(sheets) if draft.included else []
        notices += [notice for notice in remarks if sheet.place.is_subject_of(notice)]
        notices += mark_sheet(described[-1]).notices
    else:
        fits = table_fits(sheets_before(drafts, len(drafts), known), tables, {})
        for fit in [fit for fit in fits if fit.place == draft.place][-1:]:
            advice = Message("Add it, and then choose “Match questions…” to pair them.")
            notices += [fit.notice, advice] if fit.is_poor else []
    return notices
