"""How the size of errors changes with the predicted price."""

from dataclasses import dataclass

import numpy as np

from ..stats.regression import gamma_loss, gamma_regression

# No sale's variance is taken as under a tenth of the middle one's, so no weight exceeds 10.
HEAVIEST = 10.0
_LIGHTEST = 1e-3
_FEWEST_TO_BEND = 100
# Noise that is the same for every home, and noise in proportion to the price.
_SIMPLE_SLOPES = (0.0, 2.0)


@dataclass(frozen=True, eq=False)
class Noise:
    """Log variance as a line in the log of the predicted price, which may bend at two knots."""

    knots: np.ndarray
    slopes: np.ndarray

    def variances(self, log_prices: np.ndarray) -> np.ndarray:
        """Relative to that of a home in the middle of the market."""
        logs = _pieces(log_prices, self.knots) @ self.slopes
        return np.exp(np.clip(logs, -np.log(HEAVIEST), -np.log(_LIGHTEST)))


def fit_noise(log_prices: np.ndarray, errors: np.ndarray) -> Noise:
    """The better of the simple shapes, unless BIC prefers a curve fitted to the squared errors."""
    squares = np.square(errors)
    squares = squares / (squares.mean() or 1) + 1e-9
    knots = np.quantile(log_prices, [1 / 3, 1 / 2, 2 / 3])
    shapes = [Noise(knots, np.array([slope, 0, 0])) for slope in _SIMPLE_SLOPES]
    if len(errors) >= _FEWEST_TO_BEND:
        matrix = np.column_stack([np.ones(len(errors)), _pieces(log_prices, knots)])
        shapes.append(Noise(knots, gamma_regression(matrix, squares)[1:]))

    def bic(noise: Noise) -> float:
        variances = noise.variances(log_prices)
        learnt = 0 if shapes.index(noise) < len(_SIMPLE_SLOPES) else len(noise.slopes)
        scaled = variances * np.mean(squares / variances)
        return gamma_loss(squares, np.log(scaled)) + learnt * np.log(len(errors))

    return min(shapes, key=bic)


def _pieces(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    low, middle, high = knots
    return np.column_stack(
        [values - middle, np.maximum(low - values, 0), np.maximum(values - high, 0)]
    )
