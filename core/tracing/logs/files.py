"""Files to pages, each with a proposed layout, and a whole import in one call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from core.messages import Message, UserError
from core.progress import Progress
from core.tables import read_sheets
from core.tracing.logs.combine import CombinedLog, combine
from core.tracing.logs.guess import guess_concept_table, guess_layout
from core.tracing.logs.layout import LogLayout, Role, Shape
from core.tracing.logs.page import LogPage, open_page
from core.tracing.logs.reading import layout_problem, read_page
from core.tracing.logs.sheets import AnswerSheet, ConceptTable, Reading


@dataclass(frozen=True)
class Proposal:
    page: LogPage
    layout: LogLayout

    @property
    def looks_usable(self) -> bool:
        table = self.page.table
        return bool(len(table)) and not table.sheet.hidden and not layout_problem(self.layout)


@dataclass(frozen=True)
class LogOptions:
    # Roles by a column's heading or letter, for those that the guess gets wrong.
    columns: Mapping[str, Role] = field(default_factory=dict)
    # Everything but its roles applies to every sheet.
    layout: LogLayout = field(default_factory=lambda: LogLayout(()))
    encoding: str | None = None
    concept_tables: Sequence[Path] = ()
    separate_quizzes: bool = False


def open_pages(path: Path, encoding: str | None, progress: Progress) -> list[LogPage]:
    return [open_page(sheet) for sheet in read_sheets(path, encoding, progress) if len(sheet)]


def quiz_name(page: LogPage, shares_file: bool) -> str:
    """What to call a sheet that is a quiz of its own."""
    stem = PurePath(page.place.file).stem
    return f"{stem} {page.place.sheet}" if shares_file else stem


def load_log(
    paths: Sequence[Path], options: LogOptions | None = None, progress: Progress | None = None
) -> CombinedLog:
    """Read every sheet that holds answers or concepts, as proposed."""
    options, progress = options or LogOptions(), progress or Progress()
    readings: list[Reading] = []
    skipped: list[Message] = []
    unmatched = dict(options.columns)
    quizzes: list[str] = []
    tables = [Path(path) for path in options.concept_tables]
    for path in dict.fromkeys([*map(Path, paths), *tables]):
        proposals = []
        for page in open_pages(path, options.encoding, progress):
            picked = {} if path in tables else _picked(page, options.columns)
            unmatched = {name: role for name, role in unmatched.items() if name not in picked}
            roles = dict(picked.values())
            guessed = guess_concept_table(page) if path in tables else guess_layout(page, roles)
            proposals.append(Proposal(page, replace(options.layout, roles=guessed.roles)))
        usable = [proposal for proposal in proposals if proposal.looks_usable]
        if not usable:
            _refuse_unmatched(unmatched)
            usable = [max(proposals, key=lambda proposal: len(proposal.page.table))]
        skipped += [
            Message(
                "{place} is hidden or holds no answers, and was skipped.",
                place=proposal.page.table.sheet.place,
            )
            for proposal in proposals
            if proposal not in usable
        ]
        logs = [proposal for proposal in usable if proposal.layout.shape is not Shape.CONCEPT_TABLE]
        for proposal in usable:
            layout = proposal.layout
            if options.separate_quizzes and proposal in logs:
                name = quiz_name(proposal.page, len(logs) > 1)
                quizzes.append(f"{path.parent.name} {name}" if name in quizzes else name)
                layout = replace(layout, quiz=quizzes[-1])
            readings.append(read_page(proposal.page, layout, progress))
    _refuse_unmatched(unmatched)
    del proposals, usable, logs, proposal, page
    contents = [reading.content for reading in readings]
    sheets = [content for content in contents if isinstance(content, AnswerSheet)]
    if not sheets:
        raise UserError(
            "“{file}” lists questions and their concepts, but no student's answers. Give a file "
            "with a student column and results as well.",
            file=contents[0].place.file,
        )
    combined = combine(sheets, [c for c in contents if isinstance(c, ConceptTable)], progress)
    notices = (*skipped, *(n for reading in readings for n in reading.notices), *combined.notices)
    return replace(combined, notices=notices)


def _picked(page: LogPage, columns: Mapping[str, Role]) -> dict[str, tuple[int, Role]]:
    table = page.table
    letters = {table.letter(column): column for column in range(len(table.headings))}
    headings = {heading.casefold(): column for column, heading in enumerate(table.headings)}
    found = {name: headings.get(name.casefold(), letters.get(name)) for name in columns}
    return {name: (column, columns[name]) for name, column in found.items() if column is not None}


def _refuse_unmatched(columns: Mapping[str, Role]) -> None:
    for name in columns:
        raise UserError(
            "No column is headed “{name}”. Give its heading as the file spells it, or its letter.",
            name=name,
        )
