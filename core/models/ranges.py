"""Blend weights and conformal ranges, learned from the errors on unseen sales."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import optimize

from ..errors import InputError
from ..formats import percent
from .calibration import Trial
from .hedonic import LEAST_NOISE
from .pipeline import Opinions
from .splits import fold_numbers

LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.99
# With this many errors, each end of a range is calibrated on its own.
TWO_SIDED = 500
# The prior blend counts as much as this many sales.
PRIOR_SALES = 300
_GAP_FACTORS = np.geomspace(0.25, 8, 21)


@dataclass(frozen=True)
class Recipe:
    """How opinions become a log price and the standard deviation of its error."""

    weights: np.ndarray
    centre: np.ndarray
    slopes: np.ndarray
    spread: float
    gap_factor: float = 1.0

    def estimates(self, opinions: Opinions) -> np.ndarray:
        return opinions.members @ self.weights + opinions.offsets

    def scales(self, opinions: Opinions) -> tuple[np.ndarray, np.ndarray]:
        """The error's scale, and the share of its square that comes from unknown facts."""
        own = self.spread * np.exp(
            np.clip((opinions.hardness - self.centre) @ self.slopes, -1.2, 1.6)
        )
        gaps = self.gap_factor * opinions.gaps
        variances = own**2 + gaps + opinions.beyond
        return np.sqrt(variances), gaps / variances


class Ranges:
    """Each calibrating error comes from a recipe that was learned without it."""

    def __init__(
        self,
        full: Trial,
        sparse: Trial,
        log_prices: np.ndarray,
        groups: np.ndarray,
        prior: np.ndarray,
    ) -> None:
        folds = fold_numbers(groups, 5, seed=2)
        self.recipe = _learn(full, sparse, log_prices, np.ones(len(groups), dtype=bool), prior)
        estimates = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        scales = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        for fold in np.unique(folds):
            recipe = _learn(full, sparse, log_prices, folds != fold, prior)
            for at, trial in enumerate((full, sparse)):
                unseen = folds[trial.rows] == fold
                estimates[at][unseen] = recipe.estimates(trial.opinions)[unseen]
                scales[at][unseen] = recipe.scales(trial.opinions)[0][unseen]
        self.unseen_estimates = estimates[0]
        self._full, self._sparse = (
            np.sort((log_prices[trial.rows] - estimate) / scale)
            for trial, estimate, scale in zip((full, sparse), estimates, scales, strict=True)
        )
        self._sparse_share = max(float(np.median(self.recipe.scales(sparse.opinions)[1])), 0.05)
        self.highest_level = min(HIGHEST_LEVEL, 100 * len(full.rows) // (len(full.rows) + 1) / 100)

    def check(self, level: float) -> None:
        if not LOWEST_LEVEL <= level <= HIGHEST_LEVEL:
            raise InputError(f"The level must be from 0.5 to 0.99, such as 0.9; it is {level:g}.")
        if _rank(len(self._full), level) > len(self._full):
            raise InputError(
                f"{len(self._full)} sales are too few to support a {level * 100:g}% range, which "
                f"needs {math.ceil(level / (1 - level) - 1e-9)}. "
                f"Choose {percent(self.highest_level)} or less."
            )

    def margins(self, opinions: Opinions, level: float) -> np.ndarray:
        """What to add to each log estimate for the low and the high end of its range."""
        scales, sparseness = self._scales(opinions)
        full, sparse = _ends(self._full, level), _ends(self._sparse, level)
        return scales[:, None] * (full + np.outer(sparseness, sparse - full))

    def share_below(self, opinions: Opinions, log_price: float) -> float:
        """The chance that one home sells under a price."""
        scales, sparseness = self._scales(opinions)
        margin = log_price - self.recipe.estimates(opinions)[0]
        full, sparse = (
            np.mean(
                (errors if len(errors) >= TWO_SIDED else np.r_[errors, -errors])
                < margin / scales[0]
            )
            for errors in (self._full, self._sparse)
        )
        return float(full + sparseness[0] * (sparse - full))

    def _scales(self, opinions: Opinions) -> tuple[np.ndarray, np.ndarray]:
        scales, shares = self.recipe.scales(opinions)
        return scales, np.minimum(shares / self._sparse_share, 1)


def _rank(count: int, level: float) -> int:
    return math.ceil((count + 1) * level - 1e-9)


def _ends(errors: np.ndarray, level: float) -> np.ndarray:
    """The conformal quantiles of sorted errors. The estimate always lies between them."""
    count = len(errors)
    if count < TWO_SIDED:
        margin = np.sort(np.abs(errors))[min(_rank(count, level), count) - 1]
        return np.array([-margin, margin])
    rank = _rank(count, (1 + level) / 2)
    return np.array([min(errors[count - rank], 0), max(errors[rank - 1], 0)])


def _learn(
    full: Trial, sparse: Trial, log_prices: np.ndarray, allowed: np.ndarray, prior: np.ndarray
) -> Recipe:
    rows, opinions = allowed[full.rows], full.opinions
    target = (log_prices[full.rows] - opinions.offsets)[rows]
    weights = _blend_weights(opinions.members[rows], target, prior)
    misses = np.abs(target - opinions.members[rows] @ weights)
    centre = opinions.hardness[rows].mean(axis=0)
    spread, slopes = _fit_spread(opinions.hardness[rows] - centre, misses)
    rows = allowed[sparse.rows]
    errors = log_prices[sparse.rows] - Recipe(weights, centre, slopes, spread).estimates(
        sparse.opinions
    )
    recipes = [Recipe(weights, centre, slopes, spread, factor) for factor in _GAP_FACTORS]
    return min(
        recipes,
        key=lambda r: (
            _cost(errors[rows], r.scales(sparse.opinions)[0][rows])
            + np.log(r.gap_factor / 1.5) ** 2
        ),
    )


def _cost(errors: np.ndarray, scales: np.ndarray) -> float:
    """Minus the log likelihood of errors whose mean size is that of a normal with these scales."""
    return float(np.sum(np.log(scales) + np.minimum(1.25 * np.abs(errors) / scales, 5)))


def _blend_weights(members: np.ndarray, target: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Least squares weights that are positive, sum to 1 and lean to the prior."""
    errors = target - members @ prior
    limit = 6 * np.median(np.abs(errors)) + LEAST_NOISE
    apart = members - (members @ prior)[:, None]
    pull = np.sqrt(PRIOR_SALES * np.mean(apart**2)) + 1e-6
    size = len(prior)
    matrix = np.vstack([apart, pull * np.eye(size), np.full(size, 100.0)])
    weights = optimize.nnls(matrix, np.r_[np.clip(errors, -limit, limit), pull * prior, 100])[0]
    return weights / weights.sum()


def _fit_spread(signs: np.ndarray, misses: np.ndarray) -> tuple[float, np.ndarray]:
    """A ridge-penalised gamma regression of the size of the errors, with a log link."""
    misses = np.minimum(misses, 10 * np.median(misses)) + LEAST_NOISE / 10
    matrix = np.column_stack([np.ones(len(signs)), signs])
    penalty = np.diag(np.r_[0, 100 * signs.var(axis=0) + 1e-3])
    coefficients = np.r_[np.log(misses.mean()), np.zeros(signs.shape[1])]
    step = np.linalg.inv(matrix.T @ matrix + penalty)
    for _ in range(8):
        ratios = np.minimum(misses * np.exp(-matrix @ coefficients), 8)
        coefficients += step @ (matrix.T @ (ratios - 1) - penalty @ coefficients)
    return 1.25 * float(np.exp(coefficients[0])), coefficients[1:]
