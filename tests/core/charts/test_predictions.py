import numpy as np

from core.charts.predictions import MOST_POINTS, predicted_against_actual


def test_each_dot_is_a_named_sale_and_the_line_spans_them_all():
    estimates, prices = np.array([100.0, np.nan, 300.0]), np.array([90.0, 200.0, 350.0])
    dots, line = predicted_against_actual(estimates, prices, "$", ["<b>a</b>", "b", "c"]).data
    assert list(zip(dots.x, dots.y, strict=True)) == [(100, 90), (300, 350)]
    assert list(dots.text) == ["&lt;b&gt;a&lt;/b&gt;", "c"]
    assert line.x == line.y == (90, 350)


def test_a_large_market_is_sampled_and_says_so():
    prices = np.arange(1.0, 50_001)
    dots = predicted_against_actual(2 * prices, prices).data[0]
    assert len(dots.x) == MOST_POINTS
    assert np.array_equal(dots.x, 2 * dots.y)
    assert dots.name == "800 of 50,000 sales"
