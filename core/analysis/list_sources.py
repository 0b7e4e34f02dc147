"""Lists of homes that a market can supply itself."""

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes import Homes
from ..data.market import Market
from .form import Form, identity_columns
from .known_homes import asking_prices


def template(form: Form) -> pd.DataFrame:
    """The headers to fill in, over made-up homes: a small, a typical and a large one."""
    market = form.market
    entries: list[dict[str, float]] = [{}]
    if sizes := [field.column.name for field in form.main if field.column.is_numeric]:
        values = market.sales[sizes[0]].quantile([0.2, 0.5, 0.9], interpolation="nearest")
        entries = [{sizes[0]: float(value)} for value in values]
    homes = market.frame([form.home(entry) for entry in entries])
    facts = {field.column.title: homes[field.column.name] for field in (*form.main, *form.location)}
    address = market.find(Role.ADDRESS)
    names = {address.title if address else "Address": [f"Example {row + 1}" for row in homes.index]}
    return pd.DataFrame(names | facts | {"Asking price": None}).convert_dtypes()


def unsold_listings(market: Market) -> Homes:
    listings = market.listings.reset_index(drop=True)
    status = [column for column in market.columns if column.role is Role.STATUS]
    shown = [*map(market.column, identity_columns(market)), *status, *market.features]
    asking = asking_prices(market, listings)
    given = listings[[column.name for column in shown]].assign(**{"Asking price": asking})
    count = len(listings)
    return Homes(given, listings, asking, np.full(count, "", object), np.ones(count, bool))
