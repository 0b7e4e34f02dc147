"""Searching an algorithm's settings by cross-validation, within a time budget."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ...jobs import Progress, unwatched
from ..lab_recipes import Single
from ..lab_recipes.algorithms import ALGORITHMS, Setting
from .cross_validation import CrossValidator

SEARCHES = {"bayesian": "Bayesian", "grid": "Grid"}
MOST_TRIALS = 200
# Values for each setting in a grid, by the number of settings.
GRID_STEPS = {1: 12, 2: 6, 3: 4}

Values = tuple[float, ...]


@dataclass(frozen=True)
class Attempt:
    recipe: Single
    rmsle: float
    seconds_in: float


def tune(
    validator: CrossValidator,
    recipe: Single,
    search: str,
    seconds: float,
    progress: Progress = unwatched,
) -> Iterator[Attempt]:
    """Each attempt as it ends, the defaults first. None starts that looks set to overrun."""
    settings, started = ALGORITHMS[recipe.key].settings, time.perf_counter()
    names = [setting.name for setting in settings]

    def elapsed() -> float:
        return time.perf_counter() - started

    def attempt(values: Values) -> Attempt:
        chosen = tuple(zip(names, values, strict=True))
        is_default = values == _defaults(settings)
        tuned = replace(recipe, settings=() if is_default else chosen)
        score = validator.score(tuned, lambda share: progress(min(1.0, elapsed() / seconds)))
        return Attempt(tuned, score.rmsle, elapsed())

    attempts = (_grid if search == "grid" else _bayesian)(settings, attempt)
    for count, latest in enumerate(attempts, start=1):
        yield latest
        if count == MOST_TRIALS or elapsed() * (count + 1) / count > seconds:
            return


def _defaults(settings: tuple[Setting, ...]) -> Values:
    return tuple(setting.default for setting in settings)


def _grid(settings: tuple[Setting, ...], attempt: Callable[[Values], Attempt]) -> Iterator[Attempt]:
    axes = []
    for setting in settings:
        steps = np.geomspace(setting.low, setting.high, GRID_STEPS[len(settings)])
        whole = isinstance(setting.default, int)
        axes.append(np.unique(steps.round().astype(int) if whole else steps).tolist())
    points = [point for point in product(*axes) if point != _defaults(settings)]
    yield attempt(_defaults(settings))
    # Shuffled, so that a search cut short has still covered the whole range.
    for place in np.random.default_rng(0).permutation(len(points)):
        yield attempt(points[place])


def _bayesian(
    settings: tuple[Setting, ...], attempt: Callable[[Values], Attempt]
) -> Iterator[Attempt]:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(n_startup_trials=6, seed=0))
    study.enqueue_trial({setting.name: setting.default for setting in settings})
    while True:
        trial = study.ask()
        values = tuple(
            trial.suggest_int(each.name, int(each.low), int(each.high), log=True)
            if isinstance(each.default, int)
            else trial.suggest_float(each.name, each.low, each.high, log=True)
            for each in settings
        )
        latest = attempt(values)
        study.tell(trial, latest.rmsle)
        yield latest
