"""Headers and spellings of real exports, one at a time, beside plain sales."""

import numpy as np
import pandas as pd
import pytest

from core import read_sales
from core.data.columns import Role
from core.data.homes.reading import read_homes
from core.data.options import Question, Rule
from core.data.parts import lacks
from core.data.reading import inspect_sales

COUNT = 60
RANDOM = np.random.default_rng(0)
AREAS = RANDOM.integers(80, 200, COUNT)
PRICES = (3_000 * AREAS * RANDOM.lognormal(0, 0.15, COUNT)).round()
ADDRESSES = [f"{n + 1} {('Elm St', 'Oak Ave', 'Bay Rd')[n % 3]}" for n in range(COUNT)]


def sales(columns, price="Sale price"):
    return pd.DataFrame({price: PRICES} | {h: np.resize(v, COUNT) for h, v in columns.items()})


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("St", ["CS", "CS", "A", "PS"], Role.STATUS),
        ("S", ["S", "S", "A"], Role.STATUS),
        ("Subdivision/Complex", ["Elm Park", "The Oaks"], Role.NEIGHBOURHOOD),
        ("Baths - 1/2", [0, 1, 2], Role.HALF_BATHS),
        ("Contract Status Change Date", ["03/25/24", "04/02/24"], Role.SALE_DATE),
        ("YrBuilt", ["1978/ASR", "2001/BLD"], Role.YEAR_BUILT),
        ("hdpData/homeInfo/lotAreaValue", [5_000, 7_200], Role.LOT_AREA),
        ("char_fbath", [1, 2, 3], Role.BATHS),
        ("char_gar1_size", ["1 cars", "2.5 cars"], Role.QUANTITY),
        ("FINISHEDLIVINGAREA", AREAS, Role.LIVING_AREA),
        ("PHY_ZIPCD", [33101, 33102], Role.POSTCODE),
        ("EXTWALL", [6, 14, 22], Role.CATEGORY),
        ("location", ADDRESSES, Role.ADDRESS),
        ("Address", ["Punak", "Shahran"], Role.NEIGHBOURHOOD),
        ("CP", ["N", "S", "W"], Role.CATEGORY),
        ("SCHEDNUM", RANDOM.integers(10**11, 10**12, COUNT), Role.IDENTIFIER),
        ("List $", PRICES, Role.LIST_PRICE),
        ("Approx Sq Ft", ["1500-2000", "< 700", "5000+"], Role.LIVING_AREA),
        ("Y", [38.91234, 38.95678], Role.LATITUDE),
        ("Y", [3, 40], Role.QUANTITY),
        ("Wohnfl. (m²)", AREAS, Role.LIVING_AREA),
        ("Metros construidos", AREAS, Role.LIVING_AREA),
        ("Hab.", [2, 3], Role.BEDROOMS),
        ("C.P.", [28001, 28002], Role.POSTCODE),
        ("Inhoud", ["350 m³", "420 m³"], Role.QUANTITY),
        ("Aantal kamers", ["4 kamers (3 slaapkamers)", "2 kamers"], Role.QUANTITY),
        ("Datum afmelding", ["25-03-2024", "02-04-2024"], Role.SALE_DATE),
        ("Stato", ["Buono / Abitabile", "Da ristrutturare"], Role.GRADE),
    ],
)
def test_a_column_gets_its_role(header, cells, role):
    reading = inspect_sales(sales({header: cells}))
    assert reading.market.column(header).role is role
    assert not reading.unreadable


@pytest.mark.parametrize(
    ("header", "rival"),
    [
        ("SALE_PRC1", "SALE_PRC2"),
        ("L/C Price", "$/Sqft"),
        ("Cena transakcyjna", "Cena za m2"),
        ("Sold Pr", "Search Price"),
        ("latestPrice", "numPriceChanges"),
        ("Gross Sale Price", "Net Sale Price"),
        ("price", "sqm_price"),
    ],
)
def test_the_price_is_found_without_a_question(header, rival):
    assert read_sales(sales({rival: AREAS}, price=header)).price.name == header


