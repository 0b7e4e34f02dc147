from dataclasses import replace

import numpy as np
import pytest

from core import fit, read_sales
from core.comparables.search import NONE, find_comparables, sales_on_offer, ways_from
from tests.grids import HOME, export_valuer
from tests.simulate import simulated_sales


@pytest.fixture(scope="module")
def valuer():
    return export_valuer()


def test_a_home_sold_twice_is_neither_its_own_comparable_nor_another_homes_twice(valuer):
    market = valuer.market
    assert len(set(market.groups)) == len(market) - 20
    homes = market.groups[find_comparables(valuer, market.sales)]
    assert (homes != market.groups[:, None]).all()
    assert all(len(set(row)) == 5 for row in homes)


def test_a_row_number_is_enough_to_keep_a_home_from_its_own_sale():
    valuer = fit(read_sales(simulated_sales(40).drop(columns="Address").assign(Id=range(1, 41))))
    found = find_comparables(valuer, valuer.market.sales)
    assert (found != np.arange(len(found))[:, None]).all()


def test_the_order_is_that_of_the_valuers_similarity(valuer):
    market = valuer.market
    home, is_house = market.frame([HOME]), market.sales["Property type"].eq("House").to_numpy()
    nearest = valuer.nearest(home, 20, among=is_house)[0][0]
    first_of_each_home = np.sort(np.unique(market.groups[nearest], return_index=True)[1])
    assert find_comparables(valuer, home)[0].tolist() == nearest[first_of_each_home][:5].tolist()


@pytest.mark.parametrize(("kind", "same"), [("House", 5), ("Flat", 5), ("Barn", 3), ("Castle", 0)])
def test_other_types_only_make_up_the_number(valuer, kind, same):
    found = find_comparables(valuer, valuer.market.frame([HOME | {"Property type": kind}]))[0]
    kinds = valuer.market.sales["Property type"].to_numpy()[found]
    assert NONE not in found
    assert (kinds == kind).tolist() == [True] * same + [False] * (5 - same)


def test_a_home_gets_the_same_comparables_alone_and_in_a_list(valuer):
    homes = valuer.market.sales.sample(30, random_state=1)
    together = find_comparables(valuer, homes)
    assert all(
        (find_comparables(valuer, homes[at : at + 1]) == together[at]).all() for at in (0, 17)
    )


def test_too_few_sales_leave_gaps_and_no_homes_give_no_rows(valuer):
    found = find_comparables(valuer, valuer.market.sales[:1], count=305)[0]
    assert (found != NONE).tolist() == [True] * 299 + [False] * 6
    assert find_comparables(valuer, valuer.market.sales[:0]).shape == (0, 5)


def test_a_search_offers_any_sale_but_the_homes_own(valuer):
    offered = sales_on_offer(valuer, HOME | {"Address": "25 Sample Way"}, None, "25 sample")
    names = {line.split(" · ")[0] for line in offered.values()}
    assert {"125 Sample Way", "250 Sample Way"} < names
    assert not names & {"25 Sample Way", "26 Sample Way"}


@pytest.mark.parametrize(
    ("unit", "north", "east", "way"),
    [
        # A degree of latitude is 69.1 miles or 111.2 km; at 60° one of longitude is half that.
        ("sq ft", 0.0041, -0.0082, "0.4 mi NW"),
        ("m²", 0.1, 0, "11 km N"),
        ("m²", 0, 0.1, "5.6 km E"),
        ("m²", -0.0005, 0, "0.06 km S"),
        ("m²", 0, 0, "Same spot"),
        ("m²", np.nan, 0, ""),
    ],
)
def test_distances_read_as_an_appraiser_writes_them(valuer, unit, north, east, way):
    market = replace(valuer.market, area_unit=unit)
    home = market.frame([{"Latitude": 60, "Longitude": 10}])
    sale = market.frame([{"Latitude": 60 + north, "Longitude": 10 + east}])
    assert ways_from(market, home, sale) == [way]
