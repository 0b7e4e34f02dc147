"""Every fact as one number, with categories and locations scored by other sales' prices."""

from dataclasses import replace
from itertools import compress
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ...features.design import OFTEN_BLANK, Design, Input, levels_of
from ...features.encoder import UNSEEN
from ...stats.ridge import UNIT
from ...stats.robust import robust_sd
from ...stats.splits import fold_numbers
from .index.hedonic import HedonicFit, fit_hedonic, shrinkage
from .matrix import FeatureMatrix, looked_up
from .settings import LEAST_NOISE, Encoding
from .spatial.neighbours import NAMES, Atlas, Neighbours, Sites
from .spatial.structure import StructuralValue

_TIME = Input()


class TargetEncoder(TransformerMixin, BaseEstimator):
    """As with scikit-learn's, `fit_transform` scores each sale without its own price."""

    def __init__(self, neighbours: int) -> None:
        self.neighbours = neighbours

    def fit(self, design: Design, y: np.ndarray, groups: np.ndarray) -> Self:
        self.fit_transform(design, y, groups)
        return self

    def fit_transform(self, design: Design, y: np.ndarray, groups: np.ndarray) -> FeatureMatrix:
        hedonic = fit_hedonic(design, y, groups)
        self.index_, weights = hedonic.index, hedonic.weights
        self.optional_numbers_ = np.isnan(design.numbers).mean(axis=0) >= OFTEN_BLANK
        self.optional_codes_ = np.isnan(design.codes).mean(axis=0) >= OFTEN_BLANK
        limit = max(Encoding.WILD * robust_sd(hedonic.residuals, LEAST_NOISE), Encoding.LEAST_WILD)
        excess = hedonic.residuals - np.clip(hedonic.residuals, -limit, limit)
        target = y - self._offsets(design) - excess
        levels = levels_of(design)
        self.effects_, effects = _cross_fit(levels, target - hedonic.explained, weights, groups)
        encoded = replace(self._facts(design, effects), target=target, weights=weights)
        self.atlas_ = Atlas(design)
        if self.atlas_.is_usable:
            self._learn_neighbours(encoded, hedonic, groups)
        self.places_ = [
            at for at, source in enumerate(design.code_inputs) if source.is_place and source.column
        ]
        alone = [_cross_fit(levels[[at]], target, weights, groups) for at in self.places_]
        self.place_levels_ = [tables[0] for tables, _ in alone]
        return self._located(
            self._with_place_levels(encoded, [own[:, 0] for _, own in alone]), groups
        )

    def transform(self, design: Design) -> FeatureMatrix:
        encoded, levels = self._facts(design, looked_up(self.effects_, design)), levels_of(design)
        usual = [
            table[levels[at]] for at, table in zip(self.places_, self.place_levels_, strict=True)
        ]
        return self._located(self._with_place_levels(encoded, usual), None)

    def _with_place_levels(self, encoded: FeatureMatrix, usual: list[np.ndarray]) -> FeatureMatrix:
        """What homes in each place sell for, which speaks for the facts that are unknown."""
        places = [len(encoded.design.number_inputs) + at for at in self.places_]
        known = (
            np.where(np.isnan(encoded.matrix[:, at]), np.nan, own)
            for at, own in zip(places, usual, strict=True)
        )
        inputs = (*encoded.inputs, *(encoded.inputs[at] for at in places))
        return replace(encoded, matrix=np.column_stack([encoded.matrix, *known]), inputs=inputs)

    def _offsets(self, design: Design) -> np.ndarray:
        return self.index_.at(design.years) if self.index_ else np.zeros(len(design.years))

    def _times(self, design: Design) -> np.ndarray:
        """Years before the last sale, as negative numbers, held within the period of the sales."""
        if self.index_ is None:
            return np.zeros(len(design.years))
        return np.clip(design.years, *self.index_.knots[[0, -1]]) - self.index_.knots[-1]

    def _unknown_codes(self, design: Design) -> np.ndarray:
        return np.isnan(design.codes) & ~(design.is_full[:, None] & self.optional_codes_)

    def _facts(self, design: Design, effects: np.ndarray) -> FeatureMatrix:
        effects = np.where(self._unknown_codes(design) | (design.codes == UNSEEN), np.nan, effects)
        blanks = np.isnan(design.numbers[:, self.optional_numbers_])
        blanks = np.where(design.is_full[:, None], blanks, np.nan)
        matrix = np.column_stack([design.numbers, effects, blanks, self._times(design)])
        inputs = (*design.number_inputs, *design.code_inputs, *[Input()] * blanks.shape[1], _TIME)
        return FeatureMatrix(design, matrix, inputs, self.effects_, self._offsets(design))

    def _learn_neighbours(
        self, encoded: FeatureMatrix, hedonic: HedonicFit, groups: np.ndarray
    ) -> None:
        # Scores of places and rare levels stay out: a neighbour's holds the sale's own price.
        narrow = list(compress(encoded.design.code_inputs, ~hedonic.broad))
        own = [source is not _TIME and source not in narrow for source in encoded.inputs]
        self.structure_ = StructuralValue(
            encoded, np.flatnonzero(own), encoded.target - hedonic.located
        )
        sites = self._sites(encoded)
        self.neighbours_ = Neighbours(
            sites, encoded.target, encoded.weights, groups, self.neighbours
        )

    def _sites(self, encoded: FeatureMatrix) -> Sites:
        design = encoded.design
        points = self.atlas_.points(design, self._unknown_codes(design))
        traits, worth = self.structure_.traits(encoded.matrix), self.structure_.of(encoded.matrix)
        return Sites(points, np.nan_to_num(self._times(design)), traits, worth)

    def _located(self, encoded: FeatureMatrix, groups: np.ndarray | None) -> FeatureMatrix:
        if not self.atlas_.is_usable:
            return encoded
        names = NAMES[: self.atlas_.described]
        around = self.neighbours_.describe(self._sites(encoded), groups)[:, : len(names)]
        if groups is None and encoded.design.points is None:
            # On a made-up map the nearest sales are the most alike, which takes the home's facts.
            around[~encoded.design.is_full] = np.nan
        inputs = (*encoded.inputs, *(Input(is_place=True, name=name) for name in names))
        matrix = np.column_stack([encoded.matrix, around])
        return replace(encoded, matrix=matrix, inputs=inputs, worth=self.structure_.of)


