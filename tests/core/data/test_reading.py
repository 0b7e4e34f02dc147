import numpy as np
import pandas as pd
import pytest

from core import InputError, read_sales
from core.data.columns import ABSENT, Role
from core.data.files.tables import read_tables
from core.data.options import Question, ReadOptions, Rule
from core.data.parts import settle_parts
from core.data.reading import inspect_sales, read_market
from tests.simulate import simulated_sales


def read(text, **options):
    return read_market(read_tables(text.encode(), "f.csv"), ReadOptions(**options), "f")


def with_column(name, cells, **options):
    """A market with these cells in one column, and that column's values."""
    sales = pd.DataFrame({"Price": 200_000 + 1_000 * (np.arange(len(cells)) * 7 % 11), name: cells})
    market = read_sales(sales, rules_off=frozenset({Rule.REPEATED}), **options)
    return market.column(name), [None if pd.isna(v) else v for v in market.sales[name]]


def test_yes_and_no_in_any_spelling():
    assert with_column("Pool", ["Y", "N", "False", "no", ""])[1] == ["Yes", "No", "No", "No", None]


def test_a_spreadsheet_column_of_numbers_and_words(tmp_path):
    pd.DataFrame({"Price": [3e5, 4e5, 2e5], "Beds": [3, "3+1", "Studio"]}).to_excel(
        tmp_path / "f.xlsx", index=False
    )
    reading = inspect_sales(tmp_path / "f.xlsx")
    assert reading.cells["Beds"].tolist() == ["3", "3+1", "Studio"]
    assert reading.market.sales[reading.market.feature(Role.BEDROOMS).name].tolist() == [3, 4, 0]


def test_prices_in_many_spellings():
    prices = ["$425,000", "$1.25M", "350k", " $-   ", "350.000 €", "45.4 Lac", "Call for price"]
    reading = inspect_sales(pd.DataFrame({"Price": prices, "Beds": range(7)}))
    assert reading.market.prices.tolist() == [425_000, 1_250_000, 350_000, 350_000, 4_540_000]
    assert reading.excluded == {Rule.NO_PRICE: 2}
    assert set(reading.unreadable[0].examples) == {"$-", "Call for price"}


def test_each_column_has_its_own_decimal_mark():
    sales = read("Preis;Wohnfläche;Anteil;Lage\n350.000;1.200;0,5;1.5\n410.000;950;1,250;2.125\n")
    assert sales.market.sales.to_numpy().tolist() == [
        [350e3, 1200, 0.5, 1.5],
        [410e3, 950, 1.25, 2.125],
    ]


def test_typed_numbers_are_never_taken_for_grouped_ones():
    assert read_sales(pd.DataFrame({"Price": [1.125, 2.375]})).prices.tolist() == [1.125, 2.375]


def test_the_date_order_is_asked_only_where_no_row_settles_it():
    text = "Price,Sold\n100,03/04/2025\n"
    assert read(text + "200,25/04/2025\n").first_sale == pd.Timestamp("2025-04-03")
    with pytest.raises(Question, match=r"03/04/2025, which could be March or April.*--date-order"):
        read(text)
    assert read(text, date_order="mdy").first_sale == pd.Timestamp("2025-03-04")


def test_year_and_month_make_one_date():
    market = read("SalePrice,MoSold,YrSold\n100,2,2008\n120,11,2009\n").market
    assert market.dates.tolist() == [pd.Timestamp("2008-02-01"), pd.Timestamp("2009-11-01")]
    assert market.features == ()


def test_leading_zeros_are_kept():
    market = read("Price,Zip,Parcel\n100,01001,0526301100\n120,01002-1234,0526301101\n").market
    assert market.sales[market.find(Role.POSTCODE).name].tolist() == ["01001", "01002"]
    assert market.sales[market.find(Role.IDENTIFIER).name].iloc[0] == "0526301100"


def test_awkward_headers_are_usable_and_shown_as_typed():
    headers = ["Rooms", "Rooms", "Lot, acres", "Area [m²]", "Price ($) vs tax ($)"]
    sales = pd.DataFrame(
        np.random.default_rng(0).uniform(20, 90, (40, 6)), columns=["Price", *headers]
    )
    market = read(sales.to_csv(index=False)).market
    assert [column.title for column in market.features] == ["Rooms", "Rooms (2)", *headers[2:]]


