"""Homes to be priced, read by the conventions of the market that will price them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from ..formats import listed
from .cells import Cells, text_array
from .columns import DATE_ROLES, NO, YES, Column, Origin, Role
from .delimited import OVERFLOW
from .headers import read_header
from .levels import in_spelling_of, tidy_levels
from .market import Market
from .matching import match_columns
from .parts import fill_blank_parts
from .scales import ranks_on_scale
from .tables import plain_cells, read_file, read_tables
from .units import usual_unit
from .values import (
    AREA_ROLES,
    Typed,
    as_answers,
    as_category,
    cells_for,
    least_likely,
    read_column,
    read_numbers,
    settle_coordinates,
)

Home = Mapping[str, Any]
HomesSource = str | Path | tuple[str, bytes] | pd.DataFrame | Home | Sequence[Home]
_ASKING = Column("List price", Role.LIST_PRICE, "Asking price")


@dataclass(frozen=True, eq=False)
class Homes:
    # The rows as they were given, in their order.
    given: pd.DataFrame
    # Typed like `market.sales`, with every column of the market but no price.
    facts: pd.DataFrame
    asking: np.ndarray | None
    # For each row, what could not be read, or "".
    problems: np.ndarray
    # Which rows can be priced. A row with an unreadable cell can, if it has other facts.
    usable: np.ndarray
    # The given headers that match nothing in the market.
    unmatched: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.given)


def read_homes(source: HomesSource, market: Market, *, date_order: str | None = None) -> Homes:
    """One home for each row given. No row is screened out."""
    given, cells = _table(source)
    grid = {name: Cells.of(text_array(cells[name])) for name in cells.columns}
    overflow = grid.pop(OVERFLOW, None)
    wanted = [c for c in market.columns if c.role is not Role.PRICE]
    asking = market.find(Role.LIST_PRICE) or _ASKING
    wanted += [asking] if asking is _ASKING else []
    origins = match_columns(wanted, grid, market.price)
    if not any(column.name in origins for column in market.features) and market.features:
        some = listed([f'"{column.headers[0]}"' for column in market.features[:4]])
        raise InputError(f"No column of the homes matches the sales. Use headers like {some}.")
    typed = {
        column.name: _read(column, origins[column.name], grid, market, date_order)
        for column in wanted
        if column.name in origins
    }
    values = {
        c.name: typed[c.name].values if c.name in typed else _unknown(c, len(cells))
        for c in market.columns
    }
    settle_coordinates(market.columns, values)
    facts = pd.DataFrame(values, copy=False)
    problems, usable = _problems(market, facts, typed, overflow)
    # In a dict, None is unknown; in a file, a blank means what it meant in the sales.
    is_table = isinstance(source, str | Path | pd.DataFrame) or _is_upload(source)
    blank = {name: each.cells.codes < 0 for name, each in typed.items() if is_table}
    used = {header for origin in origins.values() for header in origin.headers}
    return Homes(
        given=given,
        facts=fill_blank_parts(market.columns, facts, blank),
        asking=typed[asking.name].values if asking.name in typed else None,
        problems=problems,
        usable=usable,
        unmatched=tuple(name for name in grid if name not in used and grid[name].filled),
    )


def _is_upload(source: object) -> bool:
    return isinstance(source, tuple) and len(source) == 2 and isinstance(source[1], bytes)


def _table(source: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows as given, and the same as cells to read."""
    if isinstance(source, str | Path) or _is_upload(source):
        tables = read_tables(source[1], source[0]) if _is_upload(source) else read_file(source)
        return tables[0].cells, tables[0].cells
    if not isinstance(source, pd.DataFrame):
        source = pd.DataFrame([dict(source)] if isinstance(source, Mapping) else list(source))
    if not len(source):
        raise InputError("There are no homes to price. Give at least one row.")
    return source.reset_index(drop=True), plain_cells(source, "Homes")


def _unknown(column: Column, count: int) -> Any:
    if column.is_numeric:
        return np.full(count, np.nan)
    if column.role in DATE_ROLES:
        return np.full(count, np.datetime64("NaT", "us"))
    if column.is_categorical:
        return pd.Categorical.from_codes(np.full(count, -1), pd.Index(column.levels, dtype="str"))
    return pd.array(pa.nulls(count, pa.string()), "str")


def _read(
    column: Column, found: Origin, grid: Mapping[str, Cells], market: Market, date_order: str | None
) -> Typed:
    order = date_order or column.origin.date_order
    origin = replace(column.origin, headers=found.headers, member=found.member, date_order=order)
    column = replace(column, origin=origin)
    if column.role in AREA_ROLES:
        column = _with_units(column, market)
    cells = cells_for(column, grid)
    if column.is_numeric:
        sold = market.prices if column.role is Role.LIST_PRICE else market.sales[column.name]
        return read_numbers(column, cells, least_likely(column, np.asarray(sold)[:2_000]))
    if not column.is_categorical:
        return read_column(column, cells)
    known = list(column.levels or market.sales[column.name].astype("category").cat.categories)
    if known and set(known) <= {YES, NO}:
        return as_category(as_answers(cells), cells)
    levels = in_spelling_of(known, tidy_levels(column, cells))
    return as_category(
        _nearest_grades(column, levels) if column.levels else levels, cells, column.levels
    )


def _with_units(column: Column, market: Market) -> Column:
    """With the unit that the homes' header gives, and the one to convert it to."""
    header = column.headers[0]
    given = read_header(header).unit or (column.origin.unit if header == column.name else "")
    unit = column.unit
    if not unit:
        # The sales name no unit, but the size of their numbers shows it.
        living = market.find(Role.LIVING_AREA) or column
        is_in_acres = column.role is Role.LOT_AREA and market.sales[column.name].median() < 20
        unit = "acres" if is_in_acres else usual_unit(market.sales[living.name].to_numpy())
    return replace(column, unit=unit, origin=replace(column.origin, unit=given))


def _nearest_grades(column: Column, cells: Cells) -> Cells:
    """`Good` is the sales' `Gd`; a grade that no sale has takes the nearest one that some do."""
    words = cells.texts.to_pylist()
    ranks = ranks_on_scale(column.name, [*column.levels, *words])
    rungs = [level for level in column.levels if level in ranks]
    if len(rungs) < len(column.levels) - 1 or not rungs:
        return cells
    nearest = [
        min(rungs, key=lambda level: abs(ranks[level] - ranks[word]))
        if word in ranks and word not in column.levels
        else word
        for word in words
    ]
    return cells.respell(pa.array(nearest, pa.string()))


def _problems(
    market: Market, facts: pd.DataFrame, typed: Mapping[str, Typed], overflow: Cells | None
) -> tuple[np.ndarray, np.ndarray]:
    problems = np.full(len(facts), "", object)
    usable = np.full(len(facts), not market.features)
    for column in market.columns:
        if column.name not in typed or not (column.is_feature or column.role is Role.SALE_DATE):
            continue
        each = typed[column.name]
        if column.is_feature:
            usable |= facts[column.name].notna().to_numpy()
        if each.unreadable.any():
            texts = each.cells.take(each.unreadable).rows().to_pylist()
            problems[each.unreadable] += [
                f'; {column.label} "{t[:40]}" could not be read' for t in texts
            ]
    problems[~usable] += "; No fact about the home is given"
    if overflow is not None:
        problems[overflow.codes >= 0] = "; The row has more cells than the header"
        usable &= overflow.codes < 0
    return np.array([problem[2:] for problem in problems], object), usable
