"""Rules for a colleague, as a workbook or a .psl program."""

from collections.abc import Iterator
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


def export_rules(
    board: Board, rows: NDArray[np.intp], target: Path, translate: Translate, progress: Progress
) -> None:
    """The file's ending decides its kind. It holds the rules and their counts, and no record."""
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
