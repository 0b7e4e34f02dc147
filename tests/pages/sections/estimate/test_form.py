import re
from datetime import date

import pytest

from core import read_sales
from core.formats import money
from tests.markets import listing_valuer
from tests.screens import amount, charts, each_tab, enter, labelled, press, run, space, text
from tests.simulate import simulated_sales


@pytest.fixture
def app(open_page):
    return open_page("estimate", listing_valuer().market)


def test_ames_opens_blank_on_its_typical_price_and_the_range_narrows(open_page):
    app = open_page("estimate")
    typical = amount(app, "Typical price")
    assert 140_000 < typical < 180_000
    assert "90% of homes here sell for" in text(app)
    assert "2010, the date of the last sale" in text(app)
    assert [field.value for field in (*app.main.number_input, *app.main.selectbox)] == [None] * 10

    enter(app, "Living area", 3500.0)
    assert amount(app, "Estimated price") > 1.6 * typical
    assert re.search(r"1 fact given: the range is \d+% narrower", text(app))
    assert labelled(app.number_input, "Full bathrooms").value is None
    assert "more than the market's typical home, mainly for its living area" in text(app)
    assert charts(app)[0]["data"][0]["text"][0].endswith(f"{typical:,.0f}")

    floor = labelled(run(app, "More details").number_input, "Ground floor area")
    assert floor.value is None
    assert float(re.sub(r"\D", "", floor.placeholder)) > 1400

    app.sidebar.selectbox(key="market").select_index(1).run()
    assert not app.exception
    assert space(app).home == {}
    assert amount(app) < 100_000


def test_the_form_gives_the_figures_of_a_list(app):
    enter(enter(enter(app, "Bathrooms", 1.0), "Living area", 2400.0), "Bedrooms", 4.0)
    home, valuer = {"Bathrooms": 1, "Living area": 2400, "Bedrooms": 4}, listing_valuer()
    listed = valuer.value(home, as_of=valuer.valuation_date(date.today())).iloc[0]
    assert space(app).home == home
    assert labelled(app.metric, "Estimated price").value == money(listed["estimate"])
    assert f"sell for {money(listed['low'])} to {money(listed['high'])}." in text(app)


def test_a_cleared_fact_is_unknown_and_worth_asking_for(app):
    enter(enter(app, "Living area", 2000.0), "Living area", None)
    assert space(app).home == {}
    assert "“Living area” would help most" in text(app)


def test_an_unusual_home_is_flagged_and_a_wild_one_has_only_its_reason(app):
    assert "Unusual home: Living area" in text(enter(app, "Living area", 8000.0))
    assert "Check its digits" in text(enter(app, "Living area", 80_000.0))
    assert [metric.value for metric in app.metric] == ["No estimate"]
    for _ in each_tab(app):
        assert not app.get("download_button") and not charts(app)


def test_a_fact_that_no_longer_prices_homes_is_named_and_kept(app):
    space(app).home = {"Cellar": "Yes"}
    assert "“Cellar”" in text(enter(app, "Bedrooms", 3.0))
    assert space(app).home == {"Cellar": "Yes", "Bedrooms": 3}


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


def test_a_given_fact_changes_only_at_a_click(app):
    enter(enter(app, "Neighbourhood", "Alder Park", "Location"), "Latitude", 42.155, "Location")
    enter(app, "Longitude", -72.575, "Location")
    assert space(app).home["Neighbourhood"] == "Alder Park"
    assert "Neighbourhood from Alder Park to Fir Ridge" in text(app)
    assert space(press(app, "Change these too")).home["Neighbourhood"] == "Fir Ridge"
    assert space(press(app, "Undo")).home["Neighbourhood"] == "Alder Park"
    assert "Fir Ridge" not in text(press(app, "Keep them"))


def test_a_pool_that_the_file_gives_is_not_taken_away_by_another_column(open_page):
    sales = simulated_sales(150).rename(columns={"Pool": "pool_available"})
    sales["is_private_pool"] = (sales["pool_available"] == "Yes") & (sales.index % 2 == 0)
    app = open_page("estimate", read_sales(sales))
    space(app).home = {"Living area": 1800.0, "pool_available": "Yes", "is_private_pool": "No"}
    lines = run(app, tab="Comparables").session_state["last.grid"][1].lines
    assert next(line for line in lines if line.key == "fact.pool_available").home_value == "Yes"


def test_a_known_home_replaces_the_last_one_and_is_said_to_be_seen(app):
    space(app).settings |= {"grid.weights": {"1": 2.0}, "home.asking_price": 1.0, "other": 1}
    labelled(run(app, "known").text_input, "Address").set_value("255")
    press(run(app, "known"), "**255 Sample Way")
    assert space(app).home["Address"] == "255 Sample Way"
    assert space(app).settings.keys() == {"other", "home.id"}
    assert "The model has seen this home's sale" in text(app)
    assert "has seen" not in text(press(app, "New home"))


def test_a_new_home_can_be_undone_even_after_a_fact_is_entered(app):
    price = amount(enter(app, "Living area", 2600.0))
    space(app).settings["grid.weights"] = {"1": 2.0}
    other = amount(enter(press(app, "New home"), "Bedrooms", 2.0))
    assert amount(press(app, "Undo")) == price != other
    assert space(app).settings["grid.weights"] == {"1": 2.0}
    assert amount(press(app, "Redo")) == other


def test_what_if_gives_what_the_form_would_and_leaves_the_form_alone(app):
    assert "not promised returns" in text(run(enter(app, "Bathrooms", 2.0), tab="What if"))
    labelled(app.multiselect, "Facts to change").select("Bathrooms")
    [w for w in run(app).number_input if w.label.startswith("Bathrooms")][-1].set_value(3.0)
    after = amount(run(app), "After")
    assert after > amount(app, "Before") == amount(app)
    assert "Facts left blank follow" in text(app)
    assert space(app).home == {"Bathrooms": 2}
    assert amount(enter(app, "Bathrooms", 3.0)) == after


def test_an_asking_price_is_placed_beside_the_competition(app):
    enter(run(enter(app, "Bedrooms", 3.0), tab="Asking price"), "Asking price", 5_000_000.0)
    assert "above the 90% range" in text(app)
    assert "21 days on the market" in text(app)
    assert len(app.dataframe[0].value)


def test_too_few_sales_get_one_plain_line(open_page):
    app = open_page("estimate", read_sales(simulated_sales(12)))
    assert "at least 20" in text(app)
    assert not app.metric
