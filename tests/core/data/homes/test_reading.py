import numpy as np
import pandas as pd
import pytest

from core import InputError, read_sales
from core.data.columns import ABSENT
from core.data.homes.reading import read_homes
from core.data.homes.recognition import same_home
from core.data.options import Question
from tests.simulate import simulated_sales

SALES = """SalePrice,CloseDate,sqft_living,Share,Zip,KitchenQual,Walls,Pool,Fence
200000,25/03/2025,"1,200",0.5,01001,Gd,"Brick, Frame",Y,NA
250000,03/04/2025,"1,650",1.125,01002,TA,Frame,N,Wood
300000,10/05/2025,"2,100",0.75,01001,Fa,Brick,N,NA
"""


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    path = tmp_path_factory.mktemp("homes") / "sales.csv"
    path.write_text(SALES)
    return read_sales(path)


def facts(market, source):
    return market.facts(read_homes(source, market).facts.iloc[0])


def test_the_sales_read_as_homes_are_the_sales_without_their_prices(market):
    homes = read_homes(("homes.csv", SALES.encode()), market).facts
    assert homes["SalePrice"].isna().all()
    expected = market.sales.reset_index(drop=True).assign(SalePrice=np.nan)
    pd.testing.assert_frame_equal(homes.astype(object), expected.astype(object))


def test_a_home_alone_reads_as_it_does_in_a_list(market):
    rows = pd.DataFrame(
        {
            "CloseDate": ["05/06/2025", "28/06/2025"],
            "sqft_living": ["1.850", "950.5"],
            "Share": ["1.250", "0,5"],
            "Pool": ["yes", "maybe"],
        }
    )
    alone, listed = read_homes(rows[:1], market).facts, read_homes(rows, market).facts
    pd.testing.assert_series_equal(alone.iloc[0], listed.iloc[0])
    assert alone.iloc[0][list(rows)].tolist() == [pd.Timestamp("2025-06-05"), 1_850, 1.25, "Yes"]


@pytest.mark.parametrize("header", ["SQFT LIVING", "Living area (sq ft)", "Living area", "GLA"])
def test_headers_match_by_name_title_label_or_role(market, header):
    assert facts(market, {header: 1_500}) == {"sqft_living": 1_500}


@pytest.mark.parametrize("home", [{"Living area (m²)": 100}, {"sqft_living": "100 m2"}])
def test_areas_are_converted_to_the_markets_unit(market, home):
    assert facts(market, home) == {"sqft_living": pytest.approx(1_076.391)}


def test_levels_take_the_markets_spelling(market):
    home = {"Zip": 1001, "KitchenQual": "good", "Walls": "frame; Stone", "Pool": True}
    assert facts(market, home) == {
        "Zip": "01001",
        "KitchenQual": "Gd",
        "Walls: Brick": "No",
        "Walls: Frame": "Yes",
        "Pool": "Yes",
    }
    assert facts(market, {"Zip": "99999", "KitchenQual": "Ex"}) == {
        "Zip": "99999",
        "KitchenQual": "Gd",
    }


def test_a_blank_means_what_it_meant_in_the_sales(market):
    assert facts(market, ("homes.csv", b"Pool,Fence\nY,NA\n"))["Fence"] == ABSENT
    assert "Fence" not in facts(market, {"Pool": "Y", "Fence": None})


def test_a_bad_row_gets_its_reason_and_stops_no_other(market):
    text = b"Ref,sqft_living,Pool\na,1500,Y\nb,big,N\nc,-5,\nd,1,500,N\n"
    homes = read_homes(("homes.csv", text), market)
    assert homes.usable.tolist() == [True, True, False, False]
    assert homes.problems[:2].tolist() == ["", 'Living area "big" could not be read']
    assert "No fact" in homes.problems[2] and "more cells" in homes.problems[3]
    assert homes.given["Ref"].tolist() == list("abcd")


def test_the_asking_price_is_kept_and_the_sale_price_is_not(market):
    homes = read_homes({"Pool": "Y", "List price": "$250,000", "SalePrice": 240_000}, market)
    assert homes.asking.tolist() == [250_000]
    assert not (homes.facts.select_dtypes(float) > 100_000).any(axis=None)


def test_an_open_date_order_is_asked_for(simulated):
    home = {"Bedrooms": 3, "Sale date": "03/04/2025"}
    with pytest.raises(Question):
        read_homes(home, simulated)
    assert read_homes(home, simulated, date_order="mdy").facts["Sale date"][0].month == 3


def test_year_and_month_match_a_whole_date_and_back(simulated, ames):
    home = read_homes({"Bedrooms": 3, "YrSold": 2025, "MoSold": 3}, simulated).facts
    assert home["Sale date"][0] == pd.Timestamp("2025-03-01")
    home = read_homes({"Bedrooms": 3, "CloseDate": "2009-05-20"}, ames).facts
    assert home["Sale date"][0] == pd.Timestamp("2009-05-20")


def test_homes_that_match_nothing_are_refused(market):
    with pytest.raises(InputError, match='headers like "sqft_living"'):
        read_homes({"Colour": "Red"}, market)


def test_a_home_is_recognised_by_its_address_or_parcel(simulated, ames):
    homes = read_homes(
        [{"Address": a, "Bedrooms": 3} for a in ("7 SAMPLE WAY.", "7 Oak")], simulated
    )
    assert same_home(simulated, homes.facts).tolist() == [simulated.groups[6], -1]
    home = read_homes({"PID": 526350040, "Bedrooms": 2}, ames)
    assert same_home(ames, home.facts).tolist() == [ames.groups[1]]


def test_a_row_number_recognises_no_home():
    sales = simulated_sales(50).drop(columns="Address").assign(Id=range(1, 51))
    market = read_sales(sales)
    assert (same_home(market, read_homes(sales, market).facts) == -1).all()
