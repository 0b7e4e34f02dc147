"""An additive model of log price that parts the home, the place and the date."""

from dataclasses import dataclass

import numpy as np

from ....data.market import Market
from ....features.design import OFTEN_BLANK, Design, Designer, levels_of, model_columns
from ....stats.robust import huber_weights
from ..settings import LEAST_NOISE, Hedonic
from .additive import AdditiveModel
from .trend import MarketIndex, smooth_trend


@dataclass(frozen=True)
class HedonicFit:
    index: MarketIndex | None
    # What the numbers add to each sale's log price.
    explained: np.ndarray
    # Which categories have few levels and are no place, and what all the others add.
    broad: np.ndarray
    located: np.ndarray
    residuals: np.ndarray
    weights: np.ndarray


def shrinkage(levels: np.ndarray, values: np.ndarray, weights: np.ndarray, noise: float) -> float:
    """How many sales a level needs to keep half of its own mean (empirical Bayes)."""
    totals, sums = np.bincount(levels, weights), np.bincount(levels, weights * values)
    counts, means = totals[totals > 0], sums[totals > 0] / totals[totals > 0]
    between = noise / Hedonic.FIRST_BETWEEN
    for _ in range(3):
        trust = (between + noise / counts) ** -2
        between = max(
            trust @ (means**2 - noise / counts) / trust.sum(), noise / Hedonic.LEAST_BETWEEN
        )
    return max(noise / between, Hedonic.LEAST_SHRINKAGE)


def fit_hedonic(design: Design, log_prices: np.ndarray, groups: np.ndarray) -> HedonicFit:
    """Fits numbers, categories, map cells, repeat sales and time, with outliers held back."""
    blanks = np.isnan(design.numbers)
    often = blanks[:, blanks.mean(axis=0) >= OFTEN_BLANK]
    periods = _periods(design.years)
    matrix = np.column_stack([np.ones(len(blanks)), np.nan_to_num(design.numbers), often, periods])
    facts = matrix.shape[1] - periods.shape[1]
    levels = levels_of(design)
    places = np.array([source.is_place for source in design.code_inputs], dtype=bool)
    broad = (levels.max(axis=1) <= Hedonic.FEW_LEVELS) & ~places
    factors = [*levels, *_cells(design.points)]
    if len(np.unique(groups)) < (1 - Hedonic.RESALES) * len(groups):
        factors.append(groups)
    model, target = AdditiveModel(matrix, factors), log_prices - np.median(log_prices)
    weights, shrinkages = robust_weights(target), np.full(len(factors), Hedonic.FIRST_PENALTY)
    penalties = np.r_[
        1e-6,
        np.full(facts - 1, Hedonic.FIRST_PENALTY),
        np.full(periods.shape[1], Hedonic.PERIOD_PENALTY),
    ]
    for _ in range(Hedonic.ROUNDS):
        slopes, effects = model.fit(target, weights, penalties, shrinkages)
        residuals = target - matrix @ slopes - effects.sum(axis=0)
        weights = robust_weights(residuals)
        noise = Hedonic.NOISE_UNDERSTATED * max(
            np.average(residuals**2, weights=weights), LEAST_NOISE**2
        )
        # A strong fact is hardly shrunk, or time and place would take up what it left.
        penalties[1:facts] = noise / (Hedonic.SLIGHT_SLOPE**2 + slopes[1:facts] ** 2)
        for at, factor in enumerate(factors):
            shrinkages[at] = shrinkage(factor, residuals + effects[at], weights, noise)
    index = None
    if np.isfinite(design.years).any():
        residuals += periods @ slopes[facts:]
        index = smooth_trend(design.years, residuals, weights**Hedonic.TREND_POWER, noise)
        residuals -= index.at(design.years)
        residuals -= np.average(residuals, weights=weights)
    explained = matrix[:, :facts] @ slopes[:facts]
    located = np.delete(effects, np.flatnonzero(broad), axis=0).sum(axis=0)
    return HedonicFit(index, explained, broad, located, residuals, robust_weights(residuals))


def _periods(years: np.ndarray) -> np.ndarray:
    """Ramps over stretches with equal numbers of sales: a rough index, to fit the rest beside."""
    dated = years[np.isfinite(years)]
    count = int(np.clip(np.sqrt(len(dated)) / 3, 1, Hedonic.MOST_PERIODS))
    ends = np.unique(np.quantile(dated, np.linspace(0, 1, count + 1))) if len(dated) else dated
    ramps = np.clip((years[:, None] - ends[:-1]) / np.diff(ends), 0, 1)
    return np.nan_to_num(ramps - np.nanmean(ramps, axis=0))


def robust_weights(residuals: np.ndarray) -> np.ndarray:
    return huber_weights(residuals, Hedonic.HUBER, LEAST_NOISE)


def _cells(points: np.ndarray | None) -> list[np.ndarray]:
    """Maps cut ever finer into cells with equal numbers of sales."""
    if points is None:
        return []
    known = np.isfinite(points[:, 0])
    north, east = points[known].T
    maps = []
    for sales_a_cell in Hedonic.SALES_A_CELL:
        side = round(np.sqrt(len(north) / sales_a_cell))
        if side > 1:
            strips = np.searchsorted(np.sort(north), north) * side // len(north)
            along = strips * (np.ptp(east) + 1) + east
            cells = np.zeros(len(points), dtype=np.intp)
            cells[known] = 1 + np.searchsorted(np.sort(along), along) * side**2 // len(north)
            maps.append(cells)
    return maps


def market_index(market: Market) -> MarketIndex | None:
    """The same index that the valuer uses; None for a market without dates."""
    sales = market.take(market.trainable)
    if sales.dates is None:
        return None
    design = Designer(model_columns(market)).fit_transform(sales.sales)
    return fit_hedonic(design, np.log(sales.prices), sales.groups).index
