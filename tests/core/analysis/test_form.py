import json
import subprocess
import sys

import numpy as np
import pytest

from core.analysis.form import form_for
from core.analysis.form_changes import altered, changed
from core.analysis.form_location import point_of, relocated
from core.data.columns import ABSENT, Column, Role
from core.features.wording import fact_text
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


def test_the_form_opens_on_a_typical_home_with_only_its_main_facts(ames, form):
    home = json.loads(json.dumps(form.home({})))
    assert home.keys() == {field.column.name for field in form.main}
    low, high = ames.sales["Living area"].quantile([0.25, 0.75])
    assert low < home["Living area"] < high
    assert form.assumed({}) == [field.column for field in form.main]


def test_assumed_facts_grow_steadily_with_the_home(form):
    homes = [form.home({"Living area": float(area)}) for area in range(600, 4000, 50)]
    for name in ("Full bathrooms", "Lot area", "Overall quality"):
        values = [home[name] for home in homes]
        assert values == sorted(values)
        assert values[-1] > values[0]
    assert len({home["Neighbourhood"] for home in homes}) == 1


def test_assumptions_do_not_make_a_larger_home_cheaper(ames, ames_valuer, form):
    homes = [form.home({"Living area": float(area)}) for area in range(600, 4000, 100)]
    assert (np.diff(ames_valuer.predict(ames.frame(homes))) > 0).all()


def test_a_fact_that_the_user_has_passed_never_changes(form):
    before, after = form.home({}), form.home({"Overall quality": 10.0})
    for name in ("Living area", "Bedrooms", "Year built"):
        assert after[name] == before[name]


def test_the_place_shapes_what_is_assumed(ames, form):
    built = ames.sales.query("Neighbourhood == 'Old Town'")["Year built"]
    low, high = built.quantile([0.25, 0.75])
    assert low <= form.home({"Neighbourhood": "Old Town"})["Year built"] <= high


def test_a_cleared_fact_is_unknown_and_not_assumed(form):
    assert "Bedrooms" not in form.home({"Bedrooms": None})
    assert "Neighbourhood" not in form.home({"Neighbourhood": None})


def test_entries_that_no_longer_fit_the_market_are_ignored(form):
    stale = {"Gone": 1.0, "Living area": "large", "Neighbourhood": 4.0}
    assert form.home(stale) == form.home({})


def test_a_described_garage_is_not_assumed_away():
    part = {"part_of": "garage", "tells_absence": True}
    spaces = (Role.QUANTITY, [0] * 30 + [1] * 10, part)
    form = form_for(market_of(range(1, 41), spaces=spaces, size=(Role.AREA, [0] * 40, part)))
    assert form.home({})["spaces"] == 0
    assert isinstance(form.fields["size"].high, float)
    assert form.home({"size": 200.0}) == {"size": 200.0}


def test_floors_and_their_total_keep_adding_up(form, two_storeys):
    larger = changed(form, two_storeys, "Living area", 3000.0)
    assert sum(larger[name] for name in FLOORS) == pytest.approx(3000, abs=0.02)
    extended = changed(form, two_storeys, FLOORS[1], two_storeys[FLOORS[1]] + 200)
    assert extended["Living area"] == two_storeys["Living area"] + 200


def test_a_garage_goes_and_comes_whole(form, two_storeys):
    without = changed(form, two_storeys, "Garage spaces", 0.0)
    assert (without["Garage area"], without["Garage type"]) == (0, ABSENT)
    assert without["Garage year built"] is None
    again = changed(form, without, "Garage spaces", 1.0)
    assert {name for name in again if name.startswith("Garage")} == {"Garage spaces"}


def test_nothing_predates_the_building(form):
    home = {"Year built": 1960.0, "Year remodelled": 1980.0, "Garage year built": 2005.0}
    moved = changed(form, home, "Year built", 2000.0)
    assert list(moved.values()) == [2000, 2000, 2005]


def test_building_work_moves_the_sizes_that_go_together(form, two_storeys):
    more = {"Garage spaces": 3.0, "Bedrooms": two_storeys["Bedrooms"] + 1}
    home = altered(form, two_storeys, more)
    assert 180 < home["Garage area"] - two_storeys["Garage area"] < 300
    assert home["Rooms"] == two_storeys["Rooms"] + 1
    assert home["Living area"] == two_storeys["Living area"]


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


def test_the_form_asks_for_a_place_that_is_easy_to_choose_and_assumes_no_street():
    blocks = np.arange(3000) // 5
    market = market_of(
        100 + blocks,
        code=(Role.POSTCODE, blocks.astype(str)),
        town=(Role.NEIGHBOURHOOD, (blocks // 300).astype(str)),
        street=(Role.CATEGORY, (blocks // 10).astype(str)),
    )
    assert form_for(market).home({}).keys() == {"town"}


def test_a_market_with_no_facts_has_an_empty_form():
    assert form_for(market_of(range(1, 30))).home({}) == {}


@pytest.mark.parametrize(
    ("role", "value", "text"),
    [(Role.AREA, 12345.0, "12,345 m²"), (Role.YEAR, 1974.0, "1974"), (Role.AREA, None, "–")],
)
def test_facts_read_as_people_write_them(role, value, text):
    assert fact_text(Column("x", role, "x", "m²"), value) == text


def test_the_first_paint_needs_no_modelling_library():
    script = (
        "import sys; from pages.common import estimate_form, estimate_price, estimate_tabs;"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "core.analysis.form" in loaded.split()
    assert {"sklearn", "scipy.stats", "statsmodels", "reportlab"}.isdisjoint(loaded.split())
