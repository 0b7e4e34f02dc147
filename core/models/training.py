"""Fitting the pipeline on all sales, and beside it the ones that calibrate its ranges."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import numpy as np
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from ..data.market import Market
from ..errors import InputError
from ..features.importance import main_facts
from ..formats import counted
from .calibration import Trial, try_out, unseen_masks
from .effort import plan_for
from .pipeline import STAGES, fit_pipeline
from .ranges import Ranges
from .splits import FEWEST_SALES

# A calibrating pipeline learns from no more sales than this, which errs toward wider ranges.
MOST_TO_CALIBRATE = 300_000

Progress = Callable[[float, str], None]


@dataclass(frozen=True)
class Trained:
    pipeline: Pipeline
    ranges: Ranges
    # The positions of the sales that were priced unseen, in the order of the ranges' estimates.
    scored: np.ndarray


@contextmanager
def side_by_side() -> Iterator[ThreadPoolExecutor]:
    """Threads with one core each. One to spare lets three equal jobs share two cores."""
    with threadpool_limits(1), ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, 6)) as pool:
        yield pool


def train(
    market: Market, effort: str, progress: Progress, folds: np.ndarray | None = None
) -> Trained:
    """With `folds`, every sale is priced unseen, by a fit without its fold."""
    plan, final_plan = (plan_for(effort, len(market), is_final=last) for last in (False, True))
    if market.trainable_homes < FEWEST_SALES:
        raise InputError(
            f"Pricing needs at least {FEWEST_SALES} sales, each of another home, and this market "
            f"has {market.trainable_homes}. Add sales, or clear a filter."
        )
    tests = unseen_masks(market) if folds is None else [folds == fold for fold in np.unique(folds)]
    main, stages = main_facts(market), count()
    doing = f"Learning from {counted(len(market), 'sale')}"

    def tick() -> None:
        progress(next(stages) / (STAGES * (len(tests) + 1) + 1), doing)

    def calibrate(test: np.ndarray) -> tuple[Trial, Trial]:
        rows = np.flatnonzero(market.trainable & ~test)
        rows = np.sort(np.random.RandomState(0).permutation(rows)[:MOST_TO_CALIBRATE])
        return try_out(fit_pipeline(market.take(rows), plan, tick), market, test, main)

    tick()
    with side_by_side() as pool:
        final = pool.submit(fit_pipeline, market.take(market.trainable), final_plan, tick)
        trials = list(pool.map(calibrate, tests))
    full, sparse = (Trial.joined(list(parts)) for parts in zip(*trials, strict=True))
    ranges = Ranges(full, sparse, np.log(market.prices), market.groups)
    return Trained(final.result(), ranges, full.rows)
