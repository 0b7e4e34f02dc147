"""Each measure of error, defined once. Shares are fractions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


def rmse(estimates: np.ndarray, prices: np.ndarray) -> float:
    """Root mean squared error, in money."""
    return float(np.sqrt(np.mean(np.square(estimates - prices))))


def rmsle(estimates: np.ndarray, prices: np.ndarray) -> float:
    """RMSE of log price: close to a percentage error, with large misses counting more."""
    return rmse(np.log(estimates), np.log(prices))


def percentage_errors(estimates: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """Above 0 where the estimate is too high."""
    return estimates / prices - 1


def mdape(estimates: np.ndarray, prices: np.ndarray) -> float:
    """Median absolute percentage error: half of the estimates are closer than this."""
    return float(np.median(np.abs(percentage_errors(estimates, prices))))


def share_within(estimates: np.ndarray, prices: np.ndarray, tolerance: float) -> float:
    return float(np.mean(np.abs(percentage_errors(estimates, prices)) <= tolerance))


def bias(estimates: np.ndarray, prices: np.ndarray) -> float:
    """Mean error in money; above 0 where estimates run high."""
    return float(np.mean(estimates - prices))


def coverage(low: np.ndarray, high: np.ndarray, prices: np.ndarray) -> float:
    return float(np.mean((low <= prices) & (prices <= high)))


def interval_score(low: np.ndarray, high: np.ndarray, prices: np.ndarray, level: float) -> float:
    """Mean width plus a charge for each miss, in log price (Gneiting and Raftery, 2007)."""
    low, high, prices = np.log(low), np.log(high), np.log(prices)
    miss = np.maximum(low - prices, 0) + np.maximum(prices - high, 0)
    return float(np.mean(high - low + 2 / (1 - level) * miss))


def tiers(values: np.ndarray, count: int) -> np.ndarray:
    """For each value, which of `count` equal groups it falls in, from 0 for the lowest."""
    ranks = np.empty(len(values), dtype=int)
    ranks[np.argsort(values, kind="stable")] = np.arange(len(values))
    return (2 * ranks + 1) * count // (2 * len(values))


TOLERANCES = (0.05, 0.10, 0.20)


@dataclass(frozen=True, eq=False)
class Errors:
    """How a group of unseen sales was priced. Shares are fractions."""

    count: int
    rmsle: float
    rmse: float
    mdape: float
    # By tolerance, the share of estimates that close to the price.
    within: dict[float, float]
    # The median signed error; above 0 where estimates run high.
    bias: float
    # By promised level, the share of prices inside the range.
    coverage: dict[float, float]


def errors_of(
    estimates: np.ndarray, prices: np.ndarray, ranges: Mapping[float, np.ndarray] | None = None
) -> Errors:
    """Over the sales that have an estimate. `ranges` has the lows and the highs for each level."""
    scored = np.isfinite(estimates)
    pair = estimates[scored], prices[scored]
    return Errors(
        count=int(scored.sum()),
        rmsle=rmsle(*pair),
        rmse=rmse(*pair),
        mdape=mdape(*pair),
        within={share: share_within(*pair, share) for share in TOLERANCES},
        bias=float(np.median(percentage_errors(*pair))),
        coverage={
            level: coverage(low[scored], high[scored], pair[1])
            for level, (low, high) in (ranges or {}).items()
        },
    )
