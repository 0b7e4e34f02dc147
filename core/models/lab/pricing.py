"""Pricing homes with a lab model."""

import numpy as np
import pandas as pd

from ...data.columns import Role
from ...data.homes.reading import Homes, unpriced_notices
from ...data.market import Market
from .fitting import Model


def price_homes(model: Model, market: Market, homes: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Prices, and for each home that lies too far beyond the sales to have one, the reason.

    A home with no sale date of its own is priced at the market's last sale.
    """
    homes, _, refusals = market.extent.screen(homes)
    if market.dates is not None:
        homes = homes.copy()
        homes[market.dates.name] = homes[market.dates.name].fillna(market.dates.max())
    return np.where(refusals == "", model.predict(homes), np.nan), refusals


def submission(model: Model, market: Market, homes: Homes) -> tuple[pd.DataFrame, list[str]]:
    """Kaggle's form, by the file's identifiers or else by row; and what to say about the file."""
    column = market.find(Role.IDENTIFIER)
    ids = homes.facts[column.name] if column else None
    if ids is None or ids.isna().all():
        own = (header for header in homes.given if str(header).strip().casefold() == "id")
        ids = next((homes.given[header] for header in own), pd.RangeIndex(1, len(homes.facts) + 1))
    prices, refusals = price_homes(model, market, homes.facts)
    prices = np.where(homes.usable, prices.round(4), np.nan)
    notices = [*homes.notices, *unpriced_notices(np.where(homes.usable, refusals, homes.problems))]
    return pd.DataFrame({"Id": np.asarray(ids), "SalePrice": prices}), notices
