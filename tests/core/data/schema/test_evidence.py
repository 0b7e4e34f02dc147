"""Roles that a header alone would get wrong, and what is said when they are unsure."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest

from core import InputError, fit, read_sales
from core.cli import main
from core.data.columns import Role
from core.data.homes.reading import read_homes
from core.data.reading import inspect_sales
from core.features.derived import DerivedFacts
from core.features.encoder import FactEncoder
from core.pricing.form.fields import form_for
from core.reports.client import reports_for
from tests.simulate import simulated_sales

ALL = simulated_sales(200)
PRICE, SIZE, SOLD = ALL["Sale price"], ALL["Living area"], ALL["Sale date"]
RANDOM = np.random.default_rng(0)


def read(**columns):
    return inspect_sales(pd.DataFrame({"Sale price": PRICE} | columns))


def holder(reading, role):
    column = reading.market.find(role)
    return column and column.name


def before(days):
    return SOLD - pd.Timedelta(days=days)


def test_an_area_code_is_a_place_and_the_size_is_found_among_the_rest():
    reading = read(area=RANDOM.integers(113, 119, 200), tot_sf=SIZE, beds=ALL["Bedrooms"])
    assert holder(reading, Role.LIVING_AREA) == "tot_sf"
    assert holder(reading, Role.NEIGHBOURHOOD) == "area"


def test_a_basement_in_any_spelling_is_not_the_living_area():
    below = (SIZE * 0.4).round().where(RANDOM.random(200) < 0.6, 0)
    reading = read(**{"Basemt Fin SF": below, "Above Grd SF": SIZE})
    assert holder(reading, Role.LIVING_AREA) == "Above Grd SF"


def test_with_no_header_the_size_is_told_from_the_price_for_each_unit_of_it():
    table = pd.DataFrame({"a": PRICE, "b": (PRICE / SIZE).round(), "c": SIZE, "d": SOLD})
    reading = inspect_sales(table.assign(e=ALL["Year built"]), price="a")
    roles = (Role.LIVING_AREA, Role.SALE_DATE, Role.YEAR_BUILT)
    assert [holder(reading, role) for role in roles] == ["c", "d", "e"]
    assert reading.market.column("b").set_aside
    assert {"d", "e"} <= {doubt.column for doubt in reading.doubts}


@pytest.mark.parametrize("header", ["Close of Escrow Date", "Status Contractual Search Date", "Xq"])
def test_the_sale_date_follows_the_listing_and_the_contract(header):
    dates = {"List Date": before(70), "Under Contract Date": before(30), "Zz": before(90)}
    reading = read(**dates, **{header: SOLD}, mod_timestamp=before(-2))
    assert holder(reading, Role.SALE_DATE) == header


def test_a_numbered_neighbourhood_keeps_its_lettered_codes():
    codes = RANDOM.choice(["101", "102", "230", "410", "41A"], 200, p=[0.3, 0.3, 0.2, 0.15, 0.05])
    market = read(Neighborhood=codes, **{"Tax District": RANDOM.choice([25, 40], 200)}).market
    assert market.levels["Neighborhood"] == ("101", "102", "230", "410", "41A")
    assert market.find(Role.NEIGHBOURHOOD).name == "Neighborhood"
    assert market.column("Tax District").role is Role.CATEGORY


@pytest.mark.parametrize(
    ("header", "cells", "role", "values"),
    [
        ("SqFt Liv Area", ["¤1,156", "2,439"], Role.LIVING_AREA, [1156, 2439]),
        ("size:rooms", ["71 m²   4 rum", "66 m²   3 rum"], Role.LIVING_AREA, [71, 66]),
        ("BTH_DESC", ["2f 1h", "1f 0h"], Role.BATHS, [2.5, 1]),
        ("Baths", ["2", "1-Feb", "3"], Role.BATHS, [2, np.nan, 3]),
        ("#HBaths", ["0", "1"], Role.HALF_BATHS, [0, 1]),
        ("year_built", ["Built in 1969", "Built in 2004"], Role.YEAR_BUILT, [1969, 2004]),
        ("建築完成年月", ["790315", "1101216"], Role.YEAR_BUILT, [1990, 2021]),
        (
            "Lot Size",
            ["50 x 120 feet", "0.5 acres", "7,000 sqft"],
            Role.LOT_AREA,
            [6000, 21780, 7000],
        ),
        ("Acres/Lot SF", ["0.13 / 5561", "0.29 / 12451"], Role.LOT_AREA, [5561, 12451]),
    ],
)
def test_values_as_real_systems_write_them(header, cells, role, values):
    market = read(**{header: np.resize(cells, 200)}).market
    found = market.sales[market.find(role).name].head(len(values)).tolist()
    assert found == pytest.approx(values, nan_ok=True)


def test_labelled_prices_and_dates_of_other_calendars():
    table = {"sale_price": ["slutpris 5 210 000 kr"], "sold_date": ["såld 20 september 2022"]}
    taiwan = {"總價元": [5_210_000], "交易年月日": [1110920]}
    for market in (read_sales(pd.DataFrame(each)) for each in (table, taiwan)):
        assert (market.prices[0], market.dates.iloc[0]) == (5_210_000, pd.Timestamp("2022-09-20"))


@pytest.mark.parametrize(
    "entry", ["Parking|Garage Spaces|{};Fees|HOA Y/N|Y;", "Garage Spaces:{};Roof:Slate;"]
)
def test_features_with_keys_become_facts_named_by_them(entry):
    spaces = RANDOM.integers(0, 4, 200)
    market = read(Features=[entry.format(n) for n in spaces], **{"Living area": SIZE}).market
    assert market.feature(Role.QUANTITY).name == "Garage Spaces"
    assert market.sales["Garage Spaces"].tolist() == spaces.tolist()
    assert read_homes({"Features": entry.format(2)}, market).facts["Garage Spaces"][0] == 2


def test_each_column_of_units_converts_its_own_area():
    units = {"LivingAreaUnits": "Square Feet", "LotSizeUnits": "Acres"}
    below = {"BelowGradeFinishedArea": 50.0, "BelowGradeFinishedAreaUnits": "Square Meters"}
    market = read(LivingArea=SIZE, LotSizeArea=ALL["Lot area"] / 43_560, **units, **below).market
    assert market.sales["LivingArea"].tolist() == SIZE.tolist()
    assert market.sales["BelowGradeFinishedArea"].iloc[0] == pytest.approx(538.2, abs=0.1)
    assert market.column("LotSizeArea").unit == "acres"


@pytest.mark.parametrize(("header", "added"), [("BathroomsTotalInteger", 0), ("BathroomsFull", 1)])
def test_half_bathrooms_count_once(header, added):
    market = read(**{header: ALL["Bathrooms"]}, BathroomsHalf=RANDOM.integers(0, 2, 200)).market
    facts = FactEncoder(market.features).fit_transform(market.sales)
    labels = [each.label for each in DerivedFacts(market.features).fit(facts).derived_]
    assert labels.count("All bathrooms") == added


@pytest.mark.parametrize("header", ["ConcessionsAmount", "ConcessionsClosingCosts"])
def test_a_concession_counts_once(header):
    given = RANDOM.choice([0, 3000, 5000], 200)
    market = read(Concessions=np.where(given, "Yes", "No"), **{header: given}).market
    assert market.find(Role.CONCESSIONS).name == header
    assert not market.features


def test_a_doubt_is_told_to_every_caller_and_each_can_answer_it(tmp_path, capsys):
    table = pd.DataFrame({"Price": PRICE, "Xq": SIZE, "Bedrooms": ALL["Bedrooms"]})
    table.to_csv(path := tmp_path / "sales.csv", index=False)
    with pytest.warns(UserWarning, match='"Xq" is taken as the living area'):
        read_sales(path)
    assert main(["inspect", str(path), "--json"]) == 0
    assert [d["column"] for d in json.loads(capsys.readouterr().out)["doubts"]] == ["Xq"]
    value = ["value", str(path), str(path), "-o", str(tmp_path / "out.csv")]
    assert main(value) == 0 and "not certain" in capsys.readouterr().err
    assert main([*value, "--role", "xq=Lot area", "--role", "=living area"]) == 0
    assert "not certain" not in capsys.readouterr().err
    with warnings.catch_warnings(action="error"):
        assert read_sales(path, roles={"Xq": "lot area"}).find(Role.LOT_AREA).name == "Xq"
    assert main([*value, "--use", "Nothing"]) == 2
    for roles, cause in (({"Xq": "size"}, "no role"), ({"Yy": "lot area"}, "no column")):
        with pytest.raises(InputError, match=cause):
            read_sales(path, roles=roles)


def test_a_role_moves_to_the_column_that_is_given_it():
    table = pd.DataFrame({"Price": PRICE, "Sale date": SOLD, "Entered": before(-40)})
    market = read_sales(table, roles={"Sale date": "sale date", "Entered": "sale date"})
    assert [c.name for c in market.columns if c.role is Role.SALE_DATE] == ["Entered"]


def test_an_unknown_column_helps_the_model_but_is_shown_only_once_confirmed():
    code = RANDOM.integers(0, 2, 200)
    table = ALL.assign(Zq=code, **{"Sale price": PRICE * 1.4**code})
    reading, home = inspect_sales(table), {"Living area": 1800.0, "Zq": "Yes"}
    assert [doubt.column for doubt in reading.doubts] == ["Zq"]
    valuer = fit(reading.market)
    assert valuer.estimate_one(home).price > 1.3 * valuer.estimate_one(home | {"Zq": "No"}).price

    def shown(valuer):
        (report,) = reports_for(valuer, read_homes([home], valuer.market))
        labels = [each.label for each in (*report.reasons.steps, *report.grid.lines)]
        on_form = [field.column.label for field in form_for(valuer.market).main]
        return [*labels, *dict(report.facts), *on_form].count("Zq")

    assert shown(valuer) == 0
    assert shown(fit(read_sales(table, set_aside={"Zq": False}))) == 4


def test_the_same_words_after_every_row_are_no_slipped_cells(tmp_path):
    header, *rows = ALL.to_csv(index=False).splitlines()
    (path := tmp_path / "a.csv").write_text(
        "\n".join([header, *(f"{row},See more" for row in rows)])
    )
    assert len(read_sales(path)) == 200


def test_a_contract_date_stands_in_for_a_missing_sale_date_and_says_so():
    reading = read(**{"Acceptance Date": SOLD})
    assert holder(reading, Role.SALE_DATE) == "Acceptance Date"
    assert "for want of a closing date" in reading.doubts[0].text


def test_numbers_too_long_to_be_numbers_are_identifiers():
    assert (
        read(Strap=[f"09263001000001{n:04}" for n in range(200)]).market.column("Strap").set_aside
    )
