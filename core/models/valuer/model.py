"""The valuer: a fitted market that prices homes, with ranges, flags and reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...data.columns import Column, Role
from ...data.extent import MISPLACED
from ...data.homes.reading import Home, Homes, HomesSource, read_home, read_homes
from ...data.market import Market
from ...data.parts import settle_parts
from ...errors import InputError
from ...features.design import Design
from ...jobs import Progress, in_parallel, unwatched
from ...stats.metrics import errors_of
from .flags import (
    SEPARATOR,
    Flag,
    constant_facts,
    home_flags,
    unlike_every_sale,
    valuation_dates,
    written,
)
from .imputing.completion import completed
from .index.trend import MarketIndex
from .intervals.calibration import as_ordinary
from .pipeline import MemberPredictions, predict_members
from .reasons import Reasons, background_homes, explain
from .settings import Extrapolation
from .training import Trained, train

OUTPUT = ("estimate", "low", "high", "valued_at", "flags")
_CHUNK = 20_000
_TOO_ODD = "No estimate: this home is too unlike the sales. Check its facts for slips"


@dataclass(frozen=True)
class Estimate:
    price: float
    low: float
    high: float
    level: float
    valued_at: pd.Timestamp | None
    flags: tuple[str, ...]


def fit(market: Market, effort: str = "quick", progress: Progress = unwatched) -> "Valuer":
    """Learn a market. `thorough` takes several times as long as `quick`, for less error."""
    return Valuer(market, train(market, effort, progress))


class Valuer:
    """`homes` is a typed table like `market.sales`, and `facts` is one home. Blanks are unknown.

    A home is valued at `as_of`, else at its own sale date, else at the market's last sale. One that
    lies far outside the sales gets a reason in place of its figures. Only `predict` and `ranges`,
    which serve to score sales, always give figures.
    """

    def __init__(self, market: Market, trained: Trained) -> None:
        self.market, self.pipeline, self._intervals = market, trained.pipeline, trained.intervals
        self._learned, self._imputer = np.flatnonzero(market.trainable), self.pipeline["impute"]
        self._sold = market.find(Role.SALE_DATE)
        self.index: MarketIndex | None = self.pipeline["encode"].index_
        self.highest_level = self._intervals.highest_level
        # Roughly how far each fact moves log prices in this market.
        self.importance = {column.name: 0.0 for column in market.features}
        self.importance |= self._imputer.similarity_.importance
        estimates = np.full(len(market), np.nan)
        estimates[trained.scored] = np.exp(self._intervals.unseen_estimates)
        # Each sale's estimate by a pipeline that never saw it. A large market scores a sample.
        self.out_of_fold = pd.Series(estimates, market.sales.index)
        self.errors = errors_of(estimates, market.prices)

    def value(
        self,
        homes: Homes | HomesSource,
        level: float = 0.9,
        as_of: Any = None,
        progress: Progress = unwatched,
    ) -> pd.DataFrame:
        """Price a file, a table or a dict of homes: their own columns, then those in `OUTPUT`."""
        if isinstance(homes, Homes):
            read = homes
        else:
            read = read_homes(homes, self.market)
            read.warn()
        figures = self.estimate(read.facts, level, as_of, progress)
        if not read.usable.all() or any(read.problems):
            figures.loc[~read.usable, list(OUTPUT)] = [np.nan, np.nan, np.nan, pd.NaT, ""]
            figures["flags"] = (read.problems + SEPARATOR + figures["flags"]).str.strip(SEPARATOR)
        priced = pd.concat([read.given, figures.set_axis(read.given.index)], axis=1)
        names = read.given.columns.tolist()
        own = [f"{name} (given)" if name in OUTPUT else name for name in names]
        priced.columns = pd.Index([*own, *OUTPUT])
        return priced

    def estimate(
        self,
        homes: pd.DataFrame,
        level: float = 0.9,
        as_of: Any = None,
        progress: Progress = unwatched,
    ) -> pd.DataFrame:
        """The columns in `OUTPUT`, one row a home."""

        def table(part: pd.DataFrame) -> pd.DataFrame:
            figures = zip(OUTPUT, self._figures(part, level, as_of), strict=True)
            return pd.DataFrame(dict(figures), index=part.index)

        if len(homes) <= _CHUNK:
            return table(homes)
        return pd.concat(in_parallel(table, _chunks(homes), progress))

    def estimate_one(self, facts: Home, level: float = 0.9, as_of: Any = None) -> Estimate:
        """With no facts, the market's typical price."""
        home, problem = read_home(facts, self.market)
        price, low, high, date, text = (each[0] for each in self._figures(home, level, as_of))
        if np.isnan(price):
            raise InputError(f"{text}.")
        flags = tuple(filter(None, f"{problem}{SEPARATOR}{text}".split(SEPARATOR)))
        return Estimate(float(price), float(low), float(high), level, _timestamp(date), flags)

    def _figures(self, homes: pd.DataFrame, level: float, as_of: Any) -> tuple[np.ndarray, ...]:
        self._intervals.check(level)
        prepared, dates, flags, refusals = self._prepared(homes, as_of)
        predictions, encoded = predict_members(self.pipeline, prepared)
        logs = self._intervals.error_model.estimates(predictions)
        flags += home_flags(self.market, self._imputer, encoded)
        flags += unlike_every_sale(self._constants, homes)
        texts, (least, most) = written(flags, len(homes)), self._believable
        is_guess = predictions.extrapolation_variance > Extrapolation.GUESSWORK
        wild = (refusals == "") & ((logs < least) | (logs > most) | is_guess)
        refusals[wild] = [SEPARATOR.join(filter(None, [_TOO_ODD, text])) for text in texts[wild]]
        refused = refusals != ""
        texts[refused], dates[refused], logs[refused] = refusals[refused], None, np.nan
        low, high = _money(logs[:, None] + self._intervals.margins(predictions, level)).T
        return _money(logs), low, high, dates, texts

    @cached_property
    def _believable(self) -> np.ndarray:
        prices = self.market.prices
        return np.log(
            [prices.min() / Extrapolation.BELIEVABLE, prices.max() * Extrapolation.BELIEVABLE]
        )

    @cached_property
    def _constants(self) -> dict[Column, Any]:
        return constant_facts(self.market)

    def ranges(self, homes: pd.DataFrame, levels: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
        """Estimates, and the ends of their ranges by level, end and home, in one pass."""
        predictions = self._predictions(homes)
        logs = self._intervals.error_model.estimates(predictions)
        ends = [logs + self._intervals.margins(predictions, level).T for level in levels]
        return _money(logs), _money(np.array(ends))

    def predict(self, homes: pd.DataFrame, as_of: Any = None) -> np.ndarray:
        """Estimates alone."""
        return _money(self._intervals.error_model.estimates(self._predictions(homes, as_of)))

    def share_below(self, facts: Home, price: float, as_of: Any = None) -> float:
        """The chance that the home sells for less than `price`."""
        predictions = self._predictions(read_home(facts, self.market)[0], as_of)
        return self._intervals.share_below(predictions, np.log(max(price, 1e-9)))

    def reasons(self, facts: Home, as_of: Any = None) -> Reasons:
        """Steps in money from the market's typical price, that of a home with no fact given."""
        home = read_home(facts, self.market)[0]
        _, (date,), _, (refusal,) = self._prepared(home, as_of)
        if refusal:
            raise InputError(f"{refusal}.")
        given, when = self.market.facts(home.iloc[0]), _timestamp(date)
        return explain(self.market, given, self._backgrounds, lambda h: self.predict(h, when))

    @cached_property
    def _backgrounds(self) -> list[dict[str, Any]]:
        return background_homes(self.market)

    def most_useful_fact(self, facts: Home) -> Column | None:
        """The unknown fact that would narrow the range most. The latitude stands for the map."""
        design = self._design(read_home(facts, self.market)[0])
        return self._imputer.most_useful(self.pipeline["encode"].transform(design), self.market)

    def complete(self, homes: pd.DataFrame) -> pd.DataFrame:
        """The homes with their unknown facts filled in from similar sales."""
        parts = (self._prepared(part)[0] for part in _chunks(homes))
        filled = pd.concat(completed(self.market, self.pipeline, part) for part in parts)
        return pd.concat([homes.drop(columns=filled.columns), filled], axis=1)[homes.columns]

    def nearest(
        self, homes: pd.DataFrame, count: int, as_of: Any = None, among: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each home, the positions of the most similar sales in a mask, and their distances."""
        design = self._design(homes, as_of)
        among = None if among is None else among[self._learned]
        found, distances = self._imputer.similarity_.nearest(design, count, among)
        return self._learned[found], distances

    def valuation_date(self, as_of: Any = None) -> pd.Timestamp | None:
        """The date that a request for `as_of` is really valued at."""
        return _timestamp(valuation_dates(self.index, _no_dates(1), as_of)[0][0])

    def _prepared(
        self, homes: pd.DataFrame, as_of: Any = None
    ) -> tuple[pd.DataFrame, np.ndarray, list[Flag], np.ndarray]:
        """The homes as the pipeline takes them, their dates, their flags so far, and refusals."""
        own = homes[self._sold.name].to_numpy() if self._sold else _no_dates(len(homes))
        dates, flags = valuation_dates(self.index, own, as_of)
        homes, misplaced, refusals = self.market.extent.screen(homes)
        homes = as_ordinary(self.market, settle_parts(self.market.columns, homes))
        if self._sold is not None:
            homes[self._sold.name] = dates
        return homes, dates, [*flags, (misplaced, MISPLACED)], refusals

    def _design(self, homes: pd.DataFrame, as_of: Any = None) -> Design:
        return self.pipeline["design"].transform(self._prepared(homes, as_of)[0])

    def _predictions(self, homes: pd.DataFrame, as_of: Any = None) -> MemberPredictions:
        parts = (self._prepared(part, as_of)[0] for part in _chunks(homes))
        return MemberPredictions.joined([predict_members(self.pipeline, p)[0] for p in parts])


def _no_dates(count: int) -> np.ndarray:
    return np.full(count, np.datetime64("NaT", "D"))


def _timestamp(date: np.datetime64) -> pd.Timestamp | None:
    return None if np.isnat(date) else pd.Timestamp(date)


def _chunks(homes: pd.DataFrame) -> list[pd.DataFrame]:
    return [homes.iloc[start : start + _CHUNK] for start in range(0, max(len(homes), 1), _CHUNK)]


def _money(logs: np.ndarray) -> np.ndarray:
    """Prices to six figures, which hides how the last digits depend on the size of a batch."""
    exponents = np.floor(logs / np.log(10)) - 5
    up, down = 10 ** np.maximum(-exponents, 0), 10 ** np.maximum(exponents, 0)
    return np.round(np.exp(logs) * up / down) * down / up
