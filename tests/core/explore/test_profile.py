import numpy as np
import pandas as pd
import pytest

from core.data.columns import Role
from core.explore.profile import column_profile, headline, sales_table, search
from tests.markets import market_of

MARKET = market_of(
    [100_000, 200_000, 600_000],
    area=(Role.LIVING_AREA, [1000, 0, 2000], {"unit": "sq ft"}),
    sold=(Role.SALE_DATE, pd.to_datetime(["2023-05-02", None, "2024-02-01"])),
    place=(Role.NEIGHBOURHOOD, ["Old Town (N)", "Old Town (N)", None]),
    grade=(Role.GRADE, ["Good", "Poor", "Good"], {"levels": ("Poor", "Fair", "Good")}),
    zone=(Role.CATEGORY, ["R", "R", "R"]),
)


def test_the_headline_leaves_an_area_of_zero_out_of_price_per_area():
    summary = headline(MARKET)
    assert dict(summary.figures) == {
        "Sales": "3",
        "Median price": "$200,000",
        "Price per sq ft": "$200",
        "Period": "2023–2024",
    }
    assert "from May 2023 to February 2024" in summary.finding


def test_the_table_describes_each_kind_of_column():
    table = column_profile(MARKET).table.set_index("Column")
    assert table.loc["grade", ["Distinct", "Typical", "Range"]].tolist() == [
        2,
        "Good",
        "Poor to Good",
    ]
    assert table.loc["grade", "Distribution"] == [1, 0, 2]
    assert table.loc["place", "Unknown"] == pytest.approx(100 / 3)
    assert table.loc["sold", "Range"] == "May 2023 to February 2024"
    assert table.loc["zone", "Note"].startswith("Nearly always")


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("old", [0, 1]),
        ("(n", [0, 1]),
        ("town good", [0]),
        ("$600,000", [2]),
        ("600", []),
        ("2024", [2]),
        ("nan", []),
        (".*", []),
    ],
)
def test_search_wants_every_word_taken_literally(query, rows):
    assert np.flatnonzero(search(MARKET, query)).tolist() == rows


def test_the_sales_table_loses_no_column_to_a_repeated_title():
    market = market_of([1, 2], Sale=(Role.QUANTITY, [5, 6]))
    assert sales_table(market).iloc[0].tolist() == ["Sale 1", 1, 5]
