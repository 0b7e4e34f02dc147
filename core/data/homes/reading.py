"""Homes to be priced, read by the conventions of the market that will price them."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ...errors import InputError
from ...formats import listed
from ..columns import BUILDING_ROLES, Column, Role, first_with
from ..files.layout import OVERFLOW, unique_names
from ..files.tables import read_file, read_tables
from ..market import Market
from ..parts import fill_blank_parts
from ..text.cells import ERRORS, Cells, text_array
from ..text.headers import read_header
from ..text.values import CellsByHeader, Typed, cells_for, settle_coordinates
from ..text.vocabulary import roles_named
from .matching import match_columns
from .values import already_typed, as_found, from_copy, read_as_market, typed_facts, unknown

Home = Mapping[str, Any]
HomesSource: TypeAlias = str | Path | tuple[str, bytes] | pd.DataFrame | Home | Sequence[Home]
_ASKING = Column("List price", Role.LIST_PRICE, "Asking price")
_NAME_ROLES = frozenset({Role.IDENTIFIER, Role.ADDRESS})
# What is of use in a list of homes besides their facts.
_USED_ROLES = _NAME_ROLES | {Role.SALE_DATE, Role.LIST_PRICE}
_MOST_NAMED = 10
_BARE_LAND = "No estimate: with a lot and no building, it looks like vacant land"
_HALF_LOCATED = "Only one coordinate is known, so it is not used"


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
    # Sentences that name the columns that are not used and the cells that could not be read.
    notices: tuple[str, ...] = ()
    # The market's columns, each set to be read from where these homes give it.
    columns: tuple[Column, ...] = ()

    def __len__(self) -> int:
        return len(self.given)

    def warn(self) -> None:
        """Tells a Python caller what a page or a command would."""
        for notice in self.notices:
            warnings.warn(notice, stacklevel=3)


class _LazyGrid(CellsByHeader):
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
    for copy in (column for column in columns if column.copy_of):
        name = str(copy.copy_of)
        facts[name] = from_copy(copy, facts[copy.name], facts[name], market)
    unread = _unread(columns, asking, typed, grid)
    # In a dict, None is unknown; in a table, a blank means what it meant in the sales.
    is_table = isinstance(source, str | Path | pd.DataFrame) or _is_upload(source)
    blank = {
        c.name: pd.isna(values[c.name]) & ~np.isin(np.arange(len(given)), list(unread.get(c, ())))
        for c in columns
        if is_table and c.origin.blank_is_absent
    }
    halved = _half_located(market, facts)
    settle_coordinates(market.columns, facts)
    problems, usable = _problems(market, facts, unread, halved, grid)
    if is_table and market.has_bare_land:
        is_land = _is_bare_land(columns, facts, len(given))
        problems[is_land], usable = _BARE_LAND, usable & ~is_land
    return Homes(
        given=given,
        facts=fill_blank_parts(market.columns, facts, blank),
        asking=values.get(asking.name),
        problems=problems,
        usable=usable,
        notices=(*_unused(market, columns, grid), *_unread_notice(unread)),
        columns=tuple(columns),
    )


def read_home(home: Home, market: Market) -> tuple[pd.DataFrame, str]:
    """One home as a table like the sales, and what could not be read. It may have no fact."""
    given = {name: value for name, value in home.items() if value is not None}
    typed = typed_facts(market, given)
    if len(typed) == len(given):
        frame = market.frame([typed])
        return frame, _HALF_LOCATED if _half_located(market, frame)[0] else ""
    homes = read_homes(given, market)
    if not homes.usable[0]:
        raise InputError(f"{homes.problems[0]}.")
    homes.warn()
    read = homes.facts.iloc[0].dropna().to_dict()
    return market.frame([read | typed]), homes.problems[0]


def _is_bare_land(columns: Sequence[Column], facts: Mapping[str, Any], count: int) -> np.ndarray:
    """As among the sales: the table has columns for the building, and the row leaves them blank."""
    built = [facts[column.name] > 0 for column in columns if column.role in BUILDING_ROLES]
    lot = first_with(Role.LOT_AREA, columns)
    return (
        (facts[lot.name] > 0) & ~np.any(built, axis=0) if lot and built else np.zeros(count, bool)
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
    market: Market, asking: Column, grid: CellsByHeader, date_order: str | None
) -> list[Column]:
    """The market's columns that the homes give, each set to be read from where they give it."""
    wanted = {c.name: c for c in (asking, *market.columns) if c.role is not Role.PRICE}
    origins = match_columns(list(wanted.values()), grid, market.price)
    if market.features and not any(wanted[n].is_feature or wanted[n].copy_of for n in origins):
        some = listed([f'"{column.headers[0]}"' for column in market.features[:4]])
        raise InputError(f"No column of the homes matches the sales. Use headers like {some}.")
    return [as_found(wanted[name], origin, market, date_order) for name, origin in origins.items()]


