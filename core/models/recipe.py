"""The blend's weights and the scale of its errors, learned from the errors on unseen sales."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize

from .blend import PRIOR
from .calibration import Trial
from .hedonic import LEAST_NOISE
from .pipeline import Opinions

# The prior blend, and one width for all homes, each count as much as this many sales.
PRIOR_SALES, STEADYING_SALES = 300, 100
# A normal distribution's standard deviation over its mean absolute error.
SD_A_MISS = 1.25
# The ridge's account of what unknown facts leave open is multiplied by one of these.
_GAP_FACTORS = np.geomspace(0.35, 5.6, 17)
USUAL_GAP_FACTOR = 1.2


@dataclass(frozen=True)
class Recipe:
    """How opinions become a log price and the standard deviation of its error."""

    weights: np.ndarray
    centre: np.ndarray
    slopes: np.ndarray
    spread: float
    gap_factor: float = 1.0
    # The variance of the prices. With nothing known that is the gap, and it needs no factor.
    widest_gap: float = 1.0

    def estimates(self, opinions: Opinions) -> np.ndarray:
        return opinions.members @ self.weights + opinions.offsets

    def scales(self, opinions: Opinions) -> tuple[np.ndarray, np.ndarray]:
        """The error's scale, and the share of its square that comes from unknown facts."""
        own = self.spread * np.exp(
            np.clip((opinions.hardness - self.centre) @ self.slopes, -1.2, 1.6)
        )
        gaps = opinions.gaps * self.gap_factor ** np.maximum(1 - opinions.gaps / self.widest_gap, 0)
        variances = own**2 + gaps + opinions.beyond
        return np.sqrt(variances), gaps / variances


def learn_recipe(full: Trial, sparse: Trial, log_prices: np.ndarray, allowed: np.ndarray) -> Recipe:
    """From the errors of the `allowed` sales."""
    rows, opinions = allowed[full.rows], full.opinions
    target = (log_prices[full.rows] - opinions.offsets)[rows]
    weights = _blend_weights(opinions.members[rows], target)
    misses = np.abs(target - opinions.members[rows] @ weights)
    centre = opinions.hardness[rows].mean(axis=0)
    spread, slopes = _fit_spread(opinions.hardness[rows] - centre, misses)
    recipe = Recipe(weights, centre, slopes, spread, widest_gap=np.var(target) + LEAST_NOISE**2)
    rows = allowed[sparse.rows]
    errors = (log_prices[sparse.rows] - recipe.estimates(sparse.opinions))[rows]
    choices = [replace(recipe, gap_factor=factor) for factor in _GAP_FACTORS]
    costs = [_cost(errors, choice.scales(sparse.opinions)[0][rows]) for choice in choices]
    return choices[np.argmin(costs + np.log(_GAP_FACTORS / USUAL_GAP_FACTOR) ** 2)]


def _cost(errors: np.ndarray, scales: np.ndarray) -> float:
    """Minus the log likelihood of errors whose mean size is that of a normal with these scales."""
    return float(np.sum(np.log(scales) + np.minimum(SD_A_MISS * np.abs(errors) / scales, 5)))


def _blend_weights(members: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Least squares weights that are positive, sum to 1 and lean to the prior."""
    errors = target - members @ PRIOR
    limit = 6 * np.median(np.abs(errors)) + LEAST_NOISE
    apart = members - (members @ PRIOR)[:, None]
    pull = np.sqrt(PRIOR_SALES * np.mean(apart**2)) + 1e-6
    size = len(PRIOR)
    matrix = np.vstack([apart, pull * np.eye(size), np.full(size, 100.0)])
    weights = optimize.nnls(matrix, np.r_[np.clip(errors, -limit, limit), pull * PRIOR, 100])[0]
    return weights / weights.sum()


def _fit_spread(signs: np.ndarray, misses: np.ndarray) -> tuple[float, np.ndarray]:
    """A ridge-penalised gamma regression of the size of the errors, with a log link."""
    misses = np.minimum(misses, 10 * np.median(misses)) + LEAST_NOISE / 10
    matrix = np.column_stack([np.ones(len(signs)), signs])
    penalty = np.diag(np.r_[0, STEADYING_SALES * signs.var(axis=0) + 1e-3])
    coefficients = np.r_[np.log(misses.mean()), np.zeros(signs.shape[1])]
    step = np.linalg.inv(matrix.T @ matrix + penalty)
    for _ in range(8):
        ratios = np.minimum(misses * np.exp(-matrix @ coefficients), 8)
        coefficients += step @ (matrix.T @ (ratios - 1) - penalty @ coefficients)
    return SD_A_MISS * float(np.exp(coefficients[0])), coefficients[1:]
