"""A workbook's sheets as tables, as their owner sees them."""

import io
import posixpath
import re
from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from ...errors import InputError
from ..text.cells import as_text
from .layout import HEAD_ROWS, HIDDEN, find_header, table_extent
from .limits import check_width

_HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"')


def read_workbook(content: bytes, name: str) -> tuple[dict[str, pd.DataFrame], Collection[str]]:
    """The tables by sheet, and which sheets are hidden."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        if not content.startswith(b"PK"):
            raise
        book = CalamineWorkbook.from_filelike(_repacked(content))
    hidden_rows, tables = _hidden_rows(content), {}
    is_ods = content.startswith(b"PK") and "content.xml" in ZipFile(io.BytesIO(content)).namelist()
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=not is_ods)
        if rows := _rows(sheet, () if is_ods else sheet.merged_cell_ranges or (), name):
            tables[title] = _table(rows, hidden_rows.get(title, []), name)
    shown = SheetVisibleEnum.Visible
    return tables, [sheet.name for sheet in book.sheets_metadata if sheet.visible != shown]


def _repacked(content: bytes) -> io.BytesIO:
    """SharePoint leaves times in a workbook's archive that the library takes for damage."""
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as given, ZipFile(packed, "w") as tidy:
        for entry in given.namelist():
            tidy.writestr(entry, given.read(entry))
    packed.seek(0)
    return packed


def _rows(sheet: CalamineSheet, merges: Iterable[Any], name: str) -> dict[int, list[Any]]:
    """By their place from 0. A formula's error is the text that the spreadsheet shows for it."""
    try:
        rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    except BaseException as error:
        # The library panics at a date that no calendar has, and has no class to catch that by.
        if type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f'"{name}" has a cell that is formatted as a date but can\'t be one, on the sheet '
            f'"{sheet.name}". It shows as ####. Mend it, or save the sheet as CSV.'
        ) from None
    for row in rows:
        if CellError in map(type, row):
            row[:] = [cell.value if isinstance(cell, CellError) else cell for cell in row]
    top, left = sheet.start or (0, 0)
    # A cell merged down a column stands for each of its rows.
    for (first, column), (last, _) in merges:
        merged = rows[first - top : last - top + 1] if first >= top else []
        for row in merged if merged and 0 <= column - left < len(merged[0]) else ():
            row[column - left] = merged[0][column - left]
    return dict(enumerate(rows, top))


def _hidden_rows(content: bytes) -> dict[str, list[int]]:
    """By sheet, from 0. The library does not tell, so this is known only for an .xlsx file."""
    if not content.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(content)) as book:
        parts = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        if not set(parts) <= set(book.namelist()):
            return {}
        try:
            sheets, links = (ElementTree.fromstring(book.read(part)) for part in parts)
        except ElementTree.ParseError:
            return {}
        paths = {k.get("Id"): posixpath.join("/xl", k.get("Target", ""))[1:] for k in links}
        return {
            sheet.get("name", ""): [int(n) - 1 for n in _HIDDEN_ROW.findall(book.read(paths[link]))]
            for sheet in sheets.iterfind(".//{*}sheet")
            for link in sheet.attrib.values()
            if paths.get(link) in book.namelist()
        }


def _table(placed: dict[int, list[Any]], hidden: list[int], name: str) -> pd.DataFrame:
    rows = list(placed.values())
    text = lru_cache(maxsize=2**16, typed=True)(lambda cell: as_text(cell) or "")
    head = [list(map(text, row)) for row in rows[:HEAD_ROWS]]
    check_width(name, head)
    start, header = find_header(head)
    values = list(zip(*rows[start:], strict=True)) or [()] * len(header)
    texts = [pa.array(list(map(text, column)), pa.string()) for column in values]
    keep, places = table_extent(header, texts, name)
    cells: dict[str, Any] = {}
    for title, place in places.items():
        column = pd.Series(np.array(values[place], object)[keep], dtype=object)
        is_given = np.asarray(pc.not_equal(texts[place], ""))[keep]
        kinds = set(map(type, column[is_given].tolist()))
        if kinds and kinds <= {int, float}:
            cells[title] = column.where(is_given).astype(float).convert_dtypes()
        elif kinds and all(issubclass(kind, date) for kind in kinds):
            cells[title] = pd.to_datetime(column.where(is_given), errors="coerce")
        else:
            cells[title] = texts[place].filter(keep).to_pandas()
    if (is_hidden := np.isin(list(placed)[start:], hidden)[keep]).any():
        cells[HIDDEN] = pd.Series("Yes", range(len(is_hidden)), "str").where(is_hidden)
    return pd.DataFrame(cells)
