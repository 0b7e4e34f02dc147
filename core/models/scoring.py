"""Every fact as one number, with categories and locations scored by other sales' prices."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ..features.design import OFTEN_BLANK, Design, Input
from ..features.facts import UNSEEN
from . import place
from .hedonic import LEAST_NOISE, fit_hedonic, levels_of, shrinkage
from .ridge import UNIT
from .splits import fold_numbers
from .worth import Worth

FOLDS = 8
SWEEPS = 3
# A price further than this many robust standard deviations from its like is pulled in to there.
WILD = 8.0


@dataclass(frozen=True)
class Scores:
    """One column for each of `inputs`, NaN where unknown; the design's numbers come first."""

    design: Design
    matrix: np.ndarray
    inputs: tuple[Input, ...]
    kinds: np.ndarray
    # For each category, the score of each level.
    effects: list[np.ndarray]
    # The market index at each home's date, which the target leaves out.
    offsets: np.ndarray
    # For training sales: log prices at the last sale's date, and how far each can be trusted.
    target: np.ndarray = field(default_factory=lambda: np.empty(0))
    weights: np.ndarray = field(default_factory=lambda: np.empty(0))
    # Once filled in: the variance in log price that each home's unknown facts leave open.
    gaps: np.ndarray = field(default_factory=lambda: np.empty(0))

    @property
    def directions(self) -> np.ndarray:
        return np.array([source.direction for source in self.inputs], dtype=int)


class Scorer(TransformerMixin, BaseEstimator):
    """As with `TargetEncoder`, `fit_transform` scores each sale without its own price."""

    def __init__(self, neighbours: int = 40) -> None:
        self.neighbours = neighbours

    def fit(self, design: Design, y: np.ndarray, groups: np.ndarray) -> Self:
        self.fit_transform(design, y, groups)
        return self

    def fit_transform(self, design: Design, y: np.ndarray, groups: np.ndarray) -> Scores:
        hedonic = fit_hedonic(design, y, groups)
        self.index_, weights = hedonic.index, hedonic.weights
        limit = max(WILD * hedonic.spread, 0.5)
        excess = hedonic.residuals - np.clip(hedonic.residuals, -limit, limit)
        target = y - self._offsets(design) - excess
        self.optional_numbers_ = np.isnan(design.numbers).mean(axis=0) >= OFTEN_BLANK
        self.optional_codes_ = np.isnan(design.codes).mean(axis=0) >= OFTEN_BLANK
        left = target - hedonic.explained
        effects = self._cross_fit(
            levels_of(design), left - np.average(left, weights=weights), weights, groups
        )
        self.neighbours_ = None
        if design.points is not None:
            self.broad_ = hedonic.broad
            facts = self._own_facts(design, effects)
            directions = np.zeros(facts.shape[1], dtype=int)
            directions[: len(design.number_inputs)] = [i.direction for i in design.number_inputs]
            self.worth_ = Worth(facts, target - hedonic.located, weights, directions)
            sites = self._sites(design, design.points, effects)
            self.neighbours_ = place.Neighbours(sites, target, weights, groups, self.neighbours)
        return replace(self._assemble(design, effects, groups), target=target, weights=weights)

    def transform(self, design: Design) -> Scores:
        return self._assemble(design, looked_up(self.effects_, design), None)

    def _offsets(self, design: Design) -> np.ndarray:
        return self.index_.at(design.years) if self.index_ else np.zeros(len(design.years))

    def _cross_fit(
        self, levels: np.ndarray, left: np.ndarray, weights: np.ndarray, groups: np.ndarray
    ) -> np.ndarray:
        self.effects_ = [table / UNIT for table in _effects(levels, left, weights)]
        effects, folds = np.empty(levels.shape[::-1]), fold_numbers(groups, FOLDS, seed=1)
        for fold in np.unique(folds):
            rows = folds == fold
            for at, table in enumerate(_effects(levels, left, weights * ~rows)):
                effects[rows, at] = table[levels[at, rows]] / UNIT
        return effects

    def _sites(self, design: Design, points: np.ndarray, effects: np.ndarray) -> place.Sites:
        traits, worth = self.worth_.of(self._own_facts(design, effects))
        return place.Sites(points, np.nan_to_num(self._times(design)), traits, worth)

    def _own_facts(self, design: Design, effects: np.ndarray) -> np.ndarray:
        # Scores of places and rare levels stay out: a neighbour's holds the sale's own price.
        blanks = np.isnan(design.numbers[:, self.optional_numbers_]) & design.is_full[:, None]
        return np.column_stack([design.numbers, effects[:, self.broad_], blanks])

    def _times(self, design: Design) -> np.ndarray:
        """Years before the last sale, as negative numbers, held within the period of the sales."""
        if self.index_ is None:
            return design.years
        return np.clip(design.years, *self.index_.knots[[0, -1]]) - self.index_.knots[-1]

    def _assemble(self, design: Design, effects: np.ndarray, groups: np.ndarray | None) -> Scores:
        full = design.is_full[:, None]
        unknown = (np.isnan(design.codes) & ~(full & self.optional_codes_)) | (
            design.codes == UNSEEN
        )
        effects = np.where(unknown, np.nan, effects)
        blanks = np.where(full, np.isnan(design.numbers[:, self.optional_numbers_]), np.nan)
        blocks = [design.numbers, effects, blanks]
        inputs = [*design.number_inputs, *design.code_inputs, *[Input()] * blanks.shape[1]]
        kinds = ["number"] * design.numbers.shape[1] + ["effect"] * effects.shape[1]
        kinds += ["blank"] * blanks.shape[1]
        if self.index_ is not None:
            blocks.append(self._times(design)[:, None])
            inputs.append(Input())
            kinds.append("time")
        if self.neighbours_ is not None and design.points is not None:
            blocks.append(
                self.neighbours_.describe(
                    self._sites(design, design.points, np.nan_to_num(effects)), groups
                )
            )
            inputs += [Input(is_place=True)] * len(place.NAMES)
            kinds += place.NAMES
        matrix = np.column_stack(blocks)
        return Scores(
            design,
            matrix,
            tuple(inputs),
            np.array(kinds, dtype=str),
            self.effects_,
            self._offsets(design),
        )


def looked_up(effects: list[np.ndarray], design: Design) -> np.ndarray:
    """The score of each home's level in each category."""
    scored = np.empty_like(design.codes)
    for at, levels in enumerate(levels_of(design)):
        scored[:, at] = effects[at][levels]
    return scored


def _effects(levels: np.ndarray, left: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    """Backfits what each level adds. Broad categories go first, so thin ones shrink toward them."""
    tables = [np.zeros(codes.max() + 1) for codes in levels]
    left = left.copy()
    for _ in range(SWEEPS):
        noise = max(np.average(left**2, weights=weights), LEAST_NOISE**2)
        for at in sorted(range(len(tables)), key=lambda at: len(tables[at])):
            left += tables[at][levels[at]]
            totals = np.bincount(levels[at], weights) + shrinkage(levels[at], left, weights, noise)
            tables[at] = np.bincount(levels[at], weights * left) / totals
            left -= tables[at][levels[at]]
    return tables
