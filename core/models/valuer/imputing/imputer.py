"""Filling in unknown facts from similar homes."""

from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ....data.columns import Column, Role
from ....data.market import Market
from ....features.design import Design
from ....features.encoder import UNSEEN
from ....stats.ridge import signed_ridge
from ..matrix import FeatureMatrix
from ..settings import SAMPLE, Extrapolation, Imputing
from .patterns import by_pattern
from .similarity import Similarity


class NeighbourImputer(TransformerMixin, BaseEstimator):
    """An unknown fact is the mean of similar sales, adjusted for how the home differs from them.

    The adjustment is a regression on the known facts. So the result moves smoothly as a fact
    changes, and goes on past the largest home sold.
    """

    def fit(self, encoded: FeatureMatrix, y: object = None) -> Self:
        self.fit_transform(encoded)
        return self

    def fit_transform(self, encoded: FeatureMatrix, y: object = None) -> FeatureMatrix:
        self.directions_, self.slopes_ = encoded.directions, np.zeros(len(encoded.inputs))
        self.means_ = np.nanmean(encoded.matrix, axis=0)
        sample = encoded.matrix[:: 1 + len(encoded.matrix) // SAMPLE]
        filled = np.where(np.isnan(sample), self.means_, sample)
        for _ in range(3 if np.isnan(sample).any() else 1):
            centred = filled - self.means_
            covariance = centred.T @ centred / len(centred)
            steadying = (
                np.diag(covariance) * (Imputing.RIDGE + Imputing.RIDGE_SALES / len(centred)) + 1e-9
            )
            self.precision_ = np.linalg.inv(covariance + np.diag(steadying))
            filled = self._filled(sample, self.means_)
        self.sales_ = self._filled(encoded.matrix, self.means_)
        encoded = replace(encoded, matrix=self.sales_)
        self.slopes_, level = signed_ridge(
            self.sales_, encoded.target, encoded.weights, encoded.directions
        )
        self.noise_ = float(np.var(encoded.target - self.sales_ @ self.slopes_ - level))
        self.similarity_ = Similarity(encoded)
        numbers = encoded.design.numbers
        self.lowest_, self.highest_ = np.nanmin(numbers, axis=0), np.nanmax(numbers, axis=0)
        self.farthest_ = np.quantile(self.sales_[:, encoded.named("nearest")], 0.99, axis=0)
        return encoded

    def transform(self, encoded: FeatureMatrix) -> FeatureMatrix:
        unknown = np.isnan(encoded.matrix)
        gaps = self.gaps(unknown)
        filled = self._filled(encoded.matrix, self.means_)
        # With no fact to go by, every sale is as similar as any other.
        facts = [bool(source.column or source.name) for source in encoded.inputs]
        rows = np.flatnonzero(
            (gaps > Imputing.SLIGHT * self.noise_) & ~unknown[:, facts].all(axis=1)
        )
        if len(rows):
            donors, shares = self.donors(encoded.design.take(rows))
            around, scatter = self._among(donors, shares, unknown[rows])
            placed = ~unknown[rows][:, [source.is_place for source in encoded.inputs]].all(axis=1)
            bends = np.where(placed, Imputing.PLACED_BEND, Imputing.UNPLACED_BEND) ** 2
            trust = bends / (bends + gaps[rows] * (shares**2).sum(axis=1))
            local = self._filled(encoded.matrix[rows], around)
            filled[rows] += trust[:, None] * (local - filled[rows])
            gaps[rows] = (gaps[rows] + scatter) / 2
        return replace(encoded, matrix=filled, unknown=unknown, gaps=gaps)

    def _among(
        self, donors: np.ndarray, shares: np.ndarray, unknown: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The donors' mean scores, and the variance in log price that the unknown ones leave."""
        surprise = np.empty(unknown.shape)
        for blank, rows in by_pattern(unknown):
            surprise[rows] = np.where(
                blank, self.slopes_, -self.slopes_[blank] @ self._regression(blank)
            )
        around, residuals = np.zeros(unknown.shape), np.empty(shares.shape)
        for at in range(donors.shape[1]):
            sales = self.sales_[donors[:, at]]
            around += sales * shares[:, [at]]
            residuals[:, at] = np.einsum("ij,ij->i", sales, surprise)
        residuals -= np.einsum("ij,ij->i", residuals, shares)[:, None]
        return around, np.einsum("ij,ij->i", residuals**2, shares)

    def donors(self, design: Design) -> tuple[np.ndarray, np.ndarray]:
        """Similar sales and their shares, which fade out at the last so that none jumps in."""
        donors, distances = self.similarity_.nearest(design, Imputing.DONORS)
        shares = (1.001 - (distances / (distances[:, -1:] + 1e-9)) ** 2).clip(0)
        return donors, shares / shares.sum(axis=1, keepdims=True)

    def gaps(self, unknown: np.ndarray) -> np.ndarray:
        """For each row of a mask of unknown scores, the variance in log price that they leave."""
        gaps = np.zeros(len(unknown))
        for blank, rows in by_pattern(unknown):
            slopes = self.slopes_[blank]
            gaps[rows] = slopes @ np.linalg.solve(self.precision_[np.ix_(blank, blank)], slopes)
        return gaps

    def most_useful(self, encoded: FeatureMatrix, market: Market) -> Column | None:
        """The fact that would close most of the gap for the one home in `encoded`."""
        unknown = np.isnan(encoded.matrix[0])
        latitude = None if encoded.design.points is None else market.feature(Role.LATITUDE)
        columns = [latitude if source.name else source.column for source in encoded.inputs]
        blank = [column for column, missing in zip(columns, unknown, strict=True) if missing]
        covariance = np.linalg.inv(self.precision_[np.ix_(unknown, unknown)])
        pulls = covariance @ self.slopes_[unknown]
        gains = {}
        for column in dict.fromkeys(filter(None, blank)):
            own = np.array([other is column for other in blank])
            gains[column] = pulls[own] @ np.linalg.solve(covariance[np.ix_(own, own)], pulls[own])
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > Imputing.WORTH_ASKING * self.noise_ else None

    def outside(self, encoded: FeatureMatrix) -> np.ndarray:
        """How far each number lies above (or, if negative, below) those of all the sales."""
        numbers = encoded.design.numbers
        return np.nan_to_num(numbers - np.clip(numbers, self.lowest_ - 1e-9, self.highest_ + 1e-9))

    def remote(self, encoded: FeatureMatrix) -> np.ndarray:
        """Which homes lie far from any sale, for this market."""
        far = encoded.matrix[:, encoded.named("nearest")] > self.farthest_ + np.log(
            Extrapolation.REMOTE
        )
        return far.any(axis=1) & (encoded.design.points is not None)

    def extrapolation_variance(self, encoded: FeatureMatrix) -> np.ndarray:
        """The variance in log price of going beyond the sales: in size, in kind or in place."""
        outside = self.outside(encoded)
        carried = np.abs(outside) @ np.abs(self.slopes_[: outside.shape[1]])
        places = np.array([source.is_place for source in encoded.design.code_inputs], dtype=bool)
        unseen = (encoded.design.codes == UNSEEN) @ np.where(
            places, Extrapolation.UNSEEN_PLACE, Extrapolation.UNSEEN_LEVEL
        )
        return (
            carried**2
            + self.noise_ * np.minimum(unseen, Extrapolation.MOST_UNSEEN)
            + self._away(encoded)
        )

    def _away(self, encoded: FeatureMatrix) -> np.ndarray:
        """Past where nearly all sales have a neighbour, prices wander with distance."""
        if encoded.design.points is None:
            return np.zeros(len(encoded.matrix))
        nearest, usual = np.exp(encoded.matrix[:, encoded.named("nearest")]), np.exp(self.farthest_)
        return Extrapolation.WANDER_A_KM**2 * (
            np.maximum(nearest - usual, 0) / np.maximum(usual, 1) ** 0.5
        ).sum(axis=1)

    def _filled(self, matrix: np.ndarray, centres: np.ndarray) -> np.ndarray:
        """The conditional mean of a normal distribution about `centres`."""
        unknown = np.isnan(matrix)
        offsets = np.where(unknown, 0, matrix - centres)
        for blank, rows in by_pattern(unknown):
            if blank.any():
                offsets[np.ix_(rows, blank)] = offsets[rows] @ self._regression(blank).T
        return np.where(unknown, centres + offsets, matrix)

    def _regression(self, blank: np.ndarray) -> np.ndarray:
        slopes = -np.linalg.solve(self.precision_[np.ix_(blank, blank)], self.precision_[blank])
        # A better grade must not cost the home what it gains, through the facts filled in for it.
        undone = (self.slopes_[blank] @ slopes + self.slopes_ / 2) * self.directions_ < 0
        return slopes * ~undone
