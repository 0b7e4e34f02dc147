"""Blanks: which are unknown, which mean that a home has no such thing, and which go together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.columns import ABSENT, Column, Role
from ..data.market import Market
from ..data.parts import lacks
from ..features.design import model_columns
from ..formats import counted, first_few, percent

# Two columns that one odd sale left blank are no pattern.
_FEWEST_COMPARED = 3
_MOST_COMPARED = 20


@dataclass(frozen=True)
class Gap:
    column: Column
    unknown: int
    absent: int
    filling: str


@dataclass(frozen=True)
class Gaps:
    sales: int
    gaps: tuple[Gap, ...]
    # Between the columns most often unknown: sales lacking both, over sales lacking either.
    overlap: pd.DataFrame
    finding: str
    together: str

    def table(self) -> pd.DataFrame:
        rows = [(gap.column.label, gap.unknown, gap.absent, gap.filling) for gap in self.gaps]
        return pd.DataFrame(rows, columns=["Column", "Unknown", "Has none", "How it is filled"])


def absent(market: Market, column: Column) -> np.ndarray:
    """Which homes have nothing to put in this column: no garage, so no garage year."""
    values = market.sales[column.name]
    none = (values == ABSENT).to_numpy() if column.is_categorical else np.zeros(len(values), bool)
    return none | lacks(market.columns, market.sales, column.part_of) if column.part_of else none


def unknown(market: Market, column: Column) -> np.ndarray:
    return market.sales[column.name].isna().to_numpy() & ~absent(market, column)


def find_gaps(market: Market) -> Gaps:
    """Of the facts that models use, and the sale date; most often unknown first."""
    columns = model_columns(market)
    masks = {column: unknown(market, column) for column in columns}
    counts = [(c, int(masks[c].sum()), int(absent(market, c).sum())) for c in columns]
    gaps = [Gap(*row, _filling(*row)) for row in counts if row[1] or row[2]]
    gaps.sort(key=lambda gap: (-gap.unknown, -gap.absent))
    blank = {gap.column: masks[gap.column] for gap in gaps if gap.unknown}
    often = [gap.column for gap in gaps if gap.unknown >= _FEWEST_COMPARED][:_MOST_COMPARED]
    overlap = _overlap({column: blank[column] for column in often})
    return Gaps(len(market), tuple(gaps), overlap, _finding(gaps, blank), _together(overlap))


def _filling(column: Column, unknown: int, absent: int) -> str:
    steps = []
    if unknown:
        dated = column.role is Role.SALE_DATE
        steps.append(f"Unknown: {'left undated' if dated else 'filled in from similar homes'}.")
    if absent:
        steps.append(f"No {column.part_of or 'such thing'}: kept as a fact.")
    return " ".join(steps)


def _overlap(blank: dict[Column, np.ndarray]) -> pd.DataFrame:
    if len(blank) < 2:
        return pd.DataFrame()
    masks = np.array(list(blank.values()), dtype=np.float32)
    both = masks @ masks.T
    either = np.add.outer(both.diagonal(), both.diagonal()) - both
    labels = [column.label for column in blank]
    return pd.DataFrame(both / either, index=labels, columns=labels)


def _finding(gaps: list[Gap], blank: dict[Column, np.ndarray]) -> str:
    if not blank:
        return "No fact is unknown for any sale."
    incomplete = np.any(list(blank.values()), axis=0)
    return (
        f"{counted(int(incomplete.sum()), 'sale')} ({percent(incomplete.mean())}) left at least "
        f"one fact unknown; the most often unknown is {gaps[0].column.label}, for "
        f"{counted(gaps[0].unknown, 'sale')}."
    )


def _together(overlap: pd.DataFrame) -> str:
    if overlap.empty:
        return ""
    close = overlap.to_numpy() >= 0.5
    largest = overlap.index[close[close.sum(axis=1).argmax()]]
    if len(largest) < 2:
        return "No two columns are usually unknown for the same sales."
    return f"{first_few(list(largest), 5)} are usually unknown for the same sales."