def test_a_blank_latitude_and_a_point_at_zero_are_unknown():
    market = read("Price,Lat,Lon\n100,42.1,-72.5\n110,,-72.6\n120,0,0\n").market
    assert np.isnan(market.coordinates).tolist() == [[False, False], [True, True], [True, True]]


@pytest.mark.parametrize("point", ["(42.1, -72.5)", "POINT (-72.5 42.1)"])
def test_coordinates_in_one_cell(point):
    assert read(f'Price,Location\n100,"{point}"\n').market.coordinates.tolist() == [[42.1, -72.5]]


def test_an_unclear_price_column_is_asked_for():
    text = "List price,Assessed value,Beds\n100,90,3\n120,95,4\n"
    with pytest.raises(Question) as asked:
        read(text)
    assert (asked.value.option, asked.value.choices[:2]) == (
        "price",
        ("List price", "Assessed value"),
    )
    assert read(text, price="assessed_value").market.price.name == "Assessed value"
    with pytest.raises(InputError, match='"Sold" is missing'):
        read(text, price="Sold")


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("MSSubClass", [20, 60, 20], Role.CATEGORY),
        ("OverallQual", [5, 7, 6], Role.GRADE),
        ("GarageArea", [0, 400, 520], Role.AREA),
        ("yr_renovated", [0, 1991, 0], Role.YEAR),
        ("Fireplaces", [0, 1, 0], Role.QUANTITY),
        ("waterfront", [0, 1, 0], Role.CATEGORY),
        ("total_bedrooms", [129, 1106, 190], Role.QUANTITY),
        ("size", ["2 BHK", "4 Bedroom", "3 BHK"], Role.BEDROOMS),
        ("Area", ["Downtown", "Hills", "Hills"], Role.NEIGHBOURHOOD),
        ("HouseStyle", ["1Story", "2Story"] * 5 + ["SLvl"], Role.CATEGORY),
        ("PoolArea", [0] * 200 + [512], Role.AREA),
        ("Status", ["Ready to move", "Under construction"], Role.CATEGORY),
        ("Beurkundung", ["2024-01-05", "2024-02-20"], Role.SALE_DATE),
    ],
)
def test_roles_come_from_headers_and_values(name, cells, role):
    assert with_column(name, cells)[0].role is role


def test_a_score_on_which_less_is_better_is_no_grade():
    sales = pd.DataFrame({"Price": [400, 300, 200, 100], "Condition": [1, 2, 3, 4]})
    assert read_sales(sales).column("Condition").role is Role.QUANTITY


def test_a_year_of_zero_is_no_year():
    assert with_column("Year renovated", [0, 1991])[1] == [None, 1991]


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("KitchenQual", ("Po", "Fa", "TA", "Gd", "Ex")),
        ("Condition", ("3 - Fair", "Average", "Very Good")),
        ("estado_conservacao", ("Mau", "Regular", "Bom")),
        ("Zustand", ("renovierungsbedürftig", "gepflegt", "neuwertig")),
        ("furnishing", ("unfurnished", "semi-furnished", "furnished")),
        ("EPC rating", ("G", "C", "A", "A+")),
    ],
)
def test_worded_scales_are_ordered(name, order):
    assert with_column(name, sorted(order))[0].levels == order


def test_spellings_of_a_level_are_merged():
    assert set(with_column("Roof", ["Slate", "SLATE ", "Slate", "Tile"])[1]) == {"Slate", "Tile"}


def test_cells_that_list_values_give_one_fact_each():
    market = read('Price,Walls\n1,"Brick, Frame"\n2,Frame\n3,brick\n4,\n5,Brick veneer\n').market
    assert [column.name for column in market.features] == ["Walls: Brick", "Walls: Frame"]
    assert market.sales["Walls: Brick"].tolist() == ["Yes", "No", "Yes", np.nan, "No"]


