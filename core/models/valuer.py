"""The valuer: a fitted market that prices homes, with ranges, flags and reasons."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from ..data.columns import Column, Role
from ..data.homes import Homes, read_homes
from ..data.market import Facts, Market
from ..data.parts import settle_parts
from ..errors import InputError
from ..features.importance import main_facts
from ..formats import counted, day
from .blend import PRIOR
from .calibration import Trial, as_ordinary, try_out, unseen_masks
from .completion import completed
from .effort import plan_for
from .flags import SEPARATOR, Flag, home_flags, written
from .pipeline import Opinions, fit_pipeline, opinions_of, scores_of
from .ranges import Ranges
from .reasons import Reasons, explain, typical_facts
from .trend import HORIZON, MarketIndex

FEWEST_SALES = 20
# From this size the one calibrating pipeline, which saw nine tenths or more, is the valuer's.
HUGE = 100_000
OUTPUT = ("estimate", "low", "high", "valued_at", "flags")
_CHUNK = 20_000
_A_YEAR = pd.Timedelta(days=366 * HORIZON)

Progress = Callable[[float, str], None]


@dataclass(frozen=True)
class Estimate:
    price: float
    low: float
    high: float
    level: float
    valued_at: pd.Timestamp | None
    flags: tuple[str, ...]


def fit(market: Market, effort: str = "quick", progress: Progress | None = None) -> "Valuer":
    """Learn a market. `thorough` takes several times as long as `quick`, for a little less error."""
    homes = len(np.unique(market.groups[market.trainable]))
    if homes < FEWEST_SALES:
        raise InputError(
            f"Pricing needs sales of at least {FEWEST_SALES} homes, and this market has "
            f"{counted(homes, 'usable sale')}. Add sales, or clear a filter."
        )
    plan = plan_for(effort, len(market))
    report = progress or (lambda share, step: None)
    masks, main = unseen_masks(market, plan.errors), main_facts(market)
    huge = len(market) >= HUGE
    tests = masks[:1] if huge else [None, *masks]
    done = []

    def learn(test: np.ndarray | None) -> tuple[Pipeline | None, np.ndarray, Any]:
        rows = market.trainable if test is None else market.trainable & ~test
        pipeline = fit_pipeline(market.take(rows), plan)
        trials = None if test is None else try_out(pipeline, market, test, main)
        done.append(test)
        report(len(done) / (len(tests) + 0.5), "Checking on sales that the model has not seen")
        return pipeline if test is tests[0] else None, rows, trials

    report(0.05, f"Learning from {counted(len(market), 'sale')}")
    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        results = list(pool.map(learn, tests))
    full, sparse = (Trial.joined([r[2][at] for r in results if r[2]]) for at in (0, 1))
    ranges = Ranges(full, sparse, np.log(market.prices), market.groups, PRIOR)
    return Valuer(market, results[0][0], np.flatnonzero(results[0][1]), ranges, full.rows)


class Valuer:
    """`homes` is a typed table like `market.sales`; `facts` is one home. Unknown facts are fine.

    A home is valued at `as_of`, else at its own sale date, else at the market's last sale.
    """

    def __init__(
        self,
        market: Market,
        pipeline: Pipeline,
        learned: np.ndarray,
        ranges: Ranges,
        scored: np.ndarray,
    ) -> None:
        self.market, self.pipeline = market, pipeline
        self._learned, self._ranges = learned, ranges
        self.index: MarketIndex | None = pipeline["score"].index_
        self.highest_level = ranges.highest_level
        self.importance = dict.fromkeys((column.name for column in market.features), 0.0)
        self.importance |= pipeline["fill"].similarity_.importance
        estimates = np.full(len(market), np.nan)
        estimates[scored] = np.exp(ranges.unseen_estimates)
        self.out_of_fold = pd.DataFrame(
            {"estimate": estimates, "scored": np.isfinite(estimates)}, index=market.sales.index
        )

    @property
    def similarity(self) -> "Valuer":
        return self

    def value(
        self, homes: Any, level: float = 0.9, as_of: Any = None, progress: Progress | None = None
    ) -> pd.DataFrame:
        """Price a file, a table or a dict of homes: their columns, then those in `OUTPUT`."""
        self._ranges.check(level)
        read = homes if isinstance(homes, Homes) else read_homes(homes, self.market)
        figures = self.estimate(read.facts, level, as_of, progress)
        figures.loc[~np.asarray(read.usable), list(OUTPUT[:4])] = np.nan
        problems = pd.Series(np.asarray(read.problems), dtype="str")
        flags = figures["flags"].where(np.asarray(read.usable), "")
        figures["flags"] = (
            problems + np.where((problems != "") & (flags != ""), SEPARATOR, "") + flags
        )
        given = read.given.rename(columns={name: f"{name} (given)" for name in OUTPUT})
        return pd.concat([given, figures.set_axis(given.index)], axis=1)

    def estimate(
        self,
        homes: pd.DataFrame,
        level: float = 0.9,
        as_of: Any = None,
        progress: Progress | None = None,
    ) -> pd.DataFrame:
        """The columns in `OUTPUT`, one row a home."""
        self._ranges.check(level)
        parts = []
        for part in _chunks(homes):
            parts.append(self._estimate(part, level, as_of))
            if progress:
                progress(min(len(parts) * _CHUNK / max(len(homes), 1), 1), "Pricing homes")
        return pd.concat(parts).set_axis(homes.index)

    def _estimate(self, homes: pd.DataFrame, level: float, as_of: Any) -> pd.DataFrame:
        dates, flags = self._dates(homes, as_of)
        scores = scores_of(self.pipeline, self._prepared(homes, dates))
        opinions = opinions_of(self.pipeline, scores)
        logs = self._ranges.recipe.estimates(opinions)
        low, high = _money(logs[:, None] + self._ranges.margins(opinions, level)).T
        flags += home_flags(self.market, self.pipeline, scores)
        figures = (_money(logs), low, high, dates, written(flags, len(homes)))
        return pd.DataFrame(dict(zip(OUTPUT, figures, strict=True)))

    def estimate_one(self, facts: Facts, level: float = 0.9, as_of: Any = None) -> Estimate:
        price, low, high, date, flags = self.estimate(
            self.market.frame([facts]), level, as_of
        ).iloc[0]
        flags = tuple(flags.split(SEPARATOR)) if flags else ()
        return Estimate(
            float(price), float(low), float(high), level, None if pd.isna(date) else date, flags
        )

    def predict(self, homes: pd.DataFrame, as_of: Any = None) -> np.ndarray:
        """Estimates alone."""
        return self._prices(settle_parts(self.market.columns, homes), as_of)

    def _prices(self, homes: pd.DataFrame, as_of: Any) -> np.ndarray:
        logs = []
        for part in _chunks(homes):
            scores = scores_of(self.pipeline, self._dated(part, self._dates(part, as_of)[0]))
            members = self.pipeline["blend"].members(scores)
            logs.append(members @ self._ranges.recipe.weights + scores.offsets)
        return _money(np.concatenate(logs))

    def share_below(self, facts: Facts, price: float, as_of: Any = None) -> float:
        """The chance that the home sells for less than `price`."""
        opinions = self._opinions(facts, as_of)
        margin = np.log(max(price, 1e-9)) - self._ranges.recipe.estimates(opinions)[0]
        return self._ranges.share_below(opinions, margin)

    def reasons(self, facts: Facts, as_of: Any = None) -> Reasons:
        """Steps in money from a typical home, known by the same facts, to this one."""
        home = settle_parts(self.market.columns, self.market.frame([facts]))
        date = self._dates(home, as_of)[0][0]
        settled = self.market.facts(home.iloc[0])
        return explain(self.market, settled, self._typical, lambda homes: self._prices(homes, date))

    @cached_property
    def _typical(self) -> Facts:
        return typical_facts(self.market)

    def most_useful_fact(self, facts: Facts) -> Column | None:
        """The unknown fact that would narrow the range most, if any would by much."""
        homes = self.market.frame([facts])
        design = self.pipeline["design"].transform(
            self._prepared(homes, self._dates(homes, None)[0])
        )
        return self.pipeline["fill"].most_useful(
            self.pipeline["score"].transform(design), self.market
        )

    def complete(self, homes: pd.DataFrame) -> pd.DataFrame:
        """The homes with their unknown facts filled in from similar sales."""
        prepared = self._prepared(homes, self._dates(homes, None)[0])
        filled = completed(self.market, self._learned, self.pipeline, prepared)
        return homes.assign(**{column.name: filled[column.name] for column in self.market.features})

    def nearest(
        self, homes: pd.DataFrame, count: int, as_of: Any = None, among: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each home, the positions of the most similar sales, and their distances."""
        design = self.pipeline["design"].transform(
            self._prepared(homes, self._dates(homes, as_of)[0])
        )
        among = None if among is None else np.asarray(among)[self._learned]
        found, distances = self.pipeline["fill"].similarity_.nearest(design, count, among)
        return self._learned[found], distances

    def valuation_date(self, as_of: Any = None) -> pd.Timestamp | None:
        """The date that a request for `as_of` is really valued at."""
        date = self._dates(self.market.frame([{}]), as_of)[0][0]
        return None if pd.isna(date) else date

    def _opinions(self, facts: Facts, as_of: Any) -> Opinions:
        homes = self.market.frame([facts])
        prepared = self._prepared(homes, self._dates(homes, as_of)[0])
        return opinions_of(self.pipeline, scores_of(self.pipeline, prepared))

    def _prepared(self, homes: pd.DataFrame, dates: pd.DatetimeIndex) -> pd.DataFrame:
        return self._dated(settle_parts(self.market.columns, homes), dates)

    def _dated(self, homes: pd.DataFrame, dates: pd.DatetimeIndex) -> pd.DataFrame:
        column = self.market.find(Role.SALE_DATE)
        return as_ordinary(self.market, homes).assign(**({column.name: dates} if column else {}))

    def _dates(self, homes: pd.DataFrame, as_of: Any) -> tuple[pd.DatetimeIndex, list[Flag]]:
        column = self.market.find(Role.SALE_DATE)
        if self.index is None or column is None:
            return pd.DatetimeIndex(np.full(len(homes), np.datetime64("NaT", "s"))), []
        first, last = self.index.first, self.index.last
        asked = (
            homes[column.name]
            if as_of is None
            else np.full(len(homes), pd.Timestamp(as_of).to_datetime64())
        )
        dates = pd.DatetimeIndex(asked).as_unit("s").normalize().fillna(last)
        late, early = dates > last + _A_YEAR, dates < first - _A_YEAR
        flags = [
            (
                late,
                f"Valued as of the last sale, {day(last)}: the date asked for is too long after it",
            ),
            (
                early,
                f"Valued as of the first sale, {day(first)}: the date asked for is too long before it",
            ),
            (
                dates < last - _A_YEAR,
                "Valued at a date over a year before the last sale, not at today's prices",
            ),
        ]
        return dates.where(~late, last).where(~early, first), flags


def _chunks(homes: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (homes.iloc[start : start + _CHUNK] for start in range(0, max(len(homes), 1), _CHUNK))


def _money(logs: np.ndarray) -> np.ndarray:
    """Prices to six figures, which hides the last digits' dependence on the size of a batch."""
    exponents = np.floor(logs / np.log(10)) - 5
    up, down = 10 ** np.maximum(-exponents, 0), 10 ** np.maximum(exponents, 0)
    return np.round(np.exp(logs) * up / down) * down / up
