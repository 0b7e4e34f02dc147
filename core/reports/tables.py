"""Tables as CSV and Excel files in which users' text never becomes a formula."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping
from datetime import date
from numbers import Number

import pandas as pd
from xlsxwriter import Workbook

from ..errors import InputError

# What a spreadsheet would evaluate. A signed number held as text, like -93.6, is harmless.
_FORMULA = re.compile(r"(?![+-][\d.,]*(?:[eE][+-]?\d+)?%?\Z)(?:[\t\r]|\s*[=+\-@])")
_EXCEL_ROWS = 1_048_575
_CELLS_A_CHUNK = 500_000


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Without the index. Text that starts like a formula gets a leading apostrophe."""
    safe = frame.copy(deep=False)
    for position, (_, cells) in enumerate(frame.items()):
        if cells.dtype.kind == "O" and any(map(_is_formula, cells.astype("str").unique())):
            safe.isetitem(position, cells.astype(object).map(_defused))
    file = io.BytesIO()
    safe.to_csv(file, index=False, header=[_defused(str(name)) for name in frame.columns])
    content = file.getvalue()
    # Excel garbles accents without a byte-order mark, and other programs trip over one.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook with a sheet for each table, without their indexes."""
    file = io.BytesIO()
    options = {
        # It keeps a file open for each sheet, and only a lone sheet is ever long.
        "constant_memory": len(sheets) == 1,
        "default_date_format": "yyyy-mm-dd",
        "nan_inf_to_errors": True,
        "remove_timezone": True,
    }
    with Workbook(file, options) as book:
        for name, frame in sheets.items():
            _write_sheet(book, name, frame)
    return file.getvalue()


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell))


def _defused(cell: object) -> object:
    return f"'{cell}" if _is_formula(cell) else cell


def _write_sheet(book: Workbook, name: str, frame: pd.DataFrame) -> None:
    if len(frame) > _EXCEL_ROWS:
        raise InputError(f"Excel can't hold {len(frame):,} rows on a sheet. Use CSV instead.")
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for place, header in enumerate(frame.columns):
        longest = max(len(str(cell)) for cell in [header, *frame.iloc[:200, place]])
        sheet.set_column(place, place, min(longest + 2, 50))
        sheet.write_string(0, place, str(header), bold)
    for row, cells in enumerate(_rows(frame), start=1):
        for place, cell in enumerate(cells):
            if isinstance(cell, Number | date):
                sheet.write(row, place, cell)
            elif cell is not None and (text := str(cell)):
                # `write` would take =1+1 or {=1+1} for a formula, and a web address for a link.
                sheet.write_string(row, place, text)


def _rows(frame: pd.DataFrame) -> Iterator[list[object]]:
    """As Python's own values, with None for a blank."""
    step = _CELLS_A_CHUNK // (frame.shape[1] + 1)
    for start in range(0, len(frame), step):
        part = frame.iloc[start : start + step]
        yield from part.astype(object).where(part.notna(), None).to_numpy().tolist()
