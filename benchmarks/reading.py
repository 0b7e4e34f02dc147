"""Reading a large export, roles and screening included, against a bare `pandas.read_csv`.

    python -m benchmarks.reading [FILE ...] [--rows 200000]

An MLS export is invented, and any CSV files that are named are timed too.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from core.data.reading import read_sales

TARGET = 5
RUNS = 5


def mls_export(count: int) -> pd.DataFrame:
    """With ids, unsold listings, asking prices, formatted numbers and cells that list values."""
    random = np.random.default_rng(0)
    areas = pd.Series(random.lognormal(7.5, 0.3, count).round(-1))
    prices = (areas**0.7 * random.lognormal(7.8, 0.15, count)).round(-2)
    dates = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 900, count), unit="D")
    closed = random.random(count) < 0.9
    dollars = "${:,.0f}".format
    return pd.DataFrame(
        {
            "ListingId": [f"A{700_000 + row}" for row in range(count)],
            "StandardStatus": np.where(closed, "Closed", "Active"),
            "UnparsedAddress": [f"{row + 1} Sample Way" for row in range(count)],
            "SubdivisionName": random.choice([f"Estate {n}" for n in range(200)], count),
            "PostalCode": [f"{code:05}" for code in random.integers(1_001, 1_060, count)],
            "ListPrice": (prices * random.normal(1.01, 0.03, count)).round(-3).map(dollars),
            "ClosePrice": prices.map(dollars).where(closed),
            "CloseDate": dates.strftime("%m/%d/%Y").where(closed),
            "LivingArea": areas.map("{:,.0f}".format),
            "BedroomsTotal": random.integers(1, 6, count),
            "BathroomsFull": random.integers(1, 4, count),
            "LotSizeSquareFeet": random.integers(200, 2_000, count) * 10,
            "YearBuilt": random.integers(1950, 2023, count),
            "PoolPrivateYN": random.random(count) < 0.2,
            "Exterior": random.choice(["Brick", "Frame", "Brick, Frame", "Stone, Frame"], count),
            "Condition": random.choice(["Fair", "Average", "Good", "Excellent"], count),
            "Latitude": random.uniform(42.1, 42.2, count).round(6),
            "Longitude": random.uniform(-72.7, -72.6, count).round(6),
        }
    )


def seconds(work: Callable[[], object]) -> np.ndarray:
    """By the clock, and of processor time: both readers use several cores."""
    started = np.array([time.perf_counter(), time.process_time()])
    work()
    return np.array([time.perf_counter(), time.process_time()]) - started


def report(path: Path) -> None:
    readers = (partial(pd.read_csv, path), partial(read_sales, path))
    bare, ours = np.min([[seconds(read) for read in readers] for _ in range(RUNS)], axis=0)
    for kind, theirs, own in zip(("clock", "processor"), bare, ours, strict=True):
        print(
            f"{path.name}, {kind} time: pandas {theirs:.2f} s, Homeworth {own:.2f} s, "
            f"{own / theirs:.1f} times (target {TARGET})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--rows", type=int, default=200_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "mls.csv")
        mls_export(args.rows).to_csv(export, index=False)
        for path in (export, *args.files):
            report(path)


if __name__ == "__main__":
    main()
