"""The record of a reading: what was understood, and what was left out and why."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..formats import counted, month
from .columns import Column
from .doubts import Doubt, doubts_about
from .market import Market
from .options import ReadOptions, Rule
from .screening.oddities import flag_odd_sales
from .screening.overlap import Addition
from .screening.rows import Rows


@dataclass(frozen=True)
class Unreadable:
    """Cells of one column that were taken as unknown."""

    column: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Screened:
    """The rows that one rule catches, by id. They are left out only while it is `on`."""

    rule: Rule
    on: bool
    ids: np.ndarray


@dataclass(frozen=True, eq=False)
class Reading:
    """A market, and how it came from its files."""

    market: Market
    # Every row read, as the files give it, indexed by id like `market.sales`.
    cells: pd.DataFrame
    # These four are over every row read, before screening.
    positive_prices: int
    median_price: float
    first_sale: pd.Timestamp | None
    last_sale: pd.Timestamp | None
    unreadable: tuple[Unreadable, ...]
    # By id, why a sale's date, size or location is among those.
    strays: pd.Series
    # Only the rules that catch a row.
    screened: tuple[Screened, ...]
    # The rows that screening leaves out, typed like the sales, but for repeats and listings.
    left_out: pd.DataFrame
    # What each file after the first brought.
    additions: tuple[Addition, ...]
    options: ReadOptions
    # By sale id, the key of its correction among the options.
    corrected: dict[int, str]

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        doubts = doubts_about(self.market, self.options)
        if count := self.excluded.get(Rule.DOUBTFUL_CODE):
            text = (
                f"The validity codes have no key. Left out: {counted(count, 'sale')} under codes "
                "whose prices scatter widely. The screening rule for that can be switched off."
            )
            return (*doubts, Doubt(text, None, None))
        return doubts

    @cached_property
    def flagged(self) -> pd.Series:
        """Odd but possible sales, which are kept: the reason, by id."""
        odd = flag_odd_sales(Rows(self.market.columns, self.market.sales, {}))
        return pd.concat([self.strays, odd.drop(self.strays.index, errors="ignore")])

    def standing(self, ids: pd.Index) -> list[str]:
        """For each of these rows, why it is left out or odd; "" for an ordinary sale."""
        reasons = self.flagged.reindex(ids, fill_value="")
        for caught in filter(lambda each: each.on, self.screened):
            reasons[ids.isin(caught.ids)] = f"Left out: {caught.rule.lower()}"
        return reasons.tolist()

    @property
    def rows_read(self) -> int:
        return len(self.cells)

    @property
    def excluded(self) -> dict[str, int]:
        """How many rows each reason leaves out."""
        return {str(caught.rule): len(caught.ids) for caught in self.screened if caught.on}

    @property
    def set_aside(self) -> tuple[Column, ...]:
        return tuple(column for column in self.market.columns if column.set_aside)

    @property
    def summary(self) -> str:
        """`822 closed sales, January 2024 to July 2026; price from ClosePrice; ...`"""
        sales = counted(len(self.market), "closed sale")
        ids = {caught.rule: caught.ids for caught in self.screened}
        if unsold := self.market.sales.index.isin(ids.get(Rule.UNSOLD, [])).sum():
            sales = f"{counted(len(self.market), 'home')}, {unsold:,} unsold at their asking prices"
        if (dates := self.market.dates) is not None:
            sales += ", " + " to ".join(dict.fromkeys([month(dates.min()), month(dates.max())]))
        aside = f"{counted(len(self.set_aside), 'column')} set aside" if self.set_aside else ""
        doubted = f"a likely slip in {counted(len(self.strays), 'sale')} taken as unknown"
        parts = [sales, f"price from {self.market.price.name}", aside]
        parts += [doubted] * bool(len(self.strays))
        if Rule.HIDDEN in ids:
            fate = "left out" if Rule.HIDDEN in self.excluded else "let in"
            parts.append(f"{counted(len(ids[Rule.HIDDEN]), 'row')} that the workbook hides {fate}")
        if self.corrected:
            parts.append(f"{counted(len(self.corrected), 'sale')} corrected by you")
        return "; ".join(filter(None, parts)) + "."
