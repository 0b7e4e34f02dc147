import numpy as np
import pandas as pd
import pytest

from core import InputError, read_sales
from core.data.options import Question, Rule
from core.data.reading import inspect_sales
from tests.simulate import simulated_sales

SALES = simulated_sales(200)


def changed(column, values, usual=None):
    """The sales, with these values in the first rows of a column."""
    rest = [usual] * (len(SALES) - len(values)) if usual else SALES[column][len(values) :]
    return SALES.assign(**{column: [*values, *rest]})


def saved(folder, *tables):
    paths = [folder / f"{number}.csv" for number in range(len(tables))]
    for path, table in zip(paths, tables, strict=True):
        path.write_text(table if isinstance(table, str) else table.to_csv(index=False))
    return paths


@pytest.mark.parametrize(
    ("sales", "rule"),
    [
        (changed("Status", ["Active", "Expired"], "Closed"), Rule.UNSOLD),
        (changed("Status", ["Leased", "Rented"], "Sold"), Rule.LEASE),
        (changed("Property type", ["Residential Lease"] * 2, "Leasehold flat"), Rule.LEASE),
        (
            changed("Property type", ["Vacant Land", "Condo parking"], "House with land"),
            Rule.NOT_A_HOME,
        ),
        (changed("Sale price", [1, 10]), Rule.TOKEN_PRICE),
        (changed("Arms length", ["N", "no"], "Y"), Rule.NOT_ARMS_LENGTH),
        (changed("Deed type", ["Quit claim", "Gift"], "Warranty"), Rule.NOT_ARMS_LENGTH),
        (changed("MultiParcel", ["Y", "Y"], "N"), Rule.PACKAGE),
    ],
)
def test_a_rule_counts_its_rows_and_can_be_switched_off(sales, rule):
    reading = inspect_sales(sales)
    assert reading.excluded == {rule: 2}
    assert reading.screened[0].ids.tolist() == reading.cells.index[:2].tolist()
    restored = inspect_sales(sales, rules_off=frozenset({rule})).market
    assert restored.sales.index.tolist() == reading.cells.index.tolist()


def test_unsold_listings_are_kept_as_the_competition():
    market = read_sales(changed("Status", ["Active", "Pending"], "Sold"))
    assert market.listings["Address"].tolist() == ["1 Sample Way", "2 Sample Way"]


def test_a_file_of_unsold_listings_is_used_only_on_request():
    listings = SALES.rename(columns={"Sale price": "Price"}).assign(Status="Active")
    with pytest.raises(Question, match="only unsold listings"):
        read_sales(listings)
    assert "asking prices" in inspect_sales(listings, price="Price").summary


def test_token_prices_are_relative_to_the_file():
    assert len(read_sales(SALES.assign(**{"Sale price": SALES["Sale price"] / 1e5}))) == 200
    assert len(read_sales(changed("Sale price", [10] * 130))) == 70


def test_a_row_whose_cells_have_slipped_is_left_out(tmp_path):
    text = "Price,Area,Beds\n250000,900,2\n1,250,000,2400,4\n310000,1100,3\n"
    assert inspect_sales(saved(tmp_path, text)).excluded == {Rule.MISALIGNED: 1}


def test_a_resale_is_two_sales_of_one_home_and_a_pasted_row_is_one(tmp_path):
    text = (
        "Parcel,Price,Sold,Area\n07-1,200000,2022-03-15,900\n071,250000,2024-05-20,900\n"
        "07-2,210000,2023-01-10,950\n07-2,210000,2023-01-10,950\n07-3,210000,2023-01-10,950\n"
    )
    reading = inspect_sales(saved(tmp_path, text))
    assert reading.excluded == {Rule.REPEATED: 1}
    assert reading.market.groups.tolist() == [0, 0, 1, 2]


def test_homes_are_told_by_address_with_unit_and_not_by_listing():
    sales = pd.DataFrame(
        {
            "MLS#": ["A1", "A2", "A3", "A4"],
            "Address": ["12 Elm Street", "12 ELM ST.", "12 Elm St", "12 Elm St"],
            "Unit": ["3", "#3", "4", "3"],
            "Zip": ["01001", "01001", "01001", "01002"],
            "Price": [100, 120, 130, 140],
        }
    )
    assert read_sales(sales).groups.tolist() == [0, 0, 1, 2]


