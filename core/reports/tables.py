"""Tables as CSV and Excel files in which users' text never becomes a formula."""

import io
import re
from collections.abc import Mapping

import pandas as pd

from ..errors import InputError

# What a spreadsheet would evaluate. A signed number held as text, like -93.6, is harmless.
_FORMULA = re.compile(r"(?![+-][\d.,]*(?:[eE][+-]?\d+)?%?\Z)(?:[\t\r]|\s*[=+\-@])")
_EXCEL_ROWS = 1_048_575


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Without the index. Text that starts like a formula gets a leading apostrophe."""
    safe = frame.copy()
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            cells = [_defused(cell) for cell in frame.iloc[:, position].tolist()]
            safe.isetitem(position, pd.Series(cells, index=frame.index, dtype=object))
    text = safe.to_csv(index=False, header=[_defused(str(name)) for name in frame.columns])
    # Excel garbles accents without a byte-order mark, and other programs trip over one.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook with a sheet for each table, without their indexes."""
    file = io.BytesIO()
    with pd.ExcelWriter(
        file,
        engine="xlsxwriter",
        date_format="yyyy-mm-dd",
        datetime_format="yyyy-mm-dd",
    ) as writer:
        for name, frame in sheets.items():
            _write_sheet(writer, name, frame)
    return file.getvalue()


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_sheet(writer: pd.ExcelWriter, name: str, frame: pd.DataFrame) -> None:
    if len(frame) > _EXCEL_ROWS:
        raise InputError(f"Excel can't hold {len(frame):,} rows on a sheet. Use CSV instead.")
    sheet = writer.book.add_worksheet(name)
    # XlsxWriter would take text like =1+1 or {=1+1} for a formula, and a web address for a link.
    sheet.add_write_handler(
        str,
        lambda sheet, row, place, text, *style: (
            sheet.write_string(row, place, text, *style) if text else None
        ),
    )
    frame.to_excel(writer, sheet_name=name, index=False, freeze_panes=(1, 0))
    sheet.set_row(0, None, writer.book.add_format({"bold": True}))
    for position, header in enumerate(frame.columns):
        longest = max(len(str(cell)) for cell in [header, *frame.iloc[:200, position]])
        sheet.set_column(position, position, min(longest + 2, 50))
