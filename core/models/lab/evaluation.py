"""Models fitted once and measured on sales that took no part in any choice."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ...accuracy.backtest import Backtest, backtest, splits
from ...data.market import Market
from ...errors import InputError
from ...stats import metrics
from ..lab_recipes import BASELINE, VALUER, Single
from .fitting import fit_single, models_for, sample_for


@dataclass(frozen=True)
class Result:
    errors: metrics.Errors
    seconds: float
    # Fewer than were available, for a model too slow for the market's size.
    learnt_from: int


@dataclass(frozen=True)
class Evaluation:
    results: dict[str, Result]
    tested: int
    # The valuer's, if it was among the models.
    backtest: Backtest | None


def chosen_models(market: Market, request: str | None) -> list[str]:
    """`request` is "all" or keys joined by commas. None is the valuer and its baseline."""
    allowed = models_for(market)
    if request is None:
        return [key for key in (VALUER, BASELINE) if key in allowed]
    keys = allowed if request == "all" else [key.strip() for key in request.split(",")]
    if strangers := [key for key in keys if key not in allowed]:
        raise InputError(
            f'There is no model "{strangers[0]}" for these sales. '
            f"Give --models all, or some of: {', '.join(allowed)}."
        )
    return list(dict.fromkeys(keys))


def evaluate(market: Market, keys: Sequence[str], split: str = "random") -> Evaluation:
    """Best first. The random split tests on the lab's locked fifth."""
    [(learn, test)] = splits(market, split)
    training, unseen = market.take(learn), market.take(test)
    available = int(training.trainable.sum())
    results, valuers = {}, None
    for key in keys:
        started, sample = time.perf_counter(), sample_for(key, available)
        if key == VALUER:
            valuers = backtest(market, split, most_learnt=None)
            estimates = valuers.estimates
        else:
            estimates = fit_single(Single(key, sample=sample), training).predict(unseen.sales)
        seconds = time.perf_counter() - started
        results[key] = Result(
            metrics.errors_of(estimates, unseen.prices), seconds, sample or available
        )
    ranked = sorted(results.items(), key=lambda item: item[1].errors.rmsle)
    return Evaluation(dict(ranked), len(unseen), valuers)
