"""Markets with a fixed holdout: folders that hold `sales.csv` and `holdout.csv`."""

from pathlib import Path

import numpy as np
import pandas as pd

from core.data.market import Market
from core.data.reading import read_sales

# Known only once a home is on the market.
HIDDEN = ("LISTPRICE", "DOM", "DTO")


def sales_in(folder: Path) -> Market:
    return read_sales(folder / "sales.csv", set_aside=dict.fromkeys(HIDDEN, True))


def market_folders(markets: Path, only: list[str] | None = None) -> list[Path]:
    folders = sorted(path.parent for path in markets.glob("*/holdout.csv"))
    return [folder for folder in folders if not only or folder.name in only]


def read_holdout(folder: Path, price: str) -> tuple[pd.DataFrame, np.ndarray]:
    """Every holdout row as it is typed, without its price; and the prices."""
    homes = pd.read_csv(folder / "holdout.csv", dtype=str, keep_default_na=False)
    prices = homes.pop(price).to_numpy(float)
    return homes.drop(columns=list(HIDDEN), errors="ignore"), prices
