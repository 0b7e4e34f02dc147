from datetime import date

import pytest

from core import read_sales
from core.formats import money
from tests.markets import listing_valuer
from tests.screens import amount, enter, labelled, press, run, space, text
from tests.simulate import simulated_sales


@pytest.fixture
def app(open_page):
    return open_page("estimate", listing_valuer().market)


def test_ames_opens_with_a_price_that_rises_with_the_living_area(open_page):
    app = open_page("estimate")
    typical = amount(app)
    assert 120_000 < typical < 200_000
    assert "90% of homes like this sell for" in text(app)
    assert "2010, the date of the last sale" in text(app)
    assert "assumed" in labelled(app.number_input, "Living area").label
    assert len(app.main.number_input) + len(app.main.selectbox) == 10

    enter(app, "Living area", 3500.0)
    assert amount(app) > 1.6 * typical
    assert "assumed" not in labelled(app.number_input, "Living area").label
    assert round(labelled(app.number_input, "Full bathrooms").value) >= 2
    assert "more than the market's typical home, mainly for its living area" in text(app)

    floor = labelled(run(app, "More details").number_input, "Ground floor area")
    assert floor.value is None
    assert float(floor.placeholder.replace(",", "")) > 1400

    app.sidebar.selectbox(key="market").select_index(1).run()
    assert not app.exception
    assert space(app).home == {}
    assert amount(app) < 100_000


def test_entering_the_assumed_value_keeps_it(app):
    baths = round(labelled(app.number_input, "Bathrooms").value, 2)
    enter(enter(app, "Bathrooms", baths), "Living area", 4000.0)
    assert space(app).home["Bathrooms"] == baths


def test_the_range_without_the_assumed_facts_is_that_of_a_list(app):
    assert "Without them" not in text(app)
    enter(app, "Living area", 2600.0)
    valuer = listing_valuer()
    listed = valuer.value(space(app).home, as_of=valuer.valuation_date(date.today())).iloc[0]
    assert f"Without them: {money(listed['low'])} to {money(listed['high'])}." in text(app)


def test_a_cleared_fact_is_unknown_and_worth_asking_for(app):
    enter(app, "Living area", None)
    assert labelled(app.number_input, "Living area").value is None
    assert "“Living area” is the unknown fact" in text(app)


def test_an_unusual_home_is_flagged(app):
    assert "Unusual home: Living area" in text(enter(app, "Living area", 20_000.0))


def test_the_level_and_the_date_change_the_range_and_the_price(app):
    latest = amount(app)
    labelled(run(app, "terms").slider, "Range level").set_value(50)
    run(app, "terms").date_input[0].set_value(date(2024, 2, 1))
    assert "50% of homes" in text(run(app))
    assert "Valued as of 1 February 2024." in text(app)
    assert amount(app) < 0.97 * latest


def test_a_level_that_few_sales_cannot_support_is_refused(open_page):
    app = open_page("estimate", read_sales(simulated_sales(30)))
    run(app, "terms").slider[0].set_value(99)
    assert "can't support a 99% range" in text(run(app, "terms"))
    assert "99% of homes" not in text(app)


def test_coordinates_set_the_neighbourhood_and_another_one_clears_them(app):
    enter(run(app, "Location"), "Latitude", 42.155, "Location")
    enter(app, "Longitude", -72.575, "Location")
    assert labelled(app.main.selectbox, "Neighbourhood").value == "Fir Ridge"
    enter(app, "Neighbourhood", "Alder Park", "Location")
    assert labelled(app.number_input, "Latitude").value is None


def test_a_known_home_replaces_the_last_one_and_is_said_to_be_seen(app):
    space(app).settings |= {"grid.weights": {"1": 2.0}, "home.asking_price": 1.0, "other": 1}
    labelled(run(app, "known").text_input, "Address").set_value("255")
    press(run(app, "known"), "**255 Sample Way")
    assert space(app).home["Address"] == "255 Sample Way"
    assert space(app).settings == {"other": 1}
    assert "The model has seen this home's sale" in text(app)
    assert "assumed" not in text(app)
    assert "has seen" not in text(press(app, "New home"))


def test_a_new_home_can_be_undone_until_a_fact_is_entered(app):
    price = amount(enter(app, "Living area", 2600.0))
    space(app).settings["grid.weights"] = {"1": 2.0}
    assert amount(press(app, "New home")) != price
    assert amount(press(app, "Undo")) == price
    assert space(app).settings["grid.weights"] == {"1": 2.0}
    enter(press(app, "New home"), "Living area", 1200.0)
    assert "Undo" not in [button.label for button in app.button]


def test_what_if_shows_before_and_after_and_leaves_the_form_alone(app):
    assert "not promised returns" in text(run(app, tab="What if"))
    labelled(app.multiselect, "Facts to change").select("Bathrooms")
    baths = [w for w in run(app).number_input if w.label.startswith("Bathrooms")][-1]
    baths.set_value(baths.value + 1)
    assert amount(run(app), "After") > amount(app, "Before") == amount(app)
    assert space(app).home == {}


def test_an_asking_price_is_placed_beside_the_competition(app):
    enter(run(app, tab="Asking price"), "Asking price", 5_000_000.0)
    assert "above the 90% range" in text(app)
    assert "21 days on the market" in text(app)
    assert len(app.dataframe[0].value)


def test_a_valuation_is_saved_reopened_and_deleted(app):
    price = amount(enter(run(app, tab="Saved"), "Living area", 2600.0))
    space(app).settings["grid.weights"] = {"1": 2.0}
    press(app, "Save this valuation")
    assert amount(app, "Saved estimate") == amount(app, "Estimate today") == price
    assert amount(app, "By comparables") == pytest.approx(price, rel=0.2)

    assert amount(press(app, "New home")) != price
    assert "grid.weights" not in space(app).settings
    assert amount(press(app, "Reopen")) == price
    assert space(app).settings["grid.weights"] == {"1": 2.0}

    (saved,) = space(app).valuations.values()
    saved["price"] = price / 1.1
    assert money(price / 1.1) in labelled(run(app).metric, "Saved estimate").value.replace("\\", "")
    assert labelled(app.metric, "Estimate today").delta == "+10.0%"
    assert "Nothing is saved yet" in text(press(press(app, "Delete"), "Delete for good"))


def test_too_few_sales_get_one_plain_line(open_page):
    app = open_page("estimate", read_sales(simulated_sales(12)))
    assert "at least 20" in text(app)
    assert not app.metric
