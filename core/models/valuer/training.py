"""Fitting the pipeline on all sales, and beside it the ones that calibrate its ranges."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from sklearn.pipeline import Pipeline

from ...data.market import Market
from ...errors import InputError
from ...features.main_facts import main_facts
from ...jobs import Progress, side_by_side
from ...stats.splits import FEWEST_SALES
from .intervals.calibration import OutOfFold, calibration_folds, predict_out_of_fold
from .intervals.conformal import ConformalIntervals
from .pipeline import STAGES, fit_pipeline
from .settings import Calibration, Plan


@dataclass(frozen=True)
class Trained:
    pipeline: Pipeline
    intervals: ConformalIntervals
    # The positions of the sales that were priced unseen, in the order of the ranges' estimates.
    scored: np.ndarray


def train(
    market: Market, effort: str, progress: Progress, folds: np.ndarray | None = None
) -> Trained:
    """With `folds`, every sale is priced unseen, by a fit without its fold."""
    plan, final_plan = (Plan(effort, len(market), last) for last in (False, True))
    if market.trainable_homes < FEWEST_SALES:
        raise InputError(
            f"Pricing needs at least {FEWEST_SALES} sales, each of another home, and this market "
            f"has {market.trainable_homes}. Add sales, or clear a filter."
        )
    tests = (
        calibration_folds(market) if folds is None else [folds == fold for fold in np.unique(folds)]
    )
    main, stages = main_facts(market), count()

    def tick() -> None:
        progress(next(stages) / (STAGES * (len(tests) + 1) + 1))

    def calibrate(test: np.ndarray) -> tuple[OutOfFold, OutOfFold]:
        rows = np.flatnonzero(market.trainable & ~test)
        rows = np.sort(np.random.RandomState(0).permutation(rows)[: Calibration.MOST_SALES])
        return predict_out_of_fold(fit_pipeline(market.take(rows), plan, tick), market, test, main)

    tick()
    with side_by_side() as pool:
        final = pool.submit(fit_pipeline, market.take(market.trainable), final_plan, tick)
        trials = list(pool.map(calibrate, tests))
    full, sparse = (OutOfFold.joined(list(parts)) for parts in zip(*trials, strict=True))
    intervals = ConformalIntervals(full, sparse, np.log(market.prices), market.groups)
    return Trained(final.result(), intervals, full.rows)
