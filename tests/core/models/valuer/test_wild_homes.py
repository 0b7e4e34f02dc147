"""Every home gets a refusal with its reason, or a believable price."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, fit, read_sales
from core.cli import main
from core.data.columns import COORDINATE_ROLES
from tests.markets import fitted_once
from tests.simulate import simulated_sales

HOME = {"Living area": 1700.0, "Bedrooms": 3.0, "Latitude": 42.13, "Longitude": -72.6}


@pytest.mark.parametrize(
    ("north", "east", "slip"),
    [
        (30.27, -97.74, "2,600 km away. Check the coordinates"),
        (42.36, -71.06, "130 km away"),
        (42.13, 72.6, "longitude may have the wrong sign"),
        (-42.13, -72.6, "latitude may have the wrong sign"),
        (-72.6, 42.13, "may be swapped"),
    ],
)
def test_a_far_home_has_no_estimate_but_the_likely_slip(simulated_valuer, north, east, slip):
    home = HOME | {"Latitude": north, "Longitude": east}
    priced = simulated_valuer.value([home, HOME])
    assert priced.loc[0, ["estimate", "low", "high", "valued_at"]].isna().all()
    assert priced["flags"].str.contains(slip).tolist() == [True, False]
    for call in (simulated_valuer.estimate_one, simulated_valuer.reasons):
        with pytest.raises(InputError, match=slip):
            call(home)


def test_a_swap_is_told_even_where_it_makes_the_latitude_impossible():
    sales = simulated_sales(60)
    valuer = fit(read_sales(sales.assign(Longitude=sales["Longitude"] - 50)))
    assert "swapped" in valuer.value(HOME | {"Latitude": -122.6, "Longitude": 42.13})["flags"][0]


def test_a_failed_geocode_is_passed_over_where_the_postcode_is_the_markets():
    valuer = fit(read_sales(simulated_sales(60).assign(Zip=["01001", "01002"] * 30)))
    home = {"Living area": 1700.0, "Zip": "01001"}
    lost = valuer.estimate_one(home | {"Latitude": 39.8, "Longitude": -98.6})
    assert lost.price == valuer.estimate_one(home).price
    assert "coordinates lie far from its postcode" in lost.flags[0]
    with pytest.raises(InputError, match="wrong sign"):
        valuer.estimate_one(home | {"Latitude": 42.13, "Longitude": 72.6})


def test_nearer_by_the_range_widens_with_distance(simulated_valuer):
    priced = simulated_valuer.value([HOME | {"Latitude": n} for n in (42.13, 42.19, 42.25, 42.35)])
    assert (np.diff(np.log(priced["high"] / priced["low"])) > 0.1).all()
    assert priced["estimate"].max() < 1.25 * priced["estimate"].min()
    assert "no sale is near this location" in priced["flags"][2]


def test_no_report_is_written_for_a_far_home(tmp_path, monkeypatch, capsys, shared_fits):
    monkeypatch.chdir(tmp_path)
    simulated_sales(60).to_csv("sales.csv", index=False)
    pd.DataFrame([HOME | {"Longitude": 72.6}]).to_csv("homes.csv", index=False)
    assert main(["report", "sales.csv", "homes.csv", "-o", "out.pdf"]) == 2
    assert "wrong sign" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("name", ["ames", "windsor", "simulated"])
def test_wild_homes_get_a_refusal_or_a_believable_price(request, name):
    market, random = request.getfixturevalue(name), np.random.default_rng(0)
    homes = market.sales.sample(400, replace=True, random_state=0).reset_index(drop=True)
    numeric = [column for column in market.features if column.is_numeric]
    for column in numeric:
        values, rows = homes[column.name], random.random(len(homes)) < 2 / len(numeric)
        if column.role in COORDINATE_ROLES:
            wild = values + random.normal(size=len(homes)) * 10 ** random.uniform(-2, 2, len(homes))
        else:
            wild = (values + 1) * 10 ** random.uniform(-4, 6, len(homes))
        homes[column.name] = values.mask(rows, wild * random.choice([1, 1, 1, -1], len(homes)))
    priced = fitted_once(market).value(homes[[column.name for column in market.features]])
    refused, kept = priced[priced["estimate"].isna()], priced.dropna(subset="estimate")
    assert refused["flags"].str.contains("No estimate: ").all()
    assert len(kept) > 100
    assert kept["estimate"].between(market.prices.min() / 4, market.prices.max() * 4).all()
    assert (kept["high"] / kept["low"]).between(1.05, 30).all()
