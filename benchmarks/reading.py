"""Reading a large export, roles and screening included, against a bare `pandas.read_csv`.

    python -m benchmarks.reading [FILE ...] [--rows 200000]

With no file, two exports are invented: one of plain numbers, and one as an MLS writes it.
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
from tests.simulate import simulated_sales

TARGET = 5
RUNS = 5


def as_mls_export(sales: pd.DataFrame) -> pd.DataFrame:
    """With ids, unsold listings, asking prices, formatted numbers and cells that list values."""
    random, count = np.random.default_rng(0), len(sales)
    closed = random.random(count) < 0.9
    asking = (sales["Sale price"] * random.normal(1.01, 0.03, count)).round(-3)
    return sales.assign(
        **{
            "MLS #": [f"A{700_000 + row}" for row in range(count)],
            "Status": np.where(closed, "Closed", "Active"),
            "List price": asking.map("${:,.0f}".format),
            "Sale price": sales["Sale price"].map("${:,.0f}".format).where(closed),
            "Sale date": sales["Sale date"].dt.strftime("%m/%d/%Y").where(closed),
            "Living area": sales["Living area"].map("{:,.0f}".format),
            "Zip": [f"{code:05}" for code in random.integers(1_001, 1_060, count)],
            "Exterior": random.choice(["Brick", "Frame", "Brick, Frame", "Stone, Frame"], count),
            "Condition": random.choice(["Fair", "Average", "Good", "Excellent"], count),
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
        if not args.files:
            sales = simulated_sales(args.rows)
            for name, table in {"plain.csv": sales, "mls.csv": as_mls_export(sales)}.items():
                args.files.append(Path(folder, name))
                table.to_csv(args.files[-1], index=False)
        for path in args.files:
            report(path)


if __name__ == "__main__":
    main()
