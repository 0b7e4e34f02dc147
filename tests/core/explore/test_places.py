import numpy as np
import pytest

from core.data.columns import Role
from core.explore import places
from tests.markets import market_of

TOWN = market_of(
    [100] * 5 + [300] * 5 + [900],
    place=(Role.NEIGHBOURHOOD, ["Low"] * 5 + ["High"] * 5 + ["Lone"]),
    area=(Role.LIVING_AREA, [10] * 5 + [60] * 6),
    lat=(Role.LATITUDE, [np.nan, *np.linspace(42, 42.1, 10)]),
    lon=(Role.LONGITUDE, np.linspace(-93, -93.1, 11)),
)


def test_the_table_ranks_places_but_one_sale_does_not_make_the_headline():
    table = places.place_table(TOWN, "place")
    assert table["Median price"].to_dict() == {"Lone": 900, "High": 300, "Low": 100}
    assert table.loc["Low", "Vs market"] == pytest.approx(-200 / 3)
    assert "highest in High ($300) and lowest in Low ($100)" in places.places_finding(TOWN, "place")


def test_two_places_are_compared_in_price_and_for_size():
    comparison = places.compare_places(TOWN, "place", "High", "Low")
    assert (
        comparison.finding
        == "The median home costs 200% more in High than in Low; for its size, 50% less."
    )
    assert comparison.facts.loc["area"].tolist() == ["60", "10"]


def test_a_sale_with_no_location_is_counted_and_left_off_the_map():
    found = places.sales_map(TOWN, places.price_measures(TOWN)["Price"])
    assert len(found.markers) == 10
    assert found.note.startswith("1 sale can't be shown")


def test_an_estimate_that_is_too_high_is_a_positive_error():
    np.testing.assert_allclose(places.model_error(TOWN, TOWN.prices * 1.1).values, 0.1)


def test_a_large_market_is_binned_without_losing_a_sale():
    north, east = np.random.default_rng(0).random((2, 40_000)) / 10
    market = market_of(100 + 1000 * north, lat=(Role.LATITUDE, north), lon=(Role.LONGITUDE, east))
    found = places.sales_map(market, places.price_measures(market)["Price"])
    assert 1000 < len(found.markers) <= places.MOST_MARKERS
    assert found.markers["name"].str.extract(r"(\d+)")[0].astype(int).sum() == 40_000
    np.testing.assert_allclose(found.markers["value"], 100 + 1000 * found.markers["latitude"])
    assert "highest in the north" in found.finding
