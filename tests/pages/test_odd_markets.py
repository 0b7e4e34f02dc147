"""Every tab of every page gives a result or a plain line, however odd the market."""

import json
import re

import pytest

from core import read_sales
from tests.odd_markets import NOT_A_NUMBER, ODD, odd_sales
from tests.screens import PAGES, charts, choose, each_tab, markdown, space, text

pytestmark = [
    pytest.mark.usefixtures("short_backtests"),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]
FOLDED = ("Location", "More details", "known", "terms")


@pytest.fixture(autouse=True)
def small_lab(monkeypatch):
    """The commands' test tries every model on these markets. Here two stand for them all."""
    monkeypatch.setattr("core.models.lab.models_for", lambda market: ["ridge", "decision_tree"])


def check(app):
    figures = re.sub(r'"bdata": "[^"]*"', "", json.dumps(charts(app)))
    html = [element.proto.body for element in app.get("html")]
    # A blank among numbers is drawn as a blank.
    cells = [table.value.select_dtypes(exclude="number").to_csv() for table in app.dataframe]
    shown = " ".join([text(app), figures, *html, *cells, *(code.value for code in app.code)])
    assert text(app)
    assert "could not be worked out" not in text(app)
    assert not NOT_A_NUMBER.search(shown)
    assert "<b>x" not in markdown(app) + " ".join(html)
    assert "![a]" not in markdown(app)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("kind", ODD)
def test_every_tab_shows_a_result_or_a_plain_line(open_page, tmp_path, kind, page):
    # From a file, as the commands read it, so that both tests share their fits.
    odd_sales(kind).to_csv(tmp_path / "sales.csv", index=False)
    market = read_sales(tmp_path / "sales.csv")
    app = open_page(page, market)
    if page == "estimate":
        check(app)
        space(app).home = dict(list(market.facts(market.sales.iloc[0]).items())[:3])
    for _ in each_tab(app, *FOLDED):
        check(app)
    if page == "broker":
        check(choose(app, {"broker.approach": "two_lines", "broker.view": "The equation"}))
