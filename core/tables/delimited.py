"""CSV, TSV and other text with one record to a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from itertools import chain, islice
from typing import Any

import numpy as np

from core.base.messages import UserError
from core.base.progress import Progress
from core.tables.sheet import Grid, Sheet

_SEPARATORS = "\t,;|，"
_SAMPLE_CHARACTERS = 1 << 18
_SAMPLE_LINES = 200
_BLOCK = 1 << 20


def read_delimited(file: str, text: str, progress: Progress) -> Sheet:
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS])
    grid = _parse(file, text, separator, progress)
    widths = grid.widths[grid.widths > 1]
    usual = np.bincount(widths).argmax() if len(widths) else 1
    # A file that leaves off its trailing blanks has short lines throughout, not only at the end.
    regular = len(widths) > 2 and bool((widths[-6:-1] == usual).all())
    return replace(
        grid.sheet(),
        overlong=tuple((np.flatnonzero(grid.widths > usual) + 1).tolist()),
        cut_off=regular and text[-1] not in "\r\n\x1a" and bool(grid.widths[-1] < usual),
    )


def _find_separator(sample: str) -> str:
    """The one that cuts the most lines into the same number of cells, then into the most cells."""

    def evenness(separator: str) -> tuple[float, bool, int]:
        widths = []
        # A wrong separator can leave a quote open until a cell is too long.
        with suppress(csv.Error):
            rows = csv.reader(_lines(sample), delimiter=separator, skipinitialspace=True)
            for row in islice(filter(None, rows), _SAMPLE_LINES):
                widths.append(len(row))
        cut = Counter(width for width in widths if width > 1)
        if not cut:
            return 0, False, 0
        width, lines_with_it = cut.most_common(1)[0]
        share = (cut.total() + lines_with_it) / (2 * len(widths))
        return share, separator == "\t", width

    scores = {mark: evenness(mark) for mark in _SEPARATORS if mark in sample}
    best = max(scores, key=scores.__getitem__, default="\t")
    if scores.get(best, (0,))[0] < 0.3 and evenness(" ")[0] > 0.9 and "\n" in sample.strip():
        return " "
    return best


def _lines(text: str) -> Iterator[str]:
    """A block at a time, because `StringIO` takes four bytes for every character."""

    def blocks() -> Iterator[StringIO]:
        start = 0
        while start < len(text):
            end = text.find("\n", start + _BLOCK) + 1 or len(text)
            yield StringIO(text[start:end], newline="")
            start = end

    return chain.from_iterable(blocks())


def _parse(file: str, text: str, separator: str, progress: Progress) -> Grid:
    def rows(text: str, **dialect: Any) -> Any:
        return csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, **dialect)

    try:
        return Grid(file, rows(text, strict=True), progress)
    except csv.Error:
        pass
    # Tab-separated files are often written with no quoting, and typed ones pad their quotes.
    if separator == "\t":
        reader = rows(text, quoting=csv.QUOTE_NONE)
    else:
        reader = rows(re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text), strict=True)
    whole = 0

    def counted() -> Iterator[list[str]]:
        nonlocal whole
        for row in reader:
            yield row
            whole += 1

    try:
        return Grid(file, counted(), progress)
    except csv.Error as error:
        raise UserError(
            "“{file}” is cut off or damaged in row {row}: a quotation mark is never closed, or a "
            "cell never ends. Correct that row, or export the file again.",
            file=file,
            row=whole + 1,
        ) from error
