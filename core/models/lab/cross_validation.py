"""Cross-validation in which no step, from filling gaps to stacking, sees the fold it is scored on.

An ensemble's weights are learnt from its members' estimates of unseen sales. To score fold k,
those estimates come from members that saw neither fold k nor the fold that they estimate.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from ...data.market import Market
from ...jobs import Progress, in_parallel, part_of, unwatched
from ...stats import metrics
from ...stats.splits import fold_numbers
from ..lab_recipes import BASELINE, VALUER, Ensemble, Recipe, Single
from ..lab_recipes.combiners import METHODS, Combiner, Weights
from ..lab_recipes.preparation import Preparation
from ..valuer.model import Valuer
from ..valuer.training import train
from .baseline import PricePerArea
from .fitting import FittedAlgorithm, Model, fit_single
from .preprocessing.pipeline import prepare
from .preprocessing.selection import PreparedSales

FOLDS = 5
# What the caches may hold, in sales: prepared inputs are wide, estimates are one number each.
CACHED_INPUTS, CACHED_ESTIMATES = 250_000, 10_000_000

Folds = frozenset[int]
FoldFit = tuple[Single, Folds]


@dataclass(frozen=True, eq=False)
class Score(metrics.Errors):
    """How a recipe does on unseen sales. `estimates` follows the market's; NaN is unscored."""

    estimates: np.ndarray
    by_fold: np.ndarray
    seconds: float

    @property
    def spread(self) -> float:
        return float(np.std(self.by_fold, ddof=1))


@dataclass(frozen=True, eq=False)
class _Unseen:
    """One fit's log estimates of the folds that it left out."""

    log_estimates: np.ndarray
    seconds: float


@dataclass(frozen=True)
class FittedEnsemble:
    members: tuple[Model, ...]
    combiner: Combiner

    def predict(self, homes: pd.DataFrame) -> np.ndarray:
        estimates = np.column_stack([member.predict(homes) for member in self.members])
        return np.exp(self.combiner.predict(np.log(estimates)))


