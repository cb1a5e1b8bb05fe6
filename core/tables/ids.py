"""Student ids, and the harm that spreadsheets do to those typed as numbers."""

import re
from collections import Counter
from collections.abc import Sequence

from core.messages import Message
from core.tables.table import Table, some_of
from core.tables.text import tidy

_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")
_AS_NUMBER = re.compile(r"\d+\.0+|[1-9]\d{0,2}(,\d{3})+(\.0+)?")


def clean_id(text: str) -> str:
    """Without the apostrophe, decimals or thousands separators that saving can add."""
    if text.isascii() and text.isalnum():
        return text
    text = tidy(text).lstrip("'‘’`")
    return text.partition(".")[0].replace(",", "") if _AS_NUMBER.fullmatch(text) else text


def is_rounded(text: str) -> bool:
    """Such as 9.9E+17, which no longer says whose id it was."""
    return bool(_ROUNDED.fullmatch(text))


def id_notices(table: Table, column: int) -> list[Message]:
    """Warnings of ids that were rounded or may have lost a leading zero."""
    texts, inverse = table.distinct(column)
    ids = [clean_id(text) for text in texts]
    heading, notices = table.headings[column], []

    def rows_of(marked: Sequence[bool]) -> list[int]:
        indexes = inverse.tolist() if any(marked) else []
        return table.rows[[row for row, index in enumerate(indexes) if marked[index]]].tolist()

    if rounded := rows_of([is_rounded(text) for text in ids]):
        notices.append(
            Message(
                "{place}: the {column} in {count:row|rows} {rows} was saved as a number and rounded "
                "by the spreadsheet, which keeps no more than 15 digits, so it cannot tell students "
                "apart. Export the column again as text.",
                place=table.sheet.place,
                column=heading,
                count=len(rounded),
                rows=some_of(rounded),
            )
        )
    lengths = Counter(len(text) for text in ids if text.isdecimal())
    full = max(lengths, default=0)
    if full >= 5 and lengths[full] * 2 >= lengths.total() and min(lengths) >= full - 3:
        short = rows_of([text.isdecimal() and len(text) < full for text in ids])
        if short:
            notices.append(
                Message(
                    "{place}: the {column} in {count:row|rows} {rows} is shorter than the others and "
                    "may have lost a leading zero. Check it, and format the column as text.",
                    place=table.sheet.place,
                    column=heading,
                    count=len(short),
                    rows=some_of(short),
                )
            )
    return notices
