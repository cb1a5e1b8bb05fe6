"""From files to facts in one call, with the choices that the program proposes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from core.facts import Facts, Origin
from core.messages import Message, UserError
from core.progress import Progress
from core.records.choices import Choices
from core.records.join import join_sheets
from core.records.proposal import propose_file, read_sheet, unique_name
from core.records.sheet_facts import SheetFacts
from core.tables import Sheet, read_sheets


def load_facts(
    paths: Iterable[Path | str],
    include_sensitive: bool = False,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> tuple[Facts, list[Message]]:
    """The joined facts of some files, and what the user should know about how they were read."""
    progress = progress or Progress()
    read: list[tuple[Origin, SheetFacts]] = []
    notices: list[Message] = []
    for path in {Path(path).resolve(): Path(path) for path in paths}.values():
        name = unique_name(path.name, [origin.file for origin, _ in read])
        sheets = [replace(sheet, file=name) for sheet in read_sheets(path, encoding, progress)]
        proposed = propose_file(sheets, progress=progress)
        check_something_is_read(sheets, proposed)
        for sheet, choices in zip(sheets, proposed, strict=True):
            if choices.skip:
                notices += skip_notices(sheet, choices)
                continue
            facts = read_sheet(sheet, choices, name, progress)
            read.append((Origin(name, sheet.name), facts))
            notices += facts.notices
    progress.report(Message("Joining the records"))
    joined = join_sheets(read, include_sensitive)
    if not any(len(facts) for _, facts in read):
        raise no_facts(", ".join(dict.fromkeys(origin.file for origin, _ in read)))
    return joined.facts, [*notices, *joined.notices]


def check_something_is_read(sheets: Sequence[Sheet], choices: Sequence[Choices]) -> None:
    if all(chosen.skip for chosen in choices):
        sheet, chosen = max(zip(sheets, choices, strict=True), key=lambda pair: pair[0].cells.size)
        for notice in sheet.notices:
            raise UserError(notice.template, **notice.values)
        raise UserError(
            "{place} cannot be imported: {reason}. Choose a spreadsheet with a row of headings and "
            "a row for each student, or a list of subject, relation and object.",
            place=sheet.place,
            reason=chosen.skip or "",
        )


def skip_notices(sheet: Sheet, choices: Choices) -> list[Message]:
    if choices.skip is None or not len(sheet):
        return list(sheet.notices)
    return [Message("{place} was skipped: {reason}.", place=sheet.place, reason=choices.skip)]


def no_facts(file: str) -> UserError:
    return UserError(
        "“{file}” gives no facts. Besides ids and names, it needs at least one column that is "
        "filled in and not ignored, such as the class.",
        file=file,
    )
