import html
import json

import numpy as np
import plotly.graph_objects as go
import plotly.io
import pytest

from core.charts.theme import figure, signed_money_axis


@pytest.mark.parametrize(
    ("currency", "low", "high", "labels"),
    [
        ("$", -450_000, 430_000, "−$400k −$200k $0 $200k $400k"),
        ("£", -7, 12, "−£5 £0 £5 £10"),
        ("", -1.6e6, 0.6e6, "−1.5M −1M −500k 0 500k"),
        ("$", 0, 0, "$0"),
    ],
)
def test_the_minus_sign_comes_before_the_currency(currency, low, high, labels):
    axis = signed_money_axis("Bias", currency, low, high)
    assert [html.unescape(label) for label in axis["ticktext"]] == labels.split()


def test_a_chart_holds_nothing_that_makes_the_browser_draw_it_twice():
    chart = figure(go.Scatter(x=np.array([1.5, np.nan]), y=np.arange(2)))
    spec = json.loads(plotly.io.to_json(chart.to_dict(), validate=False))
    assert (spec["data"][0]["x"], spec["data"][0]["y"]) == ([1.5, None], [0, 1])
    assert "template" not in spec["layout"] and "datarevision" in spec["layout"]
