"""From tables to a market."""

import json
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..errors import InputError
from ..formats import listed
from ..stats.robust import rank_correlation
from .columns import KEY_ROLES, TEXT_ROLES, Column, Role
from .corrections import corrected
from .files.combining import combine
from .files.layout import HIDDEN, OVERFLOW
from .files.tables import Table, choose_sheet, read_file, read_tables, table_of
from .market import Market, digest_of
from .options import DATE_ORDERS, ReadOptions, Rule
from .parts import describe_parts, fill_blank_parts
from .record import Reading, Screened, Unreadable
from .samples import SAMPLES, names_sample
from .schema.description import describe
from .schema.kinds import ORDINARY_TERMS, levels_with, says_valid
from .schema.leaks import set_aside
from .schema.roles import header_meant
from .screening.deeds import whole_lots
from .screening.identity import home_numbers
from .screening.marks import bare_land, unsold_rows
from .screening.overlap import additions
from .screening.repeats import find_repeats
from .screening.rows import Rows
from .screening.rules import Screening, screen
from .screening.strays import Strays, find_strays
from .text.values import CellsByHeader, cells_for, read_column, settle_coordinates

Source: TypeAlias = str | Path | Sequence[str | Path] | pd.DataFrame


def read_sales(source: Source, **choices: Any) -> Market:
    """The market in a file, several files, a DataFrame or a sample ("ames", "windsor").

    `choices` are `sheet`, `encoding` and those of `ReadOptions`, such as `price="Sold for"` or
    `roles={"tot_sf": "living area"}`. Each doubt about the reading is a warning.
    """
    reading = inspect_sales(source, **choices)
    for doubt in reading.doubts:
        warnings.warn(doubt.text, stacklevel=2)
    return reading.market


def inspect_sales(
    source: Source, *, sheet: str | None = None, encoding: str | None = None, **choices: Any
) -> Reading:
    """As `read_sales`, with the record of how the market was read."""
    if isinstance(source, str) and names_sample(source):
        options = with_choices(sample_options(source), choices, sample_tables(source))
        return read_sample(source, options, SAMPLES[source].title)
    if isinstance(source, pd.DataFrame):
        tables, name = [table_of(source, "Sales")], "Sales"
    elif paths := [source] if isinstance(source, str | Path) else source:
        tables = [choose_sheet(read_file(path, encoding), sheet) for path in paths]
        name = Path(paths[0]).stem
    else:
        raise InputError("No file was given. Name a file of sales.")
    return read_market(tables, with_choices(ReadOptions(), choices, tables), name)


def with_choices(
    options: ReadOptions, choices: Mapping[str, Any], tables: Sequence[Table]
) -> ReadOptions:
    """From a command or a call, where roles are words and a header may be mistyped."""
    chosen = {name: choice for name, choice in choices.items() if choice is not None}
    headers = [header for table in tables for header in table.cells]
    for name, word in chosen.pop("roles", {}).items():
        column = name and header_meant(name, headers)
        if name and not column:
            raise InputError(f'The sales have no column "{name}".')
        if word not in tuple(Role):
            raise InputError(f'There is no role "{word}". Choose from {listed(list(Role))}.')
        options = options.with_role(column or None, Role(word))
    aside = {header_meant(n, headers) or n: to for n, to in chosen.pop("set_aside", {}).items()}
    same = tuple(map(tuple, chosen.pop("same_as", ())))
    return replace(options, set_aside=aside, same_as=same, **chosen)


def sample_options(name: str) -> ReadOptions:
    sample = SAMPLES[name]
    return ReadOptions(
        roles=sample.roles,
        grades=sample.orders,
        currency=sample.currency,
        area_unit=sample.area_unit,
        # Their authors have screened them: two equal rows are two sales.
        rules_off=frozenset({Rule.REPEATED}),
    )


def sample_tables(name: str) -> tuple[Table, ...]:
    return read_tables(SAMPLES[name].content(), f"{name}.csv")


def read_sample(name: str, options: ReadOptions, title: str) -> Reading:
    reading = read_market(sample_tables(name), options, title)
    # Every column of a sample is a fact, by its authors' word.
    columns = tuple(replace(column, is_recognised=True) for column in reading.market.columns)
    market = replace(reading.market, columns=columns, is_sample=True)
    return replace(reading, market=market, options=replace(options, without_roles=KEY_ROLES))


