"""An additive model of log price that parts the home, the place and the date."""

from dataclasses import dataclass

import numpy as np

from ..features.design import OFTEN_BLANK, Design
from .additive import Additive
from .trend import MarketIndex, smooth_trend

ROUNDS = 4
FEW_LEVELS = 15
MOST_PERIODS = 16
SLIGHT_SLOPE = 0.02
# A miss beyond this many robust standard deviations counts for less and less.
HUBER = 2.5
# The noise that even made-up prices are granted, so that nothing divides by zero.
LEAST_NOISE = 0.002


@dataclass(frozen=True)
class Hedonic:
    index: MarketIndex | None
    # What the numbers add to each sale's log price.
    explained: np.ndarray
    # Which categories have few levels and are no place, and what all the others add.
    broad: np.ndarray
    located: np.ndarray
    residuals: np.ndarray
    spread: float
    weights: np.ndarray


def levels_of(design: Design) -> np.ndarray:
    """Category codes from 1, with 0 for blank; one row a category."""
    return np.nan_to_num(design.codes.T + 1).astype(np.intp, order="C")


def shrinkage(levels: np.ndarray, values: np.ndarray, weights: np.ndarray, noise: float) -> float:
    """How many sales a level needs to keep half of its own mean (empirical Bayes)."""
    totals, sums = np.bincount(levels, weights), np.bincount(levels, weights * values)
    counts, means = totals[totals > 0], sums[totals > 0] / totals[totals > 0]
    between = noise / 5
    for _ in range(3):
        trust = (between + noise / counts) ** -2
        between = max(trust @ (means**2 - noise / counts) / trust.sum(), noise / 40)
    return max(noise / between, 0.3)


def fit_hedonic(design: Design, log_prices: np.ndarray, groups: np.ndarray) -> Hedonic:
    """Fits numbers, categories, map cells, repeat sales and time, with outliers held back."""
    blanks = np.isnan(design.numbers)
    often = blanks[:, blanks.mean(axis=0) >= OFTEN_BLANK]
    periods = _periods(design.years)
    matrix = np.column_stack([np.ones(len(blanks)), np.nan_to_num(design.numbers), often, periods])
    facts = matrix.shape[1] - periods.shape[1]
    levels = levels_of(design)
    places = np.array([source.is_place for source in design.code_inputs], dtype=bool)
    broad = (levels.max(axis=1) <= FEW_LEVELS) & ~places
    factors = [*levels, *_cells(design.points)]
    if len(np.unique(groups)) < 0.95 * len(groups):
        factors.append(groups)
    model, target = Additive(matrix, factors), log_prices - np.median(log_prices)
    weights, shrinkages = huber(target)[1], np.full(len(factors), 8.0)
    penalties = np.r_[1e-6, np.full(facts - 1, 8.0), np.full(periods.shape[1], 0.1)]
    for _ in range(ROUNDS):
        slopes, effects = model.fit(target, weights, penalties, shrinkages)
        residuals = target - matrix @ slopes - effects.sum(axis=0)
        weights = huber(residuals)[1]
        # Fitted values hug their own sales, so the misses understate the noise.
        noise = 1.2 * max(np.average(residuals**2, weights=weights), LEAST_NOISE**2)
        # A strong fact is hardly shrunk, or time and place would take up what it left.
        penalties[1:facts] = noise / (SLIGHT_SLOPE**2 + slopes[1:facts] ** 2)
        for at, factor in enumerate(factors):
            shrinkages[at] = shrinkage(factor, residuals + effects[at], weights, noise)
    index = None
    if np.isfinite(design.years).any():
        residuals += periods @ slopes[facts:]
        index = smooth_trend(design.years, residuals, weights, noise)
        residuals -= index.at(design.years)
        residuals -= np.average(residuals, weights=weights)
    explained = matrix[:, :facts] @ slopes[:facts]
    located = np.delete(effects, np.flatnonzero(broad), axis=0).sum(axis=0)
    return Hedonic(index, explained, broad, located, residuals, *huber(residuals))


def _periods(years: np.ndarray) -> np.ndarray:
    """Ramps over stretches with equal numbers of sales: a rough index, to fit the rest beside."""
    dated = years[np.isfinite(years)]
    count = int(np.clip(np.sqrt(len(dated)) / 3, 1, MOST_PERIODS))
    ends = np.unique(np.quantile(dated, np.linspace(0, 1, count + 1))) if len(dated) else dated
    ramps = np.clip((years[:, None] - ends[:-1]) / np.diff(ends), 0, 1)
    return np.nan_to_num(ramps - np.nanmean(ramps, axis=0))


def huber(residuals: np.ndarray) -> tuple[float, np.ndarray]:
    """A robust standard deviation, and the weights that hold large misses back."""
    spread = max(1.4826 * float(np.median(np.abs(residuals))), LEAST_NOISE)
    return spread, HUBER / np.maximum(np.abs(residuals) / spread, HUBER)


def _cells(points: np.ndarray | None) -> list[np.ndarray]:
    """Maps cut ever finer into cells with equal numbers of sales."""
    if points is None:
        return []
    known = np.isfinite(points[:, 0])
    north, east = points[known].T
    maps = []
    for sales_a_cell in (300, 60, 12):
        side = round(np.sqrt(len(north) / sales_a_cell))
        if side > 1:
            strips = np.searchsorted(np.sort(north), north) * side // len(north)
            along = strips * (np.ptp(east) + 1) + east
            cells = np.zeros(len(points), dtype=np.intp)
            cells[known] = 1 + np.searchsorted(np.sort(along), along) * side**2 // len(north)
            maps.append(cells)
    return maps
