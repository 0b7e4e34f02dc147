"""Conformal ranges, calibrated on the errors on unseen sales."""

import math

import numpy as np

from ..errors import InputError
from ..formats import percent
from .calibration import Trial
from .pipeline import Opinions
from .recipe import learn_recipe
from .splits import fold_numbers

LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.99
# With this many errors, each end of a range is calibrated on its own.
TWO_SIDED = 500
# A quantile of few errors may be lucky, so it is widened by this share over their count.
LUCKY_SALES = 5


class Ranges:
    """Each calibrating error comes from a recipe that was learned without it."""

    def __init__(
        self, full: Trial, sparse: Trial, log_prices: np.ndarray, groups: np.ndarray
    ) -> None:
        folds = fold_numbers(groups, 5, seed=2)
        self.recipe = learn_recipe(full, sparse, log_prices, np.ones(len(groups), dtype=bool))
        estimates = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        scales = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        for fold in np.unique(folds):
            recipe = learn_recipe(full, sparse, log_prices, folds != fold)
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
        return np.array([-margin, margin]) * (1 + LUCKY_SALES / count)
    rank = _rank(count, (1 + level) / 2)
    return np.array([min(errors[count - rank], 0), max(errors[rank - 1], 0)])
