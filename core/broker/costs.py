"""What each strategy's mistakes would cost a broker, and which is cheapest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..formats import listed, percent
from .approaches import OLS, Fit, fit_of
from .scores import Comparison

LOCAL = "Stay local"
_RESAMPLES = 1000
_INTERVAL = (0.025, 0.975)


@dataclass(frozen=True)
class Stakes:
    commission: float = 0.03
    # What the broker loses, as a share of the amount by which a quote is too high or too low.
    too_high: float = 0.05
    too_low: float = 0.05

    def of_quoting(self, estimates: np.ndarray, prices: np.ndarray) -> np.ndarray:
        errors = estimates - prices
        return np.where(errors > 0, self.too_high, -self.too_low) * errors


@dataclass(frozen=True)
class Strategy:
    label: str
    # For the average home, with a 95% bootstrap interval.
    cost: float
    low: float
    high: float
    # Whether the interval for its extra cost over the cheapest, on the same homes, reaches zero.
    as_good_as_best: bool


@dataclass(frozen=True)
class Advice:
    # Cheapest first.
    strategies: tuple[Strategy, ...]
    finding: str
    # What the cheapest one does.
    meaning: str


def advise(comparison: Comparison, stakes: Stakes) -> Advice:
    """The local broker quotes OLS up to the costly threshold, and loses the commission above it."""
    study = comparison.study
    costs = {
        fit.label: stakes.of_quoting(comparison.quotes(fit).estimates, study.prices)
        for fit in (OLS, *(fit for fit in comparison.tested if not fit.is_ols))
    }
    declined = study.ols.estimates > comparison.threshold
    if declined.any():
        costs[LOCAL] = np.where(declined, stakes.commission * study.prices, costs[OLS.label])
    labels = sorted(costs, key=lambda label: costs[label].mean())
    matrix = np.column_stack([costs[label] for label in labels])
    means = _resampled_means(matrix, study.market.groups[study.scored])
    lows, highs = np.quantile(means, _INTERVAL, axis=0)
    least_extra = np.quantile(means - means[:, :1], _INTERVAL[0], axis=0)
    figures = np.column_stack([matrix.mean(axis=0), lows, highs]).tolist()
    strategies = tuple(
        Strategy(label, cost, low, high, bool(extra <= 0))
        for label, (cost, low, high), extra in zip(labels, figures, least_extra, strict=True)
    )
    meanings = {fit.label: fit.approach.meaning for fit in (*comparison.tested, OLS)}
    meaning = meanings.get(labels[0], "Quote ordinary homes with OLS, and decline the rest.")
    return Advice(strategies, _finding(comparison, strategies), f"{labels[0]}: {meaning}")


def stakes_example(comparison: Comparison, stakes: Stakes) -> str:
    price, money = float(np.median(comparison.study.prices)), comparison.money
    return (
        f"A home that sells for {money(price)} earns you {money(stakes.commission * price)}. "
        f"Quoting it 10% too high costs you {money(stakes.too_high * price / 10)}, and 10% too "
        f"low {money(stakes.too_low * price / 10)}."
    )


def _resampled_means(costs: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Whole homes are drawn, and every strategy gets the same draw."""
    homes = pd.DataFrame(costs).assign(sales=1.0).groupby(groups).sum().to_numpy()
    random, count = np.random.default_rng(0), len(homes)
    draws = (random.integers(count, size=count) for _ in range(_RESAMPLES))
    totals = np.array([np.bincount(draw, minlength=count).astype(float) @ homes for draw in draws])
    return totals[:, :-1] / totals[:, -1:]


def _finding(comparison: Comparison, strategies: tuple[Strategy, ...]) -> str:
    best, *rest = strategies
    money = comparison.money
    cost = f"{money(best.cost)} a home (likely {money(best.low)} to {money(best.high)})"
    tied = [f"“{item.label}”" for item in rest if item.as_good_as_best]
    if tied:
        return (
            f"“{best.label}” costs you least, {cost}, but on these sales it can't be told apart "
            f"from {listed(tied)}."
        )
    return (
        f"Choose “{best.label}”: its mistakes cost you {cost}, which is "
        f"{money(rest[0].cost - best.cost)} less than the next best, “{rest[0].label}”."
    )


def bounding_fit(comparison: Comparison) -> Fit:
    """The fit whose band gives the local broker's lower bound: OLS's is too narrow at the top."""
    return fit_of("two_lines", costly_share=comparison.costly_share)


def local_finding(comparison: Comparison) -> str:
    declined = comparison.study.ols.estimates > comparison.threshold
    limit = f"A local broker quotes OLS estimates up to {comparison.money(comparison.threshold)}"
    if not declined.any():
        return f"{limit}. No estimate here is higher, so that is the same as OLS."
    prices = comparison.study.prices
    bounds = comparison.quotes(bounding_fit(comparison)).band(comparison.level)[0]
    held = (prices >= bounds)[declined].mean()
    return (
        f"{limit}, and so gives up {percent(declined.mean(), 1)} of homes and "
        f"{percent(prices[declined].sum() / prices.sum(), 1)} of commission. Above that the only "
        f"answer is a lower bound, which held for {percent(held, 1)} of those sales."
    )
