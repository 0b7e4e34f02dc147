"""How many cells a zipped workbook spans, found before it is loaded as a full rectangle."""

import re
from zipfile import ZipFile

from ...errors import InputError
from .limits import MAX_WORKBOOK_CELLS

_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,18})"')


def check_extent(book: ZipFile, name: str) -> None:
    entries = book.namelist()
    # Its extent can't be seen without loading it, and one stray cell would exhaust the memory.
    if "xl/workbook.bin" in entries:
        raise InputError(f'"{name}" is a binary workbook. Save it as .xlsx or CSV.')
    sheets = (entry for entry in entries if re.fullmatch(r"xl/worksheets/[^/]+\.xml", entry))
    cells = sum(_xlsx_cells(book.read(sheet)) for sheet in sheets)
    if "content.xml" in entries:
        cells += _ods_cells(book.read("content.xml"))
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(
            f'"{name}" is over the limit of {MAX_WORKBOOK_CELLS:,} cells in a workbook, '
            "perhaps from a cell far outside its table. Save the table alone as CSV."
        )


def _xlsx_cells(sheet: bytes) -> int:
    """From A1 to the last row and the last column that hold a value."""
    columns = {cell[1] for cell in re.finditer(rb'<c r="([A-Z]{1,3})\d+"[^>]*(?<!/)>', sheet)}
    width = max(
        (sum(26**n * (c - 64) for n, c in enumerate(each[::-1])) for each in columns), default=0
    )
    last = re.search(rb'<row r="(\d+)"', sheet[sheet.rfind(b"<row ", 0, sheet.rfind(b"</c>")) :])
    return int(last[1]) * width if last else 0


def _ods_cells(sheets: bytes) -> int:
    """The same, over all sheets. Here a row or a cell has no address, and may stand for many."""
    earlier = row = column = height = width = 0
    for tag in _ODS_TAG.finditer(sheets):
        kind, attributes = tag.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if kind == b"table":
            earlier, row, height, width = earlier + height * width, 0, 0, 0
        elif kind == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"office:value-type" in attributes:
                height, width = row, max(width, column)
    return earlier + height * width
