"""A listing export: sales that closed at 98% of asking after 21 days, and unsold homes."""

from functools import cache

from core import fit, read_sales
from tests.simulate import simulated_sales

UNSOLD = 60


@cache
def listing_valuer():
    homes = simulated_sales(260, seed=3)
    unsold = homes.index < UNSOLD
    homes["List price"] = (homes["Sale price"] / 0.98).round()
    homes["Days on market"] = 21
    homes["Status"] = ["Active" if waiting else "Closed" for waiting in unsold]
    homes.loc[unsold, ["Sale price", "Sale date"]] = None
    return fit(read_sales(homes))
