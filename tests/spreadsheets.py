"""Writes small tables in the formats that users bring."""

import csv
import zipfile
from html import escape

import openpyxl

_ODS = (
    '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>'
    '<table:table table:name="Sheet">{}</table:table>'
    "</office:spreadsheet></office:body></office:document-content>"
)


class Padded(int):
    """A number that the workbook shows with leading zeros, eight digits in all."""


def text_of(value):
    if isinstance(value, Padded):
        return f"{value:08}"
    return "" if value is None else str(value)


def write_text(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([map(text_of, row) for row in rows])
    return path


def write_xlsx(path, rows, spans=(), **other_sheets):
    """A span is (top, left, bottom, right), from 0."""
    book = openpyxl.Workbook()
    for name, lines in {"Sheet": rows, **other_sheets}.items():
        sheet = book.active if name == "Sheet" else book.create_sheet(name)
        for row, line in enumerate(lines, 1):
            for column, value in enumerate(line, 1):
                if isinstance(value, Padded):
                    sheet.cell(row, column, int(value)).number_format = "00000000"
                elif value != "":
                    sheet.cell(row, column, value)
    for top, left, bottom, right in spans:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)
    return path


def _laid_out(rows, spans):
    """Each row's cells as (value, rows spanned, columns spanned), or None if covered."""
    cells = [[(value, 1, 1) for value in row] for row in rows]
    for top, left, bottom, right in spans:
        for row in cells[top : bottom + 1]:
            row[left : right + 1] = [None] * (right - left + 1)
        cells[top][left] = (rows[top][left], bottom - top + 1, right - left + 1)
    return cells


def write_web_page(path, rows, spans=()):
    def cell(value, down, across):
        text = escape(text_of(value)).replace("\n", "<br>") or "&nbsp;"
        return f"<td rowspan={down} colspan={across}>{text}</td>"

    lines = ["".join(cell(*each) for each in row if each) for row in _laid_out(rows, spans)]
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    path.write_text(f"<html><body><table>{body}</table></body></html>", encoding="gb18030")
    return path


def write_xml_2003(path, rows, spans=()):
    def cell(column, value, down, across):
        text = escape(text_of(value)).replace("\n", "&#10;")
        return (
            f'<Cell ss:Index="{column}" ss:MergeDown="{down - 1}" ss:MergeAcross="{across - 1}">'
            f'<Data ss:Type="String">{text}</Data></Cell>'
        )

    lines = [
        "".join(cell(column, *each) for column, each in enumerate(row, 1) if each and each[0] != "")
        for row in _laid_out(rows, spans)
    ]
    body = "".join(f'<Row ss:Index="{n}">{line}</Row>' for n, line in enumerate(lines, 1) if line)
    book = f'<Workbook><Worksheet ss:Name="Sheet"><Table>{body}</Table></Worksheet></Workbook>'
    path.write_text(f'<?xml version="1.0"?>\n{book}', encoding="utf-8")
    return path


def write_ods(path, rows, spans=()):
    def cell(value, down, across):
        kind = "" if value == "" else 'office:value-type="string"'
        if isinstance(value, int | float):
            kind = f'office:value-type="float" office:value="{value + 0}"'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in text_of(value).splitlines())
        span = f'table:number-rows-spanned="{down}" table:number-columns-spanned="{across}"'
        return f"<table:table-cell {kind} {span}>{lines}</table:table-cell>"

    lines = [
        "".join(cell(*each) if each else "<table:covered-table-cell/>" for each in row)
        or cell("", 1, 1)
        for row in _laid_out(rows, spans)
    ]
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        package.writestr("content.xml", _ODS.format(body))
    return path
