import io
import json

import pytest
from PIL import Image

from tests.grids import HOME, export_valuer
from tests.screens import amount, enter, labelled, press, run, space, text

VALUE = "Value by comparables"


@pytest.fixture
def app(open_page):
    app = open_page("estimate", export_valuer().market)
    space(app).home = dict(HOME)
    return run(app, tab="Comparables")


def grid(app):
    return app.session_state["last.grid"][1]


def test_a_comparable_is_swapped_and_weighted_and_the_grid_reset(app):
    before, value = [sale.id for sale in grid(app).comparables], amount(app, VALUE)
    press(app, "Drop")
    offered = list(app.session_state["last.sales on offer"][1])
    enter(app, "Add a comparable", offered[9])
    after = [sale.id for sale in grid(app).comparables]
    assert after == [*before[1:], offered[9]]
    enter(app, "Weight", 96.0)
    assert amount(app, VALUE) == pytest.approx(grid(app).adjusted[0], rel=0.01)
    assert json.loads(json.dumps(space(app).settings))["grid.weights"] == {after[0]: 96}
    assert amount(press(app, "Reset the grid"), VALUE) == value
    assert not [name for name in space(app).settings if name.startswith("grid.")]
    assert space(press(app, "Undo")).settings["grid.weights"] == {after[0]: 96}


def test_an_own_line_needs_a_name_and_is_checked_when_the_home_changes(app):
    value = amount(app, VALUE)
    enter(app, "Amount", -50_000.0)
    assert "Give your adjustment a name" in text(press(app, "Apply"))
    labelled(app.text_input, "Name of the line").set_value("<i>View</i>")
    assert amount(press(app, "Apply"), VALUE) == value - 10_000
    assert "&lt;i&gt;View" in "".join(html.proto.body for html in app.get("html"))
    assert "Check your edits" in text(enter(app, "Year built", 1971.0))
    assert "Check your edits" in text(run(app, tab="Report"))
    assert "Check your edits" not in text(press(app, "Keep my edits"))


def test_an_override_is_bounded_and_can_be_undone(app):
    value = amount(app, VALUE)
    enter(app, "Set an adjustment", "rest")
    enter(app, "Amount", -1e7)
    assert "zero or below" in text(press(app, "Apply"))
    enter(app, "Amount", 200_000.0)
    assert amount(press(app, "Apply"), VALUE) > value
    assert amount(press(app, "Remove my amount"), VALUE) == value


def test_the_map_shares_the_page_with_the_location_map(app):
    run(app, "Location")
    assert len(app.get("plotly_chart")) == 2
    assert "Grey dots" in text(app)


def test_the_report_keeps_the_brokers_price_name_and_logo(app):
    run(app, tab="Report")
    assert "will recommend $1,000, beside" in text(enter(app, "Your recommended price", 1000.0))
    assert "outside its 90% range" in text(app)
    labelled(app.text_input, "Your name").set_value("Łódź Realty")
    app.main.file_uploader[0].upload("logo.png", b"no picture")
    assert "can't be read as a picture" in text(run(app))
    picture = io.BytesIO()
    Image.new("RGB", (3000, 3000)).save(picture, "PNG")
    app.main.file_uploader[0].set_value(("logo.png", picture.getvalue(), "image/png"))
    settings = space(run(app)).settings
    assert settings["report.broker"] == "Łódź Realty"
    assert len(settings["report.logo"]) < len(picture.getvalue()) / 10
    assert "report.logo" not in space(press(app, "Remove the logo")).settings
