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


@pytest.mark.parametrize("days", [[110], [110, 124, 138]])
def test_the_latest_sales_added_in_a_file_of_their_own_keep_their_dates(tmp_path, days):
    latest = simulated_sales(len(days), seed=1).assign(Address=[f"{n} New Road" for n in days])
    latest["Sale date"] = LAST + pd.to_timedelta(days, unit="D")
    paths = [tmp_path / "old.csv", tmp_path / "new.csv"]
    for sales, path in zip((SALES, latest), paths, strict=True):
        sales.to_csv(path, index=False)
    assert read_sales(paths).dates.max() == latest["Sale date"].max()


def test_a_doubted_value_is_in_the_summary_and_can_be_confirmed():
    sales = SALES.copy()
    sales.loc[5, "Living area"] = 18_000
    assert "a likely slip in 1 sale" in inspect_sales(sales).summary
    assert read_sales(sales, keep_strays=True).sales["Living area"].max() == 18_000


def test_an_old_price_under_a_recent_date_does_not_pull_down_a_thin_markets_index():
    random = np.random.default_rng(0)
    years, area = np.sort(random.uniform(0, 28, 300)), random.integers(600, 1500, 300)
    dates = pd.Timestamp("1996-01-01") + pd.to_timedelta(np.round(years * 365), unit="D")
    prices = np.round(100 * area * np.exp(0.07 * years + random.normal(0, 0.12, 300)))
    sales = pd.DataFrame({"Sale date": dates, "Living area": area, "Price": prices})
    homes = pd.DataFrame({"Living area": [700, 1000, 1300]})
    clean = fit(read_sales(sales)).value(homes, as_of=dates[-1])["estimate"]
    sales.loc[80, "Sale date"] = dates[-1] + pd.Timedelta(days=50)
    slipped = fit(read_sales(sales)).value(homes, as_of=dates[-1])["estimate"]
    assert slipped.tolist() == pytest.approx(clean.tolist(), rel=0.02)
