import subprocess
import sys

import numpy as np
import pytest

from core.data.columns import ABSENT, Column, Role
from core.data.wording import fact_text
from core.pricing.form.changes import out_of_step, with_changes
from core.pricing.form.fields import form_for
from core.pricing.form.location import point_of, relocated
from tests.markets import market_of

FLOORS = ("Ground floor area", "Upper floor area", "Roughly finished area")


@pytest.fixture(scope="module")
def form(ames):
    return form_for(ames)


@pytest.fixture(scope="module")
def two_storeys(ames):
    homes = ames.sales.query("`Upper floor area` > 0 and `Garage spaces` == 2")
    return ames.facts(homes.dropna().iloc[0])


@pytest.fixture(scope="module")
def town():
    """West and East, each with two postcodes of its own."""
    east = np.linspace(0, 0.04, 80)
    return market_of(
        np.linspace(100, 200, 80),
        area=(Role.NEIGHBOURHOOD, np.repeat(["West", "East"], 40)),
        code=(Role.POSTCODE, np.repeat(["W1", "W2", "E1", "E2"], 20)),
        lat=(Role.LATITUDE, np.full(80, 50.0)),
        lon=(Role.LONGITUDE, 10 + east),
    )


def test_each_fact_but_the_terms_of_sale_is_asked_once(ames, form):
    details = [field for group in form.details.values() for field in group]
    asked = [field.column for field in (*form.main, *form.location, *details)]
    wanted = {column for column in ames.features if column.role is not Role.SALE_TERMS}
    assert len(asked) == len(wanted)
    assert set(asked) == wanted
    assert 8 <= len(form.main) <= 10


def fitted(form, home, **changes):
    """The home after these changes, and after the offer to change the others is taken."""
    after = with_changes(home, {name.replace("_", " "): value for name, value in changes.items()})
    return with_changes(after, out_of_step(form, home, after))


def test_entries_that_no_longer_fit_the_market_are_not_priced(form):
    assert form.valid({"Gone": 1.0, "Living area": "large", "Neighbourhood": 4.0}) == {}


def test_floors_and_their_total_keep_adding_up(form, two_storeys):
    larger = fitted(form, two_storeys, Living_area=3000.0)
    assert sum(larger[name] for name in FLOORS) == pytest.approx(3000, abs=1)
    extended = fitted(form, two_storeys, Upper_floor_area=two_storeys[FLOORS[1]] + 200)
    assert extended["Living area"] == two_storeys["Living area"] + 200


def test_a_garage_goes_and_comes_whole(form, two_storeys):
    without = fitted(form, two_storeys, Garage_spaces=0.0)
    assert (without["Garage area"], without["Garage type"]) == (0, ABSENT)
    assert "Garage year built" not in without
    again = fitted(form, without, Garage_spaces=1.0)
    assert {name for name in again if name.startswith("Garage")} == {"Garage spaces"}


def test_nothing_predates_the_building(form):
    home = {"Year built": 1960.0, "Year remodelled": 1980.0, "Garage year built": 2005.0}
    assert list(fitted(form, home, Year_built=2000.0).values()) == [2000, 2000, 2005]


def test_building_work_moves_the_sizes_that_go_together(form, two_storeys):
    home = fitted(form, two_storeys, Garage_spaces=3.0, Bedrooms=two_storeys["Bedrooms"] + 1)
    assert 180 < home["Garage area"] - two_storeys["Garage area"] < 300
    assert home["Rooms"] == two_storeys["Rooms"] + 1
    assert home["Living area"] == two_storeys["Living area"]


def test_only_facts_that_were_given_can_be_out_of_step(form):
    assert out_of_step(form, {"Garage spaces": 2.0}, {"Garage spaces": 0.0}) == {}


@pytest.mark.parametrize(
    ("location", "area", "code", "keeps_point"),
    [
        ({"lat": 50.0, "lon": 10.039}, "East", "E2", True),
        ({"lat": 51.0, "lon": 10.0}, None, None, True),
        ({"area": "East"}, "East", None, False),
        ({"area": "West"}, "West", "W1", True),
        ({"code": "E1"}, "East", "E1", False),
        ({"code": "W2"}, "West", "W2", False),
        ({"code": None}, "West", None, True),
    ],
)
def test_the_location_just_set_overrules_a_stale_one(town, location, area, code, keeps_point):
    home = relocated(town, {"area": "West", "code": "W1", "lat": 50.0, "lon": 10.001}, location)
    assert (home["area"], home["code"]) == (area, code)
    assert (point_of(town, home) is not None) == keeps_point


def test_the_form_asks_for_a_place_that_is_easy_to_choose():
    blocks = np.arange(3000) // 5
    market = market_of(
        100 + blocks,
        code=(Role.POSTCODE, blocks.astype(str)),
        town=(Role.NEIGHBOURHOOD, (blocks // 300).astype(str)),
        street=(Role.CATEGORY, (blocks // 10).astype(str)),
    )
    assert [field.column.name for field in form_for(market).main] == ["town", "street"]


def test_a_market_with_no_facts_has_an_empty_form():
    assert form_for(market_of(range(1, 30))).fields == {}


@pytest.mark.parametrize(
    ("role", "value", "text"),
    [(Role.AREA, 12345.0, "12,345 m²"), (Role.YEAR, 1974.0, "1974"), (Role.AREA, None, "–")],
)
def test_facts_read_as_people_write_them(role, value, text):
    assert fact_text(Column("x", role, "x", "m²"), value) == text


def test_the_first_paint_needs_no_modelling_library():
    script = (
        "import sys; from pages.sections.estimate import facts, price, reopened, tabs;"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "core.pricing.form.fields" in loaded.split()
    assert {"sklearn", "scipy.stats", "statsmodels", "reportlab"}.isdisjoint(loaded.split())
