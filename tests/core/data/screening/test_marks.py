"""Only ordinary sales of homes teach the model."""

import numpy as np
import pandas as pd
import pytest

from core import fit, read_sales
from core.data.options import Rule
from core.data.reading import inspect_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(150)
MARKED = np.arange(150) < 15


@pytest.mark.parametrize(
    ("header", "marked", "ordinary"),
    [
        ("sale_warning", "18 51", ""),
        ("is_outlier", "True", "False"),
        ("num_parcels_sale", 3, 1),
        ("Other Parcels in Sale", "12-400, 12-401", ""),
        ("PropType", "Lg Apartment", "Residential"),
        ("Terms of Sale", "09-FAMILY", "03-ARM'S LENGTH"),
        ("FullMarketPrice", "FALSE", "TRUE"),
        ("VI", "V", "I"),
        ("Record status", "D", "A"),
    ],
)
def test_the_offices_own_mark_leaves_a_sale_out(header, marked, ordinary):
    market = read_sales(SALES.assign(**{header: np.where(MARKED, marked, ordinary)}))
    assert market.prices.tolist() == SALES["Sale price"][~MARKED].tolist()


def test_a_validity_code_with_no_key_is_told_by_how_its_prices_scatter():
    random = np.random.default_rng(0)
    codes = np.resize([1, 1, 1, 7, 26], 150)
    prices = SALES["Sale price"] * np.where(codes == 26, random.uniform(0.15, 1, 150), 1)
    reading = inspect_sales(SALES.assign(SalesValidityID=codes, **{"Sale price": prices}))
    assert reading.excluded == {Rule.DOUBTFUL_CODE: 30}
    assert set(reading.market.sales["SalesValidityID"]) == {"1", "7"}


def test_one_closing_under_two_listing_numbers_counts_once():
    listed = SALES.assign(**{"MLS #": [f"Q{n}" for n in range(150)]})
    again = listed[MARKED].assign(**{"MLS #": [f"Z{n}" for n in range(15)]})
    again["Sale date"] += pd.Timedelta(days=2)
    assert inspect_sales(pd.concat([listed, again])).excluded == {Rule.SAME_CLOSING: 15}


def test_flats_that_share_an_address_are_homes_of_their_own():
    flats = SALES.head(40).assign(Address=[f"{n % 14 + 1} Orrery Road" for n in range(40)])
    assert read_sales(flats).trainable_homes == 40


def test_what_is_no_home_gets_no_estimate():
    kinds = np.resize(["House", "Condo"], 150)
    valuer = fit(read_sales(SALES.assign(**{"Property type": kinds})))
    kinds = ["Vacant Land", "Commercial", "Bungalow"]
    priced = valuer.value([{"Lot area": 8000, "Property type": kind} for kind in kinds])
    assert priced["estimate"].isna().tolist() == [True, True, False]
    assert '"Commercial" is not a home' in priced["flags"][1]


def test_a_lot_with_no_building_is_neither_learned_from_nor_priced():
    roll = SALES.copy()
    roll.loc[MARKED, ["Living area", "Bedrooms", "Year built"]] = np.nan
    roll.loc[MARKED, "Sale price"] /= 5
    valuer = fit(read_sales(roll))
    priced = valuer.value(roll.drop(columns="Sale price"))
    assert len(valuer.market) == 135
    assert priced["estimate"].isna().tolist() == MARKED.tolist()
    assert "vacant land" in priced["flags"][0]
    assert valuer.estimate_one({"Lot area": 8000}).price > 0


def test_letting_in_listings_that_have_no_price_claims_no_more_sales():
    listed = SALES.assign(Status=np.where(MARKED, "Active", "Closed"))
    listed.loc[MARKED, "Sale price"] = np.nan
    assert inspect_sales(listed, rules_off={Rule.UNSOLD}).summary.startswith("135 closed sales")


@pytest.mark.parametrize(("id", "flat", "end"), [("{{{}}}", "12,", "A"), ("{}", ",12", "http://x")])
def test_land_registry_files_have_no_header(tmp_path, id, flat, end):
    rows = [
        f"{id.format(f'{n:08X}-0000-0000-0000-{0:012X}')},{n + 1}00000,2024-03-1{n},LS6 2AB,T,N,F,"
        f"{flat},ELM ROAD,,LEEDS,LEEDS,WEST YORKSHIRE,A,{end}"
        for n in range(3)
    ]
    (path := tmp_path / "pp.csv").write_text("\n".join(rows))
    market = read_sales(path)
    assert market.prices.tolist() == [100_000, 200_000, 300_000]
    assert market.names(market.sales).iloc[0] == "12 ELM ROAD"
    (later := tmp_path / "update.csv").write_text("\n".join(row[:-1] + "D" for row in rows[:1] * 2))
    if end == "A":
        assert read_sales([path, later]).prices.tolist() == [200_000, 300_000]


def test_a_block_of_flats_is_no_home_but_a_flat_in_one_is():
    units = np.select([MARKED, np.arange(150) < 30], [24, 60], 1)
    roll = SALES.assign(Units=units, **{"Living area": SALES["Living area"] * (1 + 9 * MARKED)})
    roll.loc[15:29, "Living area"] = 900
    assert inspect_sales(roll).excluded == {Rule.NOT_A_HOME: 15}
