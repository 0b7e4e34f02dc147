"""A listing service's export with a known truth, and grids of its homes."""

from functools import cache

import numpy as np
import pandas as pd

from core import read_sales
from core.comparables.edits import GridEdits
from core.comparables.grid import build_grid, market_rates
from tests.markets import fitted_once
from tests.simulate import simulated_sales

HOME = {
    "Property type": "House",
    "Neighbourhood": "Birch Hill",
    "Living area": 1900.0,
    "Lot area": 7000.0,
    "Bedrooms": 3.0,
    "Bathrooms": 2.0,
    "Year built": 1990.0,
    "Pool": "No",
    "Latitude": 42.115,
    "Longitude": -72.61,
}


@cache
def export_valuer():
    """Three barns, a third flats and the rest houses. The first 20 homes sold twice."""
    sales = simulated_sales(300)
    rows = np.arange(len(sales))
    sales["Property type"] = np.where(rows >= 297, "Barn", np.where(rows % 3, "House", "Flat"))
    earlier = sales["Sale date"][:20] - pd.Timedelta(days=200)
    again = sales[:20].assign(**{"Sale date": earlier, "Sale price": sales["Sale price"] - 20_000})
    sales = pd.concat([sales, again], ignore_index=True)
    sales["Contract date"] = (sales["Sale date"] - pd.Timedelta(days=60)).where(
        sales.index % 2 == 0
    )
    sales["Seller concessions"] = np.where(sales.index % 4, 4000, 0)
    sales["Owner name"] = [f"Quentin Private {row}" for row in sales.index]
    sales["Listing agent"] = np.where(sales.index % 2, "Ann Private", "Bob Private")
    sales["Remarks"] = [
        f"Private note {row}: the sellers are keen to go soon" for row in sales.index
    ]
    sales["Sale price"] = sales["Sale price"].map("${:,.0f}".format)
    return fitted_once(read_sales(sales))


def grid_of(valuer, facts=HOME, edits=None):
    estimate = valuer.estimate_one(facts)
    return build_grid(valuer, _rates(valuer), facts, estimate, edits or GridEdits())


_rates = cache(market_rates)
