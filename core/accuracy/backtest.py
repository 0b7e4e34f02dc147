"""A backtest: the valuer, refitted without some sales and then asked to price them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..data.market import Market, digest_of
from ..errors import InputError
from ..features.main_facts import main_facts
from ..formats import counted, money, month, percent
from ..jobs import Progress, part_of, unwatched
from ..models.valuer.model import Valuer, fit
from ..stats import metrics
from ..stats.metrics import Errors
from ..stats.splits import FEWEST_SALES, fold_numbers, random_test_rows

SPLITS = {"random": "Sales picked at random", "latest": "The latest sales"}
LEVELS = (0.5, 0.8, 0.9, 0.95)
USUAL_LEVEL = 0.9
FOLDS = 5
# Up to this size, testing every sale is quick, and a fifth would be too few to judge by.
SMALL_MARKET = 1000
# A second valuer of a million sales would not fit in memory beside the first.
MOST_LEARNT = 300_000

# Masks of the sales to learn from and the sales to test on.
Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Backtest:
    split: str
    # The sales that were tested, and for each its estimate and its range at every level.
    tested: Market
    estimates: np.ndarray
    ranges: dict[float, np.ndarray]
    # One of the refitted valuers, and sales that it never saw.
    valuer: Valuer
    unseen: Market

    @property
    def digest(self) -> str:
        """A cache key for whatever is drawn from this backtest."""
        return digest_of(self.split, self.tested.digest)

    def errors(self, rows: np.ndarray | slice) -> Errors:
        ranges = {level: ends[:, rows] for level, ends in self.ranges.items()}
        return metrics.errors_of(self.estimates[rows], self.tested.prices[rows], ranges)

    @cached_property
    def overall(self) -> Errors:
        return self.errors(slice(None))

    @property
    def level(self) -> float:
        """The level to report on: the usual one, unless the market is too small to support it."""
        return max(level for level in self.ranges if level <= USUAL_LEVEL)

    @property
    def verdict(self) -> str:
        errors, sales = self.overall, counted(self.overall.count, "sale")
        which = f"the latest {sales}" if self.split == "latest" else f"{sales} that it never saw"
        return (
            f"On {which}, the valuer came within {percent(errors.mdape, 1)} of the price half of "
            f"the time, and its {percent(self.level)} range held the price "
            f"{percent(errors.coverage[self.level])} of the time."
        )

    @property
    def method(self) -> str:
        learnt = counted(int(self.valuer.market.trainable.sum()), "sale")
        if self.split == "latest" and self.tested.dates is not None:
            first, last = month(self.tested.dates.min()), month(self.tested.dates.max())
            period = first if first == last else f"{first} to {last}"
            return f"The valuer learnt from {learnt} from before, then priced those of {period}."
        if len(self.tested) > len(self.unseen):
            return f"The valuer was refitted {FOLDS} times, without the fifth that it then priced."
        return f"The valuer was refitted on {learnt}, then priced the fifth hidden from it."

    def worst_misses(self, market: Market, count: int = 20) -> pd.DataFrame:
        """The largest errors either way: half the price is as bad a miss as twice the price."""
        errors = np.abs(np.log(self.estimates / self.tested.prices))
        rows = np.argsort(-errors, kind="stable")[:count]
        estimates, prices = self.estimates[rows], self.tested.prices[rows]
        sales = self.tested.sales.iloc[rows]
        ends = np.transpose(self.ranges[self.level])[rows]

        def amounts(values: Iterable[float], digits: int | None = 4) -> list[str]:
            return [money(value, market.currency, digits=digits) for value in values]

        errors = metrics.percentage_errors(estimates, prices)
        table = {
            "Home": market.names(sales),
            "Sold for": amounts(prices, None),
            "Estimate": amounts(estimates),
            "Miss": [percent(error, signed=True) for error in errors],
            f"{percent(self.level)} range": [" to ".join(amounts(pair, 3)) for pair in ends],
        }
        if market.dates is not None:
            table["Sold in"] = sales[market.dates.name].map(month, na_action="ignore")
        facts = {column.title: sales[column.name] for column in main_facts(market, 4)}
        return pd.DataFrame(table | {title: facts[title] for title in facts if title not in table})


def backtest(
    market: Market,
    split: str = "random",
    every_sale: bool = False,
    progress: Progress = unwatched,
    most_learnt: int | None = MOST_LEARNT,
) -> Backtest:
    """Test a fifth of the sales or, with `every_sale` and a random split, each fifth in turn."""
    pairs = splits(market, split, every_sale)
    parts = []
    for number, (learn, test) in enumerate(pairs):
        learnt = market.take(learn).sampled(most_learnt)
        valuer = fit(learnt, progress=part_of(progress, number, len(pairs)))
        unseen = market.take(test)
        levels = [level for level in LEVELS if level <= valuer.highest_level]
        parts.append(valuer.ranges(unseen.sales, levels))
    estimates, ends = zip(*parts, strict=True)
    tested = market.take(np.concatenate([np.flatnonzero(test) for _, test in pairs]))
    # Only the levels that every refit supports.
    ranges = {level: np.hstack(parts) for level, *parts in zip(LEVELS, *ends, strict=False)}
    return Backtest(split, tested, np.concatenate(estimates), ranges, valuer, unseen)


def splits(market: Market, split: str, every_sale: bool = False) -> list[Split]:
    if split == "latest":
        pairs = [_by_date(market)]
    elif every_sale:
        folds = fold_numbers(market.groups, FOLDS)
        pairs = [(folds != fold, folds == fold) for fold in np.unique(folds)]
    else:
        test = random_test_rows(market.groups)
        pairs = [(~test, test)]
    fewest = min(market.take(learn).trainable_homes for learn, _ in pairs)
    if fewest < FEWEST_SALES:
        raise InputError(
            f"Hiding sales for this test leaves {counted(fewest, 'home')} to learn from, and "
            f"a model needs {FEWEST_SALES}. Add sales or loosen the filters."
        )
    return pairs


def _by_date(market: Market) -> Split:
    """Sales of one day stay together, and earlier sales of a tested home are not learnt from."""
    dates = market.dates
    if dates is None or dates.nunique() < 2:
        raise InputError("Testing on the latest sales needs sales from more than one date.")
    later = dates[dates > dates.min()]
    start = max(dates.quantile(1 - 1 / FOLDS, interpolation="higher"), later.min())
    test = (dates >= start).to_numpy()
    return (dates < start).to_numpy() & ~np.isin(market.groups, market.groups[test]), test
