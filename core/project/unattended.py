"""Importing files where no preview can ask, as the commands do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.importing.choices import Choices
from core.importing.copies import is_same_roster
from core.importing.draft import DraftFile, DraftSheet
from core.importing.proposal import propose_sheet
from core.project import records
from core.records.kinds import TableKind
from core.storage.snapshot import Edit, Snapshot

Corrections = Mapping[str, str]
"""By a file's name or path."""


@dataclass(frozen=True)
class Unattended:
    """What the preview would propose, but for the kinds and periods given."""

    encoding: str | None
    kinds: Corrections
    periods: Corrections
    progress: Progress

    def imported(self, snapshot: Snapshot, paths: Sequence[Path]) -> tuple[Edit, list[Message]]:
        for name in {*self.kinds, *self.periods}:
            if not any(_is_named(path, name) for path in paths):
                raise UserError("“{file}” is not among the files to read.", file=name)
        files = records.open_files(snapshot, paths, self.progress, self.encoding)
        files, notices = _latest_copies(files)
        if self.kinds or self.periods:
            files = records.with_replacements(snapshot, list(map(self._corrected, files)))
        edit = records.import_files(snapshot, files, {}, self.progress)
        known = set(map(id, snapshot[records.SOURCES]))
        added = [source for source in edit.values[records.SOURCES] if id(source) not in known]
        notices += [_replacement(file.name, file.replaces) for file in files if file.replaces]
        return edit, [*(notice for source in added for notice in source.notices), *notices]

    def _corrected(self, file: DraftFile) -> DraftFile:
        kind, period = (
            next((said for name, said in given.items() if _is_named(file.path, name)), None)
            for given in (self.kinds, self.periods)
        )
        wanted = None if kind is None else _kind_named(kind)

        def choose(draft: DraftSheet) -> Choices:
            choices = propose_sheet(draft.sheet, None, wanted) if wanted else draft.choices
            if period and not wanted and choices.kind is TableKind.ROSTER:
                choices = propose_sheet(draft.sheet, choices.header, TableKind.LIST)
            return choices.with_period(period) if period else choices

        for index, draft in enumerate(file.sheets):
            if (kind or period) and (not draft.choices.skip or len(file.sheets) == 1):
                file = file.rechosen(index, choose, self.progress)
        if period and not file.problem and not any(d.choices.kind.is_ledger for d in file.included):
            raise UserError(
                "“{file}” was not read as results, events or a list, so it has no term. Name its "
                "kind too.",
                file=file.name,
            )
        return file


def _is_named(path: Path | None, name: str) -> bool:
    return path is not None and (path.name == name or path.resolve() == Path(name).resolve())


def _kind_named(word: str) -> TableKind:
    for kind in TableKind:
        if kind.value.removesuffix("s") == word.strip().lower().removesuffix("s"):
            return kind
    kinds = ", ".join(kind.value for kind in TableKind)
    raise UserError(
        "“{kind}” is not a kind of table. Choose from: {kinds}.", kind=word, kinds=kinds
    )


def _latest_copies(files: Sequence[DraftFile]) -> tuple[list[DraftFile], list[Message]]:
    """Of two copies of a roster, the one that is named later is the newer."""
    sheets = [[facts for _, facts in file.facts] for file in files]
    kept, notices = list(files), []
    for old, file in enumerate(files):
        later = range(old + 1, len(files))
        if (
            new := next((n for n in later if is_same_roster(sheets[old], sheets[n])), None)
        ) is not None:
            kept[new] = replace(kept[new], replaces=kept[new].replaces or kept[old].replaces)
            notices.append(_replacement(files[new].name, file.name))
            sheets[old] = []
    return [
        k for k, file, own in zip(kept, files, sheets, strict=True) if own or not file.facts
    ], notices


def _replacement(file: str, older: str) -> Message:
    return Message("“{file}” replaces “{older}”.", file=file, older=older)
