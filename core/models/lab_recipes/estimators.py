"""The two estimators that the lab adapts from scikit-learn."""

from copy import deepcopy
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from ...stats.splits import random_test_rows


class SupportVectors(RegressorMixin, BaseEstimator):
    """SVR with a radial kernel, whose width follows the spread and the density of the inputs."""

    def __init__(self, cost: float = 3.0, tolerance: float = 0.1, sharpness: float = 1.0) -> None:
        self.cost, self.tolerance, self.sharpness = cost, tolerance, sharpness

    def fit(self, inputs: np.ndarray, target: np.ndarray) -> Self:
        rows, columns = inputs.shape
        density = np.clip(rows / columns / 200, 0.2, 0.5)
        gamma = self.sharpness * density / (float(inputs.var(axis=0).sum()) or 1.0)
        self.svr_ = SVR(C=self.cost, epsilon=self.tolerance, gamma=gamma).fit(inputs, target)
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """As `SVR.predict`, but by matrix products, which are many times as fast."""
        svr = self.svr_
        if not len(svr.support_):
            return np.full(len(inputs), svr.intercept_[0])
        blocks = np.array_split(inputs, 1 + len(inputs) // 2000)
        kernels = (rbf_kernel(block, svr.support_vectors_, gamma=svr.gamma) for block in blocks)
        return np.concatenate([kernel @ svr.dual_coef_[0] for kernel in kernels]) + svr.intercept_


class Network(RegressorMixin, BaseEstimator):
    """Three ReLU layers trained by Adam, stopped by the loss on a tenth of the training homes.

    What is kept is a running average of the weights, which is steadier than the last step's.
    `losses_` holds its training and validation mean squared error after each epoch.
    """

    EPOCHS = 120
    PATIENCE = 10
    AVERAGING = 0.7

    def __init__(self, width: int = 96, penalty: float = 1.0, rate: float = 0.002) -> None:
        self.width, self.penalty, self.rate = width, penalty, rate

    def fit(self, inputs: np.ndarray, target: np.ndarray, groups: np.ndarray) -> Self:
        self.scaler_ = StandardScaler(with_std=False).fit(inputs)
        inputs, target = self._scaled(inputs), target.astype(np.float32)
        watched = random_test_rows(groups, 0.1)
        training = inputs[~watched], target[~watched]
        # The training curve is drawn from as many rows as the validation curve needs, at most.
        probes = (training[0][:4000], training[1][:4000]), (inputs[watched], target[watched])
        learner = self._learner(*training[0].shape)
        average = deepcopy(learner.partial_fit(*training))
        losses: list[list[float]] = []
        for epoch in range(self.EPOCHS):
            losses.append([float(np.mean((average.predict(x) - y) ** 2)) for x, y in probes])
            best = int(np.argmin(np.array(losses)[:, 1]))
            if best == epoch:
                self.network_ = deepcopy(average)
            elif epoch - best >= self.PATIENCE:
                break
            self._blend_into(average, learner.partial_fit(*training))
        self.losses_ = np.array(losses)
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self.network_.predict(self._scaled(inputs))

    def _scaled(self, inputs: np.ndarray) -> np.ndarray:
        return self.scaler_.transform(inputs).astype(np.float32)

    def _learner(self, rows: int, columns: int) -> MLPRegressor:
        batch = min(rows, max(32, min(256, rows // 16)))
        return MLPRegressor(
            hidden_layer_sizes=(self.width, self.width * 2 // 3, self.width // 3),
            # scikit-learn divides the penalty by the batch's size; it should fade with the rows.
            alpha=self.penalty * batch * columns / rows / 20,
            batch_size=batch,
            learning_rate_init=self.rate,
            # A generator, since a plain seed would shuffle every epoch alike.
            random_state=np.random.RandomState(0),
        )

    def _blend_into(self, average: MLPRegressor, learner: MLPRegressor) -> None:
        kept, latest = average.coefs_ + average.intercepts_, learner.coefs_ + learner.intercepts_
        for weights, update in zip(kept, latest, strict=True):
            weights += (1 - self.AVERAGING) * (update - weights)
