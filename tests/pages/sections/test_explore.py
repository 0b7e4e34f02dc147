"""The Overview, Price drivers, and Map and trends pages."""

import json
from dataclasses import replace

import numpy as np
import pytest

from pages.sections.map_and_trends import sales
from tests.odd_markets import MARKUP
from tests.screens import charts, choose, each_tab, markdown, press, space, text

EXPLORE = ("overview", "price_drivers", "map_and_trends")


@pytest.fixture(scope="module")
def large(simulated):
    random = np.random.default_rng(0)
    sales = simulated.sales.sample(30_000, replace=True, random_state=0).reset_index(drop=True)
    for name in ("Latitude", "Longitude", "Sale price"):
        sales[name] *= 1 + random.normal(0, 1e-4, len(sales))
    return replace(simulated, sales=sales, homes=None, digest="large")


@pytest.mark.parametrize("page", EXPLORE)
def test_each_view_of_ames_leads_with_a_finding_and_shows_something(open_page, page):
    for app in each_tab(open_page(page)):
        (tab,) = [tab for tab in app.main.tabs if tab.children]
        assert tab.markdown[0].value.startswith("**")
        assert tab.get("plotly_chart") or tab.dataframe


@pytest.mark.parametrize("page", EXPLORE)
def test_markup_in_headers_and_cells_stays_text(open_page, simulated, page):
    columns = tuple(replace(c, label=f"{MARKUP} {c.label}", unit=MARKUP) for c in simulated.columns)
    sales = simulated.sales.assign(
        Address=MARKUP,
        Neighbourhood=simulated.sales["Neighbourhood"].cat.rename_categories(lambda n: MARKUP + n),
    )
    market = replace(simulated, columns=columns, sales=sales, currency=MARKUP, digest="markup")
    app = choose(
        open_page(page, market), {"drivers.colour": "Neighbourhood", "map.size": "Lot area"}
    )
    drawn = ""
    for _ in each_tab(app):
        assert "<b>x" not in markdown(app)
        assert "![a]" not in markdown(app)
        for figure in charts(app):
            # Names on the map are painted by a renderer that reads no markup.
            figure["layout"].pop("map", None)
            drawn += json.dumps(figure)
    assert "<b>x" not in drawn
    assert "&lt;b&gt;x" in drawn


def test_no_scatter_needs_webgl_so_nine_of_them_are_never_blank(open_page, large):
    for page in ("overview", "price_drivers"):
        app = open_page(page, large)
        kinds = {t["type"] for _ in each_tab(app) for f in charts(app) for t in f["data"]}
        assert "scatter" in kinds
        assert not [kind for kind in kinds if kind.endswith("gl") or kind == "splom"]


@pytest.mark.parametrize("page", EXPLORE)
def test_a_large_market_draws_under_a_megabyte_a_view(open_page, large, page):
    for app in each_tab(open_page(page, large)):
        assert sum(chart.proto.ByteSize() for chart in app.get("plotly_chart")) < 1e6


def test_the_log_transform_redraws_the_distribution(open_page):
    app = open_page("overview")
    next(group for group in app.get("button_group") if "Log" in group.options).set_value(
        "Log"
    ).run()
    assert charts(app)[0]["layout"]["xaxis"]["title"]["text"] == "Log of price"


def test_search_narrows_the_sales(open_page, simulated):
    app = choose(open_page("overview", simulated), {"overview.view": "Sales"})
    app.main.text_input[0].set_value("dogwood").run()
    assert set(app.dataframe[0].value["Neighbourhood"]) == {"Dogwood"}


@pytest.mark.parametrize(
    ("button", "field", "remaining"),
    [
        ("Exclude 2 sales from training", "held_out", 400),
        ("Mark 2 sales as invalid", "invalid", 398),
    ],
)
def test_picked_sales_are_excluded_and_brought_back(
    open_page, simulated, monkeypatch, button, field, remaining
):
    ids = simulated.sales.index[:2].tolist()
    # AppTest can't drag a box on a chart.
    monkeypatch.setattr("pages.sections.price_drivers.outliers._picked", lambda event: set(ids))
    app = choose(open_page("price_drivers", simulated), {"drivers.view": "Outliers"})
    press(app, button)
    assert getattr(space(app), field) == set(ids)
    assert sum(len(trace.get("customdata", [])) for trace in charts(app)[0]["data"]) == remaining
    assert app.dataframe[-1].value.index.tolist() == ids
    press(app, "Undo all")
    assert not space(app).held_out | space(app).invalid


def test_the_map_fetches_no_streets_until_asked(open_page, simulated):
    app = open_page("map_and_trends", simulated)
    assert "http" not in json.dumps(charts(app)[0]["layout"]["map"])
    app.main.toggle[0].set_value(True).run()
    assert "openstreetmap" in json.dumps(charts(app)[0]["layout"]["map"])


def test_the_map_shows_prices_until_the_model_is_ready(
    open_page, simulated, simulated_valuer, monkeypatch
):
    monkeypatch.setattr(sales, "valuer_if_ready", lambda market: None)
    app = choose(open_page("map_and_trends", simulated), {"map.colour": "Model error"})
    assert "still learning" in text(app)
    assert "median price is highest" in text(app)
    monkeypatch.setattr(sales, "valuer_if_ready", lambda market: simulated_valuer)
    assert "estimates run highest" in text(app.run())
