"""How the import preview shows one sheet of results."""

from core.base.messages import Message
from core.importing.quizzes.drafts import (
    Draft,
)
from core.importing.quizzes.layout import LogRole
from core.importing.quizzes.sheets import ConceptTable
from core.importing.quizzes.students import class_columns
from core.tables import Header
from ui.knowledge.layout_form import ROLE_NAMES
from ui.language import say, tr, translate
from ui.widgets.sheet_preview import Reading


def as_read(draft: Draft) -> Reading | None:
    if not (page := draft.page):
        return Reading(draft.sheet, Header()) if draft.sheet else None
    table = page.table
    roles = dict(zip(table.positions, draft.layout.roles, strict=True))
    captions = {position: translate(ROLE_NAMES[role]) for position, role in roles.items()}
    ignored = {position for position, role in roles.items() if role is LogRole.IGNORE}
    if draft.answers and draft.answers.sections:
        for position in (table.positions[number] for number in class_columns(page)[:1]):
            captions[position] = tr("Section")
            ignored.discard(position)
    sheet = draft.sheet if draft.sheet and page.descriptions else table.sheet
    return Reading(sheet, table.header, table.skipped, captions, ignored)


def summary_of(draft: Draft) -> str:
    if draft.problem:
        return say(draft.problem)
    if sheet := draft.answers:
        return tr(
            "{results:,} {results:result|results}, {students:,} {students:student|students}, "
            "{questions:,} {questions:question|questions}, {concepts:,} "
            "{concepts:concept|concepts}.",
            results=len(sheet),
            students=len(sheet.students),
            questions=sum(map(bool, sheet.questions)),
            concepts=len({concept for named in sheet.concept_sets for concept in named}),
        )
    table = draft.reading and draft.reading.content
    assert isinstance(table, ConceptTable)
    return tr("Concepts of {count:,} {count:question|questions}", count=len(table.entries))


def without_place(notice: Message) -> str:
    inner = notice.values.get("message")
    return say(inner if isinstance(inner, Message) else notice)
