"""One fit's estimates and bands for homes that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from ..stats.metrics import rmse
from ..stats.regression import fit_line
from .approaches import Fit, learn
from .noise import fit_noise
from .training import TrainingSales

# For each level, the flat rule's number of standard deviations.
FLAT_RULE = {0.8: 1.28, 0.9: 1.64, 0.95: 2.0}
LEVELS = tuple(FLAT_RULE)


@dataclass(frozen=True, eq=False)
class Quotes:
    """In money. `lows` and `highs` have a row for each of `LEVELS`."""

    estimates: np.ndarray
    lows: np.ndarray
    highs: np.ndarray
    # The residual SD among the sales that each estimate was learnt from.
    deviations: np.ndarray

    def band(self, level: float) -> tuple[np.ndarray, np.ndarray]:
        row = LEVELS.index(level)
        return self.lows[row], self.highs[row]

    def flat_band(self, level: float) -> tuple[np.ndarray, np.ndarray]:
        half = FLAT_RULE[level] * self.deviations
        return self.estimates - half, self.estimates + half


def quote(training: TrainingSales, fit: Fit, homes: np.ndarray) -> Quotes:
    """`homes` is a matrix like `training.matrix`."""
    if fit.name == "gamma":
        training = replace(training, log_price=True)
    predict = learn(training, fit)
    analytic = fit.is_ols or fit.weights_are_variances
    halves = (_analytic if analytic else _calibrated)(training, fit, homes)
    centres = predict(homes)
    count, coefficients = training.matrix.shape
    deviation = rmse(training.in_money(predict(training.matrix)), training.prices)
    return Quotes(
        training.in_money(centres),
        training.in_money(centres - halves),
        training.in_money(centres + halves),
        np.full(len(homes), deviation * np.sqrt(count / (count - coefficients))),
    )


def _analytic(training: TrainingSales, fit: Fit, homes: np.ndarray) -> np.ndarray:
    line = fit_line(training.matrix, training.target, fit.weights(training))
    if fit.is_ols:
        return line.half_widths(homes, np.ones(len(homes)), LEVELS)
    variances = training.noise.variances(training.first_guess(homes))
    return line.half_widths(homes, 1 / variances, LEVELS)


def _calibrated(training: TrainingSales, fit: Fit, homes: np.ndarray) -> np.ndarray:
    """Half-widths that hold each level's share of the out-of-fold errors within `training`."""
    errors = training.target.copy()
    for others, rows in training.inner_folds:
        errors[rows] -= learn(others, fit)(training.matrix)[rows]
    noise = fit_noise(training.guesses, errors)
    sizes = np.sort(np.abs(errors) / np.sqrt(noise.variances(training.guesses)))
    ranks = np.ceil(np.array(LEVELS) * (len(sizes) + 1)).astype(int)
    multiples = sizes[np.minimum(ranks, len(sizes)) - 1]
    return np.outer(multiples, np.sqrt(noise.variances(training.first_guess(homes))))
