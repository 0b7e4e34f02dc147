"""The fits behind the Broker page, against statsmodels and against known truths."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.model_selection import KFold

from core import InputError, read_sales
from core.broker.approaches import APPROACHES, OLS, Fit, effective_sales
from core.broker.noise import HEAVIEST
from core.broker.quotes import LEVELS, quote
from core.broker.scores import Comparison, compare_all, costly_above
from core.broker.study import Specification, Study
from tests.simulate import simulated_sales

FACTS = ("Lot area", "Bathrooms", "Storeys", "Central air conditioning")
EVERY_FIT = [Fit(name) for name in APPROACHES]
NOISE = Fit("wls_variance")


@pytest.fixture(scope="module")
def study(windsor):
    return Study(windsor, Specification(FACTS))


@pytest.fixture(scope="module")
def matrix(windsor):
    lot, baths, storeys, air = (windsor.sales[name] for name in FACTS)
    return sm.add_constant(np.column_stack([np.log(lot), baths, storeys, air == "Yes"]))


def market_of(area, prices):
    return read_sales(pd.DataFrame({"Living area": area, "Sale price": prices}))


@pytest.mark.parametrize(
    ("fit", "weigh"),
    [
        (OLS, np.ones_like),
        (Fit("wls_costly"), lambda z: z - z.min() + 0.1),
        (Fit("wls_costly", 1.5), lambda z: (z - z.min() + 0.1) ** 1.5),
        (Fit("wls_both_ends"), np.abs),
    ],
)
def test_out_of_fold_estimates_equal_statsmodels(study, matrix, fit, weigh):
    expected = np.empty(len(matrix))
    for train, test in KFold(10, shuffle=True, random_state=0).split(matrix):
        prices = study.prices[train]
        weights = weigh((prices - prices.mean()) / prices.std())
        expected[test] = sm.WLS(prices, matrix[train], weights).fit().predict(matrix[test])
    np.testing.assert_allclose(study.test([fit])[fit].estimates, expected, rtol=1e-8)


@pytest.mark.parametrize("fit", [OLS, NOISE])
@pytest.mark.parametrize("level", LEVELS)
def test_analytic_intervals_equal_statsmodels(study, matrix, fit, level):
    weights = fit.weights(study.training)
    results = sm.WLS(study.prices, matrix, weights).fit()
    expected = results.get_prediction(matrix[:50], weights=weights[:50])
    band = quote(study.training, fit, study.training.matrix[:50]).band(level)
    np.testing.assert_allclose(
        np.transpose(band), expected.conf_int(obs=True, alpha=1 - level), rtol=1e-8
    )


def test_the_flat_rule_is_two_residual_deviations(study, matrix):
    quotes = quote(study.training, OLS, study.training.matrix[:5])
    deviation = np.sqrt(sm.OLS(study.prices, matrix).fit().scale)
    np.testing.assert_allclose(quotes.flat_band(0.95)[1] - quotes.estimates, 2 * deviation)


def test_the_gamma_curve_equals_statsmodels(study, matrix):
    family = sm.families.Gamma(sm.families.links.Log())
    expected = sm.GLM(study.prices, matrix, family).fit(tol=1e-14).fittedvalues
    estimates = quote(study.training, Fit("gamma"), study.training.matrix).estimates
    np.testing.assert_allclose(estimates, expected, rtol=1e-8)


def test_two_lines_are_ols_on_each_side_of_the_ols_estimate(study, matrix):
    first = sm.OLS(study.prices, matrix).fit().fittedvalues
    upper = first > np.quantile(first, 0.7)
    fit = Fit("two_lines", costly_share=0.3)
    estimates = quote(study.training, fit, study.training.matrix).estimates
    for rows in (upper, ~upper):
        expected = sm.OLS(study.prices[rows], matrix[rows]).fit().fittedvalues
        np.testing.assert_allclose(estimates[rows], expected, rtol=1e-8)


def test_strength_zero_is_ols(study):
    for quotes in study.test([Fit("wls_costly", 0), Fit("wls_variance", 0)]).values():
        np.testing.assert_allclose(quotes.highs, study.ols.highs)


@pytest.mark.parametrize("split", [False, True])
def test_a_sale_s_price_reaches_neither_its_own_quote_nor_its_resale_s(simulated, split):
    homes = pd.Series(np.arange(len(simulated)) // 2, index=simulated.sales.index)
    market = replace(simulated, homes=homes)
    before = Study(market, Specification(split=split))
    sales = market.sales.copy()
    sales.loc[sales.index[before.scored[0]], market.price.name] *= 30
    after = Study(replace(market, sales=sales), Specification(split=split))
    for old, new in zip(
        before.test(EVERY_FIT).values(), after.test(EVERY_FIT).values(), strict=True
    ):
        assert np.array_equal(old.highs[:, :2], new.highs[:, :2])
        assert np.array_equal(old.deviations[:2], new.deviations[:2])
        assert np.array_equal(old.estimates, new.estimates) == split


def test_a_sale_excluded_by_hand_is_scored_but_teaches_nothing(windsor):
    sales = windsor.sales.copy()
    sales.loc[sales.index[0], windsor.price.name] *= 30
    markets = (windsor, replace(windsor, sales=sales))
    held = frozenset(sales.index[:1])
    before, after = (Study(market.holding_out(held), Specification()).ols for market in markets)
    assert len(after.estimates) == len(windsor)
    assert np.array_equal(before.estimates, after.estimates)


def test_the_variance_weighted_band_widens_with_the_price_for_new_homes_too():
    random = np.random.default_rng(0)
    area = random.uniform(800, 4000, 2000).round()
    market = market_of(area, 200 * area * random.normal(1, 0.1, len(area)))
    study = Study(market, Specification())
    areas = np.array([1000.0, 2000, 3900, 5000])
    low, high = quote(study.training, NOISE, study.design.matrix(areas[:, None])).band(0.95)
    np.testing.assert_allclose((high - low) / 2, 1.96 * 0.1 * 200 * areas, rtol=0.08)
    comparison = Comparison(study, NOISE, study.test([NOISE]))
    assert comparison.scores(NOISE).coverage_by_third == pytest.approx([0.95] * 3, abs=0.025)
    assert comparison.scores(OLS).coverage_by_third[-1] < 0.9


def test_even_noise_gets_even_weights():
    random = np.random.default_rng(1)
    area = random.uniform(800, 4000, 500).round()
    study = Study(market_of(area, 200 * area + random.normal(0, 2e4, 500)), Specification())
    assert effective_sales(NOISE.weights(study.training)) == pytest.approx(500)


def test_on_ames_weights_stay_bounded_and_every_band_holds(ames):
    comparison = compare_all(Study(ames, Specification()))
    assert comparison.study.ols.estimates.min() < 0.2 * np.median(ames.prices)
    weights = NOISE.weights(comparison.study.training)
    assert weights.max() <= HEAVIEST * 1.001
    assert effective_sales(weights) > len(ames) / 2
    assert comparison.scores(NOISE).coverage_by_third == pytest.approx([0.95] * 3, abs=0.03)
    for fit in comparison.tested:
        assert comparison.scores(fit).coverage == pytest.approx(0.95, abs=0.02)


def test_forward_selection_finds_what_matters_and_ignores_the_rest():
    sales = simulated_sales(1500).assign(Windows=np.random.default_rng(5).integers(4, 20, 1500))
    design = Study(read_sales(sales), Specification(log_price=True)).design
    chosen = [term.column.name for term in design.terms]
    assert chosen[0] == "Living area"
    assert {"Pool", "Year built", "Sale date", "Neighbourhood"} <= set(chosen)
    assert not {"Bedrooms", "Windows"} & set(chosen)


def test_a_fact_given_twice_changes_no_interval(windsor, study):
    twice = Study(windsor, Specification((*FACTS, "Bathrooms")))
    np.testing.assert_allclose(twice.ols.highs, study.ols.highs)


def test_a_huge_market_is_sampled(windsor, monkeypatch):
    monkeypatch.setattr("core.broker.study.MOST_SALES", 200)
    study = Study(windsor, Specification())
    assert (len(study.ols.estimates), study.all_sales) == (200, len(windsor))


@pytest.mark.parametrize(
    ("count", "specification", "message"),
    [
        (12, Specification(), "at least 20 sales"),
        (60, Specification(split=True), "too few to test on"),
        (30, Specification(("Pool quality",)), "a fact that varies"),
    ],
)
def test_what_cannot_be_studied_is_refused_in_plain_words(ames, count, specification, message):
    with pytest.raises(InputError, match=message):
        Study(ames.take(np.arange(count)), specification)


def test_more_coefficients_than_the_sales_can_bear_are_refused(ames):
    with pytest.raises(InputError, match="Choose fewer facts"):
        Study(
            ames.take(np.arange(30)), Specification(tuple(column.name for column in ames.features))
        )


@pytest.mark.parametrize(
    ("prices", "threshold"),
    [
        (np.linspace(1000, 8500, 1000), 8000),
        (np.linspace(1000, 1100, 1000), 1093),
        (np.minimum(np.arange(1.0, 101), 80), 79),
    ],
)
def test_the_costly_threshold_is_round_and_leaves_some_homes_above(prices, threshold):
    assert costly_above(prices, 0.07) == pytest.approx(threshold)
