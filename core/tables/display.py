"""What a workbook shows beyond its values: leading zeros, and formulas never calculated."""

import io
import posixpath
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from core.base.progress import Progress
from core.tables.limits import check_grid_size, check_unpacked_size
from core.tables.sheet import Span

_BLOCK = 1 << 22
_CELL = rb"<(?:\w+:)?c ([^>]*)(?<!/)>"
_FORMULA = re.compile(
    _CELL + rb"\s*<(?:\w+:)?f\b(?:[^>]*/>|[^<]*</[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)
_NUMBER = re.compile(_CELL + rb"(?:<f\b(?:[^>]*/>|[^<]*</f>))?<(?:\w+:)?v>(\d+)(?:\.0)?<")
_REFERENCE = re.compile(rb'\br="([A-Z]+)(\d+)"')
_FAR_COLUMN = re.compile(rb'c r="([A-Z]{2,3})\d+"[^>/]*>')
_ID_FORMAT = re.compile(r'((?:"[A-Za-z0-9]+"|\\[A-Za-z0-9])*)([0#]+)(?:_.|\\? |;.*)*')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Display:
    """Cells are (row, column) from 0."""

    shown: dict[tuple[int, int], str] = field(default_factory=dict)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)


def read_displays(path: Path, progress: Progress) -> dict[str, Display]:
    """By sheet name. Refuses a workbook that is too large to read."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return _read_xls(path)
    with ZipFile(path) as package:
        check_unpacked_size(path.name, sum(member.file_size for member in package.infolist()))
        members = package.namelist()
        if "xl/workbook.xml" in members:
            return _read_xlsx(path.name, package, progress)
        if "content.xml" in members and b"encryption-data" not in package.read(
            "META-INF/manifest.xml"
        ):
            return _read_ods(path.name, package, progress)
    return {}


@dataclass(frozen=True)
class _IdFormat:
    """A number format that adds to the digits, as 00000000 and "S"0000 do."""

    prefix: str
    width: int

    @classmethod
    def parse(cls, code: str) -> "_IdFormat | None":
        match = _ID_FORMAT.fullmatch(code)
        if not match:
            return None
        prefix = re.sub(r'["\\]', "", match[1])
        width = len(match[2].lstrip("#"))
        return cls(prefix, width) if prefix or width > 1 else None

    def show(self, digits: str) -> str:
        return self.prefix + digits.zfill(self.width)


def _read_xls(path: Path) -> dict[str, Display]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=path.read_bytes(),
            formatting_info=True,
            on_demand=True,
            logfile=io.StringIO(),
        )
        formats = {
            key: _IdFormat.parse(entry.format_str or "") for key, entry in book.format_map.items()
        }
        styles = [formats.get(style.format_key) for style in book.xf_list]
        sheets = book.sheets() if any(styles) else []
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError, IndexError):
        # Calamine opens it next, and tells a password from damage.
        return {}
    return {
        sheet.name: Display(
            {
                (row, column): style.show(str(int(cell.value)))
                for row in range(sheet.nrows)
                for column, cell in enumerate(sheet.row(row))
                if cell.ctype == xlrd.XL_CELL_NUMBER
                and (style := styles[cell.xf_index])
                and cell.value.is_integer()
                and 0 <= cell.value < 1e15
            }
        )
        for sheet in sheets
    }


def _read_xlsx(file: str, package: ZipFile, progress: Progress) -> dict[str, Display]:
    book = ElementTree.fromstring(package.read("xl/workbook.xml"))
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    styles = _id_styles(package)
    recalculates = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    displays = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        member = posixpath.join("/xl", targets.get(link, ""))[1:]
        if member in package.namelist():
            blocks = _whole_rows(file, package, member, progress)
            displays[sheet.get("name", "")] = _scan_xlsx_sheet(blocks, styles, recalculates)
    return displays


def _id_styles(package: ZipFile) -> dict[bytes, _IdFormat]:
    if "xl/styles.xml" not in package.namelist():
        return {}
    styles = ElementTree.fromstring(package.read("xl/styles.xml"))
    formats = {
        entry.get("numFmtId"): _IdFormat.parse(entry.get("formatCode", ""))
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        b"%d" % index: id_format
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (id_format := formats.get(style.get("numFmtId")))
    }


def _whole_rows(file: str, package: ZipFile, member: str, progress: Progress) -> Iterator[bytes]:
    """A sheet's XML in blocks, checked for its farthest cell: Calamine allots all up to there."""
    rest, rows, columns = b"", 0, 1
    with package.open(member) as xml:
        while block := xml.read(_BLOCK):
            progress.check()
            block, row_end, rest = (rest + block).rpartition(b"row>")
            rest = rest[-_BLOCK:]
            for letters in set(_FAR_COLUMN.findall(block)):
                columns = max(columns, _column_index(letters) + 1)
            last_cell = block.rfind(b'c r="', 0, max(block.rfind(b"c>"), 0))
            if last_cell >= 0:
                rows = max(rows, _position(block[last_cell : last_cell + 20])[0] + 1)
            check_grid_size(file, rows, columns)
            yield block + row_end