def _unread(
    columns: Sequence[Column], asking: Column, typed: Mapping[str, Typed], grid: _LazyGrid
) -> dict[Column, dict[int, str]]:
    """For each column that counts, by row: the text that could not be read."""
    found = {}
    for column in columns:
        each = typed.get(column.name)
        if each and (
            column.is_feature or column.role is Role.SALE_DATE or column.name == asking.name
        ):
            texts = each.cells.take(each.unreadable).rows().to_pylist()
            cells = dict(zip(np.flatnonzero(each.unreadable).tolist(), texts, strict=True))
            for header in column.headers:
                blanks = grid.series[header][grid[header].codes < 0].dropna().astype("str")
                cells |= blanks[blanks.str.strip().str.lower().isin(ERRORS)].to_dict()
            found[column] = {row: f'"{text[:40]}"' for row, text in sorted(cells.items())}
    return {column: cells for column, cells in found.items() if cells}


def _half_located(market: Market, facts: Mapping[str, Any] | pd.DataFrame) -> np.ndarray:
    blanks = [pd.isna(np.asarray(facts[name])) for name in market.coordinate_names]
    return blanks[0] != blanks[1] if blanks else np.zeros(len(facts[market.price.name]), bool)


def _problems(
    market: Market,
    facts: Mapping[str, Any],
    unread: Mapping[Column, Mapping[int, str]],
    halved: np.ndarray,
    grid: _LazyGrid,
) -> tuple[np.ndarray, np.ndarray]:
    problems, usable = np.full(len(halved), "", object), np.full(len(halved), not market.features)
    for column in market.features:
        usable |= ~pd.isna(facts[column.name])
    for column, cells in unread.items():
        problems[list(cells)] += [f"; {column.label} {t} could not be read" for t in cells.values()]
    problems[halved] += f"; {_HALF_LOCATED}"
    problems[~usable] += "; No fact about the home is given"
    if OVERFLOW in grid.series:
        has_slipped = grid[OVERFLOW].codes >= 0
        problems[has_slipped] = "; The row has more cells than the header"
        usable &= ~has_slipped
    return np.array([problem[2:] for problem in problems], object), usable


def names_a_home(header: str) -> bool:
    return bool(_NAME_ROLES & roles_named(header).keys())


def _unused(market: Market, columns: Sequence[Column], grid: _LazyGrid) -> Iterator[str]:
    matched = {header for column in columns for header in column.headers}
    used = {
        h for c in columns if c.is_feature or c.copy_of or c.role in _USED_ROLES for h in c.headers
    }
    idle = [name for name in grid if name not in used and not names_a_home(name)]
    idle = [name for name in idle if grid[name].filled]
    price = read_header(market.price.name).key
    known = [name for name in idle if name in matched or read_header(name).key == price]
    wanting = {c.label.casefold(): c.label for c in market.features if c.headers[0] not in used}
    strangers = [
        f'"{name}"' + "".join(f' (is it "{wanting[like]}"?)' for like in _like(name, wanting))
        for name in idle
        if name not in known
    ]
    if strangers:
        yield f"Not used, as the sales have no such column: {listed(strangers)}."
    if quoted := [f'"{name}"' for name in known]:
        yield f"Not used, as homes here are not priced on such a column: {listed(quoted)}."


def _like(header: str, labels: Mapping[str, str]) -> list[str]:
    return get_close_matches(header.casefold(), labels, n=1, cutoff=0.8)


def _unread_notice(unread: Mapping[Column, Mapping[int, str]]) -> Iterator[str]:
    counts = []
    for column, cells in unread.items():
        row, text = next(iter(cells.items()))
        more = f" and {len(cells) - 1:,} more" if len(cells) > 1 else ""
        counts.append(f"{column.label} {text} (home {row + 1:,}{more})")
    if counts:
        yield f"Could not be read, so taken as unknown: {listed(list(dict.fromkeys(counts)))}."


def unpriced_notices(reasons: Iterable[str]) -> list[str]:
    """From each home's reason for having no price, or "" where it has one."""
    notices = [f"Home {row:,}. {reason}." for row, reason in enumerate(reasons, 1) if reason]
    more = len(notices) - _MOST_NAMED
    return notices if more < 2 else [*notices[:_MOST_NAMED], f"{more:,} more homes have no price."]
