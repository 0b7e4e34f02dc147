"""Which numeric columns and grades move together, and so say the same thing twice."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from ..data.columns import Column
from ..data.market import Market
from ..errors import InputError
from ..formats import counted, number
from ..stats.collinearity import HIGH_INFLATION, variance_inflation
from .grouping import has_order, numbers, varying

METHODS = ("Pearson", "Spearman")
_REDUNDANT = 0.8
_FEWEST_SHARED = 5


@dataclass(frozen=True)
class Correlations:
    # The price comes first.
    columns: tuple[Column, ...]
    matrix: np.ndarray

    def clustered(self, most: int) -> pd.DataFrame:
        """The price and the columns most correlated with it, with alike columns side by side."""
        sizes = np.abs(np.nan_to_num(self.matrix))
        chosen = np.append(0, 1 + np.argsort(-sizes[0, 1:], kind="stable")[:most])
        distances = squareform(1 - sizes[np.ix_(chosen, chosen)], checks=False)
        order = chosen[leaves_list(linkage(distances, "average", optimal_ordering=True))]
        labels = [self.columns[place].label for place in order]
        return pd.DataFrame(self.matrix[np.ix_(order, order)], index=labels, columns=labels)

    def pairs(self) -> pd.DataFrame:
        """Every pair of facts, most alike first."""
        first, second = (side + 1 for side in np.triu_indices(len(self.columns) - 1, 1))
        labels = np.array([column.label for column in self.columns])
        table = pd.DataFrame(
            {
                "Column": labels[first],
                "And": labels[second],
                "Correlation": self.matrix[first, second],
            }
        )
        return table.dropna().sort_values("Correlation", key=abs, ascending=False)

    @property
    def finding(self) -> str:
        pairs = self.pairs()
        if pairs.empty:
            return "There is no pair of numeric columns that could repeat each other."
        first, second, correlation = pairs.iloc[0]
        closest = f"{first} and {second} (correlation {number(round(correlation, 2))})"
        redundant = int((pairs["Correlation"].abs() >= _REDUNDANT).sum())
        if not redundant:
            return f"No two columns say nearly the same thing; the closest are {closest}."
        others = f", and are the closest of {redundant} such pairs" if redundant > 1 else ""
        return f"{closest} say nearly the same thing{others}."


def _ordered_facts(market: Market) -> tuple[Column, ...]:
    columns = varying(market, tuple(filter(has_order, market.features)))
    if not columns:
        raise InputError("This market has no numeric column or grade to correlate with price.")
    return columns


def correlations(market: Market, method: str = "Pearson") -> Correlations:
    """Each pair over the sales that know both. For Spearman, each column is ranked once."""
    columns = (market.price, *_ordered_facts(market))
    table = pd.DataFrame({column.name: numbers(market, column) for column in columns})
    table = table.rank() if method == "Spearman" else table
    return Correlations(columns, table.corr(min_periods=_FEWEST_SHARED).to_numpy().clip(-1, 1))


def inflation(market: Market) -> pd.DataFrame:
    """Each fact's VIF, highest first, with blanks at the median. Empty with too few sales."""
    columns = _ordered_facts(market)
    if len(market) <= len(columns) + 1:
        return pd.DataFrame(columns=["Column", "VIF"])
    matrix = np.column_stack([numbers(market, column) for column in columns])
    factors = variance_inflation(np.where(np.isnan(matrix), np.nanmedian(matrix, axis=0), matrix))
    table = pd.DataFrame({"Column": [column.label for column in columns], "VIF": factors})
    return table.sort_values("VIF", ascending=False, kind="stable")


def inflation_finding(table: pd.DataFrame) -> str:
    if table.empty:
        return "There are too few sales for so many columns to measure this."
    high = int((table["VIF"] > HIGH_INFLATION).sum())
    if not high:
        return "No column can be closely worked out from the others."
    return f"{counted(high, 'column')} can be closely worked out from the others."
