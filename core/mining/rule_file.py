"""RULES.tsv: the mined rules and their measures, for other programs."""

from collections.abc import Iterator
from pathlib import Path

from core.base.files import write_text_table
from core.rules.table import RuleTable

COLUMNS = (
    "rule",
    "support",
    "head_coverage",
    "body_size",
    "pca_body_size",
    "std_confidence",
    "pca_confidence",
    "weight",
)
ROWS_AT_ONCE = 100_000
DECIMALS = 6


def write_rules(path: Path | str, rules: RuleTable) -> None:
    write_text_table(Path(path), COLUMNS, _rows(rules))


def _rows(rules: RuleTable) -> Iterator[tuple[object, ...]]:
    for first in range(0, len(rules), ROWS_AT_ONCE):
        part = rules.select(slice(first, first + ROWS_AT_ONCE))
        measures = (
            part.support,
            part.head_coverage,
            part.body_size,
            part.pca_body_size,
            part.std_confidence,
            part.pca_confidence,
            part.initial_weight,
        )
        columns = (measure.round(DECIMALS).tolist() for measure in measures)
        yield from zip(part.texts(), *columns, strict=True)
