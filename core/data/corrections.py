"""The user's corrections to sales, and columns of their own, laid over what the files say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from .columns import Column, Role
from .homes.values import unknown
from .options import Correction, ReadOptions
from .screening.rows import Rows
from .text.cells import Cells, as_text, text_array
from .text.levels import in_spelling_of
from .text.values import read_column
from .text.vocabulary import LISTING, PARCEL

# The scale of a grade of the user's own.
GRADES = ("Poor", "Fair", "Average", "Good", "Excellent")
OWN_KINDS = {Role.GRADE: "Poor to Excellent", Role.QUANTITY: "A number", Role.CATEGORY: "A word"}


def as_written(column: Column, value: Any) -> str:
    """With its unit, so that it stays true when the market's unit changes. Unknown is ""."""
    text = as_text(value) or ""
    return f"{text} {column.unit}".strip() if text and column.is_numeric else text


def telling_cells(columns: Sequence[Column], cells: pd.Series) -> dict[str, str]:
    """Those of a row's cells by which its sale is found again once its file is gone."""
    listing = [c for c in columns if c.origin.identifies == LISTING]
    named = [c for c in columns if c.role is Role.ADDRESS or c.origin.identifies == PARCEL]
    facts = named or [c for c in columns if c.role in (Role.PRICE, Role.LIVING_AREA)]
    chosen = listing[:1] or [*facts, *(c for c in columns if c.role is Role.SALE_DATE)]
    return {header: as_text(cells[header]) or "" for c in chosen for header in c.headers}


def corrected(
    rows: Rows, cells: pd.DataFrame, ids: pd.Index, among: np.ndarray, options: ReadOptions
) -> tuple[Rows, dict[int, str]]:
    """With the user's columns and values; and by sale id, the key of each correction applied."""
    if not (options.corrections or options.own_columns):
        return rows, {}
    columns, table = list(rows.columns), rows.table.copy(deep=False)
    for name, role in options.own_columns.items():
        if name not in table:
            levels = options.grades.get(name, GRADES) if role is Role.GRADE else ()
            label = options.labels.get(name, name)
            columns.append(Column(name, role, label, levels=levels, note="Your own column."))
            table[name] = unknown(columns[-1], len(table))
    places = _places(options.corrections, cells, ids, among)
    for column in columns:
        texts = {
            place: values[column.name]
            for place, key in places.items()
            if column.name in (values := options.corrections[key].values)
        }
        if texts and column.name not in rows.texts:
            table[column.name] = _with_values(column, table[column.name], texts)
    return Rows(columns, table, rows.texts), {int(ids[at]): key for at, key in places.items()}


def _places(
    corrections: Mapping[str, Correction], cells: pd.DataFrame, ids: pd.Index, among: np.ndarray
) -> dict[int, str]:
    """By row, the correction of its sale."""
    found = dict(zip(corrections, ids.get_indexer(list(map(int, corrections))), strict=True))
    texts: dict[str, np.ndarray] = {}
    for key, correction in corrections.items():
        found[key] = found[key] if among[found[key]] else -1
        if found[key] < 0 and correction.cells and correction.cells.keys() <= set(cells):
            alike = among.copy()
            for header, text in correction.cells.items():
                if header not in texts:
                    texts[header] = np.asarray(text_array(cells[header]).fill_null(""))
                alike &= texts[header] == text
            found[key] = alike.argmax() if alike.sum() == 1 else -1
    return {int(place): key for key, place in found.items() if place >= 0}


def _with_values(column: Column, values: pd.Series, texts: Mapping[int, str]) -> pd.Series:
    typed = read_written(column, list(texts.values()), values)
    if column.is_categorical:
        values = values.cat.add_categories(typed.categories.difference(values.cat.categories))
        typed = np.asarray(typed, object)
    values = values.copy()
    values.iloc[list(texts)] = typed
    return values


def read_written(column: Column, texts: list[str], others: pd.Series) -> Any:
    """Typed like `others`. What no longer fits, as after a change of role, is unknown."""
    cells = Cells.of(pa.array(texts, pa.string()))
    if column.is_categorical:
        cells = in_spelling_of(list(others.cat.categories), cells)
    # The text was written in one way, whatever the conventions of the file.
    origin = replace(column.origin, decimal=".", counts_halves=False)
    return read_column(replace(column, origin=origin), cells).values


def check_value(column: Column, text: str, others: pd.Series) -> None:
    value = read_written(column, [text], others)[0]
    if (text and pd.isna(value)) or (column.role is Role.PRICE and not value > 0):
        raise InputError(f'"{text}" can\'t be the {column.label} of a sale.')
