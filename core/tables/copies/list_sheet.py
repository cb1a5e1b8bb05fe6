"""The sheet of changes that a copy gets."""

from collections.abc import Sequence

from core.tables.copies.edits import LIST_MARK
from core.tables.copies.xlsx import Package, inline_text
from core.tables.sheet import cell_name, column_letter
from core.tables.writing import A4, Worksheet, column_widths, row_height

_LINE_POINTS = 18


def add_list(package: Package, table: Worksheet, caption: str) -> None:
    """A caption, a row of headings and rows of text, ready to print."""
    styles, rows = package.styles, list(table.rows)
    body, sizes = styles.for_text(), column_widths(table, rows)
    lines = [
        _row(0, [f"{caption} {LIST_MARK}"], styles.for_text(bold=True, wrapped=False)),
        _row(1, [c.heading for c in table.columns], styles.for_text(bold=True, fill="FFDDE6F0")),
        *(_row(number, row, body, row_height(row, sizes)) for number, row in enumerate(rows, 2)),
    ]
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        for number, width in enumerate(sizes, 1)
    )
    xml = (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<worksheet xmlns="{package.namespace}">'
        '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>'
        '<sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="2" topLeftCell="A3" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{widths}</cols><sheetData>{''.join(lines)}</sheetData>"
        f'<autoFilter ref="A2:{column_letter(len(table.columns) - 1)}{len(lines)}"/>'
        '<printOptions gridLines="1"/>'
        '<pageMargins left="0.4" right="0.4" top="0.6" bottom="0.7" header="0.3" footer="0.3"/>'
        f'<pageSetup paperSize="{A4}" fitToHeight="0" orientation="landscape"/>'
        "<headerFooter><oddFooter>&amp;R&amp;P / &amp;N</oddFooter></headerFooter></worksheet>"
    )
    package.add_sheet(table.title, xml, heading_row=2)


def _row(number: int, values: Sequence[object], style: int, height: int = 0) -> str:
    cells = (
        f'<c r="{cell_name(number, column)}" s="{style}" t="inlineStr">{inline_text(str(v))}</c>'
        for column, v in enumerate(values)
        if v
    )
    size = f'ht="{height or _LINE_POINTS}" customHeight="1"'
    return f'<row r="{number + 1}" {size}>{"".join(cells)}</row>'
