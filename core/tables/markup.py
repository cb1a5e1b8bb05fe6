"""Web pages and XML Spreadsheet 2003, which campus systems export under the name .xls."""

import re
from html.parser import HTMLParser

from core.base.messages import UserError
from core.base.progress import Progress
from core.tables.limits import check_grid_size
from core.tables.sheet import Grid, Sheet, Span

_BLOCK = 1 << 16


def read_markup(file: str, text: str, progress: Progress) -> list[Sheet]:
    parser = _TableParser(file)
    for start in range(0, len(text), _BLOCK):
        progress.check()
        parser.feed(text[start : start + _BLOCK])
    if parser.open or ("<Workbook" in text[:_BLOCK] and "</Workbook>" not in text[-_BLOCK:]):
        raise UserError(
            "“{file}” is cut off in the middle of its table. Download or export it again.",
            file=file,
        )
    tables = [table for table in parser.closed if table.rows]
    return [
        Grid(file, table.rows, progress).sheet(
            table.name or (str(number) if len(tables) > 1 else ""), table.spans
        )
        for number, table in enumerate(tables, 1)
    ]


class _Table:
    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[list[str]] = []
        self.spans: list[Span] = []
        # The last row that a cell from above covers, by column.
        self.covered: dict[int, int] = {}
        self.column = 0
        self.in_cell = False

    def start_row(self, number: int) -> None:
        self.rows += [[] for _ in range(max(number - len(self.rows), 1))]
        self.column = 0

    def start_cell(self, number: int, down: int, across: int) -> None:
        row, column = len(self.rows) - 1, max(self.column, number - 1)
        while not number and self.covered.get(column, -1) >= row:
            column += 1
        self.rows[-1] += [""] * (column + 1 - len(self.rows[-1]))
        if down or across:
            self.spans.append((row, column, row + down, column + across))
            self.covered |= dict.fromkeys(range(column, column + across + 1), row + down)
        self.column, self.in_cell = column + across + 1, True


class _TableParser(HTMLParser):
    """The two formats differ only in the names of their tags and attributes."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.open: list[_Table] = []
        self.closed: list[_Table] = []
        self._sheet_name = ""
        self._in_aside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = _local(tag)
        given = {_local(name): value or "" for name, value in attrs}

        def number(name: str) -> int:
            return int(given[name]) if given.get(name, "").isdecimal() else 0

        if tag == "worksheet":
            self._sheet_name = given.get("name", "")
        elif tag == "table":
            self.open.append(_Table(self._sheet_name))
        elif tag in ("script", "style", "comment"):
            self._in_aside = True
        elif not self.open:
            return
        elif tag in ("tr", "row"):
            check_grid_size(self.file, number("index"), 1)
            self.open[-1].start_row(number("index"))
        elif tag in ("td", "th", "cell"):
            table = self.open[-1]
            if not table.rows:
                table.start_row(0)
            down = max(number("rowspan") - 1, number("mergedown"))
            across = max(number("colspan") - 1, number("mergeacross"))
            check_grid_size(self.file, len(table.rows), table.column + number("index") + across)
            table.start_cell(number("index"), down, across)
        elif tag in ("br", "p", "li"):
            self._write("\n")

    def handle_endtag(self, tag: str) -> None:
        tag = _local(tag)
        if tag in ("script", "style", "comment"):
            self._in_aside = False
        elif self.open and tag == "table":
            self.closed.append(self.open.pop())
        elif self.open and tag in ("td", "th", "cell", "tr", "row"):
            self.open[-1].in_cell = False

    def handle_data(self, data: str) -> None:
        # A line break in a web page's source is only a space.
        self._write(data if self._sheet_name else re.sub(r"[ \t\r\n]+", " ", data))

    def _write(self, text: str) -> None:
        if self.open and self.open[-1].in_cell and self.open[-1].rows[-1] and not self._in_aside:
            self.open[-1].rows[-1][-1] += text


def _local(name: str) -> str:
    return name.rpartition(":")[2]