class CrossValidator:
    """Scores and fits recipes on one market, sharing the work that they have in common."""

    def __init__(self, market: Market) -> None:
        self.market = market
        self.folds = fold_numbers(market.groups, FOLDS)
        self.prepared = lru_cache(min(32, CACHED_INPUTS // len(market)))(self._prepared)
        self._unseen = lru_cache(min(2000, CACHED_ESTIMATES // len(market)))(self._try)
        # Scoring the valuer also fits it on all of these sales.
        self._fitted: dict[Recipe, Model] = {}

    def score(self, recipe: Recipe, progress: Progress = unwatched) -> Score:
        if isinstance(recipe, Single) and recipe.key == VALUER:
            started = time.perf_counter()
            valuer = self._fitted[recipe] = Valuer(
                self.market, train(self.market, "quick", progress, self.folds)
            )
            estimates = valuer.out_of_fold.to_numpy()
            return self.scored(estimates, time.perf_counter() - started)
        trials = self._run([recipe], progress)
        seconds = sum(trial.seconds for trial in trials.values())
        return self.scored(np.exp(self._out_of_fold(recipe, Folds(), trials)), seconds)

    def scored(self, estimates: np.ndarray, seconds: float = 0.0) -> Score:
        known = np.isfinite(estimates)
        pairs, folds = np.array([estimates, self.market.prices])[:, known], self.folds[known]
        by_fold = np.array([metrics.rmsle(*pairs[:, folds == fold]) for fold in np.unique(folds)])
        errors = vars(metrics.errors_of(*pairs))
        return Score(**errors, estimates=estimates, by_fold=by_fold, seconds=seconds)

    def fit(
        self, recipe: Recipe, progress: Progress = unwatched, sales: Market | None = None
    ) -> Model:
        """The recipe, fitted on `sales` or else on its own, which always give the weights."""
        if sales is None and recipe in self._fitted:
            return self._fitted[recipe]
        if isinstance(recipe, Single):
            return fit_single(recipe, sales or self.market, progress)
        learns, parts = METHODS[recipe.method].fit is not None, len(recipe.members) + 1
        trials = self._run(recipe.members if learns else [], part_of(progress, 0, parts))
        members = []
        # One at a time, since each holds the inputs of what may be a million sales.
        for part, member in enumerate(recipe.members, start=1):
            progress(part / parts)
            members.append(self.fit(member, part_of(progress, part, parts), sales))
        return FittedEnsemble(tuple(members), self._combiner(recipe, Folds(), trials))

    def _run(self, recipes: Sequence[Recipe], progress: Progress) -> dict[FoldFit, _Unseen]:
        """Every fit that cross-validating these recipes takes."""
        needed = (trial for recipe in recipes for trial in _trials_out_of_fold(recipe, Folds()))
        trials = list(dict.fromkeys(needed))
        outcomes = in_parallel(lambda trial: self._unseen(*trial), trials, progress)
        return dict(zip(trials, outcomes, strict=True))

    def _rows(self, folds: Folds) -> np.ndarray:
        return np.isin(self.folds, list(folds))

    def _prepared(
        self, preparation: Preparation, sample: int | None, left_out: Folds
    ) -> tuple[PreparedSales, np.ndarray]:
        """Inputs to learn from, and those of the folds that are left out."""
        rows = self._rows(left_out)
        pipeline, training = prepare(self.market.take(~rows).sampled(sample), preparation)
        return training, pipeline.transform(self.market.sales[rows])

    def _try(self, recipe: Single, left_out: Folds) -> _Unseen:
        started = time.thread_time()
        if recipe.key == BASELINE:
            rows = self._rows(left_out)
            estimates = PricePerArea(self.market.take(~rows)).predict(self.market.sales[rows])
        else:
            training, inputs = self.prepared(recipe.preparation, recipe.sample, left_out)
            estimates = FittedAlgorithm(recipe, training).prices(inputs)
        return _Unseen(np.log(estimates), time.thread_time() - started)

    def _estimates(
        self, recipe: Recipe, left_out: Folds, trials: Mapping[FoldFit, _Unseen]
    ) -> np.ndarray:
        """Log estimates of the folds that are left out, learnt from the others."""
        if isinstance(recipe, Single):
            return trials[recipe, left_out].log_estimates
        members = [self._estimates(member, left_out, trials) for member in recipe.members]
        return self._combiner(recipe, left_out, trials).predict(np.column_stack(members))

    def _out_of_fold(
        self, recipe: Recipe, left_out: Folds, trials: Mapping[FoldFit, _Unseen]
    ) -> np.ndarray:
        """Log estimates of the folds that remain, each learnt from the rest of them."""
        estimates = np.full(len(self.market), np.nan)
        for fold in set(range(FOLDS)) - left_out:
            unseen = left_out | {fold}
            in_fold = self.folds[self._rows(unseen)] == fold
            estimates[self.folds == fold] = self._estimates(recipe, unseen, trials)[in_fold]
        return estimates

    def _combiner(
        self, recipe: Ensemble, left_out: Folds, trials: Mapping[FoldFit, _Unseen]
    ) -> Combiner:
        learn = METHODS[recipe.method].fit
        if learn is None:
            return Weights.of(recipe.weights or np.ones(len(recipe.members)))
        rows = ~self._rows(left_out) & self.market.trainable
        members = [self._out_of_fold(member, left_out, trials) for member in recipe.members]
        return learn(np.column_stack(members)[rows], np.log(self.market.prices[rows]))


def _trials_out_of_fold(recipe: Recipe, left_out: Folds) -> Iterator[FoldFit]:
    """The fits that `CrossValidator._out_of_fold` draws on."""
    for fold in sorted(set(range(FOLDS)) - left_out):
        yield from _trials(recipe, left_out | {fold})


def _trials(recipe: Recipe, left_out: Folds) -> Iterator[FoldFit]:
    if isinstance(recipe, Single):
        yield recipe, left_out
        return
    for member in recipe.members:
        yield from _trials(member, left_out)
        if METHODS[recipe.method].fit:
            yield from _trials_out_of_fold(member, left_out)
