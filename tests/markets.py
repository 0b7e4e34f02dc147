"""Made-up markets that several tests share."""

import secrets
from functools import cache

import pandas as pd

from core import read_sales
from core.data.columns import Column, Role
from core.data.market import Market
from core.jobs import unwatched
from core.models.valuer.model import Valuer
from core.models.valuer.training import train
from tests.simulate import simulated_sales

UNSOLD = 60
_TRAINED = {}


def trained_once(market, effort, progress):
    """In place of `train`, for tests that are not about training."""
    if (market.digest, effort) not in _TRAINED:
        _TRAINED[market.digest, effort] = train(market, effort, progress)
    return _TRAINED[market.digest, effort]


def fitted_once(market):
    return Valuer(market, trained_once(market, "quick", unwatched))


def market_of(prices, **facts):
    """A market whose roles are given outright, so that it doesn't depend on how files are read.

    Each fact is `name=(role, values)` or `name=(role, values, options of its Column)`.
    """
    columns, sales = (
        [Column("price", Role.PRICE, "price")],
        {"price": pd.Series(prices, dtype=float)},
    )
    for name, (role, values, *options) in facts.items():
        column = Column(name, role, name, **dict(*options))
        kind = float if column.is_numeric else "category" if column.is_categorical else None
        columns.append(column)
        sales[name] = pd.Series(values, dtype=kind)
    return Market("Test", pd.DataFrame(sales), tuple(columns), secrets.token_hex(8), currency="$")


@cache
def listing_valuer():
    """A listing export: sales that closed at 98% of asking after 21 days, and unsold homes."""
    homes = simulated_sales(260, seed=3)
    unsold = homes.index < UNSOLD
    homes["List price"] = (homes["Sale price"] / 0.98).round()
    homes["Days on market"] = 21
    homes["Status"] = ["Active" if waiting else "Closed" for waiting in unsold]
    homes.loc[unsold, ["Sale price", "Sale date"]] = None
    return fitted_once(read_sales(homes))
