"""What each part of the valuer earns: the error without it, by cross-validation on `sales.csv`.

    python -m benchmarks.ablation MARKETS [--only NAME ...]

A part is switched off from here, so that the valuer needs no switches of its own.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.holdouts import market_folders, sales_in
from core.data.market import Market
from core.features.main_facts import main_facts
from core.models.valuer.ensemble.members import MEMBERS, Member
from core.models.valuer.model import fit
from core.stats.metrics import interval_score, rmsle
from core.stats.splits import fold_numbers

FOLDS, MOST_SALES, FEW_FACTS, LEVEL = 4, 8000, 4, 0.9
Switch = Callable[[], AbstractContextManager[Any]]


def replacing(name: str, value: Any) -> Switch:
    return partial(patch, f"core.{name}", value)


@contextmanager
def without_member(member: Member) -> Iterator[None]:
    everyone = MEMBERS.copy()
    MEMBERS.remove(member)
    try:
        yield
    finally:
        MEMBERS[:] = everyone


def _no_map(atlas: Any, design: Any) -> None:
    atlas.is_usable = False


def _same(self: Any, encoded: Any, *_: Any) -> Any:
    return encoded


def _ones(*arguments: Any) -> np.ndarray:
    return np.ones(len(arguments[-1]))


def _no_derived(derive: Any, matrix: Any) -> Any:
    derive.derived_ = ()
    return derive


PARTS: dict[str, Switch] = {member.name: partial(without_member, member) for member in MEMBERS} | {
    name: replacing(target.replace("~", "models.valuer."), value)
    for name, target, value in (
        ("Head start", "~settings.Blending.HEAD_START", 0.0),
        ("Learned weights", "~settings.Blending.PRIOR_SALES", 1e9),
        ("Variance weights", "~ensemble.blend.VarianceModel.weights", _ones),
        ("Pattern submodels", "~ensemble.submodels.PatternSubmodels.mixed", _same),
        ("Derived facts", "features.derived.DerivedFacts.fit", _no_derived),
        ("Implied categories", "features.design.find_implications", lambda codes: []),
        ("Place levels", "~encoding.TargetEncoder._with_place_levels", _same),
        ("Neighbours", "~spatial.neighbours.Atlas.__init__", _no_map),
        ("Made-up map", "~settings.Spatial.CHARTED_FROM", np.inf),
        ("Local price", "~pipeline.with_local_price", lambda encoded: encoded),
        ("Bend of the structure", "~settings.Structure.NOISE", 1e9),
        ("Donors", "~settings.Imputing.SLIGHT", np.inf),
        ("Market index", "~index.trend.MarketIndex.at", lambda index, years: np.zeros(len(years))),
        ("Outliers pulled in", "~settings.Encoding.WILD", np.inf),
        ("Widths by difficulty", "~settings.Ranges.STEADYING_SALES", 1e9),
    )
}


def cross_validated(market: Market, switch: Switch = nullcontext) -> np.ndarray:
    """Log RMSE with all facts and with a few main ones, and the interval score with all."""
    folds, few = fold_numbers(market.groups, FOLDS, seed=3), main_facts(market, FEW_FACTS)
    blank = np.ones(len(market), dtype=bool)
    hidden = {c.name: market.sales[c.name].mask(blank) for c in market.features if c not in few}
    sparse, figures = market.sales.assign(**hidden), np.empty((4, len(market)))
    with switch():
        for test in (folds == fold for fold in range(FOLDS)):
            valuer = fit(market.take(~test))
            estimates, (ends,) = valuer.ranges(market.sales[test], [LEVEL])
            figures[:, test] = estimates, valuer.predict(sparse[test]), *ends
    full, partly, low, high = figures
    score = interval_score(low, high, market.prices, LEVEL)
    return np.array([rmsle(full, market.prices), rmsle(partly, market.prices), score])


def main() -> None:
    parser = argparse.ArgumentParser(description="Drop each part of the valuer in turn.")
    parser.add_argument("markets", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    args = parser.parse_args()
    markets = {
        folder.name: sales_in(folder).sampled(MOST_SALES)
        for folder in market_folders(args.markets, args.only)
    }
    whole = np.array([cross_validated(market) for market in markets.values()])
    print("| Without | All facts | Most, on | Four facts | Interval score |\n|---|---|---|---|---|")
    for name, switch in PARTS.items():
        changes = np.array([cross_validated(m, switch) for m in markets.values()]) / whole - 1
        full, partly, score = changes.mean(axis=0)
        most = f"{changes[:, 0].max():+.1%}, {list(markets)[changes[:, 0].argmax()]}"
        print(f"| {name} | {full:+.1%} | {most} | {partly:+.1%} | {score:+.1%} |", flush=True)


if __name__ == "__main__":
    main()
