"""From files to facts in one call, with the choices that the program proposes."""

from collections.abc import Iterable
from pathlib import Path

from core.base.messages import Message
from core.base.progress import Progress
from core.facts import Facts
from core.importing.draft import DraftFile, check_some_facts
from core.records.join import join_sheets, unmatched_notices


def load_facts(
    paths: Iterable[Path | str],
    include_sensitive: bool = False,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> tuple[Facts, list[Message]]:
    """The joined facts of some files, and what the user should know about how they were read."""
    progress = progress or Progress()
    files: list[DraftFile] = []
    for path in {Path(path).resolve(): Path(path) for path in paths}.values():
        taken = [file.name for file in files]
        files.append(DraftFile.open(path, encoding, (), progress).checked(taken, progress))
    check_some_facts(files)
    progress.report(Message("Joining the records"))
    sheets = [sheet for file in files for sheet in file.facts]
    joined = join_sheets(sheets, include_sensitive=include_sensitive)
    notices = [notice for file in files for notice in file.notices]
    return joined.facts, [*notices, *unmatched_notices(joined.unmatched), *joined.notices]
