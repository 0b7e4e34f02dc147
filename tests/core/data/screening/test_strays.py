"""No single slip among the sales steers the estimates."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from core import fit, read_sales
from core.data.reading import inspect_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(120)
HOMES = simulated_sales(100, seed=7).drop(columns=["Sale price", "Sale date", "Address"])
LAST = SALES["Sale date"].max()


@pytest.fixture(scope="module")
def clean():
    return fit(read_sales(SALES)).value(HOMES)


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("Sale date", LAST + pd.Timedelta(days=150), "Sale date is"),
        ("Sale date", pd.Timestamp(date.today() + timedelta(400)), "in the future"),
        ("Sale date", pd.Timestamp("1924-05-01"), "long before"),
        ("Living area", 47_653_112, "far above"),
        ("Living area", 18_000, "far above"),
        ("Living area", 1, "far below"),
        ("Lot area", 7e6, "far above"),
        ("Bathrooms", 25, "far above"),
        ("Year built", 1085, "centuries"),
        ("Longitude", 72.6, "location is far"),
        ("Latitude", 43.12, "location is far"),
    ],
)
def test_a_slip_is_flagged_counted_and_steers_nothing(clean, column, value, reason):
    sales = SALES.copy()
    sales.loc[5, column] = value
    reading = inspect_sales(sales)
    assert reason in reading.flagged[reading.market.sales.index[5]]
    assert {each.column: each.count for each in reading.unreadable}[column] == 1
    assert (len(reading.market), reading.last_sale) == (len(SALES), LAST)
    priced = fit(reading.market).value(HOMES)
    assert (priced["valued_at"] == LAST).all()
    assert np.median(np.abs(priced["estimate"] / clean["estimate"] - 1)) < 0.01


def test_honest_markets_have_almost_no_strays():
    found = sum(len(inspect_sales(simulated_sales(25 + 5 * n, n)).strays) for n in range(40))
    assert found <= 2
    assert inspect_sales("ames").strays.empty


def test_a_later_month_and_a_far_village_are_no_slips():
    village = simulated_sales(8, seed=1).drop(columns="Address")
    village = village.assign(Latitude=village["Latitude"] + 1)
    village["Sale date"] = LAST + pd.to_timedelta(range(100, 108), unit="D")
    assert inspect_sales(pd.concat([SALES, village])).strays.empty
