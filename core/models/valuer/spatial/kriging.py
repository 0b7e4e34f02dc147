"""Local kriging: the best weighting of nearby sales, by distance, likeness and time apart."""

import numpy as np
from scipy import optimize

from ..settings import Spatial


def separations(*spaces: np.ndarray) -> np.ndarray:
    """For groups of sales, shaped (group, sale, axis), all pairwise distances in each space."""
    size = spaces[0].shape[1]
    result = np.empty((len(spaces), len(spaces[0]), size, size), dtype=np.float32)
    for apart, space in zip(result, spaces, strict=True):
        space = (space - space[:, -1:]).astype(np.float32)
        squares = np.einsum("gsa,gsa->gs", space, space)
        np.matmul(space, -2 * space.swapaxes(1, 2), out=apart)
        apart += squares[:, :, None]
        apart += squares[:, None]
    return np.sqrt(np.maximum(result, 0, out=result), out=result)


class Kriging:
    """The covariance is a sum of terms that each fade exponentially in every space.

    Their sizes and rates maximise the likelihood of clusters of sales, starting from `rates`.
    """

    def __init__(
        self, apart: np.ndarray, values: np.ndarray, trust: np.ndarray, rates: np.ndarray
    ) -> None:
        start = np.log(np.r_[np.full(len(rates) + 1, Spatial.FIRST_SIZE), rates.ravel()])

        def cost(logs: np.ndarray) -> tuple[float, np.ndarray]:
            self._set(logs, len(rates))
            terms, noises = self._terms(apart), self._nugget / trust
            covariance = _covariance(terms, noises)
            inverse = np.linalg.inv(covariance)
            loads = np.einsum("gab,gb->ga", inverse, values)
            pulls = (inverse - loads[:, :, None] * loads[:, None]) / 2
            terms = (terms * pulls).reshape(len(rates), -1)
            by_rate = -self._rates * (terms @ apart.reshape(len(apart), -1).T)
            by_nugget = np.einsum("gaa,ga->", pulls, noises)
            misfit = (np.linalg.slogdet(covariance)[1].sum() + np.sum(loads * values)) / 2
            gradient = np.r_[by_nugget, terms.sum(axis=1), by_rate.ravel()]
            return misfit + np.sum((logs - start) ** 2) / 4, gradient + (logs - start) / 2

        bounds = [(np.log(Spatial.LEAST_NUGGET), 2), *((log - 6, log + 4) for log in start[1:])]
        options = {"maxfun": Spatial.STEPS, "maxiter": Spatial.STEPS}
        best = optimize.minimize(cost, start, jac=True, bounds=bounds, options=options)
        self._set(best.x, len(rates))

    def _set(self, logs: np.ndarray, terms: int) -> None:
        values = np.exp(logs).astype(np.float32)
        self._nugget, self._sizes = values[0], values[1 : terms + 1]
        self._rates = values[terms + 1 :].reshape(terms, -1)

    def _terms(self, apart: np.ndarray) -> np.ndarray:
        terms = np.einsum("ts,sgab->tgab", -self._rates, apart)
        np.exp(np.maximum(terms, -30, out=terms), out=terms)
        terms *= self._sizes[:, None, None, None]
        return terms

    def predict(self, apart: np.ndarray, values: np.ndarray, trust: np.ndarray) -> np.ndarray:
        """The mean and log variance for the last member of each group, from the others' values."""
        noises = self._nugget / np.column_stack([trust, np.ones(len(trust))])
        covariance = _covariance(self._terms(apart), noises)
        ties = covariance[:, :-1, -1]
        weights = np.linalg.solve(covariance[:, :-1, :-1], ties[:, :, None])[:, :, 0]
        variances = np.maximum(covariance[:, -1, -1] - (weights * ties).sum(axis=1), self._nugget)
        return np.column_stack([(weights * values).sum(axis=1), np.log(variances)])


def _covariance(terms: np.ndarray, noises: np.ndarray) -> np.ndarray:
    covariance = np.add(terms.sum(axis=0), Spatial.SHARED, dtype=float)
    np.einsum("gaa->ga", covariance)[:] += noises
    return covariance
