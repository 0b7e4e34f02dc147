"""How each fit did on unseen sales, overall and by tier."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..data.market import digest_of
from ..formats import money
from ..stats.metrics import bias, coverage, rmse
from .approaches import APPROACHES, COSTLY_SHARE, OLS, Fit, fit_of
from .quotes import Quotes
from .study import Study

THIRDS = ("Lower third", "Middle third", "Upper third")
_SLACK = 0.005
_WHOLE_UNITS_FROM = 10_000


def costly_above(prices: np.ndarray, share: float) -> float:
    """The roundest price that about `share` of sales exceed. Some always do, and some don't."""
    exact = min(float(np.quantile(prices, 1 - share)), prices[prices < prices.max()].max())
    for digits in (1, 2, 3):
        rounded = float(f"{exact:.{digits}g}")
        above = np.mean(prices > rounded)
        if 0 < above < 1 and abs(above - np.mean(prices > exact)) <= _SLACK:
            return rounded
    return float(exact)


@dataclass(frozen=True)
class FitErrors:
    rmse: float
    rmse_costly: float
    rmse_other: float
    bias_top_third: float
    coverage: float
    coverage_by_third: tuple[float, ...]
    flat_coverage: float
    flat_coverage_by_third: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Comparison:
    """A chosen fit beside OLS. `tested` holds its quotes and those of any others to compare."""

    study: Study
    fit: Fit
    tested: Mapping[Fit, Quotes]
    costly_share: float = COSTLY_SHARE
    level: float = 0.95

    @property
    def digest(self) -> str:
        """All that its results depend on."""
        settings = (self.fit, tuple(self.tested), self.costly_share, self.level)
        return digest_of(self.study.digest, repr(settings))

    @cached_property
    def threshold(self) -> float:
        return costly_above(self.study.prices, self.costly_share)

    @cached_property
    def costly(self) -> np.ndarray:
        return self.study.prices > self.threshold

    @property
    def pair(self) -> dict[str, Fit]:
        """The two sides by their short names."""
        return {"OLS": OLS, self.fit.approach.short: self.fit}

    def quotes(self, fit: Fit) -> Quotes:
        return self.study.ols if fit.is_ols else self.tested[fit]

    def money(self, value: float, *, signed: bool = False) -> str:
        if self.threshold >= _WHOLE_UNITS_FROM:
            value = np.round(value)
        return money(value, self.study.market.currency, digits=3, signed=signed)

    def scores(self, fit: Fit) -> FitErrors:
        quotes, prices, costly = self.quotes(fit), self.study.prices, self.costly
        estimates, top = quotes.estimates, self.study.thirds == len(THIRDS) - 1
        return FitErrors(
            rmse(estimates, prices),
            rmse(estimates[costly], prices[costly]),
            rmse(estimates[~costly], prices[~costly]),
            bias(estimates[top], prices[top]),
            *self._covered(*quotes.band(self.level)),
            *self._covered(*quotes.flat_band(self.level)),
        )

    def _covered(self, low: np.ndarray, high: np.ndarray) -> tuple[float, tuple[float, ...]]:
        prices = self.study.prices
        thirds = (self.study.thirds == third for third in range(len(THIRDS)))
        by_third = tuple(coverage(low[rows], high[rows], prices[rows]) for rows in thirds)
        return coverage(low, high, prices), by_third


def compare_all(
    study: Study, strength: float = 1.0, costly_share: float = COSTLY_SHARE, level: float = 0.95
) -> Comparison:
    """Every approach, with favouring costly homes as the chosen one."""
    tested = study.test([fit_of(name, strength, costly_share) for name in APPROACHES])
    return Comparison(study, Fit("wls_costly", strength), tested, costly_share, level)
