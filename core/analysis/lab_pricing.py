"""Pricing homes with a lab model."""

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes import Homes
from ..data.market import Market
from ..models.lab_fitting import Model


def price_homes(model: Model, market: Market, homes: pd.DataFrame) -> np.ndarray:
    """A home with no sale date of its own is priced at the market's last sale."""
    if market.dates is not None:
        name = market.dates.name
        homes = homes.copy()
        homes[name] = homes[name].fillna(market.dates.max())
    return model.predict(homes)


def submission(model: Model, market: Market, homes: Homes) -> pd.DataFrame:
    """Kaggle's form: each home's identifier, or else its row number, and its price."""
    column = market.find(Role.IDENTIFIER)
    ids = homes.facts[column.name] if column else None
    if ids is None or ids.isna().any():
        own = (header for header in homes.given if str(header).strip().casefold() == "id")
        ids = next((homes.given[header] for header in own), pd.RangeIndex(1, len(homes.facts) + 1))
    prices = np.where(homes.usable, price_homes(model, market, homes.facts).round(4), np.nan)
    return pd.DataFrame({"Id": np.asarray(ids), "SalePrice": prices})
