"""Error and coverage of the 90% range on each holdout, by how many facts are given.

    python -m benchmarks.few_facts MARKETS [--only NAME ...]

The facts are the form's main ones, living area first. Other choices of as many are drawn at random.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.holdouts import market_folders, read_holdout, sales_in
from core.data.columns import Column, Role
from core.data.homes.reading import read_homes
from core.features.main_facts import main_facts
from core.models.valuer.model import Valuer, fit
from core.stats import metrics

COUNTS, DRAWS = (0, 1, 2, 4, 8), 10


def scored(
    valuer: Valuer, homes: pd.DataFrame, prices: np.ndarray, given: list[Column]
) -> tuple[float, float]:
    everywhere = np.ones(len(homes), dtype=bool)
    hidden = {
        c.name: homes[c.name].mask(everywhere) for c in valuer.market.features if c not in given
    }
    priced = valuer.estimate(homes.assign(**hidden))
    estimates, low, high = priced[["estimate", "low", "high"]].to_numpy().T
    return metrics.rmsle(estimates, prices), metrics.coverage(low, high, prices)


def report(folder: Path) -> None:
    valuer = fit(market := sales_in(folder))
    table, prices = read_holdout(folder, market.price.name)
    homes, random = read_homes(table, market).facts, np.random.default_rng(0)
    main = sorted(main_facts(market), key=lambda column: column.role is not Role.LIVING_AREA)
    print(f"\n### {folder.name}\n")
    print("| Facts | Log RMSE | Covers | Other choices cover |\n|---|---|---|---|")
    for count in COUNTS:
        error, covered = scored(valuer, homes, prices, main[:count])
        draws = ([main[at] for at in random.permutation(len(main))[:count]] for _ in range(DRAWS))
        others = [scored(valuer, homes, prices, given)[1] for given in draws]
        print(f"| {count} | {error:.4f} | {covered:.1%} | {min(others):.1%} to {max(others):.1%} |")
    error, covered = scored(valuer, homes, prices, list(market.features))
    print(f"| All | {error:.4f} | {covered:.1%} | |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the valuer on homes with few facts.")
    parser.add_argument("markets", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    args = parser.parse_args()
    for folder in market_folders(args.markets, args.only):
        report(folder)


if __name__ == "__main__":
    main()
