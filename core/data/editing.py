"""The sales as a table to correct, and the user's edits to it as options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import InputError
from .columns import KEY_ROLES, Column, Role
from .corrections import as_written, check_value, telling_cells
from .homes.recognition import identity_columns, matching
from .options import Correction, ReadOptions
from .record import Reading

LONGEST_NOTE, LONGEST_NAME = 300, 40


def correctable(reading: Reading) -> list[Column]:
    """The user's own columns, then the key ones, then the other facts."""
    market, own = reading.market, reading.options.own_columns
    keys = filter(None, map(market.find, KEY_ROLES))
    return list(
        dict.fromkeys([*(c for c in market.columns if c.name in own), *keys, *market.features])
    )


def sales_to_correct(reading: Reading, search: str, most: int) -> tuple[pd.DataFrame, int]:
    """Corrected sales, then odd ones, the rest and those left out; and how many match."""
    market, found, count = reading.market, [], 0
    first = pd.Index(list(reading.corrected), dtype=int).append(reading.flagged.index).unique()
    for rows in (market.sales, reading.left_out):
        if search and identity_columns(market):
            rows = rows[matching(market, rows, search)]
        elif search:
            rows = rows[market.names(rows) == f"Sale {search.removeprefix('Sale').strip()}"]
        count += len(rows)
        found.append(rows.loc[first.intersection(rows.index).append(rows.index[:most]).unique()])
    sales = pd.concat([rows.astype(dict.fromkeys(market.levels, "str")) for rows in found])
    order = first.intersection(sales.index).append(sales.index).unique()
    return sales.loc[order[:most]], count


def note_on(reading: Reading, sale: int) -> str:
    key = reading.corrected.get(sale)
    return reading.options.corrections[key].note if key else ""


def with_edits(
    reading: Reading, options: ReadOptions, sale: int, values: Mapping[str, Any], note: str | None
) -> ReadOptions:
    """`values` are by column name, with None for unknown. A note of None stays as it is."""
    market, key = reading.market, reading.corrected.get(sale, str(sale))
    cells = telling_cells(market.columns, reading.cells.loc[sale])
    was, texts = options.corrections.get(key, Correction({})), {}
    for name, value in values.items():
        column = market.column(name)
        is_date = column.role is Role.SALE_DATE and value
        texts[name] = as_written(column, pd.Timestamp(value) if is_date else value)
        check_value(column, texts[name], market.sales[name])
    now = Correction(was.values | texts, was.note if note is None else note[:LONGEST_NOTE], cells)
    return replace(options, corrections={**options.corrections, key: now})


def without_correction(options: ReadOptions, key: str) -> ReadOptions:
    return replace(options, corrections={k: c for k, c in options.corrections.items() if k != key})


def with_own_column(reading: Reading, options: ReadOptions, name: str, role: Role) -> ReadOptions:
    name = " ".join(name.split())[:LONGEST_NAME]
    if not name:
        raise InputError("Give the column a name, such as Condition.")
    if name.casefold() in {column.name.casefold() for column in reading.market.columns}:
        raise InputError(f'The sales already have a column "{name}". Choose another name.')
    return replace(options, own_columns={**options.own_columns, name: role})


def without_own_column(options: ReadOptions, name: str) -> ReadOptions:
    corrections = {
        key: replace(each, values={n: text for n, text in each.values.items() if n != name})
        for key, each in options.corrections.items()
    }
    return replace(
        options,
        own_columns={other: role for other, role in options.own_columns.items() if other != name},
        corrections={key: each for key, each in corrections.items() if each.values or each.note},
    )


def described(reading: Reading) -> dict[str, str]:
    """By key, each correction in a line: its sale, what the file says and what stands."""
    market, sales = reading.market, {key: sale for sale, key in reading.corrected.items()}
    labels, lines = {column.name: column.label for column in market.columns}, {}
    for key, correction in reading.options.corrections.items():
        cells = reading.cells.loc[sales[key]] if key in sales else pd.Series()
        changes = [
            f"{labels.get(name, name)} {text or 'unknown'}"
            + (f" (the file has {cells[name]})" if pd.notna(cells.get(name)) else "")
            for name, text in correction.values.items()
        ]
        home = ", ".join(filter(None, correction.cells.values())) or "A sale"
        home += "" if key in sales else ", which is no longer in the files"
        lines[key] = f"{home}: {'; '.join(changes) or 'a note'}. {correction.note}".strip()
    return lines
