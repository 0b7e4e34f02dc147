"""Lists of homes that a market can supply itself."""

from typing import Any

import numpy as np
import pandas as pd

from ..data.columns import Role
from ..data.homes.reading import Homes
from ..data.homes.recognition import identity_columns
from ..data.market import Market
from .form.fields import Form
from .known_homes import asking_prices

_EXAMPLES = [0.2, 0.5, 0.9]


def template(form: Form) -> pd.DataFrame:
    """The headers to fill in, over made-up homes: a small, a typical and a large one."""
    market = form.market
    facts: dict[str, Any] = {field.column.title: None for field in (*form.main, *form.location)}
    for field in form.main:
        values = market.sales[field.column.name]
        sizes = None if field.options else values.quantile(_EXAMPLES, "nearest").to_numpy()
        facts[field.column.title] = str(values.mode().iloc[0]) if sizes is None else sizes
    address = market.find(Role.ADDRESS)
    names = {address.title if address else "Address": [f"Example {n}" for n in (1, 2, 3)]}
    return pd.DataFrame(names | facts | {"Asking price": None}).convert_dtypes()


def unsold_listings(market: Market) -> Homes:
    listings = market.listings.reset_index(drop=True)
    status = [column for column in market.columns if column.role is Role.STATUS]
    shown = [*map(market.column, identity_columns(market)), *status, *market.features]
    asking = asking_prices(market, listings)
    given = listings[[column.name for column in shown]].assign(**{"Asking price": asking})
    count = len(listings)
    return Homes(given, listings, asking, np.full(count, "", object), np.ones(count, bool))
