"""Invented sales whose true values are known."""

import numpy as np
import pandas as pd

START = pd.Timestamp("2024-01-01")
MONTHS = 30
POOL = 0.06
PLACES = np.array(["Alder Park", "Birch Hill", "Cedar Flats", "Dogwood", "Elm Grove", "Fir Ridge"])


def true_index(dates):
    """In log price: up 0.01 a month for 18 months, then down 0.005 a month."""
    months = np.asarray((pd.DatetimeIndex(dates) - START).days) / 30.44
    return 0.01 * np.minimum(months, 18) - 0.005 * np.maximum(months - 18, 0)


def true_value(homes, dates):
    north, east = (homes["Latitude"] - 42.1) / 0.06, (homes["Longitude"] + 72.65) / 0.08
    log_value = (
        12.8
        + 0.6 * np.log(homes["Living area"] / 1800)
        + 0.08 * np.log(homes["Lot area"] / 7000)
        + 0.05 * homes["Bathrooms"]
        + POOL * (homes["Pool"] == "Yes")
        + 0.002 * (homes["Year built"] - 1985)
        + 0.12 * np.sin(4 * north) * np.cos(3 * east)
        + 0.1 * east
    )
    return np.exp(log_value + true_index(dates)).to_numpy()


def simulated_sales(n=400, seed=0, noise=0.07):
    random = np.random.default_rng(seed)
    area = np.round(1800 * np.exp(random.normal(0, 0.3, n)), -1)
    north, east = random.random(n), random.random(n)
    sales = pd.DataFrame(
        {
            "Address": [f"{number + 1} Sample Way" for number in range(n)],
            "Sale date": START + pd.to_timedelta(random.integers(0, MONTHS * 30, n), unit="D"),
            "Neighbourhood": PLACES[(north * 2).astype(int) * 3 + (east * 3).astype(int)],
            "Living area": area,
            "Lot area": np.round(7000 * np.exp(random.normal(0, 0.4, n)), -1),
            "Bedrooms": np.clip(np.round(area / 600 + random.normal(0, 0.6, n)), 1, 7),
            "Bathrooms": np.clip(np.round(area / 900 + random.normal(0, 0.5, n)), 1, 5),
            "Year built": random.integers(1950, 2023, n),
            "Pool": np.where(random.random(n) < 0.2, "Yes", "No"),
            "Latitude": np.round(42.1 + 0.06 * north, 6),
            "Longitude": np.round(-72.65 + 0.08 * east, 6),
        }
    )
    prices = true_value(sales, sales["Sale date"]) * np.exp(random.normal(0, noise, n))
    return sales.assign(**{"Sale price": np.round(prices, -2)})