def _cross_fit(
    levels: np.ndarray, residuals: np.ndarray, weights: np.ndarray, groups: np.ndarray
) -> tuple[list[np.ndarray], np.ndarray]:
    """Each level's score, and each sale's scores as the other folds give them."""
    shrinkages = np.full((Encoding.SWEEPS if len(levels) > 1 else 1, len(levels)), np.nan)
    tables = _effects(levels, residuals, weights, shrinkages)
    effects, folds = np.empty(levels.shape[::-1]), fold_numbers(groups, Encoding.FOLDS, seed=1)
    for fold in np.unique(folds):
        rows = folds == fold
        for at, table in enumerate(_effects(levels, residuals, weights * ~rows, shrinkages)):
            effects[rows, at] = table[levels[at, rows]]
    return tables, effects


def _effects(
    levels: np.ndarray, residuals: np.ndarray, weights: np.ndarray, shrinkages: np.ndarray
) -> list[np.ndarray]:
    """Backfits what each level adds. Broad categories go first, so thin ones shrink toward them.

    Any of `shrinkages` that is NaN is estimated and filled in, for the folds to reuse.
    """
    tables = [np.zeros(codes.max() + 1) for codes in levels]
    residuals = residuals - np.average(residuals, weights=weights)
    for sweep in shrinkages:
        noise = max(np.average(residuals**2, weights=weights), LEAST_NOISE**2)
        for at in sorted(range(len(tables)), key=lambda at: len(tables[at])):
            residuals += tables[at][levels[at]]
            if np.isnan(sweep[at]):
                sweep[at] = shrinkage(levels[at], residuals, weights, noise)
            totals = np.bincount(levels[at], weights) + sweep[at]
            tables[at] = np.bincount(levels[at], weights * residuals) / totals
            residuals -= tables[at][levels[at]]
    return [table / UNIT for table in tables]