@pytest.mark.parametrize("rival", ["meter_sale_price", "numPriceChanges", "Price sqft"])
def test_a_column_that_only_mentions_the_price_is_not_taken_for_it(rival):
    with pytest.raises(Question, match="not clear which column"):
        read_sales(sales({rival: AREAS}, price="actual_worth"))


def test_beside_a_total_price_a_plain_price_is_for_each_square_metre():
    market = read_sales(sales({"price": (PRICES / AREAS).round(), "square": AREAS}, "totalPrice"))
    assert market.price.name == "totalPrice"
    assert market.find(Role.LIST_PRICE) is None
    assert [column.name for column in market.features] == ["square"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Sconto %", [1.5, 4.0]),
        ("mailing_zip", [19103, 10001]),
        ("SOURCE", ["NWMLS", "Public Records"]),
        ("Mäklare", ["Berg", "Lind"]),
    ],
)
def test_what_is_not_about_the_home_is_set_aside(header, cells):
    market = read_sales(sales({header: cells, "Water source": ["Well", "Mains"]}))
    assert [column.name for column in market.features] == ["Water source"]


@pytest.mark.parametrize(
    ("header", "cells", "rule"),
    [
        ("SALEDESC", ["VALID SALE", "LOVE&AFFECTION"], Rule.NOT_ARMS_LENGTH),
        ("SALEDESC", ["VALID SALE", "MULTI-PARCEL SA"], Rule.PACKAGE),
        ("sale_filter_deed_type", ["false", "true"], Rule.NOT_ARMS_LENGTH),
        ("Status", ["Sold Off Market", "Off Market"], Rule.UNSOLD),
        ("Objektart", ["Einfamilienhaus", "Baugrundstück"], Rule.NOT_A_HOME),
        ("Type", ["Land(Land and Building)", "Land(Land Only)"], Rule.NOT_A_HOME),
        ("Primary purpose", ["RESIDENCE", "VACANT LAND"], Rule.NOT_A_HOME),
    ],
)
def test_a_registry_marks_rows_in_its_own_words(header, cells, rule):
    assert inspect_sales(sales({header: cells})).excluded == {rule: COUNT // 2}


def test_a_bare_year_that_is_not_the_sales_is_the_year_built():
    market = read_sales(sales({"Sold": "2024-03-25", "Yr": [1950, 1985, 2010]}))
    assert market.column("Yr").role is Role.YEAR_BUILT


@pytest.mark.parametrize(
    ("written", "meant", "given"),
    [
        (["1", "2.1", "2.2", "3.0"], [1, 2.5, 3, 3], 3.5),
        (["1.1", "2.5", "2"], [1.5, 2.5, 2], 3.5),
        (["2F 1H", "1 full, 2 half", "2"], [2.5, 2, 2], 3.5),
        (["1.75", "2.25", "2.5"], [1.75, 2.25, 2.5], 3.5),
        (["1.1", "1.4", "1.7", "2.2"], [1.1, 1.4, 1.7, 2.2], 3.1),
    ],
)
def test_the_digit_after_the_point_counts_half_bathrooms_unless_they_are_averages(
    written, meant, given
):
    market = read_sales(sales({"Baths": written}))
    assert market.sales["Baths"].head(len(meant)).tolist() == meant
    for cell in (3.1, "3.1 baths"):
        assert read_homes({"Baths": cell}, market).facts["Baths"].tolist() == [given]


@pytest.mark.parametrize(
    ("years", "never"),
    [([0, 0, 1991], 40), ([None, None, 1991], 40), ([None, *range(1991, 2000)], 0)],
)
def test_no_year_of_renovation_is_never_unless_nearly_every_home_has_one(years, never):
    market = read_sales(sales({"yr_renovated": years}))
    assert lacks(market.columns, market.sales, "renovation").sum() == never
    assert market.sales["yr_renovated"].min() == 1991


def test_a_land_registers_area_is_the_lot_in_metres_or_hectares():
    market = read_sales(sales({"Area": ["650", "421.8", "1.214"], "Area type": ["M", "M", "H"]}))
    assert [(c.role, c.unit) for c in market.features] == [(Role.LOT_AREA, "m²")]
    assert market.sales["Area"].head(3).tolist() == pytest.approx([650, 421.8, 12_140])
    assert read_homes({"Area": 2, "Area type": "H"}, market).facts["Area"].tolist() == [20_000]


def test_a_few_acres_among_square_feet_are_not_thousands_of_acres():
    market = read_sales(sales({"Lot": ["8,000 sq ft", "9,500 sq ft", "1.125 acres"]}))
    assert market.sales["Lot"].head(3).tolist() == pytest.approx([8_000, 9_500, 49_005])


def test_sales_that_share_a_parcel_are_one_home_whatever_their_addresses():
    table = sales({"Address": ADDRESSES, "Parcel": [f"P{n}" for n in range(COUNT)]})
    table.loc[1, "Parcel"] = table.loc[0, "Parcel"]
    table.loc[2, "Address"] = table.loc[1, "Address"]
    market = read_sales(table)
    assert market.groups[:4].tolist() == [0, 0, 0, 1]
    assert market.trainable_homes == COUNT - 2
    assert market.holding_out(frozenset(market.sales.index[2:5])).trainable_homes == COUNT - 4


def test_rooms_are_not_ringgit():
    assert read_sales(sales({"RM": [5.5, 6.25]})).currency == ""


@pytest.mark.parametrize(
    ("header", "cells", "given", "facts"),
    [
        ("Br/Ba", ["3/2,0,1,0", "2/1,0,0,0"], "4/2.5", {"Bedrooms": 4, "Bathrooms": 2.5}),
        ("LSqft/Ac", ["6,000/0.1377", "8,712/0.2"], "4,356/0.1", {"Lot area": 4_356}),
        ("Address", ADDRESSES, "900 OAK AVE, Apt 3", {"Street": "Oak Ave"}),
        (
            "Postcode",
            ["LS6 2AB", "LS17 8QT"],
            "ls17 1aa",
            {"Postcode": "ls17 1aa", "Postcode district": "LS17"},
        ),
    ],
)
def test_facts_are_taken_out_of_a_cell_in_homes_as_in_sales(header, cells, given, facts):
    market = read_sales(sales({header: cells}))
    assert market.facts(read_homes({header: given}, market).facts.iloc[0]) == facts


def test_flats_that_a_builder_sells_in_pairs_are_sales():
    houses = sales({"Address": ADDRESSES, "Living area": AREAS, "Sale date": "2024-03-25"})
    flats = pd.DataFrame(
        {
            "Sale price": np.repeat([400_000, 1_300_000, 1_350_000, 1_400_000], [1, 2, 2, 2]),
            "Address": [f"500 Sea Rd, Apt {n}" for n in range(7)],
            "Living area": [140, 140, 141, 140, 141, 140, 141],
            "Sale date": "2024-05-14",
            "Year built": 2024,
        }
    )
    assert inspect_sales(pd.concat([houses, flats])).excluded == {}


@pytest.mark.parametrize("kind", [None, str, object])
def test_a_home_reads_the_same_alone_as_beside_one_that_needs_parsing(ames, kind):
    homes = ames.sales[[column.name for column in ames.features]].head(8).astype(object)
    homes = homes.infer_objects() if kind is None else homes.astype(kind)
    awkward = pd.DataFrame("see remarks", [0], homes.columns)
    together = read_homes(pd.concat([homes, awkward]), ames).facts
    for row in range(len(homes)):
        alone = read_homes(homes.iloc[[row]], ames).facts
        assert ames.facts(alone.iloc[0]) == ames.facts(together.iloc[row])
