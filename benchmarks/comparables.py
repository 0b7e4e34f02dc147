"""The untouched grid against the five nearest sales' price per area, on each market's holdout.

python -m benchmarks.comparables MARKETS_FOLDER [--sample N] [--only NAME ...]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from benchmarks.holdouts import market_folders, read_holdout, sales_in
from core.comparables.edits import GridEdits
from core.comparables.grid import build_grid, market_rates
from core.comparables.search import find_comparables, points_of
from core.data.columns import Column, Role
from core.data.homes.reading import read_homes
from core.data.market import Market
from core.models.valuer.model import Valuer, fit
from core.stats.distances import offsets_km
from core.stats.metrics import mdape

NEAREST = 5


def grid_values(valuer: Valuer, homes: pd.DataFrame) -> np.ndarray:
    """Through the same calls as the Estimate page, at each home's own sale date."""
    market, rates, values = valuer.market, market_rates(valuer), []
    for _, home in homes.iterrows():
        facts = market.facts(home)
        as_of = None if market.dates is None else home[market.dates.name]
        estimate = valuer.estimate_one(facts, as_of=as_of)
        values.append(build_grid(valuer, rates, facts, estimate, GridEdits()).value)
    return np.array(values)


def by_area(market: Market, area: Column, homes: pd.DataFrame, sales: np.ndarray) -> np.ndarray:
    """The median price per area of each home's row of sales, times its own area."""
    per_area = market.prices / market.sales[area.name].to_numpy()
    return np.nanmedian(per_area[sales], axis=1) * homes[area.name].to_numpy()


def nearest_on_map(market: Market, homes: pd.DataFrame) -> np.ndarray:
    points = points_of(market, market.sales)
    # Whatever has no point stands at the market's middle.
    middle = np.nanmedian(points, axis=0)
    sold, asked = (
        np.nan_to_num(offsets_km(middle, at)) for at in (points, points_of(market, homes))
    )
    return KDTree(sold).query(asked, NEAREST)[1]


def measure(folder: Path, sample: int | None) -> dict[str, float] | None:
    """Median errors. Without coordinates, the nearest sales are the most similar ones."""
    market = sales_in(folder)
    area = market.feature(Role.LIVING_AREA) or market.feature(Role.LOT_AREA)
    if area is None:
        return None
    holdout, prices = read_holdout(folder, market.price.name)
    holdout = holdout.sample(min(sample or len(holdout), len(holdout)), random_state=0)
    prices = prices[holdout.index]
    homes, valuer = read_homes(holdout, market).facts, fit(market)
    similar = find_comparables(valuer, homes, NEAREST)
    nearest = similar if market.coordinates is None else nearest_on_map(market, homes)
    errors = {
        "nearest per area": mdape(by_area(market, area, homes, nearest), prices),
        "similar per area": mdape(by_area(market, area, homes, similar), prices),
        "grid": mdape(grid_values(valuer, homes), prices),
        "model": mdape(valuer.predict(homes), prices),
    }
    under = {
        f"under {name}": 1 - errors["grid"] / errors[f"{name} per area"]
        for name in ("nearest", "similar")
    }
    return {"homes": len(homes)} | errors | under


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("markets", type=Path, help="folders with sales.csv and holdout.csv")
    parser.add_argument("--sample", type=int, help="score only this many homes of each holdout")
    parser.add_argument("--only", nargs="+", metavar="NAME")
    args = parser.parse_args()
    results = {
        folder.name: figures
        for folder in market_folders(args.markets, args.only)
        if (figures := measure(folder, args.sample))
    }
    print(pd.DataFrame(results.values(), index=list(results)).round(4).to_string())


if __name__ == "__main__":
    main()
