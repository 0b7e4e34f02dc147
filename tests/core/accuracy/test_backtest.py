from dataclasses import replace

import numpy as np
import pytest

from core.accuracy.backtest import backtest, splits
from core.accuracy.drivers import effect_curve, permutation_importance
from core.accuracy.groups import breakdown, groupings_for
from core.errors import InputError


@pytest.fixture(scope="module")
def tested(simulated):
    return backtest(simulated, every_sale=True)


def test_errors_are_about_the_noise_and_ranges_keep_their_promise(simulated, tested):
    errors = tested.overall
    assert sorted(tested.tested.sales.index) == sorted(simulated.sales.index)
    # Noise of 0.07 alone gives a median error of 0.047, with 85% of sales within 10%.
    assert 0.04 < errors.mdape < 0.07
    assert 0.68 < errors.within[0.1] < 0.88
    assert abs(errors.bias) < 0.015
    assert list(errors.coverage.values()) == pytest.approx(list(errors.coverage), abs=0.07)


@pytest.mark.parametrize("split", ["random", "latest"])
def test_a_tested_sales_price_never_reaches_its_estimate(simulated, split):
    market = simulated.take(np.arange(100))
    before = backtest(market, split)
    sales = market.sales.copy()
    sales.loc[before.tested.sales.index[0], "Sale price"] *= 3
    after = backtest(replace(market, sales=sales), split)
    np.testing.assert_array_equal(before.estimates, after.estimates)
    np.testing.assert_array_equal(before.ranges[0.9], after.ranges[0.9])
    assert after.worst_misses(market)["Home"].iloc[0] == before.tested.sales["Address"].iloc[0]


def test_the_latest_sales_are_priced_from_earlier_sales_of_other_homes(simulated):
    market = replace(simulated, homes=simulated.sales.index.to_series().rank().floordiv(2))
    [(learn, test)] = splits(market, "latest")
    assert market.dates[learn].max() < market.dates[test].min()
    assert test.mean() == pytest.approx(0.2, abs=0.02)
    assert not set(market.groups[learn]) & set(market.groups[test])


def test_tests_that_a_market_cannot_support_say_why(windsor):
    with pytest.raises(InputError, match="more than one date"):
        splits(windsor, "latest")
    with pytest.raises(InputError, match=r"leaves 18 homes .* needs 20"):
        splits(windsor.take(np.arange(22)), "random")
    assert groupings_for(windsor) == ["tier"]


@pytest.mark.parametrize(("grouping", "groups"), [("tier", 5), ("place", 6), ("period", 10)])
def test_each_sale_is_counted_in_one_group(tested, grouping, groups):
    table = breakdown(tested, grouping).table()
    assert (len(table), table["Sales"].sum()) == (groups, len(tested.tested))


def test_a_groups_error_is_that_of_its_own_sales(tested):
    sales = tested.tested.sales
    errors = (tested.estimates / sales["Sale price"] - 1).abs()
    expected = errors.groupby(sales["Neighbourhood"]).median().to_dict()
    groups = breakdown(tested, "place").groups
    assert {name: group.mdape for name, group in groups.items()} == pytest.approx(expected)


def test_importance_finds_the_true_drivers(tested):
    rises = {each.label: each.rise for each in permutation_importance(tested)}
    assert next(iter(rises)) == "Living area"
    assert rises["Location"] > rises["Bedrooms"] == pytest.approx(0, abs=0.01)


def test_effect_curves_recover_the_true_effects(simulated, tested):
    area = effect_curve(tested, simulated.column("Living area"))
    assert np.polyfit(np.log(area.values), np.log(area.prices), 1)[0] == pytest.approx(0.6, abs=0.1)
    pool = effect_curve(tested, simulated.column("Pool"))
    assert pool.finding("$").endswith("at Yes.")
    assert np.log(pool.prices[1] / pool.prices[0]) == pytest.approx(0.06, abs=0.025)


def test_a_huge_market_is_tested_whole_by_a_valuer_of_a_sample(simulated):
    test = backtest(simulated, most_learnt=40)
    assert "refitted on 40 sales" in test.method
    assert len(test.tested) == round(len(simulated) / 5)
    assert test.valuer.market.sales.index.intersection(test.tested.sales.index).empty
