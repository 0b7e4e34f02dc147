"""The market's path through time, smoothed from what the homes' own facts leave unexplained."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg

from ....features.dates import dates_of, years_of
from ..settings import Trend

MONTH = 1 / 12
_Z90 = 1.645


@dataclass(frozen=True, eq=False)
class MarketIndex:
    """The log price of one unchanging home through time, 0 at the last sale."""

    knots: np.ndarray
    levels: np.ndarray
    # Standard error of each level, against the period as a whole.
    errors: np.ndarray
    covariance: np.ndarray
    slope: float
    slope_error: float

    @cached_property
    def first(self) -> pd.Timestamp:
        return dates_of(self.knots)[0]

    @cached_property
    def last(self) -> pd.Timestamp:
        return dates_of(self.knots)[-1]

    def at(self, years: np.ndarray) -> np.ndarray:
        """The level at dates given in years. An unknown date gets the period's mean."""
        levels = np.interp(years, self.knots, self.levels) + self.slope * self._carried(years)
        return np.where(np.isnan(years), self.levels.mean(), levels)

    def forecast_variance(self, years: np.ndarray) -> np.ndarray:
        """What a date outside the period of the sales adds to an estimate's variance."""
        outside = np.nan_to_num(np.abs(years - np.clip(years, self.knots[0], self.knots[-1])))
        unforeseen = Trend.YEARLY_DRIFT**2 * outside + (Trend.NEW_TREND * outside) ** 2
        return (self.slope_error * self._carried(years)) ** 2 + unforeseen

    def _carried(self, years: np.ndarray) -> np.ndarray:
        return Trend.FADE * -np.expm1(
            -np.maximum(np.nan_to_num(years - self.knots[-1]), 0) / Trend.FADE
        )

    def log_level(self, dates: Any) -> np.ndarray:
        return self.at(years_of(dates))

    def change_error(self, dates: Any, to: pd.Timestamp) -> np.ndarray:
        """The standard error of the change in log level from each of the dates to another."""
        years = np.nan_to_num(np.r_[years_of(dates), years_of([to])], nan=self.knots[-1])
        shares = np.array([np.interp(years, self.knots, one) for one in np.eye(len(self.knots))])
        changes = shares[:, -1:] - shares[:, :-1]
        inside = np.einsum("kd,kd->d", changes, self.covariance @ changes).clip(0)
        return np.sqrt(inside + self.forecast_variance(years[-1:]))

    def curve(self) -> pd.DataFrame:
        """The index, 100 at the last sale, with its 90% band."""
        return pd.DataFrame(
            {
                "date": dates_of(self.knots),
                "index": 100 * np.exp(self.levels),
                "low": 100 * np.exp(self.levels - _Z90 * self.errors),
                "high": 100 * np.exp(self.levels + _Z90 * self.errors),
            }
        )


def smooth_trend(
    years: np.ndarray, residuals: np.ndarray, weights: np.ndarray, noise: float
) -> MarketIndex:
    """A local linear trend, averaged over its degrees of smoothness by their evidence."""
    dated = np.isfinite(years)
    years, residuals, weights = years[dated], residuals[dated], weights[dated]
    span = np.ptp(years)
    if span == 0:
        return MarketIndex(years[:1], np.zeros(1), np.zeros(1), np.zeros((1, 1)), 0.0, 0.0)
    count = int(np.clip(np.ceil(span / MONTH * 2), 1, Trend.MOST_KNOTS - 1)) + 1
    knots = np.linspace(years.min(), years.max(), count)
    bins = np.round((years - knots[0]) / span * (count - 1)).astype(int)
    totals = np.bincount(bins, weights, count)
    used = totals > 0
    times, means = (
        np.bincount(bins, weights * values, count)[used] / totals[used]
        for values in (years - knots[0], residuals - residuals.mean())
    )
    fits = [
        _posterior(times, means, noise / totals[used], knots - knots[0], bend, wander)
        for bend in Trend.BENDS
        for wander in Trend.WANDERS
    ]
    evidence, paths, covariances = (np.array(part) for part in zip(*fits, strict=True))
    shares = np.exp(evidence - evidence.max())
    shares /= shares.sum()
    path = shares @ paths
    covariance = np.tensordot(shares, covariances, 1) + (paths - path).T * shares @ (paths - path)
    centring = np.eye(count) - totals / totals.sum()
    variances = np.maximum(np.einsum("ij,ij->i", centring @ covariance, centring), 0)
    back = min(count - 1, max(1, round(Trend.SLOPE_MONTHS * MONTH / (knots[1] - knots[0]))))
    contrast = (np.eye(count)[-1] - np.eye(count)[-1 - back]) / (knots[-1] - knots[-1 - back])
    slope_error = np.sqrt(max(contrast @ covariance @ contrast, 0))
    levels, errors = path - path[-1], np.sqrt(variances)
    return MarketIndex(knots, levels, errors, covariance, contrast @ path, slope_error)


def _posterior(
    times: np.ndarray,
    means: np.ndarray,
    noises: np.ndarray,
    knots: np.ndarray,
    bend: float,
    wander: float,
) -> tuple[float, np.ndarray, np.ndarray]:
    def prior(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        early, late = np.minimum.outer(a, b), np.maximum.outer(a, b)
        bending = bend**2 * early**2 * (3 * late - early) / 6
        return 1 + Trend.FIRST_SLOPE**2 * early * late + bending + wander**2 * early

    root = np.linalg.cholesky(prior(times, times) + np.diag(noises + 1e-7))
    solved = linalg.solve_triangular(
        root, np.column_stack([means, prior(times, knots)]), lower=True
    )
    whitened, cross = solved[:, 0], solved[:, 1:]
    evidence = -whitened @ whitened / 2 - np.log(np.diag(root)).sum()
    return evidence, cross.T @ whitened, prior(knots, knots) - cross.T @ cross
