"""A column's cells as typed values. Sales and homes to be priced both come through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..columns import COORDINATE_ROLES, DATE_ROLES, YEAR_ROLES, Column, Role
from ..options import Question
from .cells import Cells, joined
from .dates import parse_dates
from .levels import answer, has_member, in_spelling_of, is_word_for_none, is_yes_no, tidy_levels
from .numbers import LARGEST, NumberStyle, decimal_mark, parse_numbers
from .units import SQUARE_FEET, SQUARE_METRES

CellsByHeader = Mapping[str, Cells]

MONEY_ROLES = frozenset({Role.PRICE, Role.LIST_PRICE, Role.CONCESSIONS})
AREA_ROLES = frozenset({Role.LIVING_AREA, Role.LOT_AREA, Role.AREA})
ROOM_ROLES = frozenset({Role.BEDROOMS, Role.BATHS, Role.HALF_BATHS})
_POSSIBLE = {
    Role.LATITUDE: (-90, 90),
    Role.LONGITUDE: (-180, 180),
    **dict.fromkeys(YEAR_ROLES, (1000, 2200)),
    **dict.fromkeys(AREA_ROLES | ROOM_ROLES | {Role.FRONTAGE}, (0, np.inf)),
    Role.LIVING_AREA: (1, np.inf),
    Role.LIST_PRICE: (1e-9, np.inf),
}
# Here a zero is how files say that there is no value.
_ZERO_IS_BLANK = frozenset({Role.YEAR, Role.LIST_PRICE})


@dataclass(frozen=True, eq=False)
class Typed:
    values: Any
    cells: Cells
    # The rows whose cell could not be read, and is taken as unknown.
    unreadable: np.ndarray


def cells_for(column: Column, grid: CellsByHeader) -> Cells:
    """The column's cells, put together from the file's own columns."""
    cells = joined([grid[header] for header in column.headers])
    if pattern := column.origin.pattern:
        cells = cells.respell(pc.struct_field(pc.extract_regex(cells.texts, pattern), "piece"))
    return has_member(cells, column.origin.member) if column.origin.member else cells


def style_for(role: Role, decimal: str = "") -> NumberStyle:
    return NumberStyle(
        decimal=decimal,
        is_money=role in MONEY_ROLES,
        is_count=role in ROOM_ROLES,
        is_angle=role in COORDINATE_ROLES,
        is_land=role is Role.LOT_AREA,
        is_year=role is Role.YEAR_BUILT,
    )


def least_likely(column: Column, values: np.ndarray) -> float:
    """A price or an area so far under the others can only have lost its thousands."""
    is_large = column.role in MONEY_ROLES or (
        column.role in AREA_ROLES and column.unit in ("", SQUARE_FEET, SQUARE_METRES)
    )
    positive = values[values > 0]
    return float(np.median(positive)) / 50 if is_large and len(positive) else 0.0


def read_column(column: Column, cells: Cells) -> Typed:
    if column.is_numeric:
        return read_numbers(column, cells)
    if column.role in DATE_ROLES:
        return _read_dates(column, cells)
    if column.is_categorical:
        return as_category(levels_in(column, cells), cells, column.levels)
    return Typed(pd.array(cells.rows(), "str"), cells, np.zeros(len(cells.codes), bool))


def read_numbers(column: Column, cells: Cells, floor: float | None = None) -> Typed:
    """Given the market's `floor`, cells are read by its conventions and not by each other's."""
    files = [_numbers(column, file, floor) for file in cells.files()]
    values, unreadable = map(np.concatenate, zip(*files, strict=True))
    return Typed(values, cells, unreadable)


def _numbers(column: Column, cells: Cells, floor: float | None) -> tuple[np.ndarray, np.ndarray]:
    style = style_for(column.role, column.origin.decimal)
    if floor is None:
        style = replace(style, decimal=decimal_mark(cells.texts) or style.decimal)
        floor = least_likely(column, parse_numbers(cells.sample.texts, style).values)
    numbers = parse_numbers(cells.texts, replace(style, floor=floor))
    values = with_halves(column, numbers.converted(column.origin.unit or column.unit, column.unit))
    if column.part_of and column.role not in YEAR_ROLES:
        for place in np.flatnonzero(np.isnan(values))[:100]:
            values[place] = (
                0 if is_word_for_none(cells.texts[place].as_py(), column.part_of) else np.nan
            )
    is_no_value = (values == 0) & (column.role in _ZERO_IS_BLANK)
    values[~possible(column, values)] = np.nan
    return cells.spread(values, np.nan), cells.spread(np.isnan(values) & ~is_no_value, False)


def with_halves(column: Column, values: np.ndarray) -> np.ndarray:
    """Where the digit after the point counts half bathrooms, 2.1 is 2.5 and 2.2 is 3."""
    if not column.origin.counts_halves:
        return values
    fractions, full = np.modf(values)
    halves = np.round(10 * fractions, 6)
    return np.where(np.isin(halves, (1, 2, 3, 4)), full + halves / 2, values)


def possible(column: Column, values: np.ndarray) -> np.ndarray:
    low, high = _POSSIBLE.get(column.role, (-np.inf, np.inf))
    within = (values >= low) & (values <= high) & (np.abs(values) < LARGEST)
    if column.role is Role.LOT_AREA and column.unit == SQUARE_FEET:
        # Acres typed where square feet belong.
        within &= (values == 0) | (values >= 20)
    return within


def _read_dates(column: Column, cells: Cells) -> Typed:
    files = []
    for file in cells.files():
        dates = parse_dates(file.texts)
        order = dates.order or column.origin.date_order
        # A few dates like 24-03-05 look day first; only the whole market shows otherwise.
        if column.origin.date_order == "ymd" and not np.isnat(dates.read("ymd")).any():
            order = "ymd"
        if order is None and column.role is Role.SALE_DATE and dates.ambiguous.any():
            raise _date_question(column, file.texts, dates.readings, dates.ambiguous)
        files.append(file.spread(dates.read(order), np.datetime64("NaT", "s")))
    values = np.concatenate(files).astype("M8[us]")
    return Typed(values, cells, np.isnat(values) & (cells.codes >= 0))


def _date_question(
    column: Column, texts: pa.Array, readings: np.ndarray, ambiguous: np.ndarray
) -> Question:
    place = int(ambiguous.argmax())
    one, other = sorted(readings[place, :2].tolist())
    return Question(
        f'Column "{column.name}" has dates like {texts[place].as_py()}, '
        f"which could be {one:%B} or {other:%B}.",
        "date_order",
        ["dmy", "mdy"],
    )


def as_answers(cells: Cells) -> Cells:
    return cells.respell(pa.array([answer(text) for text in cells.texts.to_pylist()], pa.string()))


def levels_in(column: Column, cells: Cells) -> Cells:
    """The cells of a category, with one spelling for each level."""
    if column.levels:
        return in_spelling_of(column.levels, tidy_levels(column, cells))
    if column.role in (Role.CATEGORY, Role.SALE_TERMS) and is_yes_no(cells):
        return as_answers(cells)
    return tidy_levels(column, cells)


def as_category(levels: Cells, given: Cells, order: tuple[str, ...] = ()) -> Typed:
    """With an `order`, words that are not in it count as unreadable."""
    names = pa.array(order, pa.string()) if order else levels.texts.sort()
    codes = levels.spread(np.asarray(pc.index_in(levels.texts, names).fill_null(-1)), -1)
    values = pd.Categorical.from_codes(codes, pd.Index(pd.array(names, "str")), validate=False)
    return Typed(values, given, (codes < 0) & (given.codes >= 0))


def settle_coordinates(columns: Sequence[Column], table: dict[str, Any]) -> None:
    """A point at 0, 0, or with half of it missing, is no location."""
    names = [c.name for c in columns if c.role in COORDINATE_ROLES]
    if len(names) == 2:
        points = np.array([table[name] for name in names])
        points[:, np.isnan(points).any(axis=0) | (points == 0).all(axis=0)] = np.nan
        table.update(zip(names, points, strict=True))
