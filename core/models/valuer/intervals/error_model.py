"""The blend's weights and the scale of its errors, learned from the errors on unseen sales."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize

from ..ensemble.members import MEMBERS
from ..pipeline import MemberPredictions
from ..settings import LEAST_NOISE, Blending, Ranges
from .calibration import OutOfFold

# A normal distribution's standard deviation over its mean absolute error.
_SD_OVER_MAE = 1.25


@dataclass(frozen=True)
class ErrorModel:
    """How the members' predictions become a log price and the standard deviation of its error."""

    weights: np.ndarray
    centre: np.ndarray
    slopes: np.ndarray
    spread: float
    gap_factor: float = 1.0
    # The variance of the prices. With nothing known that is the gap, and it needs no factor.
    widest_gap: float = 1.0

    def estimates(self, predictions: MemberPredictions) -> np.ndarray:
        return predictions.members @ self.weights + predictions.offsets

    def scales(self, predictions: MemberPredictions) -> tuple[np.ndarray, np.ndarray]:
        """The error's scale, and the share of its square that comes from unknown facts."""
        own = self.spread * np.exp(
            np.clip(
                (predictions.difficulty - self.centre) @ self.slopes,
                Ranges.NARROWEST,
                Ranges.WIDEST,
            )
        )
        gaps = predictions.imputation_variance
        gaps = gaps * self.gap_factor ** np.maximum(1 - gaps / self.widest_gap, 0)
        variances = own**2 + gaps + predictions.extrapolation_variance
        return np.sqrt(variances), gaps / variances


def fit_error_model(
    full: OutOfFold, sparse: OutOfFold, log_prices: np.ndarray, allowed: np.ndarray
) -> ErrorModel:
    """From the errors of the `allowed` sales."""
    rows, predictions = allowed[full.rows], full.predictions
    target = (log_prices[full.rows] - predictions.offsets)[rows]
    weights = _blend_weights(predictions.members[rows], target)
    residuals = np.abs(target - predictions.members[rows] @ weights)
    centre = predictions.difficulty[rows].mean(axis=0)
    spread, slopes = _fit_spread(predictions.difficulty[rows] - centre, residuals)
    error_model = ErrorModel(
        weights, centre, slopes, spread, widest_gap=np.var(target) + LEAST_NOISE**2
    )
    rows = allowed[sparse.rows]
    errors = (log_prices[sparse.rows] - error_model.estimates(sparse.predictions))[rows]
    choices = [replace(error_model, gap_factor=factor) for factor in Ranges.GAP_FACTORS]
    costs = [_cost(errors, choice.scales(sparse.predictions)[0][rows]) for choice in choices]
    return choices[np.argmin(costs + np.log(Ranges.GAP_FACTORS / Ranges.USUAL_GAP_FACTOR) ** 2)]


def _cost(errors: np.ndarray, scales: np.ndarray) -> float:
    """Minus the log likelihood of errors whose mean size is that of a normal with these scales."""
    return float(np.sum(np.log(scales) + np.minimum(_SD_OVER_MAE * np.abs(errors) / scales, 5)))


def _blend_weights(members: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Least squares weights that are positive, sum to 1 and lean to the prior."""
    prior = np.array([member.prior for member in MEMBERS])
    prior /= prior.sum()
    errors = target - members @ prior
    limit = Blending.WILD * np.median(np.abs(errors)) + LEAST_NOISE
    apart = members - (members @ prior)[:, None]
    pull = np.sqrt(Blending.PRIOR_SALES * np.mean(apart**2)) + 1e-6
    size = len(prior)
    matrix = np.vstack([apart, pull * np.eye(size), np.full(size, 100.0)])
    weights = optimize.nnls(matrix, np.r_[np.clip(errors, -limit, limit), pull * prior, 100])[0]
    return weights / weights.sum()


def _fit_spread(signs: np.ndarray, residuals: np.ndarray) -> tuple[float, np.ndarray]:
    """A ridge-penalised gamma regression of the size of the errors, with a log link."""
    residuals = np.minimum(residuals, 10 * np.median(residuals)) + LEAST_NOISE / 10
    matrix = np.column_stack([np.ones(len(signs)), signs])
    penalty = np.diag(np.r_[0, Ranges.STEADYING_SALES * signs.var(axis=0) + 1e-3])
    coefficients = np.r_[np.log(residuals.mean()), np.zeros(signs.shape[1])]
    step = np.linalg.inv(matrix.T @ matrix + penalty)
    for _ in range(8):
        ratios = np.minimum(residuals * np.exp(-matrix @ coefficients), 8)
        coefficients += step @ (matrix.T @ (ratios - 1) - penalty @ coefficients)
    return _SD_OVER_MAE * float(np.exp(coefficients[0])), coefficients[1:]
