"""Tests of whether categories go with price, and with each other, beyond chance."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from ..data.columns import Column, Role
from ..data.market import Market
from ..errors import InputError
from ..formats import counted, first_few
from ..stats.groups import pooled
from .drivers import rank_drivers

PRICE_TESTS = {"ANOVA": stats.f_oneway, "Kruskal-Wallis": stats.kruskal}
_MOST_PAIRED = 60
_FALSE_DISCOVERIES = 0.05
_FEWEST_EXPECTED = 5


@dataclass(frozen=True)
class Tested:
    table: pd.DataFrame
    finding: str


def _categories(market: Market) -> dict[Column, np.ndarray]:
    """Each category's or grade's codes, −1 for unknown; closest tie to price first."""
    columns = (driver.column for driver in rank_drivers(market))
    return {
        column: pd.factorize(market.sales[column.name])[0]
        for column in columns
        if column.is_categorical or column.role is Role.GRADE
    }


def price_tests(market: Market, test: str = "ANOVA") -> Tested:
    """Whether log price differs between each column's levels, over the sales that have one."""
    rows = []
    for column, codes in _categories(market).items():
        prices, groups = np.log(market.prices[codes >= 0]), codes[codes >= 0]
        if len(groups) > groups.max() + 1:
            rows.append((column.label, groups.max() + 1, *_one_way(groups, prices, test)))
    if not rows:
        raise InputError("This market has no category or grade with enough sales to test.")
    table = _corrected(pd.DataFrame(rows, columns=["Column", "Levels", "Statistic", "p"]))
    idle = table["Column"][~table["Beyond chance"]].tolist()
    finding = (
        f"Prices differ by more than chance for {len(table) - len(idle)} of "
        f"{counted(len(table), 'category column')}"
    )
    finding += f"; there is no sign of an effect for {first_few(idle, 8)}." if idle else "."
    return Tested(table.sort_values("p", kind="stable"), finding)


def _one_way(groups: np.ndarray, prices: np.ndarray, test: str) -> tuple[float, float]:
    """Where no price differs there is nothing to test, and no sign of an effect."""
    if not np.ptp(prices):
        return 0.0, 1.0
    samples = np.split(prices[np.argsort(groups, kind="stable")], np.bincount(groups).cumsum()[:-1])
    statistic, p = PRICE_TESTS[test](*samples)
    return statistic, p


def pair_tests(market: Market) -> Tested:
    """Chi-squared and Cramér's V for each pair of categories, with rare levels pooled."""
    categories = [
        (column.label, np.where(codes < 0, -1, pooled(codes + 1, _FEWEST_EXPECTED)))
        for column, codes in list(_categories(market).items())[:_MOST_PAIRED]
    ]
    rows = [
        (first, second, *result)
        for (first, down), (second, across) in combinations(categories, 2)
        if (result := _chi_squared(down, across))
    ]
    if not rows:
        raise InputError("This market has no two categories with enough sales to compare.")
    headers = ["Column", "And", "Cramér's V", "Chi-squared", "Freedom", "Rough"]
    table = pd.DataFrame(rows, columns=headers)
    table["p"] = stats.chi2.sf(table["Chi-squared"], table.pop("Freedom"))
    table = _corrected(table).sort_values("Cramér's V", ascending=False, kind="stable")
    linked = table[table["Beyond chance"]]
    if linked.empty:
        return Tested(table, "No two categories go together by more than chance.")
    first, second, strength = linked.iloc[0, :3]
    return Tested(
        table,
        f"Of {counted(len(table), 'pair')} of categories, chance can't explain the link in "
        f"{len(linked):,}; the closest is {first} with {second} ({strength:.2f} out of 1).",
    )


def _chi_squared(down: np.ndarray, across: np.ndarray) -> tuple[float, float, int, bool] | None:
    """From the occupied cells alone: a table of postcodes by streets is nearly all zeros."""
    known = (down >= 0) & (across >= 0)
    down, across, total = down[known], across[known], known.sum()
    rows, columns = np.bincount(down), np.bincount(across)
    fewer, more = sorted(np.count_nonzero(side) - 1 for side in (rows, columns))
    if fewer < 1:
        return None
    cell_of_sale, cells = pd.factorize(down * len(columns) + across)
    expected = rows[cells // len(columns)] * columns[cells % len(columns)] / total
    occupied = stats.chisquare(np.bincount(cell_of_sale), expected, sum_check=False).statistic
    # An empty cell adds just what it expects.
    statistic = occupied + max(0.0, total - expected.sum())
    # Cochran's rule: the p-value is only rough if over a fifth of the cells expect very few.
    rows, columns = rows[rows > 0], np.sort(columns[columns > 0])
    sparse = np.searchsorted(columns, _FEWEST_EXPECTED * total / rows).mean() / len(columns)
    return np.sqrt(statistic / total / fewer), statistic, int(fewer * more), sparse > 0.2


def _corrected(table: pd.DataFrame) -> pd.DataFrame:
    """With Benjamini and Hochberg's correction for running many tests."""
    corrected = stats.false_discovery_control(table["p"].to_numpy())
    return table.assign(
        **{"Corrected p": corrected, "Beyond chance": corrected < _FALSE_DISCOVERIES}
    )