def _scan_xlsx_sheet(
    blocks: Iterator[bytes], styles: dict[bytes, _IdFormat], recalculates: bool
) -> Display:
    display, zeros, calculated = Display(), [], False
    for block in blocks:
        for attributes, digits in _NUMBER.findall(block) if styles else ():
            style = re.search(rb'\bs="(\d+)"', attributes)
            is_number = b't="' not in attributes or b't="n"' in attributes
            if style and is_number and style[1] in styles and len(digits) <= 15:
                display.shown[_position(attributes)] = styles[style[1]].show(digits.decode())
        has_formulas = b"</f>" in block or b":f>" in block
        for attributes, result in _FORMULA.findall(block) if has_formulas else ():
            if result == b"0":
                zeros.append(_position(attributes))
            elif result or b't="str"' in attributes:
                calculated = True
            else:
                display.uncalculated.append(_position(attributes))
    # Some libraries save 0 for every formula, and ask Excel to calculate on opening.
    if recalculates and not calculated:
        display.uncalculated += zeros
    return display


def _position(attributes: bytes) -> tuple[int, int]:
    match = _REFERENCE.search(attributes)
    return (int(match[2]) - 1, _column_index(match[1])) if match else (0, 0)


def _column_index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _read_ods(file: str, package: ZipFile, progress: Progress) -> dict[str, Display]:
    displays, display, row, columns = {}, Display(), 0, 1
    with package.open("content.xml") as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag == _TABLE + "table-row":
                progress.check()
                repeats = int(element.get(_TABLE + "number-rows-repeated", 1))
                if width := _scan_ods_row(element, row, display):
                    columns = max(columns, width)
                    check_grid_size(file, row + repeats, columns)
                row += repeats
                element.clear()
            elif element.tag == _TABLE + "table":
                displays[element.get(_TABLE + "name", "")] = display
                display, row, columns = Display(), 0, 1
    return displays


def _scan_ods_row(cells: ElementTree.Element, row: int, display: Display) -> int:
    """Returns how many columns the row uses."""
    column = width = 0
    for cell in cells:
        repeats = int(cell.get(_TABLE + "number-columns-repeated", 1))
        down = int(cell.get(_TABLE + "number-rows-spanned", 1))
        across = int(cell.get(_TABLE + "number-columns-spanned", 1))
        if down * across > 1:
            display.spans.append((row, column, row + down - 1, column + across - 1))
        kind, text = cell.get(_OFFICE + "value-type"), "".join(cell.itertext())
        if kind == "float" and re.fullmatch(r"0\d+", text):
            display.shown[row, column] = text
        if cell.get(_TABLE + "formula") and not kind and not len(cell):
            display.uncalculated.append((row, column))
        column += repeats
        width = column if kind else width
    return width
