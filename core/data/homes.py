"""Homes to be priced, read by the conventions of the market that will price them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..errors import InputError
from ..formats import listed
from .cells import Cells, text_array
from .columns import Column, Role
from .delimited import OVERFLOW
from .home_values import already_typed, as_found, read_as_market, unknown
from .layout import unique_names
from .market import Market
from .matching import match_columns
from .parts import fill_blank_parts
from .tables import read_file, read_tables
from .values import Grid, Typed, cells_for, settle_coordinates

Home = Mapping[str, Any]
HomesSource: TypeAlias = str | Path | tuple[str, bytes] | pd.DataFrame | Home | Sequence[Home]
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


class _LazyGrid(Grid):
    """Turns a column into cells only if it has to be read as text."""

    def __init__(self, given: pd.DataFrame) -> None:
        self.series = dict(
            zip(unique_names(given.columns), (s for _, s in given.items()), strict=True)
        )
        self._cells: dict[str, Cells] = {}

    def __getitem__(self, header: str) -> Cells:
        if header not in self._cells:
            self._cells[header] = Cells.of(text_array(self.series[header]))
        return self._cells[header]

    def __iter__(self) -> Iterator[str]:
        return (header for header in self.series if header != OVERFLOW)

    def __len__(self) -> int:
        return len(self.series.keys() - {OVERFLOW})


def read_homes(source: HomesSource, market: Market, *, date_order: str | None = None) -> Homes:
    """One home for each row given. No row is screened out."""
    given = _table(source)
    grid = _LazyGrid(given)
    asking = market.find(Role.LIST_PRICE) or _ASKING
    columns = _found_columns(market, asking, grid, date_order)
    values, typed = {}, {}
    for column in columns:
        values[column.name] = already_typed(column, grid.series[column.headers[0]], market)
        if values[column.name] is None:
            typed[column.name] = read_as_market(column, cells_for(column, grid), market)
            values[column.name] = typed[column.name].values
    facts = {
        c.name: values[c.name] if c.name in values else unknown(c, len(given))
        for c in market.columns
    }
    settle_coordinates(market.columns, facts)
    problems, usable = _problems(market, facts, typed, grid)
    # In a dict, None is unknown; in a table, a blank means what it meant in the sales.
    is_table = isinstance(source, str | Path | pd.DataFrame) or _is_upload(source)
    blank = {
        c.name: typed[c.name].cells.codes < 0 if c.name in typed else pd.isna(values[c.name])
        for c in columns
        if is_table and c.origin.blank_is_absent
    }
    used = {header for column in columns for header in column.headers}
    return Homes(
        given=given,
        facts=fill_blank_parts(market.columns, facts, blank),
        asking=values.get(asking.name),
        problems=problems,
        usable=usable,
        unmatched=tuple(name for name in grid if name not in used and grid[name].filled),
    )


def _is_upload(source: object) -> bool:
    return isinstance(source, tuple) and len(source) == 2 and isinstance(source[1], bytes)


def _table(source: Any) -> pd.DataFrame:
    if isinstance(source, str | Path):
        return read_file(source)[0].cells
    if _is_upload(source):
        return read_tables(source[1], source[0])[0].cells
    if not isinstance(source, pd.DataFrame):
        rows = [source] if isinstance(source, Mapping) else source
        source = pd.DataFrame(list(map(dict, rows)))
    if not len(source):
        raise InputError("There are no homes to price. Give at least one row.")
    return source.reset_index(drop=True)


def _found_columns(
    market: Market, asking: Column, grid: Grid, date_order: str | None
) -> list[Column]:
    """The market's columns that the homes give, each set to be read from where they give it."""
    wanted = {c.name: c for c in (asking, *market.columns) if c.role is not Role.PRICE}
    origins = match_columns(list(wanted.values()), grid, market.price)
    if market.features and not any(column.name in origins for column in market.features):
        some = listed([f'"{column.headers[0]}"' for column in market.features[:4]])
        raise InputError(f"No column of the homes matches the sales. Use headers like {some}.")
    return [as_found(wanted[name], origin, market, date_order) for name, origin in origins.items()]


def _problems(
    market: Market, facts: Mapping[str, Any], typed: Mapping[str, Typed], grid: _LazyGrid
) -> tuple[np.ndarray, np.ndarray]:
    count = len(facts[market.price.name])
    problems, usable = np.full(count, "", object), np.full(count, not market.features)
    for column in market.columns:
        if column.is_feature:
            usable |= ~pd.isna(facts[column.name])
        each = typed.get(column.name)
        if each and each.unreadable.any() and (column.is_feature or column.role is Role.SALE_DATE):
            texts = each.cells.take(each.unreadable).rows().to_pylist()
            problems[each.unreadable] += [
                f'; {column.label} "{t[:40]}" could not be read' for t in texts
            ]
    problems[~usable] += "; No fact about the home is given"
    if OVERFLOW in grid.series:
        has_slipped = grid[OVERFLOW].codes >= 0
        problems[has_slipped] = "; The row has more cells than the header"
        usable &= ~has_slipped
    return np.array([problem[2:] for problem in problems], object), usable
