"""Passing rules to a colleague, and taking in hers, as a workbook or a .psl program."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.export.workbook import CellValue, Column, Table, write_workbook
from core.files import replacing
from core.messages import Message, Translate, UserError
from core.progress import Progress
from core.records.sensitive import looks_sensitive
from core.review.board import Board
from core.review.mined import MinedRules
from core.review.ranking import NO_RULE
from core.review.rulebook import Rulebook, Verdict, is_flagged, key_of, predicted
from core.rules.arithmetic import Statement
from core.rules.doubts import doubts
from core.rules.files import read_rules
from core.rules.rule import WeightedRule
from core.rules.sentence import statement_sentence

MOST_IMPORTED = 50_000
_DOUBTS_SHOWN = 6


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


def editable_text(statement: Statement) -> str:
    """The text that gives this rule back when its weight is supplied apart from it."""
    if not isinstance(statement, WeightedRule):
        return (
            statement.text if statement.weight is None and not statement.filters else str(statement)
        )
    is_linear = statement.weight is not None and not statement.squared
    return f"{statement.rule}{' ^1' if is_linear else ''}"


def with_imported(
    mined: MinedRules, book: Rulebook, path: Path, progress: Progress
) -> tuple[Rulebook, list[Message]]:
    """Imported rules are approved, unless they were rejected here or guess across students."""
    read = read_rules(path, progress)
    if len(read) > MOST_IMPORTED:
        raise UserError(
            "“{file}” holds {count:,} rules, and at most {limit:,} can be imported. Export only "
            "the approved ones, or mine these records instead.",
            file=path.name,
            count=len(read),
            limit=MOST_IMPORTED,
        )
    rules: dict[str, Statement] = {}
    for done, statement in enumerate(read):
        progress.report(Message("Reading the rules"), done / len(read))
        rules[key_of(statement)] = statement
    heads = {predicted(statement) for statement in read}
    unknown = (name for name in heads if mined.counter.facts.relation_code(name) is None)
    sensitive = mined.sensitive.union(filter(looks_sensitive, unknown))
    # A rule that was mined here too stays a mined rule, unless the file makes more of it.
    own = [
        statement
        for (key, statement), row in zip(rules.items(), mined.rows_of(rules), strict=True)
        if row == NO_RULE or not statement.squared or key in book.written
    ]
    flagged = {key for key, statement in rules.items() if is_flagged(statement, sensitive)}
    held_back = flagged.difference(book.approved) | rules.keys() & book.rejected
    approved = [key for key in rules if key not in held_back]
    notices = [
        Message(
            "{count:,} {count:rule was|rules were} imported, and {approved:,} approved.",
            count=len(rules),
            approved=len(approved),
        )
    ]
    if held_back:
        notices.append(
            Message(
                "A rule that you had rejected stays rejected. One that guesses a student’s "
                "sensitive information from another student’s waits for your decision."
            )
        )
    # Sensitive relations may be switched off, and their values must not be named.
    public = [s for s in own if not any(atom.relation in sensitive for atom in s.atoms)]
    notices += doubts(public, mined.counter.facts, heads)[:_DOUBTS_SHOWN]
    return book.with_written(own).decided(approved, Verdict.APPROVED), notices


def _table(board: Board, rows: NDArray[np.intp], translate: Translate) -> Table:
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

    columns = [Column(heading.render(translate), style) for heading, style in headings]
    return Table(Message("Rule list").render(translate), columns, cells())
