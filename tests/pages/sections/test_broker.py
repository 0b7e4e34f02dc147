import json
import re

import numpy as np
import pandas as pd
import pytest

from core import read_sales
from core.broker.study import Study
from tests import screens
from tests.odd_markets import MARKUP
from tests.screens import charts, each_tab, markdown


def choose(app, **settings):
    return screens.choose(app, {f"broker.{name}": value for name, value in settings.items()})


def headline(app):
    return app.main.markdown[0].value.replace("\\", "")


def test_the_slider_moves_wls_alone_and_fits_nothing(open_page, windsor, monkeypatch):
    app = open_page("broker", windsor)
    assert headline(app).startswith("**Favouring costly homes cuts the error on homes above")
    before = charts(app)
    monkeypatch.setattr(Study, "_training", lambda *_: pytest.fail("a line was fitted"))
    after = charts(app.slider[0].set_value(2.0).run())
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False]
    assert (
        after[0]["layout"]["xaxis"] == after[1]["layout"]["xaxis"] == before[1]["layout"]["xaxis"]
    )
    assert "plain OLS" in headline(app.slider[0].set_value(0.0).run())


def test_facts_can_be_edited_starting_from_those_selected(open_page, windsor):
    app = choose(open_page("broker", windsor), automatic=False, view="The equation")
    facts = screens.run(app, "Model settings").main.multiselect[0]
    assert "Lot area" in facts.value
    facts.set_value(["Lot area"]).run()
    assert re.fullmatch(r"Price = \S+\s+\+ \S+ × log\(Lot area\)", app.code[0].value)
    equation = choose(app, log_sizes=False, log_price=True).code[0].value
    assert re.fullmatch(r"log\(Price\) = \S+\s+\+ \S+ × Lot area", equation)


@pytest.mark.parametrize("approach", ["wls_both_ends", "wls_variance", "two_lines", "gamma"])
def test_every_view_draws_for_every_approach(open_page, windsor, approach):
    app = open_page("broker", windsor)
    for _ in each_tab(choose(app, approach=approach, level=0.8, split=approach == "gamma")):
        assert charts(app) or app.code
        assert not app.main.info


def test_a_refused_setting_can_be_put_back(open_page, windsor):
    app = choose(open_page("broker", windsor.take(np.arange(40))), split=True)
    assert "too few to test on" in app.info[0].value
    split = screens.labelled(screens.run(app, "Model settings").toggle, "Test on one fifth")
    assert charts(split.set_value(False).run())


def test_the_home_on_the_form_is_priced_under_each_strategy(open_page, windsor):
    app = choose(open_page("broker", windsor), view="Which broker am I?")
    ordinary = app.table[0].value.set_index("Strategy")["Quote"]
    assert ordinary["Stay local"] == ordinary["OLS"]
    app.session_state["workspace"].home.update({"Lot area": 15000, "Bathrooms": 4, "Storeys": 4})
    assert app.run().table[0].value.set_index("Strategy")["Quote"]["Stay local"] == "No quote"


def test_users_text_stays_text(open_page):
    random = np.random.default_rng(0)
    kind = random.integers(3, size=60)
    sales = {
        "Address": [f"{number} {MARKUP}" for number in range(60)],
        MARKUP: np.array([MARKUP, "=1+1", "plain"])[kind],
        "Price": 1e5 * (1 + kind) + random.normal(0, 1e4, 60).round(),
    }
    app = open_page("broker", read_sales(pd.DataFrame(sales)))
    for _ in each_tab(app):
        shown = markdown(app) + json.dumps(charts(app))
        assert "<b>x" not in shown
        assert "![a](b)" not in markdown(app)
