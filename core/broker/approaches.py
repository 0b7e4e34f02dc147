"""The ways to fit the price line: OLS, three kinds of weights, two lines and a Gamma GLM."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..stats.regression import gamma_regression, least_squares
from .training import TrainingSales

STRENGTHS = tuple(step / 4 for step in range(9))
COSTLY_SHARE = 0.07
_SHIFT = 0.1
# A price that equals the mean would have no weight at all.
_LEAST_WEIGHT = 1e-6
_SALES_A_COEFFICIENT = 8

PriceLine = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Approach:
    label: str
    short: str
    # The subject of a sentence about it.
    doing: str
    meaning: str
    weights: Callable[[TrainingSales], np.ndarray] | None = None


APPROACHES = {
    "ols": Approach("OLS", "OLS", "OLS", "Every sale counts the same."),
    "wls_costly": Approach(
        "Favour costly homes",
        "WLS",
        "Favouring costly homes",
        "The higher a sale's price, the more it counts.",
        lambda training: training.scores - training.scores.min() + _SHIFT,
    ),
    "wls_both_ends": Approach(
        "Favour both ends",
        "WLS",
        "Favouring both ends",
        "The further a sale's price is from the average, high or low, the more it counts.",
        lambda training: np.maximum(np.abs(training.scores), _LEAST_WEIGHT),
    ),
    "wls_variance": Approach(
        "Even out the noise",
        "WLS",
        "Evening out the noise",
        "Sales count less where prices scatter more, and the range widens there.",
        lambda training: 1 / training.noise.variances(training.guesses),
    ),
    "two_lines": Approach(
        "Two lines",
        "Two lines",
        "Fitting two lines",
        "Homes that look costly get a line of their own, and the rest get another.",
    ),
    "gamma": Approach(
        "Gamma curve",
        "Gamma",
        "A Gamma curve",
        "Each fact adds a percentage instead of a sum: a Gamma GLM with a log link.",
    ),
}


@dataclass(frozen=True)
class Fit:
    """An approach with its setting. Weights are raised to the power `strength`."""

    name: str
    strength: float = 1.0
    # For two lines: the share of homes meant for the upper one.
    costly_share: float = COSTLY_SHARE

    @property
    def approach(self) -> Approach:
        return APPROACHES[self.name]

    @property
    def is_weighted(self) -> bool:
        return self.approach.weights is not None

    @property
    def is_ols(self) -> bool:
        return self.name == "ols" or (self.is_weighted and self.strength == 0)

    @property
    def weights_are_variances(self) -> bool:
        return self.name == "wls_variance" and self.strength == 1

    @property
    def label(self) -> str:
        unusual = self.is_weighted and self.strength != 1
        return self.approach.label + (f", strength {self.strength:g}" if unusual else "")

    def weights(self, training: TrainingSales) -> np.ndarray:
        if self.approach.weights is None:
            return np.ones(len(training.prices))
        return self.approach.weights(training) ** self.strength


OLS = Fit("ols")


def fit_of(name: str, strength: float = 1.0, costly_share: float = COSTLY_SHARE) -> Fit:
    """Settings that the approach ignores are dropped, so that equal fits compare equal."""
    if name == "two_lines":
        return Fit(name, costly_share=costly_share)
    return Fit(name, strength) if Fit(name).is_weighted else Fit(name)


def every_fit(chosen: Fit, costly_share: float) -> tuple[Fit, ...]:
    """One fit for each approach: the chosen one as it is set, the others at standard strength."""
    return tuple(
        chosen if name == chosen.name else fit_of(name, costly_share=costly_share)
        for name in APPROACHES
    )


def every_strength(fit: Fit) -> tuple[Fit, ...]:
    return tuple(Fit(fit.name, strength) for strength in STRENGTHS) if fit.is_weighted else (fit,)


def effective_sales(weights: np.ndarray) -> float:
    """Kish's effective sample size: how many equally weighted sales would tell as much."""
    return float(weights.sum() ** 2 / np.square(weights).sum())


def upper_line_from(training: TrainingSales, costly_share: float) -> float:
    """The first guess above which a home takes the upper line, lowered if it has too few sales."""
    count, coefficients = training.matrix.shape
    share = min(max(costly_share, _SALES_A_COEFFICIENT * coefficients / count), 0.5)
    return float(np.quantile(training.guesses, 1 - share))


def learn(training: TrainingSales, fit: Fit) -> PriceLine:
    """What it returns predicts `training.target`, which for the Gamma must be the log price."""
    if fit.name == "two_lines":
        return _two_lines(training, fit.costly_share)
    if fit.name == "gamma":
        coefficients = gamma_regression(training.matrix, training.prices)
    else:
        coefficients = least_squares(training.matrix, training.target, fit.weights(training))
    return lambda matrix: matrix @ coefficients


def _two_lines(training: TrainingSales, costly_share: float) -> PriceLine:
    # Each line is a correction to OLS, so a level that its own sales lack keeps its OLS step.
    border = upper_line_from(training, costly_share)
    errors = training.target - training.matrix @ training.ols
    lower, upper = (
        training.ols + (least_squares(training.matrix[rows], errors[rows]) if rows.any() else 0)
        for rows in (training.guesses <= border, training.guesses > border)
    )
    return lambda matrix: np.where(
        training.first_guess(matrix) > border, matrix @ upper, matrix @ lower
    )
