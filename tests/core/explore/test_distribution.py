from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core.errors import InputError
from core.explore.distribution import box_of, column_shapes, histogram, price_shape


def with_prices(market, prices):
    return replace(market, sales=market.sales.assign(**{market.price.name: prices}))


@pytest.mark.parametrize(
    ("transform", "function"),
    [
        ("Raw", np.array),
        ("Log", np.log),
        ("Square root", np.sqrt),
        ("Box-Cox", lambda p: stats.boxcox(p)[0]),
    ],
)
def test_skew_and_kurtosis_are_a_spreadsheets(ames, transform, function):
    shape, expected = price_shape(ames, transform), pd.Series(function(ames.prices))
    assert (shape.skew, shape.kurtosis) == pytest.approx(
        (expected.skew(), expected.kurt()), abs=1e-4
    )
    assert shape.histogram.counts.sum() == len(ames)


def test_box_cox_is_the_same_for_prices_in_billions(simulated):
    billions = with_prices(simulated, simulated.prices * 1e6)
    assert price_shape(billions, "Box-Cox").skew == pytest.approx(
        price_shape(simulated, "Box-Cox").skew, abs=1e-5
    )


def test_the_finding_names_the_long_tail(ames):
    assert "a few costly homes" in price_shape(ames).finding
    assert "evenly" in price_shape(ames, "Log").finding


def test_one_price_has_no_shape(simulated):
    with pytest.raises(InputError, match="too few different prices"):
        price_shape(with_prices(simulated, 100.0))


def test_whiskers_stop_at_the_last_usual_value():
    box = box_of(np.array([1.0, 2, 3, 4, 5, 6, 7, 8, 100]))
    assert (box.low, box.lower, box.median, box.upper, box.high) == (1, 3, 5, 7, 8)


def test_whole_numbers_get_a_bar_each():
    assert histogram(np.array([1, 1, 2, 4, np.nan])).counts.tolist() == [2, 1, 0, 1]


def test_a_long_tail_is_corrected_and_a_flat_column_is_not(simulated):
    shapes = {shape.column.name: shape for shape in column_shapes(simulated)}
    lots = simulated.sales["Lot area"]
    assert shapes["Lot area"].skew_before == pytest.approx(lots.skew())
    assert shapes["Lot area"].skew_after == pytest.approx(np.log(lots).skew())
    assert not shapes["Year built"].corrected
