"""Conformal ranges, calibrated on the errors on unseen sales."""

import math

import numpy as np

from ....errors import InputError
from ....formats import percent
from ....stats.splits import fold_numbers
from ..pipeline import MemberPredictions
from ..settings import Ranges
from .calibration import OutOfFold
from .error_model import fit_error_model


class ConformalIntervals:
    """Each calibrating error comes from an error model that was learned without it."""

    def __init__(
        self, full: OutOfFold, sparse: OutOfFold, log_prices: np.ndarray, groups: np.ndarray
    ) -> None:
        folds = fold_numbers(groups, Ranges.FOLDS, seed=2)
        self.error_model = fit_error_model(
            full, sparse, log_prices, np.ones(len(groups), dtype=bool)
        )
        estimates = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        scales = [np.empty(len(trial.rows)) for trial in (full, sparse)]
        for fold in np.unique(folds):
            error_model = fit_error_model(full, sparse, log_prices, folds != fold)
            for at, trial in enumerate((full, sparse)):
                unseen = folds[trial.rows] == fold
                estimates[at][unseen] = error_model.estimates(trial.predictions)[unseen]
                scales[at][unseen] = error_model.scales(trial.predictions)[0][unseen]
        self.unseen_estimates = estimates[0]
        self._full, self._sparse = (
            np.sort((log_prices[trial.rows] - estimate) / scale)
            for trial, estimate, scale in zip((full, sparse), estimates, scales, strict=True)
        )
        self._sparse_share = max(
            float(np.median(self.error_model.scales(sparse.predictions)[1])), 0.05
        )
        self.highest_level = min(
            Ranges.HIGHEST_LEVEL, 100 * len(full.rows) // (len(full.rows) + 1) / 100
        )

    def check(self, level: float) -> None:
        if not Ranges.LOWEST_LEVEL <= level <= Ranges.HIGHEST_LEVEL:
            raise InputError(f"The level must be from 0.5 to 0.99, such as 0.9; it is {level:g}.")
        if _rank(len(self._full), level) > len(self._full):
            raise InputError(
                f"{len(self._full)} sales are too few to support a {level * 100:g}% range, which "
                f"needs {math.ceil(level / (1 - level) - 1e-9)}. "
                f"Choose {percent(self.highest_level)} or less."
            )

    def margins(self, predictions: MemberPredictions, level: float) -> np.ndarray:
        """What to add to each log estimate for the low and the high end of its range."""
        scales, sparseness = self._scales(predictions)
        full, sparse = _ends(self._full, level), _ends(self._sparse, level)
        return scales[:, None] * (full + np.outer(sparseness, sparse - full))

    def share_below(self, predictions: MemberPredictions, log_price: float) -> float:
        """The chance that one home sells under a price."""
        scales, sparseness = self._scales(predictions)
        margin = log_price - self.error_model.estimates(predictions)[0]
        full, sparse = (
            np.mean(
                (errors if len(errors) >= Ranges.TWO_SIDED else np.r_[errors, -errors])
                < margin / scales[0]
            )
            for errors in (self._full, self._sparse)
        )
        return float(full + sparseness[0] * (sparse - full))

    def _scales(self, predictions: MemberPredictions) -> tuple[np.ndarray, np.ndarray]:
        scales, shares = self.error_model.scales(predictions)
        return scales, np.minimum(shares / self._sparse_share, 1)


def _rank(count: int, level: float) -> int:
    return math.ceil((count + 1) * level - 1e-9)


def _ends(errors: np.ndarray, level: float) -> np.ndarray:
    """The conformal quantiles of sorted errors. The estimate always lies between them."""
    count = len(errors)
    if count < Ranges.TWO_SIDED:
        margin = np.sort(np.abs(errors))[min(_rank(count, level), count) - 1]
        return np.array([-margin, margin]) * (1 + Ranges.LUCKY_SALES / count)
    rank = _rank(count, (1 + level) / 2)
    return np.array([min(errors[count - rank], 0), max(errors[rank - 1], 0)])
