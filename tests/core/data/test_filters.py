from dataclasses import replace

import pytest

from core import InputError
from core.data.filters import Choices, Filters, choices


def test_filters_combine_and_include_both_end_months(ames):
    filters = Filters(("Duplex", "End townhouse"), ("North Ames",), "2007-03", "2008-06")
    sales = ames.sales
    months = ames.dates.dt.year * 100 + ames.dates.dt.month
    expected = sales[
        sales["Property type"].isin(["Duplex", "End townhouse"])
        & (sales["Neighbourhood"] == "North Ames")
        & months.between(200703, 200806)
    ]
    narrowed = filters.apply(ames)
    assert len(expected) > 5
    assert narrowed.sales.index.equals(expected.index)
    assert narrowed.digest != ames.digest


def test_no_filter_is_the_same_market(ames):
    assert Filters().apply(ames) is ames


def test_listings_follow_the_area_but_not_the_dates(simulated):
    market = replace(simulated, listings=simulated.sales)
    narrowed = Filters(areas=("Dogwood",), first_month="2026-01").apply(market)
    assert len(narrowed) < len(narrowed.listings)
    assert len(narrowed.listings) == (simulated.sales["Neighbourhood"] == "Dogwood").sum()


def test_the_same_sales_with_other_listings_are_another_market(simulated):
    in_dogwood = (simulated.sales["Neighbourhood"] == "Dogwood").to_numpy()
    market = replace(simulated.take(in_dogwood), listings=simulated.sales)
    one, two = (Filters(areas=("Dogwood", *more)).apply(market) for more in ([], ["Elm Grove"]))
    assert one.sales.equals(two.sales)
    assert one.digest != two.digest


def test_a_filter_that_leaves_nothing_says_so(ames):
    with pytest.raises(InputError, match="No sales match the filters"):
        Filters(("Duplex",), ("Stone Brook",)).apply(ames)


def test_only_what_a_market_has_is_offered(ames, windsor):
    offered = choices(ames)
    assert (len(offered.types), len(offered.areas), len(offered.months)) == (5, 28, 55)
    assert choices(windsor) == Choices((), (), ())


def test_choices_no_longer_on_offer_are_dropped(ames, windsor):
    filters = Filters(("Duplex", "Castle"), first_month="2007-01")
    assert filters.within(choices(ames)) == Filters(("Duplex",), first_month="2007-01")
    assert not filters.within(choices(windsor))


def test_description():
    filters = Filters(("Flat", "House"), tuple("abcd"), "2024-03")
    assert filters.description == "Flat and House · 4 areas · from March 2024"
