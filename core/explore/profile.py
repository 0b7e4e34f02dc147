"""What a market holds: its headline figures, its columns and its sales."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import TEXT_ROLES, Column, Role
from ..data.market import Market
from ..formats import UNKNOWN, counted, money, month, percent
from .distribution import histogram
from .grouping import has_order, numbers, per_area_title, price_per_area, value_text
from .missing import unknown

_NEARLY_CONSTANT = 0.95
_BARS = 16
_FIRST_ROLES = (Role.PRICE, Role.SALE_DATE, Role.LIVING_AREA, Role.NEIGHBOURHOOD, Role.SALE_TERMS)


@dataclass(frozen=True)
class Headline:
    finding: str
    figures: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ColumnProfile:
    table: pd.DataFrame
    finding: str


def headline(market: Market) -> Headline:
    median = money(float(np.median(market.prices)), market.currency)
    figures = [("Sales", f"{len(market):,}"), ("Median price", median)]
    if (per_area := price_per_area(market)) is not None:
        typical = money(float(np.nanmedian(per_area)), market.currency, digits=3)
        figures.append((per_area_title(market), typical))
    period = ""
    if market.dates is not None:
        first, last = market.dates.min(), market.dates.max()
        same_month = month(first) == month(last)
        period = f" in {month(last)}" if same_month else f" from {month(first)} to {month(last)}"
        years = sorted({str(first.year), str(last.year)})
        figures.append(("Period", "–".join(years)))
    finding = f"This market has {counted(len(market), 'sale')}{period}, at a median of {median}."
    return Headline(finding, tuple(figures))


def column_profile(market: Market) -> ColumnProfile:
    """One row for each column. For categories, "Typical" is the commonest; else the median."""
    table = pd.DataFrame([_profile_row(market, column) for column in market.columns])
    constant = table["Note"].str.startswith("Nearly").sum()
    finding = f"Models may use {len(market.features)} of the {counted(len(table), 'column')}"
    if constant:
        finding += f"; in {constant} of them, nearly every home has the same value"
    return ColumnProfile(table, f"{finding}.")


def _profile_row(market: Market, column: Column) -> dict[str, object]:
    values = market.sales[column.name].dropna()
    counts = values.value_counts()
    counts = counts[counts > 0]
    typical, span, bars = UNKNOWN, UNKNOWN, []
    if len(values) and column.role not in TEXT_ROLES:
        typical = typical_value(market, column, values)
        bars = counts.head(_BARS).tolist()
        if has_order(column):
            ordered = numbers(market, column)
            ends = market.sales[column.name].iloc[[np.nanargmin(ordered), np.nanargmax(ordered)]]
            span = " to ".join(value_text(market, column, end) for end in ends)
            bars = histogram(ordered, _BARS).counts.tolist()
    commonest = counts.max() / len(values) if len(values) else 0
    note = column.note or ""
    if column.set_aside:
        note = f"Set aside: {column.set_aside}"
    elif column.is_feature and commonest >= _NEARLY_CONSTANT:
        note = f"Nearly always the same ({percent(commonest, 1)})"
    return {
        "Column": column.title,
        "Kind": column.kind,
        "Distribution": bars,
        "Distinct": len(counts),
        "Unknown": 100 * unknown(market, column).mean(),
        "Typical": typical,
        "Range": span,
        "Note": note,
    }


def typical_value(market: Market, column: Column, values: pd.Series) -> str:
    """The commonest category, or the median number or date."""
    if values.isna().all():
        return UNKNOWN
    return value_text(
        market, column, values.mode().iloc[0] if column.is_categorical else values.median()
    )


def sales_table(market: Market, rows: np.ndarray | slice = slice(None)) -> pd.DataFrame:
    """Sales under readable, distinct headers, with the columns that say most first."""
    sales = market.sales.iloc[rows]
    first = [column for role in _FIRST_ROLES for column in market.columns if column.role is role]
    naming = market.find(Role.ADDRESS) or market.find(Role.IDENTIFIER)
    table = {} if naming else {"Sale": market.names(sales)}
    for column in dict.fromkeys(filter(None, [naming, *first, *market.features, *market.columns])):
        header = column.title
        while header in table:
            header += " (again)"
        table[header] = sales[column.name]
    return pd.DataFrame(table, copy=False)


def search(market: Market, query: str) -> np.ndarray:
    """A mask of the sales with each word of the query: within some text, or as a whole number."""
    found = np.ones(len(market), dtype=bool)
    for word in query.split():
        found &= np.any([_holds(market, column, word) for column in market.columns], axis=0)
    return found


def _holds(market: Market, column: Column, word: str) -> np.ndarray:
    values = market.sales[column.name]
    if column.is_numeric:
        digits = word.removeprefix(market.currency).replace(",", "")
        return (values == pd.to_numeric(digits, errors="coerce")).to_numpy()
    codes, distinct = pd.factorize(values)
    matches = distinct.astype("str").str.contains(word, case=False, regex=False)
    return np.append(matches, False)[codes]
