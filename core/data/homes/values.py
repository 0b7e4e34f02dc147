"""One column of homes to be priced, in the units, spellings and conventions of a market."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..columns import DATE_ROLES, NO, TEXT_ROLES, YES, Column, Origin, Role
from ..market import Facts, Market
from ..text.cells import Cells, as_text, categorical
from ..text.headers import read_header
from ..text.levels import in_spelling_of, tidy_levels
from ..text.numbers import PLAIN_NUMBER
from ..text.scales import ranks_on_scale
from ..text.units import usual_unit
from ..text.values import (
    AREA_ROLES,
    Typed,
    as_answers,
    as_category,
    least_likely,
    possible,
    read_column,
    read_numbers,
    with_halves,
)

_PLAIN_NUMBER = re.compile(PLAIN_NUMBER, re.ASCII)


def as_found(column: Column, found: Origin, market: Market, date_order: str | None) -> Column:
    """The market's column, set to be read from the homes' headers."""
    header = found.headers[0]
    given = column.origin.unit if header == column.name else ""
    if column.role in AREA_ROLES:
        given = read_header(header).unit or given
    origin = replace(
        column.origin,
        headers=found.headers,
        member=found.member,
        pattern=found.pattern,
        unit=given,
        date_order=date_order or column.origin.date_order,
    )
    return replace(column, origin=origin)


def _likely_unit(column: Column, market: Market) -> str:
    """Where the sales name no unit, the size of their numbers shows it."""
    step = 1 + len(market) // 20_000
    if column.role is Role.LOT_AREA and market.sales[column.name].iloc[::step].median() < 20:
        return "acres"
    floors = market.sales[(market.find(Role.LIVING_AREA) or column).name]
    return usual_unit(floors.to_numpy()[::step])


def already_typed(column: Column, given: pd.Series, market: Market) -> Any:
    """The values, if they need no reading: plain, possible numbers, or the market's own levels."""
    origin = column.origin
    is_made = len(origin.headers) > 1 or origin.member or origin.pattern
    if is_made or origin.unit not in ("", column.unit):
        return None
    if column.is_numeric:
        numbers = with_halves(column, np.array(list(map(_plain_number, given.tolist())), float))
        return numbers if (_possible(column, numbers, market) | np.isnan(numbers)).all() else None
    if column.is_categorical:
        levels = market.levels[column.name]
        places: dict[str | None, int] = {level: n for n, level in enumerate(levels)}
        places[None] = -1
        codes = [places.get(as_text(cell)) for cell in given.tolist()]
        return None if None in codes else categorical(np.array(codes), levels)
    return None


def typed_facts(market: Market, home: Facts) -> dict[str, Any]:
    """Those facts that need no reading, as they come under the market's own names and types."""
    typed: dict[str, Any] = {}
    for column in market.columns:
        value = home.get(column.name)
        if column.is_feature and column.is_numeric and isinstance(value, int | float):
            if _possible(column, np.array(value, float), market):
                typed[column.name] = float(with_halves(column, np.array(value, float)))
        elif (
            isinstance(value, str)
            and not column.copy_of
            and (column.role in TEXT_ROLES or value in market.levels.get(column.name, ()))
        ):
            typed[column.name] = value
    return typed


def _possible(column: Column, numbers: np.ndarray, market: Market) -> np.ndarray:
    if column.role is Role.LOT_AREA and not column.unit:
        column = replace(column, unit=_likely_unit(column, market))
    return possible(column, numbers)


def _plain_number(cell: Any) -> float:
    """Infinite, and so impossible, for a cell that takes more reading."""
    if type(cell) is float:
        return cell
    text = as_text(cell)
    return np.nan if text is None else float(text) if _PLAIN_NUMBER.match(text) else np.inf


def read_as_market(column: Column, cells: Cells, market: Market) -> Typed:
    if column.role in AREA_ROLES and not column.unit:
        column = replace(column, unit=_likely_unit(column, market))
    if column.role is Role.LATITUDE:
        # One past 90 is a longitude in the wrong column. The home is refused, with that reason.
        column = replace(column, role=Role.LONGITUDE)
    if column.is_numeric:
        sold = market.prices if column.role is Role.LIST_PRICE else market.sales[column.name]
        return read_numbers(column, cells, least_likely(column, np.asarray(sold)[:2_000]))
    if not column.is_categorical:
        return read_column(column, cells)
    known = market.levels[column.name]
    if known and set(known) <= {YES, NO}:
        return as_category(as_answers(cells), cells)
    levels = in_spelling_of(known, tidy_levels(column, cells))
    levels = _nearest_grades(column, levels) if column.levels else levels
    return as_category(levels, cells, column.levels)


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


def unknown(column: Column, count: int) -> Any:
    if column.is_numeric:
        return np.full(count, np.nan)
    if column.role in DATE_ROLES:
        return np.full(count, np.datetime64("NaT", "us"))
    if column.is_categorical:
        return categorical(np.full(count, -1), column.levels)
    return pd.array(pa.nulls(count, pa.string()), "str")


def from_copy(copy: Column, given: Any, own: Any, market: Market) -> Any:
    """The values `own` of the column that `copy` says again, with its blanks filled from that."""
    pairs = market.sampled(5000).sales[[copy.name, copy.copy_of]].dropna()
    usual = pairs.groupby(copy.name, observed=True)[copy.copy_of].first()
    if copy.is_categorical:
        found = pd.Series(np.asarray(given, object)).map(usual.astype(object))
        return pd.Categorical(pd.Series(np.asarray(own, object)).fillna(found).astype("str"))
    is_within = (given >= usual.index[0]) & (given <= usual.index[-1])
    line = np.polyval(np.polyfit(usual.index, usual, 1), given)
    found = np.where(is_within, np.interp(given, usual.index, usual), line)
    return np.where(np.isnan(own), found, own)
