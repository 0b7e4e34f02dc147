import numpy as np
import pytest
import statsmodels.api as sm

from core import read_sales
from core.comparables.rates import fit_rates
from core.data.columns import Role
from tests.markets import market_of
from tests.simulate import POOL, simulated_sales, true_index

COUNT = 200


@pytest.fixture
def random():
    return np.random.default_rng(0)


def rates_of(log_prices, **facts):
    return fit_rates(market_of(np.exp(log_prices), **facts), np.zeros(COUNT)).by_name


def test_rates_and_intervals_are_those_of_statsmodels(random):
    area, baths = np.exp(random.normal(7, 0.3, COUNT)), random.integers(1, 4, COUNT)
    place = random.choice(["a", "b", "c"], COUNT)
    prices = 8 + 0.6 * np.log(area) + 0.1 * (place == "b") + random.normal(0, 0.05 * baths)
    rates = rates_of(
        prices,
        area=(Role.LIVING_AREA, area),
        baths=(Role.BATHS, baths),
        place=(Role.NEIGHBOURHOOD, place),
    )
    matrix = np.column_stack([np.log(area), baths, place == "b", place == "c", np.ones(COUNT)])
    expected = sm.OLS(prices, matrix).fit(cov_type="HC3", use_t=True)
    effects = [rates["area"].slope(), rates["baths"].slope(), rates["place"].between("b", "a")]
    for effect, size, interval in zip(effects, expected.params, expected.conf_int(), strict=False):
        assert (effect.size, effect.low, effect.high) == pytest.approx((size, *interval))
    assert [effect.sales for effect in effects] == [COUNT, COUNT, (place != "c").sum()]


def test_the_intervals_hold_the_true_rates_about_as_often_as_stated():
    held = []
    for seed in range(10):
        market = read_sales(simulated_sales(400, seed))
        rates = fit_rates(market, true_index(market.dates)).by_name
        truths = [
            (rates["Living area"].slope(), 0.6),
            (rates["Lot area"].slope(), 0.08),
            (rates["Year built"].slope(), 0.002),
            (rates["Pool"].between("Yes", "No"), POOL),
        ]
        held += [0 < effect.low < truth < effect.high for effect, truth in truths]
    # Of 40 true 95% intervals, fewer than 35 hold the truth about once in 70 tries.
    assert sum(held) >= 35


def test_blanks_are_not_counted_as_sales_behind_a_rate(random):
    baths = random.integers(1, 4, COUNT).astype(float)
    prices = 12 + 0.05 * baths
    baths[:50] = np.nan
    effect = rates_of(prices, baths=(Role.BATHS, baths))["baths"].slope()
    assert (effect.size, effect.sales) == (pytest.approx(0.05), 150)


def test_a_repeated_column_takes_nothing_from_the_first(random):
    area = np.exp(random.normal(7, 0.3, COUNT))
    rates = rates_of(8 + 0.6 * np.log(area), area=(Role.LIVING_AREA, area), copy=(Role.AREA, area))
    assert list(rates) == ["area"]
    assert rates["area"].slope().size == pytest.approx(0.6)


def test_a_fact_that_another_spells_out_has_no_rate(random, monkeypatch):
    # Else only one of the two would count among the main facts.
    monkeypatch.setattr("core.comparables.rates.main_facts", lambda market, _: market.features)
    units = random.integers(1, 4, COUNT)
    prices = 12 + 0.2 * units + random.normal(0, 0.05, COUNT)
    rates = rates_of(prices, units=(Role.QUANTITY, units), kind=(Role.CATEGORY, units.astype(str)))
    assert rates["units"].slope() is None


def test_a_level_with_few_sales_has_no_rate(random):
    place = ["a"] * 100 + ["b"] * 97 + ["rare"] * 3
    rate = rates_of(random.normal(12, 0.1, COUNT), place=(Role.NEIGHBOURHOOD, place))["place"]
    assert rate.between("a", "b").sales == 197
    assert rate.between("a", "rare") is None
