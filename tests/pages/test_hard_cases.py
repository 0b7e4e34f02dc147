"""Faults that show only where reading, caching, fitting and the pages meet."""

import numpy as np
import pytest

from core import read_sales
from core.data.filters import Filters
from tests.screens import PAGES, amount, charts, run, space, text
from tests.simulate import simulated_sales


def test_one_price_corrected_among_60_000_rows_refreshes_every_result(open_page):
    sales = simulated_sales(60_000)[["Living area", "Lot area", "Sale price"]]
    mistyped = sales.copy()
    mistyped.loc[31_234, "Sale price"] = 3 * sales["Sale price"].max()

    def results(table):
        app = open_page("overview", read_sales(table))
        histogram = charts(app)[0]
        columns, listed = (run(app, tab=tab).dataframe[0].value for tab in ("Columns", "Sales"))
        return histogram, columns["Range"].tolist(), listed.to_csv()

    before, after = results(mistyped), results(sales)
    assert [old != new for old, new in zip(before, after, strict=True)] == [True] * 3


def test_a_corrected_price_gives_a_new_fit(open_page):
    sales = simulated_sales(30)
    before = amount(open_page("estimate", read_sales(sales)))
    sales.loc[7, "Sale price"] *= 1.5
    assert amount(open_page("estimate", read_sales(sales))) != before


@pytest.mark.parametrize("page", [page for page in PAGES if page != "your_data"])
def test_a_filter_that_leaves_no_sales_gets_a_line_that_says_so(open_page, simulated, page):
    app = open_page(page, simulated.take(np.arange(3)))
    space(app).filters = Filters(first_month="2040-01")
    assert "No sales match the filters" in text(run(app))
    assert not charts(app)


def test_each_map_on_the_estimate_page_fetches_no_streets_until_asked(open_page):
    app = open_page("estimate", read_sales(simulated_sales(30)))
    space(app).home = {"Bedrooms": 3.0}
    run(app, "Location", tab="Comparables")
    assert ["openstreetmap" in str(chart) for chart in charts(app)] == [False, False]
    app.main.toggle[1].set_value(True)
    run(app, "Location")
    assert ["openstreetmap" in str(chart) for chart in charts(app)] == [False, True]
