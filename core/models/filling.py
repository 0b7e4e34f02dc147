"""Filling in unknown facts from similar homes."""

from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ..data.columns import Column, Role
from ..data.market import Market
from ..features.design import Design
from ..features.facts import UNSEEN
from .patterns import by_pattern
from .ridge import signed_ridge
from .scores import Scores
from .similarity import Similarity

DONORS = 40
# Blanks that leave less than this share of the noise open are not worth a search for donors.
SLIGHT = 0.05
# How far similar sales really depart from the regression, in log price, for a home with a known
# place and for one without. Their mean is trusted in so far as chance alone would give less.
PLACED_BEND, UNPLACED_BEND = 0.12, 0.025
# How far prices wander, in logs, over a kilometre with no sale. In a thin market it is less.
WANDER_A_KM = 0.08
_MOST_SALES = 20_000


class Filler(TransformerMixin, BaseEstimator):
    """An unknown fact is the mean of similar sales, adjusted for how the home differs from them.

    The adjustment is a regression on the known facts. So the result moves smoothly as a fact
    changes, and goes on past the largest home sold.
    """

    def fit(self, scores: Scores, y: object = None) -> Self:
        self.fit_transform(scores)
        return self

    def fit_transform(self, scores: Scores, y: object = None) -> Scores:
        self.directions_, self.slopes_ = scores.directions, np.zeros(len(scores.inputs))
        self.means_ = np.nanmean(scores.matrix, axis=0)
        sample = scores.matrix[:: 1 + len(scores.matrix) // _MOST_SALES]
        filled = np.where(np.isnan(sample), self.means_, sample)
        for _ in range(3 if np.isnan(sample).any() else 1):
            centred = filled - self.means_
            covariance = centred.T @ centred / len(centred)
            steadying = np.diag(covariance) * (0.002 + 8 / len(centred)) + 1e-9
            self.precision_ = np.linalg.inv(covariance + np.diag(steadying))
            filled = self._filled(sample, self.means_)
        self.sales_ = self._filled(scores.matrix, self.means_)
        scores = replace(scores, matrix=self.sales_)
        self.slopes_, level = signed_ridge(
            self.sales_, scores.target, scores.weights, scores.directions
        )
        self.noise_ = float(np.var(scores.target - self.sales_ @ self.slopes_ - level))
        self.similarity_ = Similarity(scores)
        numbers = scores.design.numbers
        self.lowest_, self.highest_ = np.nanmin(numbers, axis=0), np.nanmax(numbers, axis=0)
        self.farthest_ = np.quantile(self.sales_[:, scores.named("nearest")], 0.99, axis=0)
        return scores

    def transform(self, scores: Scores) -> Scores:
        unknown = np.isnan(scores.matrix)
        gaps = self.gaps(unknown)
        filled = self._filled(scores.matrix, self.means_)
        # With no fact to go by, every sale is as similar as any other.
        facts = [bool(source.column or source.name) for source in scores.inputs]
        rows = np.flatnonzero((gaps > SLIGHT * self.noise_) & ~unknown[:, facts].all(axis=1))
        if len(rows):
            donors, shares = self.donors(scores.design.take(rows))
            around, scatter = self._among(donors, shares, unknown[rows])
            placed = ~unknown[rows][:, [source.is_place for source in scores.inputs]].all(axis=1)
            bends = np.where(placed, PLACED_BEND, UNPLACED_BEND) ** 2
            trust = bends / (bends + gaps[rows] * (shares**2).sum(axis=1))
            local = self._filled(scores.matrix[rows], around)
            filled[rows] += trust[:, None] * (local - filled[rows])
            gaps[rows] = (gaps[rows] + scatter) / 2
        return replace(scores, matrix=filled, unknown=unknown, gaps=gaps)

    def _among(
        self, donors: np.ndarray, shares: np.ndarray, unknown: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The donors' mean scores, and the variance in log price that the unknown ones leave."""
        surprise = np.empty(unknown.shape)
        for blank, rows in by_pattern(unknown):
            surprise[rows] = np.where(
                blank, self.slopes_, -self.slopes_[blank] @ self._regression(blank)
            )
        around, left = np.zeros(unknown.shape), np.empty(shares.shape)
        for at in range(donors.shape[1]):
            sales = self.sales_[donors[:, at]]
            around += sales * shares[:, [at]]
            left[:, at] = np.einsum("ij,ij->i", sales, surprise)
        left -= np.einsum("ij,ij->i", left, shares)[:, None]
        return around, np.einsum("ij,ij->i", left**2, shares)

    def donors(self, design: Design) -> tuple[np.ndarray, np.ndarray]:
        """Similar sales and their shares, which fade out at the last so that none jumps in."""
        donors, distances = self.similarity_.nearest(design, DONORS)
        shares = (1.001 - (distances / (distances[:, -1:] + 1e-9)) ** 2).clip(0)
        return donors, shares / shares.sum(axis=1, keepdims=True)

    def gaps(self, unknown: np.ndarray) -> np.ndarray:
        """For each row of a mask of unknown scores, the variance in log price that they leave."""
        gaps = np.zeros(len(unknown))
        for blank, rows in by_pattern(unknown):
            slopes = self.slopes_[blank]
            gaps[rows] = slopes @ np.linalg.solve(self.precision_[np.ix_(blank, blank)], slopes)
        return gaps

    def most_useful(self, scores: Scores, market: Market) -> Column | None:
        """The fact that would close most of the gap for the one home in `scores`."""
        unknown = np.isnan(scores.matrix[0])
        latitude = None if scores.design.points is None else market.feature(Role.LATITUDE)
        columns = [latitude if source.name else source.column for source in scores.inputs]
        blank = [column for column, missing in zip(columns, unknown, strict=True) if missing]
        covariance = np.linalg.inv(self.precision_[np.ix_(unknown, unknown)])
        pulls = covariance @ self.slopes_[unknown]
        gains = {}
        for column in dict.fromkeys(filter(None, blank)):
            own = np.array([other is column for other in blank])
            gains[column] = pulls[own] @ np.linalg.solve(covariance[np.ix_(own, own)], pulls[own])
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > 0.01 * self.noise_ else None

    def outside(self, scores: Scores) -> np.ndarray:
        """How far each number lies above (or, if negative, below) those of all the sales."""
        numbers = scores.design.numbers
        return np.nan_to_num(numbers - np.clip(numbers, self.lowest_ - 1e-9, self.highest_ + 1e-9))

    def remote(self, scores: Scores) -> np.ndarray:
        """Which homes lie three times as far from a sale as all but 1% of sales do."""
        far = scores.matrix[:, scores.named("nearest")] > self.farthest_ + np.log(3)
        return far.any(axis=1) & (scores.design.points is not None)

    def strangeness(self, scores: Scores) -> np.ndarray:
        """The variance in log price of going beyond the sales: in size, in kind or in place."""
        outside = self.outside(scores)
        carried = np.abs(outside) @ np.abs(self.slopes_[: outside.shape[1]])
        places = np.array([source.is_place for source in scores.design.code_inputs], dtype=bool)
        unseen = (scores.design.codes == UNSEEN) @ np.where(places, 0.3, 0.1)
        return carried**2 + self.noise_ * np.minimum(unseen, 0.6) + self._away(scores)

    def _away(self, scores: Scores) -> np.ndarray:
        """Past where nearly all sales have a neighbour, prices wander with distance."""
        if scores.design.points is None:
            return np.zeros(len(scores.matrix))
        nearest, usual = np.exp(scores.matrix[:, scores.named("nearest")]), np.exp(self.farthest_)
        return WANDER_A_KM**2 * (np.maximum(nearest - usual, 0) / np.maximum(usual, 1) ** 0.5).sum(
            axis=1
        )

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