def read_market(tables: Sequence[Table], options: ReadOptions, name: str) -> Reading:
    """The market in these tables, one for each file, oldest first."""
    if options.date_order not in (None, *DATE_ORDERS):
        raise InputError(f'The date order is "dmy" or "mdy", not "{options.date_order}".')
    combined = combine(tables, options)
    grid, files = dict(combined.grid), combined.files
    misaligned, hidden = (
        grid.pop(mark).codes >= 0 if mark in grid else np.zeros(len(files), bool)
        for mark in (OVERFLOW, HIDDEN)
    )
    columns, currency, area_unit = describe(grid, options)
    given, unreadable = _typed_rows(columns, grid)
    unsold = unsold_rows(given)
    repeats = find_repeats(given, files, unsold, ~misaligned)
    ids = pd.Index(combined.ids[repeats.id_rows])
    current = ~(repeats.overlapping | repeats.superseded | repeats.copies)
    rows, applied = corrected(given, combined.cells, ids, current, options)
    screening = screen(rows, repeats, misaligned, hidden, options)
    sales, strays = _sales(rows, screening, ids, files, options)
    dates, stray_reasons = rows.dates.copy(), pd.Series(dtype="str")
    for each in strays:
        positions = np.flatnonzero(screening.sales)[each.rows]
        stray_reasons = stray_reasons.combine_first(pd.Series(each.reason, ids[positions]))
        for column in each.columns:
            unreadable.setdefault(column.name, np.zeros(len(ids), bool))[positions] = True
        if rows.find(Role.SALE_DATE) in each.columns:
            dates[positions] = np.datetime64("NaT")
    homes = home_numbers(sales)
    settings = json.dumps(options.to_json(), sort_keys=True)
    market = Market(
        name=name,
        sales=sales.table,
        columns=tuple(sales.columns),
        digest=digest_of(*(table.digest for table in tables), settings),
        currency=currency,
        area_unit=area_unit,
        listings=rows.table.set_axis(ids)[screening.listings],
        homes=None if homes is None else pd.Series(homes, sales.table.index),
        has_bare_land=bool((bare_land(rows, rows.prices > 0) & ~screening.sales).any()),
        rows_before=combined.rows_before,
    )
    prices, dates = rows.prices[rows.prices > 0], dates[~np.isnat(dates)]
    return Reading(
        market=market,
        cells=combined.cells.set_axis(ids),
        positive_prices=len(prices),
        median_price=float(np.median(prices)),
        first_sale=pd.Timestamp(dates.min()) if len(dates) else None,
        last_sale=pd.Timestamp(dates.max()) if len(dates) else None,
        unreadable=tuple(_unreadable(columns, grid, unreadable)),
        options=options,
        corrected=applied,
        left_out=rows.table.set_axis(ids)[current & ~screening.sales & ~screening.listings],
        additions=tuple(
            additions(
                given, files, repeats.firsts, ~unsold, screening.sales, [t.name for t in tables]
            )
        ),
        strays=stray_reasons,
        screened=tuple(
            Screened(rule, on, ids[caught].to_numpy())
            for rule, (on, caught) in screening.caught.items()
        ),
    )


def _typed_rows(columns: list[Column], grid: CellsByHeader) -> tuple[Rows, dict[str, np.ndarray]]:
    """With the rows that could not be read, for each column that has any."""
    typed = {column.name: read_column(column, cells_for(column, grid)) for column in columns}
    values = {name: each.values for name, each in typed.items()}
    settle_coordinates(columns, values)
    columns = describe_parts(columns, pd.DataFrame(values, copy=False))
    blank = {c.name: typed[c.name].cells.codes < 0 for c in columns if c.origin.blank_is_absent}
    unreadable = {name: each.unreadable for name, each in typed.items() if each.unreadable.any()}
    texts = {c.name: typed[c.name].cells for c in columns if c.role in TEXT_ROLES}
    return Rows(columns, fill_blank_parts(columns, values, blank), texts), unreadable


def _unreadable(
    columns: list[Column], grid: CellsByHeader, rows: Mapping[str, np.ndarray]
) -> Iterator[Unreadable]:
    for column in columns:
        counts = Counter(grid[column.name].errors if column.name in grid else {})
        if column.name in rows:
            cells = cells_for(column, grid).take(rows[column.name])
            counts.update(dict(zip(cells.texts.to_pylist(), cells.counts.tolist(), strict=True)))
        if counts:
            examples = tuple(text for text, _ in counts.most_common(5))
            yield Unreadable(column.name, counts.total(), examples)


def _sales(
    rows: Rows, screening: Screening, ids: pd.Index, files: np.ndarray, options: ReadOptions
) -> tuple[Rows, list[Strays]]:
    """The rows that pass screening, with what only they can show about each column."""
    if not screening.sales.any():
        reasons = [
            f"{rule.lower()} ({found.sum():,})" for rule, (_, found) in screening.caught.items()
        ]
        raise InputError(
            f'No row is a sale with a price in "{rows.of(Role.PRICE)[0].name}": {listed(reasons)}. '
            "Check the file, or choose another price column."
        )
    table = rows.table.set_axis(ids)
    if (lot := rows.find(Role.LOT_AREA)) and Rule.SAME_DEED not in options.rules_off:
        table[lot.name] = whole_lots(rows, screening.deeds)
    if not screening.sales.all():
        table = table[screening.sales]
        for column in rows.columns:
            if column.is_categorical and not column.levels:
                table[column.name] = _without_unused_levels(table[column.name])
    strays = [] if options.keep_strays else find_strays(rows.columns, table, files[screening.sales])
    for each in strays:
        for column in each.columns:
            table[column.name] = table[column.name].mask(each.rows)
    prices = rows.prices[screening.sales]
    columns = [
        _as_sales_show(column, table[column.name], prices, options) for column in rows.columns
    ]
    texts = {n: replace(each, codes=each.codes[screening.sales]) for n, each in rows.texts.items()}
    return Rows(set_aside(columns, table, options), table, texts), strays


def _without_unused_levels(values: pd.Series) -> pd.Series:
    counts = np.bincount(
        values.cat.codes.to_numpy(int) + 1, minlength=len(values.cat.categories) + 1
    )
    return values if counts[1:].all() else values.cat.remove_unused_categories()


def _as_sales_show(
    column: Column, values: pd.Series, prices: np.ndarray, options: ReadOptions
) -> Column:
    if column.role is Role.SALE_TERMS and values.notna().any():
        is_validity = says_valid(column.name)
        usual = values[levels_with(values, "^(yes|q)$" if is_validity else ORDINARY_TERMS)]
        is_rare = len(usual) < 0.2 * values.count()
        return replace(column, ordinary=str((values if is_rare else usual).mode().iloc[0]))
    is_score = column.role is Role.GRADE and column.is_numeric and column.name not in options.roles
    # On some scales 1 is the best.
    if is_score and rank_correlation(values.to_numpy()[:5_000], prices[:5_000]) < -0.2:
        return replace(column, role=Role.QUANTITY)
    return column