def test_an_address_shared_by_many_flats_is_not_one_home():
    assert read_sales(SALES.assign(Address=["1 Tower Road", "2 Tower Road"] * 100)).homes is None


def test_one_price_over_several_dwellings_is_left_out():
    package = SALES.copy()
    package.loc[:2, "Sale date"] = pd.Timestamp("2025-03-14")
    package.loc[:2, "Sale price"] = SALES["Sale price"][:3].sum()
    assert inspect_sales(package).excluded == {Rule.PACKAGE: 3}


def test_the_rows_of_one_deed_with_one_dwelling_become_one_sale(tmp_path):
    text = (
        "Date mutation|Valeur fonciere|No voie|Voie|Type local|"
        "Surface reelle bati|Surface terrain\n"
        "13/01/2020|179210,00|102|CULOTTE|Maison|90|1000\n"
        "13/01/2020|179210,00|102|CULOTTE|Maison|90|360\n"
        "13/01/2020|179210,00||VILLAGE|||140\n"
        "14/01/2020|253650,00|5|BAS|Appartement|50|\n"
        "14/01/2020|253650,00|5|BAS|Appartement|45|\n"
        "15/01/2020|97000,00|16|GRAVES|Appartement|92|\n"
    )
    reading = inspect_sales(saved(tmp_path, text))
    assert reading.excluded == {Rule.NOT_A_HOME: 1, Rule.SAME_DEED: 1, Rule.PACKAGE: 2}
    assert reading.market.sales["Surface terrain"].iloc[0] == 1_500


def test_a_price_with_an_extra_zero_is_flagged_and_kept():
    reading = inspect_sales(changed("Sale price", [SALES["Sale price"][0] * 10]))
    assert reading.flagged.index.tolist() == [reading.market.sales.index[0]]


@pytest.mark.parametrize("key", ["ListingId", "Address"])
def test_next_months_export_closes_listings_and_moves_no_id(tmp_path, key):
    june = f"{key},Status,Price,Sold\n1 Elm,Closed,100,2025-06-03\n"
    june += "2 Elm,Active,210,\n3 Elm,Active,300,\n"
    july = f"STATUS,{key},price,Sold\nClosed,1 Elm,100,06/03/2025\nClosed,2 Elm,200,07/25/2025\n"
    paths = saved(tmp_path, june, july)
    before, after = inspect_sales(paths[0]), inspect_sales(paths)
    assert after.excluded == {Rule.OVERLAP: 2, Rule.UNSOLD: 1}
    assert after.market.prices.tolist() == [100, 200]
    assert after.market.sales.index.tolist() == before.cells.index[:2].tolist()
    assert after.cells.index.is_unique and after.cells.index.max() < 2**53


def test_each_file_keeps_its_own_date_order_and_decimal_mark(tmp_path):
    one = "Price;Sold;Share\n100;03/04/2025;1,250\n110;25/04/2025;0,5\n"
    other = "Price;Sold;Share\n120;03/04/2025;1.250\n130;04/25/2025;0.5\n"
    market = read_sales(saved(tmp_path, one, other))
    assert market.dates.dt.month.tolist() == [4, 4, 3, 4]
    np.testing.assert_array_equal(market.sales["Share"], [1.25, 0.5] * 2)


def test_files_with_other_columns_do_not_combine(tmp_path):
    with pytest.raises(InputError, match="same columns"):
        read_sales(saved(tmp_path, SALES, "Price,Colour\n1,Red\n"))


def test_the_newest_row_wins_even_if_it_goes_back_to_an_older_one(tmp_path):
    exports = [
        f"MLS#,Price,Beds\nA1,{price},3\nB{n},150,2\n" for n, price in enumerate([100, 110, 100])
    ]
    assert sorted(read_sales(saved(tmp_path, *exports)).prices) == [100, 150, 150, 150]


def test_a_sale_is_named_by_its_row_whatever_is_left_out(tmp_path):
    files = saved(tmp_path, "Price,Beds\n0,1\n200,2\n300,3\n", "Price,Beds\n400,4\n500,5\n")
    market = read_sales(files)
    assert market.names(market.sales).tolist() == ["Sale 2", "Sale 3", "Sale 4", "Sale 5"]
    some = market.take(np.array([1, 3]))
    assert some.names(some.sales).tolist() == ["Sale 3", "Sale 5"]
