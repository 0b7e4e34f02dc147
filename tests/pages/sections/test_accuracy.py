import numpy as np
import pytest

from core import read_sales
from tests.screens import choose
from tests.simulate import simulated_sales


@pytest.fixture(scope="module")
def assessed():
    sales = simulated_sales(150)
    noise = np.random.default_rng(0).normal(0, 0.1, len(sales))
    return read_sales(sales.assign(**{"Assessed value": sales["Sale price"] * np.exp(noise) / 2}))


def set_up(app, **settings):
    return choose(app, {f"accuracy.{name}": value for name, value in settings.items()})


@pytest.mark.parametrize(
    ("split", "opening"), [("random", "On 150 sales"), ("latest", "On the latest")]
)
def test_each_view_has_its_answer(open_page, assessed, split, opening):
    app = set_up(open_page("accuracy", assessed), split=split)
    assert opening in app.main.markdown[0].value
    assert [metric.label for metric in app.metric][::4] == ["Median error", "Bias"]
    for grouping in ("tier", "place", "period"):
        table = set_up(app, view="Which homes", grouping=grouping).dataframe[0].value
        assert not table.isna().any(axis=None)
    assert len(set_up(app, group=table["Period"][0]).get("plotly_chart")) == 3
    assert len(set_up(app, view="Worst misses").dataframe[0].value) == 20
    assert "Living area" in set_up(app, view="What drives it").main.markdown[1].value


def test_the_ratio_study_takes_our_estimates_or_an_assessed_column(open_page, assessed):
    app = set_up(open_page("accuracy", assessed), view="Ratio study")
    assert float(app.metric[0].value) == pytest.approx(1, abs=0.02)
    set_up(app, values="Assessed value")
    assert float(app.metric[0].value) == pytest.approx(0.5, abs=0.02)
    assert "values run low" in app.main.markdown[1].value


def test_too_few_sales_get_one_plain_line(open_page, simulated):
    app = open_page("accuracy", simulated.take(np.arange(21)))
    assert "a model needs 20" in app.warning[0].value
