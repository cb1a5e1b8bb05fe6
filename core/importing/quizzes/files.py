"""Files to pages, each with a proposed layout, and a whole import in one call."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path, PurePath

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.importing.quizzes.combine import CombinedLog, combine
from core.importing.quizzes.copies import without_older_copies
from core.importing.quizzes.guess import guess_concept_table, guess_layout
from core.importing.quizzes.layout import LogLayout, LogRole, LogShape
from core.importing.quizzes.page import LogPage, open_page
from core.importing.quizzes.reading import layout_problem, read_page
from core.importing.quizzes.sheets import AnswerSheet, ConceptTable, Place
from core.tables import read_sheets


@dataclass(frozen=True)
class QuizProposal:
    page: LogPage
    layout: LogLayout

    @property
    def looks_usable(self) -> bool:
        table = self.page.table
        return bool(len(table)) and not table.sheet.hidden and not layout_problem(self.layout)


@dataclass(frozen=True)
class LogOptions:
    # Roles by a column's heading or letter, for those that the guess gets wrong.
    columns: Mapping[str, LogRole] = field(default_factory=dict)
    # Everything but its roles applies to every sheet.
    layout: LogLayout = field(default_factory=lambda: LogLayout(()))
    encoding: str | None = None
    concept_tables: Sequence[Path] = ()
    separate_quizzes: bool = False


@dataclass(frozen=True)
class LogFiles:
    sheets: list[AnswerSheet]
    tables: list[ConceptTable]
    notices: list[Message]
    # The sheets that have a row for each answer.
    long_logs: set[Place]


def open_pages(path: Path, encoding: str | None, progress: Progress) -> list[LogPage]:
    return [open_page(sheet) for sheet in read_sheets(path, encoding, progress) if len(sheet)]


def quiz_name(place: Place, shares_file: bool, taken: Collection[str]) -> str:
    """What to call a sheet that is a quiz of its own."""
    name = place.sheet if shares_file else PurePath(place.file).stem
    copies = (f"{name} ({number})" for number in count(2))
    return next(free for free in chain([name], copies) if free not in taken)


def load_log(
    paths: Iterable[Path | str], options: LogOptions | None = None, progress: Progress | None = None
) -> CombinedLog:
    """The answers of every sheet that holds any, and what to know about how they were read."""
    found = read_log_files(paths, options, progress)
    require_answers(found.sheets, found.tables)
    log, notices = combine(found.sheets, found.tables, progress)
    return CombinedLog(log, (*found.notices, *notices))


def require_answers(sheets: Sequence[AnswerSheet], tables: Sequence[ConceptTable]) -> None:
    if not sheets:
        raise UserError(
            "“{file}” lists questions and their concepts, but no student's answers. Give a file "
            "with a student column and results as well.",
            file=tables[0].place.file,
        )


def read_log_files(
    paths: Iterable[Path | str], options: LogOptions | None = None, progress: Progress | None = None
) -> LogFiles:
    options, progress = options or LogOptions(), progress or Progress()
    loader = _Loader(options, progress)
    tables = [Path(path) for path in options.concept_tables]
    files = {path.resolve(): path for path in [*map(Path, paths), *tables]}
    if not files:
        raise UserError("No log was given. Name at least one file.")
    for path in files.values():
        loader.read(path, is_table=path in tables)
    _refuse_unmatched(loader.unmatched)
    sheets, copies = without_older_copies(loader.sheets)
    return LogFiles(sheets, loader.tables, [*loader.notices, *copies], loader.long_logs)


class _Loader:
    def __init__(self, options: LogOptions, progress: Progress) -> None:
        self.options, self.progress = options, progress
        self.sheets: list[AnswerSheet] = []
        self.tables: list[ConceptTable] = []
        self.notices: list[Message] = []
        self.long_logs: set[Place] = set()
        self.unmatched = set(options.columns)
        self._quizzes: set[str] = set()

    def read(self, path: Path, is_table: bool) -> None:
        pages = open_pages(path, self.options.encoding, self.progress)
        proposals = [self._propose(page, is_table) for page in pages]
        usable = [proposal for proposal in proposals if proposal.looks_usable]
        if not usable:
            _refuse_unmatched(self.unmatched)
            usable = [max(proposals, key=lambda proposal: len(proposal.page.table))]
        logs = [
            proposal for proposal in usable if proposal.layout.shape is not LogShape.CONCEPT_TABLE
        ]
        for proposal in proposals:
            page, layout = proposal.page, proposal.layout
            if proposal not in usable:
                skipped = Message("It is hidden or holds no answers, and was skipped.")
                self.notices.append(page.place.says(skipped))
                continue
            if self.options.separate_quizzes and proposal in logs:
                quiz = quiz_name(page.place, shares_file=len(logs) > 1, taken=self._quizzes)
                layout = replace(layout, quiz=quiz)
                self._quizzes.add(quiz)
            reading = read_page(page, layout, self.progress)
            self.notices += reading.notices
            self.long_logs |= {page.place} if layout.shape is LogShape.LONG else set()
            if isinstance(reading.content, AnswerSheet):
                self.sheets.append(reading.content)
            else:
                self.tables.append(reading.content)

    def _propose(self, page: LogPage, is_table: bool) -> QuizProposal:
        picked = _picked(page, self.options.columns)
        if is_table:
            guessed = guess_concept_table(page)
        else:
            guessed = guess_layout(page, dict(picked.values()))
            self.unmatched -= picked.keys()
        return QuizProposal(page, replace(self.options.layout, roles=guessed.roles))


def _picked(page: LogPage, columns: Mapping[str, LogRole]) -> dict[str, tuple[int, LogRole]]:
    table = page.table
    letters = {table.letter(column): column for column in range(len(table.headings))}
    headings = {heading.casefold(): column for column, heading in enumerate(table.headings)}
    found = {name: headings.get(name.casefold(), letters.get(name)) for name in columns}
    return {name: (column, columns[name]) for name, column in found.items() if column is not None}


def _refuse_unmatched(names: set[str]) -> None:
    for name in sorted(names):
        raise UserError(
            "No column is headed “{name}”. Give its heading as the file spells it, or its letter.",
            name=name,
        )
