"""The model lab against its targets: a stack on Ames, the network on California, and speed.

    python -m benchmarks.lab MARKETS [--autogluon PYTHON]

MARKETS holds `ames/` and `california/`, each with `sales.csv` and `holdout.csv`. PYTHON is the
interpreter of an environment with AutoGluon; see `autogluon_rival.py`.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.autogluon_rival import run_autogluon
from benchmarks.holdouts import read_holdout
from core.data.homes.reading import read_homes
from core.data.market import Market
from core.data.reading import read_sales
from core.models.lab import Lab
from core.models.lab.fitting import Model, fit_single
from core.models.lab.pricing import price_homes
from core.models.lab_recipes import Ensemble, Single, suggested_members
from core.models.lab_recipes.combiners import METHODS
from core.stats import metrics

AMES_PRICE, CALIFORNIA_PRICE = "SalePrice", "median_house_value"


def on_holdout(model: Model, market: Market, folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """Estimates and prices of every holdout row. The model is not shown the price."""
    homes, prices = read_holdout(folder, market.price.name)
    return price_homes(model, market, read_homes(homes, market).facts)[0], prices


def default_leaderboard(folder: Path) -> tuple[Lab, float, float]:
    """The lab, and the seconds from opening the file to its first row and to its last."""
    started = time.perf_counter()
    lab = Lab(read_sales(folder / "sales.csv", price=AMES_PRICE))
    lab.add(lab.defaults())
    while lab.queue.status() and not lab.leaderboard:
        time.sleep(0.01)
    first = time.perf_counter() - started
    lab.wait()
    return lab, first, time.perf_counter() - started


def report_stack(lab: Lab, folder: Path) -> None:
    """The page's suggested members under each meta-model; cross-validation picks among them."""
    members = tuple(suggested_members([entry.recipe for entry in lab.leaderboard]))
    stacks = [Ensemble(key, members) for key, method in METHODS.items() if method.is_stack]
    lab.add(stacks)
    lab.wait()
    for entry in lab.leaderboard:
        print(f"  {entry.name:<20}{entry.score.rmsle:8.4f}{entry.score.seconds:7.1f} s")
    best = next(entry for entry in lab.leaderboard if entry.recipe in stacks)
    job = lab.fitting(best.recipe, True)
    job.finished.wait()
    error = metrics.rmsle(*on_holdout(job.result, lab.market, folder))
    print(f"{best.name} of {'; '.join(best.recipe.details())}")
    print(f"Ames holdout log RMSE: {error:.4f} (target: under 0.1210)")


def report_network(folder: Path) -> None:
    market = read_sales(folder / "sales.csv", price=CALIFORNIA_PRICE)
    model = fit_single(Single("neural_network"), market)
    error = (metrics.rmse(*on_holdout(model, market, folder)) / 100_000) ** 2
    print(f"Network's MSE on the California holdout: {error:.3f} (target: 0.27, aim: 0.23)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the model lab.")
    parser.add_argument("markets", type=Path)
    parser.add_argument("--autogluon", metavar="PYTHON", help="time AutoGluon in the same run")
    args = parser.parse_args()
    ames = args.markets / "ames"
    lab, first, complete = default_leaderboard(ames)
    print(f"Default leaderboard on Ames: first row in {first:.2f} s, complete in {complete:.1f} s")
    if args.autogluon:
        files = ames / "sales.csv", ames / "holdout.csv"
        rival = run_autogluon(args.autogluon, *files, AMES_PRICE, "medium", 3600)
        print(f"AutoGluon medium: {rival.fit_seconds:.1f} s, holdout log RMSE {rival.rmsle:.4f}")
        print(f"Complete: {complete / rival.fit_seconds:.2f} of its time (target: under 1)")
        print(f"First row: {first / rival.fit_seconds:.3f} of its time (target: under 0.1)")
    report_stack(lab, ames)
    report_network(args.markets / "california")


if __name__ == "__main__":
    main()
