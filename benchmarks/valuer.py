"""The valuer on each market's holdout, beside plain LightGBM, MAPIE and AutoGluon.

    python -m benchmarks.valuer MARKETS [--only NAME ...] [--autogluon PYTHON]

MAPIE joins in where it is installed. PYTHON is the interpreter of an environment with AutoGluon,
which gets 30 times the time that `quick` took. Each contender runs alone in a fresh process.
"""

import argparse
import resource
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor

from benchmarks.autogluon_rival import run_autogluon
from benchmarks.holdouts import HIDDEN, market_folders, read_holdout, sales_in
from core.data.columns import Role
from core.data.homes.reading import read_homes
from core.models.valuer.model import Valuer, fit
from core.stats import metrics

LEVEL = 0.9
FEW_FACTS = (
    "Neighborhood",
    "GrLivArea",
    "OverallQual",
    "YearBuilt",
    "LotArea",
    "BedroomAbvGr",
    "FullBath",
    "GarageCars",
)
HEADINGS = (
    "Model",
    "Log RMSE",
    "Covers",
    "Worst third",
    "Width",
    "Interval score",
    "Fit, s",
    "One home, ms",
    "Peak MB",
)


@dataclass(frozen=True)
class Result:
    rmsle: float
    fit_seconds: float
    one_home_seconds: float
    megabytes: float
    ranges: tuple[str, ...] = ("",) * 4
    notes: list[str] = field(default_factory=list)

    def cells(self) -> list[str]:
        costs = f"{self.fit_seconds:.1f} {self.one_home_seconds * 1000:.0f} {self.megabytes:.0f}"
        return [f"{self.rmsle:.4f}", *self.ranges, *costs.split()]


def range_figures(priced: np.ndarray, prices: np.ndarray) -> tuple[str, ...]:
    """From the estimate, low and high of each home."""
    estimates, low, high = priced.T
    thirds = metrics.tiers(estimates, 3) == np.arange(3)[:, None]
    return (
        f"{metrics.coverage(low, high, prices):.1%}",
        f"{min(metrics.coverage(low[rows], high[rows], prices[rows]) for rows in thirds):.1%}",
        f"{np.log(high / low).mean():.3f}",
        f"{metrics.interval_score(low, high, prices, LEVEL):.3f}",
    )


def seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def one_home(price: Callable[[pd.DataFrame], Any], homes: pd.DataFrame) -> float:
    rows = [homes.iloc[[row]] for row in range(20)]
    return float(np.median([seconds(partial(price, row))[0] for row in rows]))


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def homeworth(folder: Path, effort: str) -> Result:
    """The fit's time includes reading and screening the file."""
    warnings.simplefilter("ignore", UserWarning)
    took, valuer = seconds(lambda: fit(sales_in(folder), effort))
    homes, prices = read_holdout(folder, valuer.market.price.name)

    def score(homes: pd.DataFrame) -> tuple[float, tuple[str, ...]]:
        priced = valuer.value(homes, LEVEL)[["estimate", "low", "high"]].to_numpy()
        return metrics.rmsle(priced[:, 0], prices), range_figures(priced, prices)

    notes = [common_sense(valuer, read_homes(homes, valuer.market).facts)]
    if set(FEW_FACTS) <= set(homes):
        error, ranges = score(homes[list(FEW_FACTS)])
        notes.append(f"with 8 facts, log RMSE {error:.4f}, covering {ranges[0]}")
    error, ranges = score(homes)
    return Result(error, took, one_home(valuer.value, homes), peak_megabytes(), ranges, notes)


def common_sense(valuer: Valuer, homes: pd.DataFrame) -> str:
    """The worst share of homes that 10% more living area, or one grade up, makes cheaper."""
    before, shares = valuer.predict(homes), {}
    for column in valuer.market.features:
        values = homes[column.name]
        if column.role is Role.LIVING_AREA:
            better = values * 1.1
        elif column.levels:
            next_up = zip(column.levels, [*column.levels[1:], column.levels[-1]], strict=True)
            better = values.astype(object).map(dict(next_up) | {"None": "None"})
        elif column.role is Role.GRADE:
            better = np.minimum(
                values + 1, max(values.max(), valuer.market.sales[column.name].max())
            )
        else:
            continue
        after = valuer.predict(homes.assign(**{column.name: better}))
        shares[column.name] = float(np.mean(after < before))
    if not shares:
        return "no living area or grade"
    worst = max(shares, key=shares.__getitem__)
    return f"a step up lowers the price for at most {shares[worst]:.2%} of homes ({worst})"


def rival(folder: Path, name: str) -> Result:
    """500 trees on the file's own columns, alone or under MAPIE's five-fold cross-conformal."""
    price = sales_in(folder).price.name
    sales, homes = (pd.read_csv(folder / f"{part}.csv") for part in ("sales", "holdout"))
    table = pd.concat([sales, homes]).drop(columns=[price, *HIDDEN], errors="ignore")
    for column in table.select_dtypes(["str", object]):
        table[column] = pd.factorize(table[column].astype("str"), sort=True)[0]
    known, homes_table = table.iloc[: len(sales)], table.iloc[len(sales) :]
    target, prices = np.log(sales[price]), homes[price].to_numpy(float)
    trees = LGBMRegressor(n_estimators=500, learning_rate=0.05, verbose=-1)
    if name == "LightGBM":
        took = seconds(lambda: trees.fit(known, target))[0]
        error = metrics.rmsle(np.exp(trees.predict(homes_table)), prices)
        return Result(error, took, one_home(trees.predict, homes_table), peak_megabytes())
    from mapie.regression import CrossConformalRegressor

    model = CrossConformalRegressor(trees, confidence_level=LEVEL, cv=5, random_state=0)
    took = seconds(lambda: model.fit_conformalize(known, target))[0]
    latency, peak = one_home(model.predict_interval, homes_table), peak_megabytes()
    estimates, ends = model.predict_interval(homes_table)
    priced = np.exp(np.column_stack([estimates, ends[:, :, 0]]))
    error = metrics.rmsle(priced[:, 0], prices)
    return Result(error, took, latency, peak, range_figures(priced, prices))


def alone(contender: Callable[[Path, str], Result], folder: Path, name: str) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(contender, folder, name).result()


def report(folder: Path, efforts: list[str], autogluon: str | None) -> None:
    results = {effort: alone(homeworth, folder, effort) for effort in efforts}
    for name in ["LightGBM", "MAPIE"] if find_spec("mapie") else ["LightGBM"]:
        results[name] = alone(rival, folder, name)
    if autogluon:
        price, limit = (
            sales_in(folder).price.name,
            30 * results["quick"].fit_seconds,
        )
        its = run_autogluon(
            autogluon, folder / "sales.csv", folder / "holdout.csv", price, "best", limit
        )
        results["AutoGluon"] = Result(
            its.rmsle, its.fit_seconds, its.one_home_seconds, its.peak_megabytes
        )
    print(f"\n### {folder.name}\n\n| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for name, result in results.items():
        print(f"| {name} | {' | '.join(result.cells())} |")
    for effort in efforts:
        print(f"\n{effort}: {'; '.join(results[effort].notes)}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the valuer beside its rivals.")
    parser.add_argument("markets", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--quick-only", action="store_true")
    parser.add_argument("--autogluon", metavar="PYTHON")
    args = parser.parse_args()
    for folder in market_folders(args.markets, args.only):
        report(folder, ["quick"] if args.quick_only else ["quick", "thorough"], args.autogluon)


if __name__ == "__main__":
    main()
