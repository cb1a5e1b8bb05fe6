"""Rules for a colleague, as a workbook or a .psl program."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.base.files import replacing
from core.base.messages import Message, Translate
from core.base.progress import Progress
from core.review.board import Board
from core.review.rulebook import predicted
from core.rules.sentence import statement_sentence
from core.rules.syntax import editable_text
from core.tables.writing import CellValue, Worksheet, WorksheetColumn, write_workbook


@dataclass(frozen=True, eq=False)
class RuleExport:
    """Rules that could give a student away stay behind, unless they are asked for."""

    board: Board
    chosen: NDArray[np.intp]
    include_sensitive: bool = False
    include_naming: bool = False

    @cached_property
    def sensitive(self) -> NDArray[np.bool_]:
        return self.board.touching(self.board.sensitive)[self.chosen]

    @property
    def naming(self) -> NDArray[np.bool_]:
        return self.board.naming_students[self.chosen]

    @property
    def rows(self) -> NDArray[np.intp]:
        left_out = self.sensitive & (not self.include_sensitive)
        return self.chosen[~(left_out | (self.naming & (not self.include_naming)))]

    @property
    def has_sensitive(self) -> bool:
        return bool(self.sensitive[np.isin(self.chosen, self.rows)].any())


def export_rules(
    export: RuleExport, target: Path, translate: Translate, progress: Progress
) -> None:
    """The file's ending decides its kind. It holds the rules and their counts, and no record."""
    board, rows = export.board, export.rows
    if target.suffix.lower() != ".psl":
        write_workbook(target, [_table(board, rows, translate)], progress)
        return
    with replacing(target) as scratch, scratch.open("w", encoding="utf-8") as file:
        for done, row in enumerate(rows.tolist()):
            progress.report(Message("Writing the rules"), done / len(rows))
            statement = board.statement(row)
            sentence = " ".join(statement_sentence(statement, translate).split())
            file.write(f"# {sentence}\n{statement}\n\n")


def _table(board: Board, rows: NDArray[np.intp], translate: Translate) -> Worksheet:
    headings = (
        (Message("Predicts"), None),
        (Message("Rule"), None),
        (Message("Rule text"), None),
        (Message("Weight"), "0.000"),
        (Message("Holds for"), "#,##0"),
        (Message("Cases checked"), "#,##0"),
        (Message("Reliability"), "0%"),
        (Message("Usually"), "0%"),
    )

    def cells() -> Iterator[list[CellValue]]:
        for row in rows.tolist():
            statement, counts = board.statement(row), board.counts(row)
            always = Message("Always").render(translate)
            figures: list[CellValue] = [None] * 4
            if counts and counts.pca_body_size:
                reliability = counts.support / counts.pca_body_size
                figures = [counts.support, counts.pca_body_size, reliability, counts.base_rate]
            yield [
                predicted(statement),
                statement_sentence(statement, translate),
                editable_text(statement),
                always if statement.weight is None else statement.weight,
                *figures,
            ]

    columns = [WorksheetColumn(heading.render(translate), style) for heading, style in headings]
    return Worksheet(Message("Rule list").render(translate), columns, cells())
