"""Files on their way in: what the import preview shows, and lets the user change."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.importing.quizzes.combine import copy_notices
from core.importing.quizzes.concepts import concepts_by_question, describe_questions
from core.importing.quizzes.files import Proposal, quiz_name
from core.importing.quizzes.guess import guess_layout
from core.importing.quizzes.layout import LogLayout, LogRole, LogShape
from core.importing.quizzes.marking import right_answers
from core.importing.quizzes.page import LogPage, open_page
from core.importing.quizzes.reading import read_page
from core.importing.quizzes.sheets import AnswerSheet, ConceptTable, Place, Reading
from core.tables import Header, Sheet, read_sheets


@dataclass(frozen=True, eq=False)
class Draft:
    """One sheet, or a file that could not be opened. It has a reading or a problem."""

    path: Path
    encoding: str = ""
    sheet: Sheet | None = None
    page: LogPage | None = None
    layout: LogLayout = field(default_factory=lambda: LogLayout(()))
    reading: Reading | None = None
    problem: Message | None = None
    included: bool = True
    # Whether it takes the place of the project's sheet of the same name, if there is one.
    replaces: bool = True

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
    usable = [not d.page or Proposal(d.page, d.layout).looks_usable for d in drafts]
    usable[0] |= not any(usable)
    return [replace(draft, included=wanted) for draft, wanted in zip(drafts, usable, strict=True)]


def propose_quizzes(
    drafts: Sequence[Draft], known: Sequence[AnswerSheet], progress: Progress
) -> list[Draft]:
    """A first answer to “is this sheet's Q1 the Q1 that is already known?”, for each sheet."""
    settled = list(drafts)
    for index, draft in enumerate(drafts):
        if not draft.included or not (sheet := draft.answers):
            continue
        namesakes = [old for old in known if old.place == draft.place]
        if namesakes and not any(_may_update(sheet, old) for old in namesakes):
            settled[index] = draft = replace(draft, replaces=False)
        earlier = sheets_before(settled, index, known)
        alike = [old for old in earlier if shared_questions(sheet, old)]
        others = {old.quiz for old in alike if not _may_be_same_quiz(draft, old)}
        if namesakes and draft.replaces:
            quiz = namesakes[0].quiz
        elif same := [old for old in alike if old.quiz not in others]:
            quiz = same[-1].quiz
        elif alike:
            # The sheets that it differs from get their names too, so that all read alike.
            unnamed = [n for n, d in enumerate(settled) if d.answers in alike and not d.layout.quiz]
            if unnamed and not any(old in known and not old.quiz for old in alike):
                name = new_quiz_name(settled, unnamed[0], known)
                for other in unnamed:
                    settled[other] = _named(settled[other], name, progress)
            quiz = new_quiz_name(settled, index, known)
        else:
            continue
        settled[index] = _named(draft, quiz, progress)
    return settled


def _named(draft: Draft, quiz: str, progress: Progress) -> Draft:
    layout = replace(draft.layout, quiz=quiz)
    return draft if layout == draft.layout else draft.laid_out(layout, progress)


def sheets_before(
    drafts: Sequence[Draft], index: int, known: Sequence[AnswerSheet]
) -> list[AnswerSheet]:
    """The project's sheets that will stay, and the drafts above this one."""
    replaced = {draft.place for draft in drafts[: index + 1] if draft.included and draft.replaces}
    kept = [sheet for sheet in known if sheet.place not in replaced]
    return kept + [sheet for d in drafts[:index] if d.included and (sheet := d.answers)]


def first_to_check(drafts: Sequence[Draft], known: Sequence[AnswerSheet]) -> int:
    """A sheet with a problem, or else one whose questions may be known, or else the first."""

    def urgency(index: int) -> tuple[bool, bool, bool]:
        draft, sheet = drafts[index], drafts[index].answers
        earlier = sheets_before(drafts, index, known)
        in_doubt = sheet is not None and any(shared_questions(sheet, old) for old in earlier)
        return draft.included, bool(draft.problem), in_doubt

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


def _may_update(sheet: AnswerSheet, old: AnswerSheet) -> bool:
    """Platforms name all quizzes' downloads alike, whereas a corrected file changes little."""

    def results(one: AnswerSheet) -> set[tuple[str, str, float]]:
        columns = (one.student_codes, one.question_codes, one.marks)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return {(one.students[s], one.questions[q], marks) for s, q, marks in rows}

    before = results(old)
    return len(before & results(sheet)) >= 0.85 * len(before)


def _may_be_same_quiz(draft: Draft, old: AnswerSheet) -> bool:
    """Other concepts mean another quiz, and so does the same class in a new score sheet."""
    sheet = draft.answers
    assert sheet
    ours, theirs = (
        concepts_by_question(replace(one, quizzes=[""] * len(one.quizzes))) for one in (sheet, old)
    )
    described = ours.keys() & theirs.keys()
    if sum(set(ours[q]).isdisjoint(theirs[q]) for q in described) * 10 > len(described):
        return False
    if draft.layout.shape is LogShape.LONG and (described or LogRole.QUIZ in draft.layout.roles):
        return True
    returning = len(set(sheet.students) & set(old.students))
    is_long_bank = draft.layout.shape is LogShape.LONG and len(sheet.questions) > 100
    return is_long_bank or returning * 2 < len(sheet.students)


def preview_notices(
    drafts: Sequence[Draft],
    index: int,
    known: Sequence[AnswerSheet],
    tables: Sequence[ConceptTable],
) -> list[Message]:
    """How a sheet was read, and how it will be marked and described once it is with the others."""
    draft = drafts[index]
    notices = list(draft.reading.notices if draft.reading else ())
    if sheet := draft.answers:
        contents = [d.reading.content for d in drafts if d.included and d.reading]
        tables = [*tables, *(table for table in contents if isinstance(table, ConceptTable))]
        sheets = [*sheets_before(drafts, index, known), sheet]
        described, remarks = describe_questions(sheets, tables)
        remarks += copy_notices(sheets)
        notices += [notice for notice in remarks if sheet.place.is_subject_of(notice)]
        notices += right_answers(described[-1])[1]
    return notices