def test_none_is_told_from_unknown():
    market = read(
        "Price,GarageArea,GarageQual,GarageYrBlt,Fence\n"
        "100,0,NA,NA,NA\n110,400,NA,1990,Wood\n120,500,Gd,2000,NA\n130,NA,NA,NA,NA\n140,300,Fa,,\n"
    ).market
    assert market.sales["GarageQual"].tolist() == [ABSENT, np.nan, "Gd", np.nan, "Fa"]
    assert market.column("GarageQual").levels == (ABSENT, "Fa", "Gd")
    assert market.sales["Fence"].tolist() == [ABSENT, "Wood", ABSENT, ABSENT, ABSENT]
    homes = market.frame([{"GarageArea": 0}, {"GarageArea": 0, "GarageQual": "Gd"}])
    lacking, stated = (
        market.facts(home) for _, home in settle_parts(market.columns, homes).iterrows()
    )
    assert lacking == {"GarageArea": 0, "GarageQual": ABSENT}
    assert stated == {"GarageArea": 0, "GarageQual": "Gd"}


def test_a_basement_with_no_finished_area_is_still_a_basement():
    market = read("Price,BsmtFinSF,TotalBsmtSF\n100,0,800\n110,0,0\n120,300,900\n").market
    assert [column.name for column in market.columns if column.tells_absence] == ["TotalBsmtSF"]


def test_units_in_cells_and_in_a_column_of_their_own():
    market = read(
        "price,sqft,lotAreaValue,lotAreaUnit\n1,1000,0.5,acres\n2,100 sq. meter,7000,sqft\n"
    ).market
    assert market.sales["lotAreaValue"].tolist() == pytest.approx([21_780, 7_000])
    assert market.sales["sqft"].tolist() == pytest.approx([1_000, 1_076.391])


def test_another_area_unit_converts_stated_areas_and_names_unstated_ones():
    assert with_column("sqft", [1000, 2000], area_unit="m²")[1] == pytest.approx(
        [92.903, 185.806], 1e-4
    )
    column, values = with_column("Living area", [100, 200], area_unit="m²")
    assert (column.unit, values) == ("m²", [100, 200])


@pytest.mark.parametrize(
    ("header", "cell", "currency"),
    [("Price", "5", ""), ("Price", "£5", "£"), ("price_eur", "5", "€"), ("Price ($000)", "5", "")],
)
def test_only_a_given_currency_is_printed(header, cell, currency):
    assert read(f"{header},Beds\n{cell},2\n").market.currency == currency


def test_the_user_overrules_the_reader():
    options = {"roles": {"Beds": Role.CATEGORY}, "grades": {"Roof": ("Tin", "Slate")}}
    market = read("Price,Beds,Roof\n1,2,Slate\n2,3,Tin\n", **options).market
    assert market.sales["Beds"].tolist() == ["2", "3"]
    assert market.column("Roof").levels == ("Tin", "Slate")


def test_any_column_can_take_any_role():
    sales = simulated_sales(25).assign(Walls=["Brick, Frame", "Frame", "Brick", "", "x"] * 5)
    sales = sales[["Sale price", "Address", "Sale date", "Living area", "Walls"]]
    for role in set(Role) - {Role.PRICE}:
        for name in sales.columns[1:]:
            market = read_sales(sales, roles={name: role})
            assert market.column(name).role is role
            assert market.column(name).is_numeric == (market.sales[name].dtype == float)


def test_one_corrected_price_changes_the_digest():
    sales = simulated_sales(50)
    digest = read_sales(sales).digest
    assert read_sales(sales.copy()).digest == digest
    sales.loc[7, "Sale price"] += 100
    assert read_sales(sales).digest != digest


def test_the_summary_says_what_was_understood():
    reading = read("MLS#,ClosePrice,CloseDate\nA1,100,2024-01-02\nA2,120,2026-07-01\n")
    assert reading.summary == (
        "2 closed sales, January 2024 to July 2026; price from ClosePrice; 1 column set aside."
    )


def test_samples_are_read_whole(ames, windsor):
    assert (len(ames), len(windsor)) == (2_930, 546)
    assert ames.column("Sale condition").ordinary == "Normal"


def test_acres_among_square_feet_are_counted_and_not_used():
    reading = read("Price,Lot sqft\n100,7000\n110,0.25\n120,0\n")
    assert reading.unreadable[0].examples == ("0.25",)
